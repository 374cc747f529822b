"""The analyses in section 2 of the lexicon paper. Dropped compounds are left out of them all."""

from itertools import pairwise

import numpy as np
import pandas as pd

from nounbench.annotate.dataset import Dataset, Status
from nounbench.annotate.review.queue import HIGH_SD
from nounbench.schemes import LIKERT, Question
from nounbench.stats import Figure
from nounbench.stats.result import undefined
from nounbench.stats.spearman import grouped_spearman

MEANS = ("arithmetic", "geometric")


def spreads(dataset: Dataset, question: Question) -> pd.DataFrame:
    """The compounds that have an SD for this question, with their score and their number of ratings."""
    items, name, kept = dataset.items, question.name, dataset.kept
    table = items[["compound", name, f"{name}_sd", "n"]].set_axis(["compound", "score", "sd", "n"], axis=1)
    # An imported label's own SD stands only where the project holds no ratings to measure.
    measured = pd.DataFrame({"sd": kept[name].sd, "n": kept.rows_per_item}, kept.item_ids)
    measured = measured[dataset.records.ratings.rows_per_item > 0]
    overlaid = items.index[items.origin.isin(["imported", "curator"])].intersection(measured.index)
    table.loc[overlaid, ["sd", "n"]] = measured.loc[overlaid]
    return table[table.sd.notna() & (items.status != Status.DROPPED)]


def count_high_sd(dataset: Dataset, question: Question) -> tuple[int, int]:
    """How many compounds have a high SD, and how many have an SD at all."""
    sds = spreads(dataset, question).sd
    return int((sds > HIGH_SD).sum()), int(sds.count())


def means_of_parts(dataset: Dataset) -> pd.DataFrame | None:
    """Each compound's score beside the means of its parts' scores, if the scheme asks for all three."""
    items = dataset.items
    if not set(LIKERT.columns) <= set(items):
        return None
    head, modifier, score = (items[column] for column in LIKERT.columns)
    means = {"arithmetic": (head + modifier) / 2, "geometric": np.sqrt(head * modifier)}
    return items[["compound"]].assign(score=score, **means).dropna()


def correlations(means: pd.DataFrame) -> dict[str, Figure]:
    """Spearman's rho between the compound's score and each mean of its parts."""
    n = len(means)
    if n < 3:
        return dict.fromkeys(MEANS, undefined("fewer than three compounds have every score", n))
    figures = {}
    for mean in MEANS:
        # Rounding joins ties that floating point would tell apart.
        x, y = (means[column].to_numpy().round(10) for column in ("score", mean))
        [rho] = grouped_spearman(np.zeros(n, dtype=int), x, y, 1)
        figures[mean] = undefined("the scores never vary", n) if np.isnan(rho) else Figure(float(rho), n)
    return figures


def balance(dataset: Dataset, question: Question) -> dict[str, int]:
    """How many labelled compounds each category has, or each stretch of the scale."""
    labels = dataset.items[question.name][dataset.items.status == Status.LABELLED].dropna()
    values = question.values
    if not question.is_score:
        return {question.name_of(value): int((labels == value).sum()) for value in values}
    names = [f"{low} to under {high}" for low, high in pairwise(values[:-1])] + [
        f"{values[-2]} to {values[-1]}"
    ]
    return dict(zip(names, np.histogram(labels, values)[0].tolist(), strict=True))
