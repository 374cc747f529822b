"""How a model does on labels that it did not see: whether it may suggest, and which labels it doubts."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nounbench.learning.material import Labelled
from nounbench.learning.suggestions import SURE
from nounbench.rcrl.evaluation import metrics
from nounbench.rcrl.evaluation.scoring import Trial
from nounbench.rcrl.evaluation.splits import make_folds
from nounbench.rcrl.inputs import Inputs
from nounbench.rcrl.models import BASELINE, MODELS, Model
from nounbench.rcrl.task import Prediction

FEWEST_HELD_OUT = 10
# With more labels than this, three folds lose little against five, and take half the time.
MANY_LABELS = 300
# A category is doubted if another has this chance; a score, if it is off by this share of the scale.
SURE_OF_ANOTHER, FAR_OFF = 0.8, 0.4
MOST_DOUBTS = 200


@dataclass(frozen=True)
class Check:
    """Its fields are those of a `Run`."""

    verdict: str
    offered: bool = False
    held_out: dict[str, Any] | None = None
    doubts: list[list[float]] = field(default_factory=list)


def check(model: Model, labelled: Labelled, inputs: Inputs, unchosen: NDArray, seed: int) -> Check:
    """Cross-validate on all labels, and score the `unchosen` ones: a model picks hard or rare compounds."""
    task, main = labelled.task, labelled.task.main
    truth = task.truth(labelled.targets)[:, -1]
    scored = unchosen & ~np.isnan(truth)
    senses = len({inputs.sources.language.key(compound.text) for compound in labelled.compounds})
    if (count := min(int(scored.sum()), senses)) < FEWEST_HELD_OUT:
        return Check(
            f"Suggestions are off: testing the model takes {FEWEST_HELD_OUT} undisputed labels that no model "
            f"chose, and there are {count}."
        )
    folds = make_folds("cv", task, inputs, labelled.targets, 3 if len(truth) > MANY_LABELS else 5, seed)
    trial = Trial(task, inputs, labelled.targets, folds, seed)
    back = np.argsort(np.concatenate([fold.test for fold in folds]))
    held, plain = trial.hold_out(model), trial.hold_out(MODELS[BASELINE])
    prediction = held.prediction.take(back)
    samples = metrics.resampled(main, truth[scored], prediction.answers[scored, -1])
    own = {name: float(values[0]) for name, values in samples.items()}
    base = metrics.measures(main, truth[scored], plain.prediction.answers[back][scored, -1])

    if main.is_score:
        offered = own["mean_error"] < base["mean_error"]
        figures = f"mean error is {own['mean_error']:.2f} against the baseline's {base['mean_error']:.2f}"
    else:
        # Blind guessing has a higher F1 than one constant answer, but is right less often.
        offered = (
            own["weighted_f1"] > base["weighted_f1"]
            and own["weighted_recall"] >= base["weighted_recall"] - 1e-9
        )
        figures = (
            f"weighted F1 is {own['weighted_f1']:.2f} against the baseline's {base['weighted_f1']:.2f}, and "
            f"it is right on {own['weighted_recall']:.0%} against {base['weighted_recall']:.0%}"
        )
    state = "on" if offered else "off until the model beats the baseline"
    verdict = f"Suggestions are {state}: on {scored.sum():,} held-out labels its {figures}."
    measure = metrics.main_measure(main)
    score = metrics.figure(samples[measure], int(scored.sum()))
    if score.value is None or (held.constant and main.is_score):
        return Check(verdict, bool(offered))
    baseline = 0.0 if main.is_score else base[measure]
    held_out = {
        "score": score.value,
        "low": score.low,
        "high": score.high,
        "baseline": baseline,
        "n": score.n_items,
    }
    return Check(verdict, bool(offered), held_out, _doubts(labelled, truth, prediction) if offered else [])


def _doubts(labelled: Labelled, truth: NDArray, prediction: Prediction) -> list[list[float]]:
    task, answers = labelled.task, prediction.answers[:, -1]
    if task.is_score:
        # A weak model says the middle for everything, which is no reason to doubt the ends.
        strength = np.abs(answers - truth) / np.ptp(task.values) * (prediction.confidence >= SURE)
        least = FAR_OFF
    else:
        strength, least = prediction.confidence * (np.abs(answers - truth) > 0), SURE_OF_ANOTHER
    rows = np.argsort(-strength, kind="stable")[: min(MOST_DOUBTS, (strength >= least).sum())]
    return [
        [
            labelled.item_ids[row],
            float(truth[row]),
            round(float(answers[row]), 2),
            round(float(prediction.confidence[row]), 3),
        ]
        for row in rows
    ]
