"""Imported compounds and sentences, matched with those that the project has."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import fields
from typing import Any

import pandas as pd
import sqlalchemy as sa

from nounbench.annotate.items import (
    Example,
    NewItem,
    add_items,
    add_sentences,
    change_split,
    items_with_keys,
    load_items,
)
from nounbench.annotate.projects import ProjectRecord
from nounbench.annotate.slots import recount
from nounbench.db.tables import items, leases
from nounbench.errors import NounbenchError
from nounbench.formats.compounds import same_split
from nounbench.formats.contents import ITEM, Contents
from nounbench.languages import Language, Split, get_language
from nounbench.wording import counted, quoted

_SPLIT_GIVEN = "split_given"  # in an item's details: the split is a file's word, not our guess


def fill_in_senses(contents: Contents, known: Iterable[tuple[str, str]]) -> Contents:
    """A row that names no sense is about its compound's only sense, if it has just one."""
    senses = defaultdict(set)
    for key, sense in known:
        senses[key].add(sense)
    for key, sense in contents.compounds.loc[contents.compounds["sense"] != "", ITEM].itertuples(index=False):
        senses[key].add(sense)
    only = {key: sense for key, own in senses.items() if len(own) == 1 for sense in own if sense}
    # A file that names senses means its empty cells.
    names_senses = contents.compounds.loc[contents.compounds["sense"] != "", "source"].unique()

    def fill(rows: pd.DataFrame) -> pd.DataFrame:
        unsaid = rows["key"].isin(only) & ~rows["source"].isin(names_senses)
        return rows.assign(sense=rows["sense"].mask(unsaid, rows["key"][unsaid].map(only)))

    return Contents(*(fill(getattr(contents, part.name)) for part in fields(contents))) if only else contents


def save_items(
    conn: sa.Connection, project: ProjectRecord, settled: pd.DataFrame, replace: bool, notes: list[str]
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Gives each compound's `item_id` and `edition` by key and sense, and those that were new."""
    keys = settled["key"].tolist()
    known, language = load_items(conn, project, keys), get_language(project.language)
    rows = list(settled.itertuples(index=False))
    kept = [
        item.compound
        for row in rows
        if (item := known.get((row.key, row.sense)))
        and not _update(conn, project, language, item, row, replace)
    ]
    if kept:
        notes.append(
            f"The project keeps its own split of {counted(len(kept), 'compound')}, "
            f"such as {quoted(kept[0])}. To take the file's, import it with Replace (--replace)."
        )
    new = [
        NewItem(
            row.key,
            row.compound,
            row.modifier,
            row.head,
            row.doubtful,
            row.sense,
            _details(row),
            row.in_dataset,
            row.entered or None,
        )
        for row in rows
    ]
    add_items(conn, project, new)
    found = items_with_keys(conn, project, keys, *items.c["key", "sense", "id", "edition"])
    ids = pd.DataFrame(map(tuple, found), columns=[*ITEM, "item_id", "edition"])
    is_new = pd.Series([(row.key, row.sense) not in known for row in rows], settled.index, bool)
    return ids.astype({"key": "str", "sense": "str", "item_id": int, "edition": int}), settled[is_new]


def _details(row: Any) -> dict[str, Any] | None:
    return (row.details | {_SPLIT_GIVEN: True} if row.split_given else row.details) or None


def _update(
    conn: sa.Connection, project: ProjectRecord, language: Language, item: sa.Row, row: Any, replace: bool
) -> bool:
    """Add what a file knows of an item that the project has. False if the file's split is turned down."""
    if row.split_given:
        if same_split(Split(item.modifier, item.head), Split(row.modifier, row.head), language):
            if item.split_doubtful and not row.doubtful and _SPLIT_GIVEN not in (item.details or {}):
                change_split(conn, project, item.id, item.modifier, item.head)
        elif replace or _is_unused_guess(conn, language, item):
            change_split(conn, project, item.id, row.modifier, row.head)
        else:
            return False
    details = (_details(row) or {}) | (item.details or {}) or None
    in_dataset = item.in_dataset or row.in_dataset
    if (details, in_dataset) != (item.details, item.in_dataset):
        conn.execute(
            items.update().where(items.c.id == item.id), {"details": details, "in_dataset": in_dataset}
        )
    if in_dataset != item.in_dataset:
        recount(conn, project, [item.id])
    return True


def _is_unused_guess(conn: sa.Connection, language: Language, item: sa.Row) -> bool:
    """Whether no file and no curator gave this split, and no card has shown it."""
    if _SPLIT_GIVEN in (item.details or {}) or conn.scalar(
        sa.select(sa.exists().where(leases.c.item_id == item.id))
    ):
        return False
    try:
        return language.split(item.compound) == (item.modifier, item.head, item.split_doubtful)
    except NounbenchError:
        return False


def save_sentences(conn: sa.Connection, sentences: pd.DataFrame) -> int:
    examples = defaultdict(list)
    for row in sentences.itertuples(index=False):
        examples[row.item_id].append(Example(row.text, row.spans, row.credit))
    return add_sentences(conn, examples)
