"""The main question's scale, as strategies and suggestions see it: a chance for each value."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from nounbench.schemes import Question


def shares_around(question: Question, estimates: NDArray) -> NDArray:
    """A bell over the scale for each estimate, a fifth of the scale wide."""
    values = np.array(question.values, float)
    bell = np.exp(-(((estimates[:, None] - values) / (np.ptp(values) / 5)) ** 2) / 2)
    return bell / bell.sum(axis=1, keepdims=True)


def band_of(question: Question, labels: NDArray) -> NDArray:
    """From 0: a category's place on the scale, or a score's third of it."""
    if question.is_score:
        return np.digitize(labels, question.thirds[1:-1])
    return (labels[:, None] == np.array(question.values)).argmax(axis=1)


def bands(question: Question) -> NDArray:
    """values x bands: 1 where the value lies in the band."""
    of_value = band_of(question, np.array(question.values))
    return np.eye(of_value.max() + 1)[of_value]


def band_names(question: Question) -> list[str]:
    if question.is_score:
        return [f"{low:.2g} to {high:.2g}" for low, high in pairwise(question.thirds)]
    return question.numbered_names


def is_idiomatic(question: Question, labels: NDArray) -> NDArray:
    """The upper half of the degrees, or the lowest third of the scores."""
    band = band_of(question, labels)
    return band == 0 if question.is_score else band >= len(question.values) / 2


def balance(question: Question, targets: NDArray) -> list[float]:
    """How many labels lie in each band. A disputed one is shared out."""
    if question.is_score:
        return np.bincount(band_of(question, targets[:, -1]), minlength=3).tolist()
    return targets.sum(axis=0).round(2).tolist()
