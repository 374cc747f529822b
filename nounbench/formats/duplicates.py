"""Rows that repeat one another are merged; rows that contradict one another are faults."""

from typing import Any

import pandas as pd

from nounbench.formats.problems import Problems, place
from nounbench.schemes import Scheme
from nounbench.wording import quoted


def describe_answers(row: Any, scheme: Scheme, suffix: str = "") -> str:
    answers = {name: getattr(row, name + suffix) for name in scheme.columns}
    return ", ".join(f"{name} {value:g}" for name, value in answers.items() if pd.notna(value))


def merge_duplicates(
    rows: pd.DataFrame, same: list[str], scheme: Scheme, problems: Problems, fix: str
) -> pd.DataFrame:
    """Keep one of the rows that agree in `same`. They may answer different questions, but not differently."""
    repeated = rows.duplicated(same, keep=False)
    if not repeated.any():
        return rows
    texts = [name for name in ("paraphrases", "comment") if name in rows]
    twice = rows[repeated].replace({name: {"": None} for name in texts})
    groups = twice.groupby(same, sort=False)
    compared = [*scheme.columns, *texts[:1]]
    firsts = groups[["source", "row", *scheme.columns, *texts]].transform("first")
    differs = (twice[compared].notna() & twice[compared].ne(firsts[compared])).any(axis=1)

    def describe(row: Any) -> str:
        who = f" from {quoted(row.annotator)}" if "annotator" in rows else ""
        now, before = describe_answers(row, scheme), describe_answers(row, scheme, "_first")
        there = place(row.source_first, row.row_first)
        contrast = f"other paraphrases than in {there}" if now == before else f"{before} in {there}"
        return f"{quoted(row.compound)} has {now}{who}, but {contrast}."

    problems.add_rows(twice[differs].join(firsts.add_suffix("_first")), describe, fix)
    merged = rows[~rows.duplicated(same)].copy()
    leaders = firsts.index.intersection(merged.index)
    merged.loc[leaders, [*scheme.columns, *texts]] = firsts.loc[leaders, [*scheme.columns, *texts]].fillna(
        dict.fromkeys(texts, "")
    )
    return merged
