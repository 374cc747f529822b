"""What a model is asked, and what it answers.

Targets are an array with a row per compound. For a category, a row holds the share of annotators who
gave each value. For scores, it holds the mean of each question, with the main question last.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nounbench.schemes import Question

# All that a model has learned is plain arrays, so that saving it needs no pickle.
Weights = dict[str, NDArray]
Checkpoint = Callable[[int, dict[str, float], Weights], None]


class Context(NamedTuple):
    """A sentence, cut where it has the compound."""

    before: str
    compound: str
    after: str


class Compound(NamedTuple):
    text: str
    modifier: str
    head: str
    contexts: Sequence[Context] = ()


class Batch(NamedTuple):
    """What the network reads."""

    patterns: NDArray  # F, which M_r projects
    direct: NDArray  # whatever else the hidden layer reads
    cosines: NDArray  # NaN for a compound that is not in the graph
    estimates: NDArray  # another model's held-out estimates of the targets, or no columns


@dataclass(frozen=True)
class Prediction:
    answers: NDArray  # compounds x questions
    confidence: NDArray  # the chance that the main answer is right, or for a score within its tolerance
    probabilities: NDArray  # compounds x values; no columns for scores

    def take(self, rows: NDArray) -> "Prediction":
        return Prediction(self.answers[rows], self.confidence[rows], self.probabilities[rows])

    @classmethod
    def joined(cls, parts: Sequence["Prediction"]) -> "Prediction":
        return cls(
            *(np.concatenate(column) for column in zip(*(vars(p).values() for p in parts), strict=True))
        )


@dataclass(frozen=True)
class Task:
    questions: tuple[Question, ...]

    @property
    def main(self) -> Question:
        return self.questions[-1]

    @property
    def columns(self) -> list[str]:
        return [question.name for question in self.questions]

    @property
    def is_score(self) -> bool:
        return self.main.is_score

    @property
    def values(self) -> NDArray:
        return np.array(self.main.values, float)

    @property
    def width(self) -> int:
        """The number of columns in the targets."""
        return len(self.questions) if self.is_score else len(self.values)

    def targets(self, answers: NDArray) -> NDArray:
        """The targets for labels on which nobody disagrees."""
        return answers if self.is_score else (answers == self.values).astype(float)

    def truth(self, targets: NDArray) -> NDArray:
        """The answers to score against. A category's is the commonest one, or NaN if two are level."""
        if self.is_score:
            return targets
        votes = self.settled(targets)
        return np.where(votes.max(axis=1) == 1, votes @ self.values, np.nan)[:, None]

    def settled(self, targets: NDArray) -> NDArray:
        """The targets with a category's whole share given to its commonest answers."""
        if self.is_score:
            return targets
        commonest = targets == targets.max(axis=1, keepdims=True)
        return commonest / commonest.sum(axis=1, keepdims=True)

    def classes(self, targets: NDArray) -> NDArray:
        """A class for each row, from 0. Scores fall in thirds of the scale."""
        if not self.is_score:
            return targets.argmax(axis=1)
        return np.digitize(targets[:, -1], self.main.thirds[1:-1])

    def completed(self, targets: NDArray) -> NDArray:
        """For training only: a part's missing score is read off the line through the main score."""
        filled = targets.copy()
        design = np.c_[np.ones(len(targets)), targets[:, -1]]
        for column in filled.T:
            gaps = np.isnan(column)
            if gaps.all():
                column[:] = targets[:, -1]
            elif gaps.any():
                column[gaps] = design[gaps] @ np.linalg.lstsq(design[~gaps], column[~gaps])[0]
        return filled

    def error_size(self, predicted: NDArray, targets: NDArray) -> NDArray:
        """Each score's typical error, as if one more compound had been missed by a third of the scale."""
        squares = ((predicted - targets) ** 2).sum(axis=0) + (np.ptp(self.values) / 3) ** 2
        return np.sqrt(squares / (len(targets) + 1))

    def from_probabilities(self, probabilities: NDArray, chosen: NDArray | None = None) -> Prediction:
        chosen = probabilities.argmax(axis=1) if chosen is None else chosen
        confidence = probabilities[np.arange(len(chosen)), chosen]
        return Prediction(self.values[chosen, None], confidence, probabilities)

    def from_scores(self, scores: NDArray, error: NDArray | float) -> Prediction:
        """`error` is the main score's standard deviation. Nothing can be missed beyond the scale's ends."""
        from scipy.special import ndtr

        low, high, tolerance = self.values[0], self.values[-1], self.main.tolerance
        answers = scores.clip(low, high).astype(float)
        main, raw = answers[:, -1], scores[:, -1]
        above = np.where(main + tolerance < high, ndtr((raw - main - tolerance) / error), 0)
        below = np.where(main - tolerance > low, ndtr((main - tolerance - raw) / error), 0)
        return Prediction(answers, 1 - above - below, np.empty((len(scores), 0)))
