"""What a curator needs to decide whether another round is worth its cost."""

from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
import sqlalchemy as sa

from nounbench.annotate.dataset import Dataset, Status, View, build_dataset
from nounbench.annotate.projects import ProjectRecord
from nounbench.errors import NounbenchError
from nounbench.learning import scale
from nounbench.learning.material import labelled_in
from nounbench.learning.runs import Run, list_runs
from nounbench.schemes import Question
from nounbench.wording import counted

# The prior for h below, in labels: log-normal, so that a tenth of this or ten times it is unlikely.
USUAL_HEAD_START = 20
# Trainings on nearly the same labels make the same errors, so only those this far apart are evidence.
APART = 1.5
LONGEST_CARD_SECONDS = 300


@dataclass(frozen=True)
class Outlook:
    measure: str
    labels: int
    size: int  # of the round that the gain and the hours are for
    scores: list[dict[str, Any]]  # for each training: model, labels, score, low, high, baseline, n
    balance: dict[str, float]
    gain: dict[str, float] | None  # likely, low and high: an 80% interval
    judgements: int
    hours: float | None
    doubts: list[dict[str, Any]]

    @property
    def forecast(self) -> str:
        if not self.size:
            return "Every compound is finished. Import or mine more to go on."
        hours = "" if self.hours is None else f", or {self.hours:,.1f} hours at the pace so far"
        more = counted(self.size, "more compound")
        cost = f"{more} would take about {self.judgements:,} judgements{hours}."
        if self.gain is None:
            return f"{cost} Their gain can be forecast once a model has been tested on held-out labels."
        gain = "{likely:.3f} ({low:.3f} to {high:.3f})".format(**self.gain)
        return f"{cost} They are likely to add {gain} to the model's {self.measure}."

    def __str__(self) -> str:
        lines = [f"Labels: {self.labels:,}.", self.forecast]
        lines.append(
            "Balance: " + "; ".join(f"{band}: {count:,.0f}" for band, count in self.balance.items()) + "."
        )
        if self.scores:
            lines.append(f"Held-out {self.measure}, by the number of labels:")
        lines += [
            "  {labels:,}\t{score:.2f} ({low:.2f} to {high:.2f})\t{model}".format(**point)
            for point in self.scores
        ]
        if self.doubts:
            lines.append("Labels that the model strongly doubts:")
        lines += [
            "  {compound}\tlabelled {label:g}\tpredicted {predicted:g}".format(**doubt)
            for doubt in self.doubts
        ]
        return "\n".join(lines)

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


def measure_name(question: Question) -> str:
    return "Spearman's rho" if question.is_score else "weighted F1"


def likely_gain(points: list[dict[str, Any]], labels: int, more: int) -> dict[str, float]:
    """Fits score = top - (top - baseline) / sqrt(1 + labels / h) on a grid, and reads the gain off it."""
    evidence = [points[-1]]
    for point in reversed(points):
        if point["labels"] * APART <= evidence[-1]["labels"] and point["model"] == points[-1]["model"]:
            evidence.append(point)
    baseline = points[-1]["baseline"]
    rise, h = np.meshgrid(np.linspace(0, 1 - baseline, 100), USUAL_HEAD_START * np.geomspace(0.05, 20, 41))

    def curve(n: float) -> np.ndarray:
        return baseline + rise * (1 - (1 + n / h) ** -0.5)

    misfit = np.log(h / USUAL_HEAD_START) ** 2
    for point in evidence:
        error = max((point["high"] - point["low"]) / 4, 0.01)
        misfit += ((curve(point["labels"]) - point["score"]) / error) ** 2
    gains, weights = (
        (curve(labels + more) - curve(labels)).ravel(),
        np.exp((misfit.min() - misfit) / 2).ravel(),
    )
    found = np.quantile(gains, [0.5, 0.1, 0.9], weights=weights, method="inverted_cdf")
    return dict(zip(("likely", "low", "high"), found.tolist(), strict=True))


def outlook(conn: sa.Connection, project: ProjectRecord, size: int) -> Outlook:
    if not isinstance(size, int) or size < 1:
        raise NounbenchError(f"A round cannot have {size} compounds. Give a size of 1 or more.")
    dataset, main = build_dataset(conn, project, View()), project.scheme.main_question
    task, labels = labelled_in(dataset)
    targets, runs = labels.to_numpy(float), list_runs(conn, project.id)
    scores = [
        {"model": run.model, "labels": run.labelled, **run.held_out} for run in reversed(runs) if run.held_out
    ]
    size = min(size, int((dataset.items.status == Status.UNFINISHED).sum()))

    each = float(project.raters)
    counts = dataset.items.n[(dataset.items.origin == "judgements") & dataset.items.finished]
    if project.settings.adaptive:
        each = counts.mean() if len(counts) else min(project.settings.mean_raters, project.most_raters)
    judgements = dataset.records.judgements
    timed = judgements[judgements.seconds.notna()]
    # Checks, repeats and skips take time too.
    cards = len(timed) / max(1, int(dataset.records.toward_label[judgements.seconds.notna()].sum()))
    seconds = timed.seconds.clip(upper=LONGEST_CARD_SECONDS).mean() * cards
    current = dict(zip(labels.index, task.truth(targets)[:, -1].tolist(), strict=True))
    return Outlook(
        measure_name(main),
        len(labels),
        size,
        scores,
        dict(zip(scale.band_names(main), scale.balance(main, targets), strict=True)),
        likely_gain(scores, len(labels), size) if size and runs and runs[0].held_out else None,
        round(size * each),
        float(size * each * seconds / 3600) if len(timed) else None,
        _doubts(dataset, runs[0], current) if runs else [],
    )


def _doubts(dataset: Dataset, run: Run, labels: dict[int, float]) -> list[dict[str, Any]]:
    """But for labels that have changed since, or that the curator decided."""
    items = dataset.items
    return [
        {
            "compound": items.compound[item],
            "label": round(label, 2),
            "predicted": predicted,
            "confidence": confidence,
        }
        for item, label, predicted, confidence in run.doubts
        if labels.get(int(item)) == label and items.origin[item] != "curator"
    ]
