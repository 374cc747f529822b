"""How good predictions are, with 95% intervals from resampling the compounds."""

import numpy as np
from numpy.typing import NDArray

from nounbench.rcrl.task import Prediction
from nounbench.schemes import Question
from nounbench.stats.result import Figure, undefined

RESAMPLES = 1000
BINS = 10
_NO_VARIETY = "the labels or the predictions are all the same"


def confusion(question: Question, truth: NDArray, answers: NDArray) -> NDArray:
    """Counts, with a row for each true value and a column for each predicted one."""
    rows, columns = (np.searchsorted(question.values, values) for values in (truth, answers))
    size = len(question.values)
    return np.bincount(rows * size + columns, minlength=size * size).reshape(size, size)


def _category_measures(counts: NDArray) -> dict[str, float]:
    """As scikit-learn: macro averages cover the values that are true or predicted, and 0/0 is 0."""
    right, true, predicted = np.diag(counts), counts.sum(axis=1), counts.sum(axis=0)
    by_value = {
        "f1": 2 * right / np.maximum(true + predicted, 1),
        "precision": right / np.maximum(predicted, 1),
        "recall": right / np.maximum(true, 1),
    }
    weights = {"weighted": true, "macro": (true + predicted > 0).astype(int)}
    return {
        f"{average}_{name}": float(values @ weight / weight.sum())
        for average, weight in weights.items()
        for name, values in by_value.items()
    }


def _ranks(values: NDArray) -> NDArray:
    _, places, ties = np.unique(values, return_inverse=True, return_counts=True)
    return (ties.cumsum() - ties / 2)[places] - len(values) / 2


def _score_measures(truth: NDArray, answers: NDArray) -> dict[str, float]:
    first, second = _ranks(truth), _ranks(answers)
    spread = np.sqrt((first @ first) * (second @ second))
    return {
        "rho": first @ second / spread if spread else np.nan,
        "mean_error": np.abs(truth - answers).mean(),
    }


def measures(question: Question, truth: NDArray, answers: NDArray) -> dict[str, float]:
    """The question's figures, with the one that ranks models first."""
    if question.is_score:
        return _score_measures(truth, answers)
    return _category_measures(confusion(question, truth, answers))


def main_measure(question: Question) -> str:
    return "rho" if question.is_score else "weighted_f1"


def resampled(question: Question, truth: NDArray, answers: NDArray) -> dict[str, NDArray]:
    """Each figure, and then its resampled values. The resamples are always the same, so models pair up."""
    rng = np.random.default_rng(0)
    found = [measures(question, truth, answers)]
    for _ in range(RESAMPLES):
        rows = rng.integers(len(truth), size=len(truth))
        found.append(measures(question, truth[rows], answers[rows]))
    return {name: np.array([sample[name] for sample in found]) for name in found[0]}


def figure(values: NDArray, n: int) -> Figure:
    if np.isnan(values[0]):
        return undefined(_NO_VARIETY, n)
    low, high = np.nanquantile(values[1:], [0.025, 0.975])
    return Figure(float(values[0]), n, float(low), float(high))


def reliability(question: Question, truth: NDArray, prediction: Prediction) -> list[dict[str, float]]:
    """For each tenth of the confidence scale: its compounds, their mean confidence, and the share right."""
    right = question.is_right(prediction.answers[:, -1], truth)
    bins = np.minimum((prediction.confidence * BINS).astype(int), BINS - 1)
    return [
        {
            "n": int(rows.sum()),
            "confidence": float(prediction.confidence[rows].mean()),
            "right": float(right[rows].mean()),
        }
        for rows in (bins == number for number in np.unique(bins))
    ]


def calibration_error(bins: list[dict[str, float]]) -> float:
    """The expected calibration error: the mean gap between confidence and the share that is right."""
    return sum(row["n"] * abs(row["confidence"] - row["right"]) for row in bins) / sum(
        row["n"] for row in bins
    )
