"""What the model's suggestions did to annotators.

Blind compounds are drawn at random from those that have a suggestion, so the difference between the two
groups is the suggestion's doing. Compounds from before there was a model are in neither group.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from nounbench.annotate.dataset import Records
from nounbench.exports.report.agreement import Agreement
from nounbench.stats import Figure
from nounbench.stats.filters import Gold
from nounbench.stats.result import undefined

GROUPS = {"assisted": "Suggestion shown", "blind": "Suggestion hidden", "unaided": "No suggestion"}


@dataclass(frozen=True, eq=False)
class Assistance:
    """Over the unfiltered judgements that count toward agreement."""

    records: Records
    repeats: Gold

    @cached_property
    def _judgements(self) -> pd.DataFrame:
        records, main = self.records, self.records.project.scheme.main_question.name
        given = records.judgements
        suggested = records.suggested.reindex(given.index)
        group = np.select([records.assisted, suggested.answer.notna()], ["assisted", "blind"], "unaided")
        return given[["item_id", "seconds"]].assign(
            group=np.where(records.toward_agreement, group, ""),
            follows=(given[main] == suggested.answer).astype(float).where(suggested.answer.notna()),
        )

    @cached_property
    def agreement(self) -> dict[str, Agreement]:
        rows, ratings = self._judgements.group, self.records.all_ratings
        return {
            group: Agreement(ratings.where((rows == group).to_numpy()).without_unrated_items(), self.repeats)
            for group in GROUPS
        }

    @cached_property
    def by_compound(self) -> dict[str, pd.DataFrame]:
        """In each group, each compound's share of answers that equal the suggestion, and its median time."""
        rows = self._judgements
        return {
            group: rows[rows.group == group].groupby("item_id").agg({"follows": "mean", "seconds": "median"})
            for group in GROUPS
        }

    @cached_property
    def anchoring(self) -> Figure:
        """How much more often the main answer equals the suggestion when that is shown."""
        return _difference(self.by_compound["assisted"].follows, self.by_compound["blind"].follows)

    @cached_property
    def seconds_saved(self) -> Figure:
        return _difference(self.by_compound["blind"].seconds, self.by_compound["assisted"].seconds)


def _difference(first: pd.Series, second: pd.Series) -> Figure:
    """Of two means over compounds, with Welch's 95% interval."""
    from scipy.special import stdtrit

    first, second = first.dropna().astype(float), second.dropna().astype(float)
    n = len(first) + len(second)
    if min(len(first), len(second)) < 2:
        return undefined("it takes two compounds whose suggestion was shown, and two that had one hidden", n)
    value = float(first.mean() - second.mean())
    variances = np.array([first.var() / len(first), second.var() / len(second)])
    if not variances.any():
        return Figure(value, n)
    freedom = variances.sum() ** 2 / (variances**2 / [len(first) - 1, len(second) - 1]).sum()
    reach = float(stdtrit(freedom, 0.975) * np.sqrt(variances.sum()))
    return Figure(value, n, value - reach, value + reach)
