"""Telling which rows are about the same compound, and how it splits."""

from collections.abc import Container
from typing import Any

import pandas as pd

from nounbench.errors import NounbenchError
from nounbench.formats.limits import MAX_COMPOUND_LENGTH, MAX_COMPOUNDS, check_limit
from nounbench.formats.problems import Problems, place
from nounbench.formats.values import map_distinct
from nounbench.languages import Language, Split
from nounbench.progress import Progress, silent
from nounbench.wording import quoted

# What else the lexicon's files say of a compound, kept so that it can be written back.
DETAILS = ("lemma", "tagged", "modifier_tag", "modifier_lemma", "head_lemma")
_HEAD_COMES_FIRST = {"NA": True, "AN": False}


def identify_compounds(rows: pd.DataFrame, language: Language, problems: Problems) -> pd.DataFrame:
    """Tidy the compounds and their parts, and add `key`. Rows without a usable compound are dropped."""
    if len(rows):
        check_limit(rows["source"].iloc[0], rows["compound"].nunique(), MAX_COMPOUNDS, "different compounds")
    rows = rows.assign(
        **{
            name: map_distinct(rows[name], language.display, "str")
            for name in ("compound", "modifier", "head")
        }
    )
    to_join = rows["compound"].eq("") & rows["modifier"].ne("") & rows["head"].ne("")
    rows.loc[to_join, "compound"] = list(map(language.join, rows["modifier"][to_join], rows["head"][to_join]))
    _split_by_order(rows)
    faults = map_distinct(rows["compound"], _fault, "str")
    problems.add_rows(
        rows[faults != ""].drop_duplicates("row"),
        lambda row: _fault(row.compound),
        f"Give every row a compound: plain words, {MAX_COMPOUND_LENGTH} characters at most.",
    )
    rows = rows[faults == ""]
    return rows.assign(key=map_distinct(rows["compound"], language.key, "str"))


def _fault(compound: str) -> str:
    if not compound:
        return "there is no compound."
    if len(compound) > MAX_COMPOUND_LENGTH:
        return f"{quoted(compound)} is too long to be a compound."
    if not any(map(str.isalpha, compound)) or min(compound) < " " or "\ufffd" in compound:
        return f"{quoted(compound)} is not a compound, or its text is damaged."
    return ""


def _split_by_order(rows: pd.DataFrame) -> None:
    """A word order, NA or AN, gives the split of two words."""
    order = rows["order"].str.upper()
    given = rows.loc[
        order.isin(_HEAD_COMES_FIRST) & rows["modifier"].eq("") & rows["head"].eq(""), "compound"
    ]
    words = given.str.extract(r"^([^ -]+)[ -]([^ -]+)$").dropna()
    head_first = order[words.index].map(_HEAD_COMES_FIRST).astype(bool)
    rows.loc[words.index, "head"] = words[0].where(head_first, words[1])
    rows.loc[words.index, "modifier"] = words[1].where(head_first, words[0])


def settle_compounds(
    spellings: pd.DataFrame,
    language: Language,
    problems: Problems,
    already_split: Container[tuple[str, str]] = (),
    progress: Progress = silent,
) -> pd.DataFrame:
    """One row for each key and sense, in its first spelling, with its split.

    Adds `doubtful`, `split_given` and `details`. A compound whose key and sense are in `already_split`
    keeps empty parts unless a file gives them.
    """
    groups: dict[tuple[str, str], list[Any]] = {}
    for row in spellings.itertuples(index=False):
        groups.setdefault((row.key, row.sense), []).append(row)
    settled = []
    for done, (item, group) in enumerate(groups.items()):
        if done % 2000 == 0:
            progress("Splitting compounds", done, len(groups))
        first, given = group[0], _given_split(group, language, problems)
        split = given or (Split("", "") if item in already_split else _guess_split(first, language, problems))
        details = {name: text for row in reversed(group) for name in DETAILS if (text := getattr(row, name))}
        settled.append(
            (
                first.source,
                first.row,
                first.compound,
                *item,
                *split,
                given is not None,
                first.entered,
                details,
            )
        )
    columns = [
        "source",
        "row",
        "compound",
        "key",
        "sense",
        *Split._fields,
        "split_given",
        "entered",
        "details",
    ]
    return pd.DataFrame(settled, columns=columns)


def _guess_split(row: Any, language: Language, problems: Problems) -> Split:
    try:
        return language.split(row.compound)
    except NounbenchError:
        problems.add(
            f"{place(row.source, row.row)}: {quoted(row.compound)} "
            f"cannot be split into two {language.name} words.",
            "Put a space between its parts, or give them in columns named modifier and head.",
        )
        return Split("", "")


def _given_split(group: list[Any], language: Language, problems: Problems) -> Split | None:
    given = [(row, split) for row in group if (split := _complete_split(row, language, problems))]
    if not given:
        return None
    first_row, first = given[0]
    for row, split in given[1:]:
        if not same_split(first, split, language):
            problems.add(
                f"{place(row.source, row.row)}: {quoted(row.compound)} has the modifier "
                f"{quoted(split.modifier)} and the head {quoted(split.head)}, but {quoted(first.modifier)} "
                f"and {quoted(first.head)} in {place(first_row.source, first_row.row)}.",
                "Give each compound one split, or tell its senses apart in a column named sense.",
            )
    return first


def same_split(first: Split, second: Split, language: Language) -> bool:
    return all(
        a == b or language.key(a) == language.key(b) for a, b in zip(first[:2], second[:2], strict=True)
    )


def _complete_split(row: Any, language: Language, problems: Problems) -> Split | None:
    """The split that a row gives. If it gives one part, the other is the rest of the compound."""
    if not row.modifier and not row.head:
        return None
    whole = language.normalise(row.compound)
    if row.modifier and row.head:
        # A part may be a lemma ("oeil" in "yeux rouges"), but it may as well be a slip.
        found = all(language.normalise(part) in whole for part in (row.modifier, row.head))
        rejoined = (language.join(row.modifier, row.head), f"{row.head} {row.modifier}")
        is_odd = not found and row.key not in map(language.key, rejoined)
        return Split(row.modifier, row.head, row.split_doubtful or is_odd)
    part = row.modifier or row.head
    rest = ""
    if whole.startswith(language.normalise(part)):
        rest = row.compound[len(part) :].strip(" -")
    elif whole.endswith(language.normalise(part)):
        rest = row.compound[: -len(part)].strip(" -")
    if not rest:
        problems.add(
            f"{place(row.source, row.row)}: {quoted(part)} is not a part of {quoted(row.compound)}.",
            "Give both the modifier and the head, or neither.",
        )
        return None
    return Split(row.modifier or rest, row.head or rest)
