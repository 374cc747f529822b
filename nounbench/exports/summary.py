"""What an export tells its user: how the labels were made, and what was left out."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from nounbench.annotate.dataset import Dataset, Status
from nounbench.wording import counted

SEVERAL_SENSES = "several senses"
_WHY = {
    Status.DISPUTED: "disputed: the annotators disagree. Decide them in review, or choose another rule",
    Status.SINGLE: "with a single judgement, which is not unanimity. Ask for more, or choose another rule",
    Status.UNFINISHED: "unfinished: short of their number of raters",
    Status.DROPPED: "dropped by the curator",
    Status.EMPTIED: "emptied by the filter: it removed all their judgements",
    SEVERAL_SENSES: "with several senses, which this format cannot tell apart. The csv format can",
    "only a finished label": "with a finished label but no judgements",
    "no judgements": "without judgements yet",
    "not disputed": "on which there is no dispute",
    "finished": "that are finished",
}


@dataclass(frozen=True)
class ExportReport:
    path: Path
    compounds: int
    judgements: int | None  # None for a format that holds labels
    left_out: dict[str, int]  # compounds, by the reason
    method: str
    simulated: bool

    def __str__(self) -> str:
        return self.summary(f"Wrote {self.contents} to {self.path.name}.")

    @property
    def contents(self) -> str:
        compounds = counted(self.compounds, "compound")
        return (
            compounds
            if self.judgements is None
            else f"{counted(self.judgements, 'judgement')} of {compounds}"
        )

    def summary(self, heading: str) -> str:
        left_out = counted(sum(self.left_out.values()), "compound")
        lines = [
            heading,
            self.method,
            f"Left out {left_out}{':' if self.left_out else '.'}",
            *(f"  {n:,} {_WHY[reason]}." for reason, n in self.left_out.items()),
        ]
        if self.simulated:
            lines.append(
                "This rests on SIMULATED judgements. It is not people's work: do not publish it as such."
            )
        return "\n".join(lines)


def describe_filter(dataset: Dataset) -> str:
    view, kept = dataset.view, dataset.filtered.kept
    has_limits = view.filter != "none" and dataset.records.project.scheme.main_question.is_score
    limits = f" (deviation {view.max_deviation:g}, Spearman {view.min_spearman:g})" if has_limits else ""
    return f"Filter {view.filter}{limits} keeps {kept.sum():,} of {counted(len(kept), 'judgement')}."


def describe_labels(dataset: Dataset, labels: pd.DataFrame) -> str:
    origins = {
        "judgements": f"from judgements by the rule {dataset.rule}",
        "curator": "decided by the curator",
        "imported": "imported as finished",
    }
    counts = labels["origin"].value_counts()
    made = ", ".join(f"{counts[origin]:,} {how}" for origin, how in origins.items() if origin in counts)
    sentences = [
        f"Labels: {made or 'none yet'}.",
        describe_filter(dataset) if len(dataset.filtered.kept) else "",
    ]
    if assisted := labels["assisted"].gt(0).sum():
        sentences.append(f"Judged with a model's suggestion on screen: {assisted:,}.")
    if provisional := labels["status"].eq(Status.UNFINISHED).sum():
        sentences.append(f"Unfinished, and so provisional: {provisional:,}.")
    return " ".join(filter(None, sentences))
