"""What a study found: shares with intervals, by a series (a method or an engine) and a class."""

import json
from dataclasses import dataclass
from typing import Any

import pandas as pd

from nounbench.wording import aligned

SIMULATED = "This rests on SIMULATED judgements. It shows how the study works, and nothing else."


@dataclass(frozen=True, eq=False)
class Findings:
    about: str
    desk: str  # the project in which the cards are judged
    series: str  # what the rows of the paper's table are
    shares: pd.DataFrame  # <series>, class, n, share, low, high; the last three NaN where n is too small
    notes: list[str]
    facts: dict[str, Any]
    simulated: bool

    @property
    def table(self) -> pd.DataFrame:
        """As the paper lays it out, in percent."""
        cells = [
            "–" if pd.isna(row.share) else f"{100 * row.share:.1f} ({100 * row.low:.1f}–{100 * row.high:.1f})"
            for row in self.shares.itertuples()
        ]
        wide = self.shares.assign(cell=cells).pivot(index=self.series, columns="class", values="cell")
        return wide.loc[self.shares[self.series].unique(), self.shares["class"].unique()].reset_index()

    def __str__(self) -> str:
        table = aligned([list(self.table.columns), *self.table.to_numpy().tolist()])
        return "\n".join([self.about, "", *table, "", *self.notes, *[SIMULATED] * self.simulated]).rstrip()

    def to_json(self) -> dict[str, Any]:
        shares = json.loads(self.shares.to_json(orient="records", double_precision=15))
        return self.facts | {
            "desk": self.desk,
            "simulated": self.simulated,
            "shares": shares,
            "notes": self.notes,
        }
