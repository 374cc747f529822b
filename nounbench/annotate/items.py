"""Compounds and their example sentences."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from nounbench.annotate.kinds import Decision
from nounbench.annotate.projects import ProjectRecord
from nounbench.annotate.slots import recount, release
from nounbench.chunks import in_chunks
from nounbench.db.tables import decisions, items, leases, sentences, suggestions
from nounbench.errors import NounbenchError
from nounbench.languages import get_language

SENTENCES_PER_CARD = 3
SENTENCES_IN_USE = (
    sa.select(sa.func.count())
    .where(sentences.c.item_id == items.c.id, ~sentences.c.retired)
    .correlate(items)
    .scalar_subquery()
)


@dataclass(frozen=True)
class NewItem:
    key: str  # Language.key(compound)
    compound: str
    modifier: str
    head: str
    split_doubtful: bool = False
    sense: str = ""
    details: dict[str, Any] | None = None
    in_dataset: bool = True
    entered: str | None = None  # how it came to be labelled, where that was in another project


@dataclass(frozen=True)
class Example:
    text: str
    spans: Sequence[tuple[int, int]] = ()
    source: str = ""


def items_with_keys(
    conn: sa.Connection, project: ProjectRecord, keys: Iterable[str], *columns: sa.ColumnElement
) -> list[sa.Row]:
    """Every sense of those compounds that the project has, with all its columns unless some are named."""
    query = sa.select(*columns or items.c).where(
        items.c.project_id == project.id, items.c.key.in_(sa.bindparam("keys", expanding=True))
    )
    return [
        row for chunk in in_chunks(sorted(set(keys))) for row in conn.execute(query, {"keys": chunk}).all()
    ]


def load_items(
    conn: sa.Connection, project: ProjectRecord, keys: Iterable[str]
) -> dict[tuple[str, str], sa.Row]:
    """By key and sense."""
    return {(item.key, item.sense): item for item in items_with_keys(conn, project, keys)}


def add_items(conn: sa.Connection, project: ProjectRecord, new: Sequence[NewItem]) -> tuple[list[int], int]:
    """Add those that the project lacks. Gives the id of every one, in order, and how many were added."""

    def stored_ids() -> dict[tuple[str, str], int]:
        found = items_with_keys(conn, project, (item.key for item in new), *items.c["key", "sense", "id"])
        return {(key, sense): item_id for key, sense, item_id in found}

    known = stored_ids()
    rows: dict[tuple[str, str], dict[str, Any]] = {}
    for item in new:
        if (item.key, item.sense) not in known:
            rows.setdefault((item.key, item.sense), {**vars(item), "project_id": project.id})
    if rows:
        conn.execute(items.insert(), list(rows.values()))
        known = stored_ids()
        recount(conn, project, (known[identity] for identity in rows))
    return [known[item.key, item.sense] for item in new], len(rows)


def load_item(conn: sa.Connection, project: ProjectRecord, item_id: int) -> sa.Row:
    found = conn.execute(items.select().where(items.c.project_id == project.id, items.c.id == int(item_id)))
    if (item := found.first()) is None:
        raise NounbenchError(f'The project "{project.name}" has no item {item_id}.')
    return item


def find_item(conn: sa.Connection, project: ProjectRecord, compound: str, sense: str = "") -> sa.Row:
    key = get_language(project.language).key(compound)
    query = items.select().where(items.c.project_id == project.id, items.c.key == key, items.c.sense == sense)
    if (item := conn.execute(query).first()) is None:
        raise NounbenchError(
            f'The project "{project.name}" has no compound "{compound}". Check the spelling, or import it.'
        )
    return item


def add_sentences(conn: sa.Connection, examples: Mapping[int, Iterable[Example]]) -> int:
    """Give items the sentences that they have never had, and say how many those were."""
    seen: set[tuple[int, str]] = set()
    for chunk in in_chunks([int(item_id) for item_id in examples]):
        query = sa.select(sentences.c.item_id, sentences.c.text).where(sentences.c.item_id.in_(chunk))
        seen.update((item_id, text) for item_id, text in conn.execute(query))
    rows = []
    for item_id, of_item in examples.items():
        for example in of_item:
            if (item_id, example.text) not in seen:
                seen.add((item_id, example.text))
                rows.append({**vars(example), "item_id": int(item_id)})
    if rows:
        conn.execute(sentences.insert(), rows)
    return len(rows)


_SENTENCES = (
    sentences.select()
    .where(sentences.c.item_id.in_(sa.bindparam("items", expanding=True)), ~sentences.c.retired)
    .order_by(sentences.c.id)
)


def sentences_of(conn: sa.Connection, item_ids: Iterable[int]) -> dict[int, list[sa.Row]]:
    """The sentences in use, oldest first. A card shows the first three."""
    found = defaultdict(list)
    for chunk in in_chunks([int(item_id) for item_id in item_ids]):
        for sentence in conn.execute(_SENTENCES, {"items": chunk}):
            found[sentence.item_id].append(sentence)
    return found


def retire_sentence(conn: sa.Connection, project: ProjectRecord, item_id: int, sentence_id: int) -> None:
    item = load_item(conn, project, item_id)
    which = sentences.c.item_id == item.id, sentences.c.id == int(sentence_id)
    if not conn.execute(sentences.update().where(*which).values(retired=True)).rowcount:
        raise NounbenchError(f'"{item.compound}" has no sentence {sentence_id}.')
    release(conn, project, leases.c.item_id == item.id)


def change_split(conn: sa.Connection, project: ProjectRecord, item_id: int, modifier: str, head: str) -> bool:
    """Confirm or correct a split, and say whether that reopened the item.

    Judgements and adjudications were about the parts that the card showed, so a correction sets them aside.
    Imported work never saw our guess at the split, and stands.
    """
    item = load_item(conn, project, item_id)
    modifier, head = modifier.strip(), head.strip()
    if not modifier or not head:
        raise NounbenchError(f'"{item.compound}" needs both a modifier and a head.')
    language = get_language(project.language)
    changed = (modifier, head) != (item.modifier, item.head)
    if (
        changed
        and not language.spaced
        and item.key not in map(language.key, (modifier + head, head + modifier))
    ):
        raise NounbenchError(
            f'"{modifier}" and "{head}" do not make up "{item.compound}". Correct both parts.'
        )
    values: dict[str, Any] = {"modifier": modifier, "head": head, "split_doubtful": False}
    was_shown = conn.scalar(sa.select(sa.exists().where(leases.c.item_id == item.id)))
    reopens = bool(changed and was_shown and not item.imported_finished)
    if reopens:
        values |= {"edition": item.edition + 1, "extra_raters": 0, "round_id": None}
        adjudicated = decisions.c.item_id == item.id, decisions.c.kind == Decision.LABEL
        conn.execute(decisions.update().where(*adjudicated).values(current=False))
    conn.execute(items.update().where(items.c.id == item.id).values(values))
    if changed:
        conn.execute(suggestions.delete().where(suggestions.c.item_id == item.id))
        release(conn, project, leases.c.item_id == item.id)
        recount(conn, project, [item.id])
    return reopens


def cut_at_highlights(text: str, spans: Sequence[Sequence[int]]) -> list[str]:
    """Pieces that are plain and highlighted by turns. JavaScript counts characters otherwise than Python.

    >>> cut_at_highlights("a red herring", [(2, 13)])
    ['a ', 'red herring', '']
    """
    pieces, position = [], 0
    for start, end in sorted(map(tuple, spans)):
        if start >= position:
            pieces += [text[position:start], text[start:end]]
            position = end
    return [*pieces, text[position:]]
