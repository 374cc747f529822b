"""What a row says besides its compound and its answers: numbers, flags, and all that comes with a label."""

from math import isnan
from typing import Any

import numpy as np
import pandas as pd

from nounbench.formats import values
from nounbench.formats.paraphrases import read_counts, read_list
from nounbench.formats.problems import Problems
from nounbench.formats.values import map_distinct
from nounbench.schemes import Scheme
from nounbench.wording import quoted

_WORDS = {"origin": ("judgements", "curator", "imported"), "entered": ("random", "model", "hand")}


def read_numbers(rows: pd.DataFrame, name: str, problems: Problems, *, whole: bool = False) -> pd.Series:
    if name not in rows:
        return pd.Series(np.nan, rows.index)
    numbers = map_distinct(rows[name], values.read_number, float)
    is_wrong = (numbers < 0) | (numbers > 1e9) | (whole & (numbers % 1 > 0))
    problems.add_rows(
        rows.loc[is_wrong, ["source", "row", name]],
        lambda row: f"{name} is {quoted(getattr(row, name))}.",
        f"For {name}, give a {'whole ' if whole else ''}number from 0 up, or leave the cell empty.",
    )
    return numbers.mask(is_wrong)


def read_flags(rows: pd.DataFrame, name: str, problems: Problems, default: bool = False) -> pd.Series:
    if name not in rows:
        return pd.Series(default, rows.index)
    flags = map_distinct(rows[name], lambda text: values.read_flag(text, default), "boolean")
    problems.add_rows(
        rows[flags.isna()],
        lambda row: f"{name} is {quoted(getattr(row, name))}.",
        f"For {name}, give yes or no.",
    )
    return flags.fillna(False).astype(bool)


def read_words(rows: pd.DataFrame, name: str, problems: Problems) -> pd.Series:
    if name not in rows:
        return pd.Series("", rows.index, "str")
    words = rows[name].str.lower()
    problems.add_rows(
        rows[~words.isin(["", *_WORDS[name]])],
        lambda row: f"{name} is {quoted(getattr(row, name))}.",
        f"For {name}, give {', '.join(_WORDS[name])} or nothing.",
    )
    return words


def label_details(
    rows: pd.DataFrame, paraphrases: pd.Series, scheme: Scheme, problems: Problems
) -> list[dict[str, Any]]:
    """For each row, those that it has of: n, sd, confidence, votes, paraphrases, provenance and simulated."""

    def numbers(name: str, whole: bool = False) -> list[Any]:
        found = read_numbers(rows, name, problems, whole=whole).tolist()
        return [None if isnan(number) else int(number) if whole else number for number in found]

    def by_row(columns: dict[str, list[Any]]) -> list[dict[str, Any]]:
        given = {name: cells for name, cells in columns.items() if cells.count(None) < len(cells)}
        return [
            {n: cells[at] for n, cells in given.items() if cells[at] is not None} for at in range(len(rows))
        ]

    votes = {
        question.name: [
            [count or 0 for count in counts] if any(counts) else None
            for counts in zip(
                *(numbers(f"{question.name}_votes_{v}", True) for v in question.values), strict=True
            )
        ]
        for question in scheme.questions
        if f"{question.name}_votes_{question.values[0]}" in rows
    }
    provenance = {name: numbers(name, whole=True) for name in ("round", "assisted")}
    provenance["origin"] = [origin or None for origin in read_words(rows, "origin", problems).tolist()]
    columns = {
        "n": numbers("n", whole=True),
        **{
            part: by_row({q: numbers(f"{q}_{part}") for q in scheme.columns}) for part in ("sd", "confidence")
        },
        "votes": by_row(votes),
        "paraphrases": [
            read_counts(counts) or dict.fromkeys(read_list(listed), 1)
            for counts, listed in zip(rows["equivalents"].tolist(), paraphrases.tolist(), strict=True)
        ],
        "provenance": by_row(provenance),
        "simulated": read_flags(rows, "simulated", problems).tolist(),
    }
    return by_row({name: [cell or None for cell in cells] for name, cells in columns.items()})
