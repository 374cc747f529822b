"""Faults found in a user's files, gathered so that all can be put right in one go."""

from collections import Counter, defaultdict
from collections.abc import Callable
from typing import Any

import pandas as pd

from nounbench.errors import NounbenchError

MAX_LISTED = 100  # rows named for each kind of fault; the rest are counted


def place(source: str, row: int) -> str:
    return f"{source}, row {row}"


class Problems:
    """Faults grouped by their fix."""

    def __init__(self) -> None:
        self._listed: dict[str, list[str]] = defaultdict(list)
        self._found: Counter[str] = Counter()

    def __len__(self) -> int:
        return self._found.total()

    def add(self, fault: str, fix: str = "") -> None:
        self._found[fix] += 1
        if len(self._listed[fix]) < MAX_LISTED:
            self._listed[fix].append(fault)

    def add_rows(self, rows: pd.DataFrame, describe: Callable[[Any], str], fix: str) -> None:
        """Add a fault for each row of a frame that has the columns `source` and `row`."""
        for row in rows.head(MAX_LISTED).itertuples():
            self.add(f"{place(row.source, row.row)}: {describe(row)}", fix)
        self._found[fix] += max(0, len(rows) - MAX_LISTED)

    def raise_if_any(self, ending: str = "") -> None:
        lines = []
        for fix, faults in self._listed.items():
            unlisted = self._found[fix] - len(faults)
            lines += [*faults, f"… and {unlisted:,} more like these." if unlisted else "", fix]
        if lines:
            raise NounbenchError("\n".join(filter(None, [*lines, ending])))
