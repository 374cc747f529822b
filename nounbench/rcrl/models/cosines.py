"""Models that rank compounds by one cosine: the higher it is, the more literal the compound."""

from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from nounbench.corpus.vectors.stored import unit_rows
from nounbench.errors import NounbenchError
from nounbench.rcrl.inputs import Inputs
from nounbench.rcrl.models.base import Lesson, Model, Weights, shares
from nounbench.rcrl.task import Prediction, Task

PLACES_TO_CUT = 40
# Between two cuts, the degrees' overall shares count as this many compounds.
SMOOTHING = 4


class Cordeiro(Model):
    """cos(v(N1N2), v(N1) / |v(N1)| + v(N2) / |v(N2)|), cut into degrees or drawn as a line to the scores."""

    name = "cordeiro"
    summary = "The cosine of the compound and the sum of its parts, with learned cuts"

    def score(self, inputs: Inputs) -> NDArray:
        """NaN where a vector is missing."""
        return inputs.features.cosine

    def fit(self, lesson: Lesson) -> Weights:
        task, targets, scores = lesson.task, lesson.targets, self.score(lesson.labelled)
        known = ~np.isnan(scores)
        if task.is_score:
            middle = scores[known].mean() if known.any() else 0.0
            centred = np.where(known, scores - middle, 0)
            # A rising line, whatever the labels say, since that is the method's claim.
            slopes = np.maximum(centred @ targets / (centred @ centred + 1e-6), 1e-3)
            line = targets.mean(axis=0) + np.outer(centred, slopes)
            error = task.error_size(line, targets)
            return {
                "middle": np.array(middle),
                "slopes": slopes,
                "centre": targets.mean(axis=0),
                "error": error,
            }
        cuts = _best_cuts(-scores[known], targets[known])
        return {"cuts": cuts, "shares": _shares_by_band(_bands(scores, cuts), targets)}

    def predict(self, task: Task, weights: Weights, inputs: Inputs) -> Prediction:
        scores = self.score(inputs)
        if task.is_score:
            rise = np.outer(np.nan_to_num(scores - weights["middle"]), weights["slopes"])
            return task.from_scores(weights["centre"] + rise, weights["error"][-1])
        return _by_band(task, weights, scores)


class Salehi(Cordeiro):
    name = "salehi"
    summary = "The compound's cosines with each part, averaged, with learned cuts"

    def score(self, inputs: Inputs) -> NDArray:
        features, share = inputs.features, inputs.sources.settings.modifier_weight
        parts = share * unit_rows(features.modifier_vectors) + (1 - share) * unit_rows(features.head_vectors)
        return np.where(
            features.missing.any(axis=1), np.nan, (unit_rows(features.compound_vectors) * parts).sum(1)
        )


class Cosine(Model):
    """Spreads the project's compounds evenly over the scale. Labels change only its confidence."""

    name = "cosine"
    summary = "The lexicon paper's cosine; needs no labels"
    needs_labels = False

    def fit(self, lesson: Lesson) -> Weights:
        task, targets, scores = lesson.task, lesson.targets, lesson.labelled.features.cosine
        pool = np.r_[scores, lesson.unlabelled.features.cosine]
        if np.isnan(pool).all():
            raise NounbenchError(
                "The corpus has none of these compounds, so none has a cosine. Add more text."
            )
        if task.is_score:
            weights = {"quantiles": np.nanquantile(pool, np.linspace(0, 1, 101))}
            return weights | {"error": task.error_size(_spread(task, weights, scores), targets)}
        cuts = np.nanquantile(-pool, np.linspace(0, 1, task.width + 1)[1:-1])
        return {"cuts": cuts, "shares": _shares_by_band(_bands(scores, cuts), targets)}

    def predict(self, task: Task, weights: Weights, inputs: Inputs) -> Prediction:
        if task.is_score:
            return task.from_scores(_spread(task, weights, inputs.features.cosine), weights["error"][-1])
        return _by_band(task, weights, inputs.features.cosine)


def _spread(task: Task, weights: Weights, scores: NDArray) -> NDArray:
    scale = np.linspace(task.values[0], task.values[-1], len(weights["quantiles"]))
    answers = np.where(np.isnan(scores), scale.mean(), np.interp(scores, weights["quantiles"], scale))
    return np.tile(answers[:, None], task.width)


def _bands(scores: NDArray, cuts: NDArray) -> NDArray:
    """The degree, from 0, between whose cuts each score lies. Those without a score have a last band."""
    return np.where(np.isnan(scores), len(cuts) + 1, np.searchsorted(cuts, -scores))


def _shares_by_band(bands: NDArray, targets: NDArray) -> NDArray:
    """Before any label, a band leans a little to its own degree."""
    width = targets.shape[1]
    leaning = np.exp(-np.abs(np.arange(width)[:, None] - np.arange(width)) / 2)
    priors = np.r_[leaning, np.ones((1, width))] * shares(targets, 0.5)
    priors *= SMOOTHING / priors.sum(axis=1, keepdims=True)
    return np.array([shares(targets[bands == band], prior) for band, prior in enumerate(priors)])


def _by_band(task: Task, weights: Weights, scores: NDArray) -> Prediction:
    bands = _bands(scores, weights["cuts"])
    chosen = np.where(np.isnan(scores), weights["shares"][-1].argmax(), bands)
    return task.from_probabilities(weights["shares"][bands], chosen)


def _best_cuts(rising: NDArray, targets: NDArray) -> NDArray:
    """The cuts, among the quantiles, with the best weighted F1."""
    inner = np.quantile(rising, np.linspace(0, 1, PLACES_TO_CUT + 1)[1:-1]) if len(rising) else []
    places, width = np.r_[-np.inf, inner, np.inf], targets.shape[1]
    below = (rising <= places[:, None]) @ targets
    choices = np.array(list(combinations_with_replacement(range(len(places)), width - 1)))
    edges = np.c_[np.zeros(len(choices), int), choices, np.full(len(choices), len(places) - 1)]
    confusions = np.diff(below[edges], axis=1)  # choices x predicted x true
    right, support = np.diagonal(confusions, axis1=1, axis2=2), targets.sum(axis=0)
    f1 = 2 * right / np.maximum(confusions.sum(axis=2) + support, 1e-9)
    return places[choices[(f1 @ support).argmax()]]
