"""RCRL with a pretrained encoder's evidence.

A network of RCRL's size cannot learn from thousands of encoder dimensions and a few hundred labels. So
kernel ridge regression first turns them into one estimate for each target, and the joint network takes
those beside the pattern features and the walks. It is trained on leave-one-out estimates, which are as
uncertain as a new compound's. That is what calibrates its probabilities.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from nounbench.corpus.vectors.stored import unit_rows
from nounbench.rcrl import kernel_ridge
from nounbench.rcrl.encoders.encoder import MIDDLE
from nounbench.rcrl.encoders.views import COMPARED, Views
from nounbench.rcrl.inputs import Inputs
from nounbench.rcrl.models.base import Lesson, Needs, Weights, prefixed, standardised, under
from nounbench.rcrl.models.joint import RCRL
from nounbench.rcrl.task import Batch, Prediction, Task

# What each group of features is expected to be worth, before the labels say.
PROBES, IN_SENTENCE, COMPARISONS, CORPUS = 1.0, 0.6, 0.2, 0.15
_RIDGE, _BARE = "ridge.", "without sentences."


def _group(values: NDArray, weights: Weights, name: str) -> NDArray:
    """Flat rows of about unit length."""
    rows = standardised(values.reshape(len(values), -1), weights, name)
    return rows / np.float32(np.sqrt(max(1, rows.shape[1])))


def _encoder_groups(views: Views, weights: Weights, name: str) -> Iterator[tuple[float, NDArray]]:
    yield PROBES, _group(views.probes, weights, f"{name}.probes")
    if not views.named:
        return
    yield IN_SENTENCE, _group(views.named["in sentence"][:, MIDDLE], weights, f"{name}.sentences")
    # Raw states all point much the same way, so their cosines mean something only once they are centred.
    directions = {
        view: np.where(np.isnan(states), np.nan, unit_rows(standardised(states, weights, f"{name}.{view}")))
        for view, states in views.named.items()
    }
    cosines = np.hstack([(directions[first] * directions[second]).sum(axis=2) for first, second in COMPARED])
    yield COMPARISONS, _group(cosines, weights, f"{name}.comparisons")


def _corpus_group(inputs: Inputs, weights: Weights) -> NDArray:
    """The word vectors themselves add nothing to the encoder's, but counts and cosines do."""
    features = inputs.features
    vectors = unit_rows(
        np.stack([features.modifier_vectors, features.head_vectors, features.compound_vectors])
    )
    vectors[features.missing.T] = np.nan
    cosines = [(first * second).sum(axis=1) for first, second in combinations(vectors, 2)]
    counts = np.column_stack([features.patterns, np.log1p(features.counts), features.cosine, *cosines])
    return _group(counts, weights, "corpus")


def _groups(inputs: Inputs, weights: Weights) -> tuple[NDArray, list[NDArray]]:
    found = [
        (worth / len(inputs.views), rows)
        for number, views in enumerate(inputs.views)
        for worth, rows in _encoder_groups(views, weights, f"encoder{number}")
    ]
    if inputs.sources.corpus:
        found.append((CORPUS, _corpus_group(inputs, weights)))
    return np.array([worth for worth, _ in found]), [rows for _, rows in found]


class RCRLPlus(RCRL):
    name = "rcrl-plus"
    summary = "RCRL with a pretrained encoder's evidence; needs no corpus"
    needs = Needs.NOTHING
    uses_encoder = True
    strictness = 20.0

    def fit(self, lesson: Lesson) -> Weights:
        """A model that has learned from sentences is lost without them, so another is fitted for that."""
        weights = self._fit(lesson)
        if _have_sentences(lesson.labelled).any():
            bare = Lesson(
                lesson.task,
                lesson.labelled.without_sentences(),
                lesson.targets,
                lesson.unlabelled,
                lesson.seed,
            )
            weights |= prefixed(self._fit(bare), _BARE)
        return weights

    def _fit(self, lesson: Lesson) -> Weights:
        weights: Weights = {}
        prior, groups = _groups(lesson.labelled, weights)
        ridge, left_out = kernel_ridge.fit(groups, prior, lesson.targets, lesson.seed)
        weights |= prefixed(ridge, _RIDGE)
        batch = super().batch(weights, lesson.labelled)._replace(estimates=left_out)
        # The ridge has learned from the dissent too. Confidence is to be in the label, not in one vote.
        return self.fit_network(replace(lesson, targets=lesson.task.settled(lesson.targets)), weights, batch)

    def batch(self, weights: Weights, inputs: Inputs) -> Batch:
        estimates = kernel_ridge.predict(under(weights, _RIDGE), _groups(inputs, weights)[1])
        return super().batch(weights, inputs)._replace(estimates=estimates)

    def predict(self, task: Task, weights: Weights, inputs: Inputs) -> Prediction:
        bare, found = ~_have_sentences(inputs), []
        kinds = {False: weights, True: under(weights, _BARE) or weights}
        for kind, its_weights in kinds.items():
            if len(rows := np.flatnonzero(bare == kind)):
                found += [
                    RCRL.predict(self, task, its_weights, part) for part in inputs.take(rows).in_parts()
                ]
        back = np.argsort(np.argsort(bare, kind="stable"))
        return Prediction.joined(found).take(back)

    def place(self, weights: Weights, inputs: Inputs) -> NDArray:
        return kernel_ridge.embed(under(weights, _RIDGE), _groups(inputs, weights)[1])


def _have_sentences(inputs: Inputs) -> NDArray:
    return np.array([bool(compound.contexts) for compound in inputs.compounds])
