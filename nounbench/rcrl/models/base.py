"""The one interface behind which all models are trained, saved, asked and evaluated."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from nounbench.corpus.vectors.stored import unit_rows
from nounbench.errors import NounbenchError
from nounbench.rcrl.inputs import Inputs, Sources
from nounbench.rcrl.task import Checkpoint, Prediction, Task, Weights


class Needs(IntEnum):
    NOTHING = 0
    CORPUS = 1
    VECTORS = 2


@dataclass(frozen=True)
class Lesson:
    """All that a model may learn from."""

    task: Task
    labelled: Inputs
    targets: NDArray
    unlabelled: Inputs
    seed: int
    # A model that trains in steps calls this now and then, with the step, its losses and its weights.
    checkpoint: Checkpoint = lambda step, losses, weights: None


class Model(ABC):
    name: str
    summary: str
    needs = Needs.VECTORS
    needs_labels = True
    uses_corpus = True
    uses_encoder = False

    @abstractmethod
    def fit(self, lesson: Lesson) -> Weights: ...

    @abstractmethod
    def predict(self, task: Task, weights: Weights, inputs: Inputs) -> Prediction:
        """A compound's prediction depends on that compound alone, whether or not training saw it."""

    def place(self, weights: Weights, inputs: Inputs) -> NDArray:
        """Points whose cosines say which compounds are alike; zero for a compound that has no place."""
        return np.hstack(
            [unit_rows(inputs.features.modifier_vectors), unit_rows(inputs.features.head_vectors)]
        )

    def check(self, sources: Sources) -> None:
        if self.needs >= Needs.CORPUS and sources.corpus is None:
            raise NounbenchError(
                f"The model {self.name} needs a corpus, and this project has none. "
                "Add one and choose it in the project's settings, or use rcrl-plus, which needs none."
            )
        if self.needs >= Needs.VECTORS and sources.corpus and sources.corpus.vectors is None:
            raise NounbenchError(
                f'The model {self.name} needs word vectors, and the corpus "{sources.corpus.name}" has none. '
                "Train them with `corpus vectors`, or on the Corpus page."
            )


def standardised(values: NDArray, weights: Weights, name: str) -> NDArray:
    """Columns with mean 0 and variance 1, and 0 where missing.

    The first call with a name, in training, notes the means and scales in `weights`; later calls use them.
    """
    known = ~np.isnan(values)
    if f"{name}.mean" not in weights:
        count = np.maximum(known.sum(axis=0, dtype=np.float32), 1)
        mean = np.where(known, values, 0).sum(axis=0) / count
        deviation = np.sqrt((np.where(known, values - mean, 0) ** 2).sum(axis=0) / count)
        weights[f"{name}.mean"] = mean
        # A column that never varied in training has taught nothing, so it is ignored afterwards too.
        weights[f"{name}.scale"] = np.where(deviation > 1e-4, 1 / np.maximum(deviation, 1e-4), 0)
    return np.where(known, (values - weights[f"{name}.mean"]) * weights[f"{name}.scale"], 0).astype(
        np.float32
    )


def prefixed(part: Weights, prefix: str) -> Weights:
    return {prefix + name: array for name, array in part.items()}


def under(weights: Weights, prefix: str) -> Weights:
    """The part that was `prefixed` so."""
    return {name.removeprefix(prefix): array for name, array in weights.items() if name.startswith(prefix)}


def shares(targets: NDArray, prior: NDArray | float) -> NDArray:
    """How common each value is, with `prior` counts added so that none is ruled out."""
    counts = targets.sum(axis=0) + prior
    return counts / counts.sum()
