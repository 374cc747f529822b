"""The paper's support vector machines: on the nine pattern features, or on the two nouns' vectors."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from nounbench.corpus.vectors.stored import unit_rows
from nounbench.rcrl.features.extraction import Features
from nounbench.rcrl.folds import deal
from nounbench.rcrl.inputs import Inputs
from nounbench.rcrl.models.base import Lesson, Model, Needs, Weights, standardised
from nounbench.rcrl.task import Prediction, Task

INNER_FOLDS = 5
ROWS_AT_ONCE = 2000


@dataclass
class SVM(Model):
    """One RBF machine for each degree or score. Its held-out outputs calibrate it, as in Platt scaling."""

    name: str
    summary: str
    columns: Callable[[Features], NDArray]
    needs: Needs = Needs.VECTORS

    def fit(self, lesson: Lesson) -> Weights:
        task, targets, weights = lesson.task, lesson.targets, Weights()
        rows = standardised(self.columns(lesson.labelled.features), weights, "columns")
        cost = lesson.labelled.sources.settings.svm_c
        folds = deal(range(len(rows)), task.classes(targets), INNER_FOLDS, lesson.seed)
        held_out = np.zeros(targets.shape)
        for held in (folds == fold for fold in np.unique(folds)):
            held_out[held] = _outputs(_machines(task, rows[~held], targets[~held], cost), rows[held])
        weights |= _machines(task, rows, targets, cost)
        if task.is_score:
            return weights | {"error": task.error_size(held_out, targets)}
        return weights | _calibration(held_out, targets)

    def predict(self, task: Task, weights: Weights, inputs: Inputs) -> Prediction:
        from scipy.special import softmax

        outputs = _outputs(weights, standardised(self.columns(inputs.features), weights, "columns"))
        if task.is_score:
            return task.from_scores(outputs, weights["error"][-1])
        return task.from_probabilities(softmax(outputs @ weights["slopes"] + weights["offsets"], axis=1))


def _machines(task: Task, rows: NDArray, targets: NDArray, cost: float) -> Weights:
    from sklearn.svm import SVC, SVR

    if not task.is_score:
        targets = np.where(task.classes(targets)[:, None] == np.arange(task.width), 1.0, -1.0)
    duals, intercepts = np.zeros(targets.shape), targets[0].copy()
    for number, column in enumerate(targets.T):
        if np.ptp(column):
            # Unweighted, a machine for a rare degree learns only to say no.
            machine = SVR() if task.is_score else SVC(class_weight="balanced")
            machine.set_params(C=cost, gamma=1 / rows.shape[1]).fit(rows, column)
            duals[machine.support_, number], intercepts[number] = machine.dual_coef_[0], machine.intercept_[0]
    return {"rows": rows, "duals": duals, "intercepts": intercepts}


def _outputs(weights: Weights, rows: NDArray) -> NDArray:
    from sklearn.metrics.pairwise import rbf_kernel

    parts = np.array_split(rows.astype(float), -(-len(rows) // ROWS_AT_ONCE))
    return (
        np.vstack([rbf_kernel(part, weights["rows"]) @ weights["duals"] for part in parts])
        + weights["intercepts"]
    )


def _calibration(outputs: NDArray, targets: NDArray) -> Weights:
    from sklearn.linear_model import LogisticRegression

    # Half a count of every degree, at the mean output, lets a degree be missing.
    n, width = targets.shape
    rows = np.repeat(np.vstack([outputs, outputs.mean(axis=0)]), width, axis=0)
    counts = np.r_[targets.ravel(), np.full(width, 0.5)]
    fitted = LogisticRegression(max_iter=1000).fit(rows, np.tile(np.arange(width), n + 1), counts)
    return {"slopes": fitted.coef_.T, "offsets": fitted.intercept_}


def _of_nouns(combine: Callable[[NDArray, NDArray], NDArray]) -> Callable[[Features], NDArray]:
    return lambda found: np.c_[
        combine(unit_rows(found.modifier_vectors), unit_rows(found.head_vectors)), found.missing[:, :2]
    ]


SVMS = (
    SVM("pattern", "An SVM on the nine pattern features", lambda found: found.patterns, Needs.CORPUS),
    SVM("sum", "An SVM on the sum of the two nouns' vectors", _of_nouns(np.add)),
    SVM("concat", "An SVM on the two nouns' vectors, end to end", _of_nouns(lambda a, b: np.c_[a, b])),
    SVM("diff", "An SVM on the difference of the two nouns' vectors", _of_nouns(np.subtract)),
)
