"""Keeping each item supplied with example sentences from the project's corpus."""

from collections import defaultdict
from dataclasses import dataclass
from typing import TYPE_CHECKING

import sqlalchemy as sa

from nounbench.annotate.items import (
    SENTENCES_IN_USE,
    SENTENCES_PER_CARD,
    Example,
    NewItem,
    add_items,
    add_sentences,
    retire_sentence,
    sentences_of,
)
from nounbench.annotate.projects import ProjectRecord
from nounbench.chunks import in_chunks
from nounbench.db.tables import items, judgements, sentences
from nounbench.db.tables.mining import example_searches as searches
from nounbench.errors import NounbenchError
from nounbench.languages import get_language
from nounbench.wording import counted

if TYPE_CHECKING:
    from nounbench.corpus.examples.choosing import Choice, Request

COMPOUNDS_TELLING_SCRIPT = 1000

_WITH_SEARCH = items.outerjoin(searches)


@dataclass(frozen=True)
class Coverage:
    added: int
    compounds: int
    too_few: int
    split_senses: int

    def __str__(self) -> str:
        return (
            f"Added {counted(self.added, 'sentence')} from the corpus. "
            f"Of {counted(self.compounds, 'compound')}, "
            f"{self.too_few:,} have too few sentences and {self.split_senses:,} may have two senses."
        )


def project_script(conn: sa.Connection, project: ProjectRecord) -> str | None:
    """The script that the curator set, or else that of most of the project's first compounds."""
    first = sa.select(items.c.compound).where(items.c.project_id == project.id).order_by(items.c.id)
    compounds = conn.scalars(first.limit(COMPOUNDS_TELLING_SCRIPT)).all()
    return project.settings.script or get_language(project.language).script_of(compounds)


def overview(project: ProjectRecord) -> sa.Select:
    """Each item's id, compound, sense, number of sentences, corpus frequency and flag for split senses."""
    flagged = searches.c.other_sense.is_not(None).label("split_senses")
    columns = items.c.id, items.c.compound, items.c.sense, SENTENCES_IN_USE.label("sentences")
    query = sa.select(*columns, sa.cast(searches.c.frequency, sa.Float).label("frequency"), flagged)
    return query.select_from(_WITH_SEARCH).where(items.c.project_id == project.id)


def coverage(conn: sa.Connection, project: ProjectRecord, added: int) -> Coverage:
    rows, count = overview(project).subquery().c, sa.func.count()
    counts = count, count.filter(rows.sentences < SENTENCES_PER_CARD), count.filter(rows.split_senses)
    return Coverage(added, *conn.execute(sa.select(*counts)).one())


def _is_untried(corpus_version: str) -> sa.ColumnElement[bool]:
    return sa.func.coalesce(searches.c.corpus_version, "") != corpus_version


def open_requests(conn: sa.Connection, project: ProjectRecord, corpus_version: str) -> "dict[int, Request]":
    """By item id, what to look for: items with too few sentences, unless this corpus has been tried."""
    from nounbench.corpus.examples.choosing import Request

    query = sa.select(items.c.id, items.c.compound, items.c.sense).select_from(_WITH_SEARCH)
    lacking = conn.execute(
        query.where(
            items.c.project_id == project.id,
            _is_untried(corpus_version),
            SENTENCES_IN_USE < SENTENCES_PER_CARD,
        ).order_by(items.c.id)
    ).all()
    texts: dict[tuple[int, bool], list[str]] = defaultdict(list)
    for chunk in in_chunks([item.id for item in lacking]):
        for row in conn.execute(sentences.select().where(sentences.c.item_id.in_(chunk))):
            texts[row.item_id, row.retired].append(row.text)
    return {
        item_id: Request(compound, SENTENCES_PER_CARD, texts[item_id, False], texts[item_id, True], sense)
        for item_id, compound, sense in lacking
    }


def save_choices(conn: sa.Connection, choices: "dict[int, Choice]", corpus_version: str) -> int:
    """Fill the items up to a card's worth, as they stand now, and say how many sentences that took."""
    in_use = sentences_of(conn, choices)
    earlier: dict[int, sa.Row] = {}
    for chunk in in_chunks(list(choices)):
        gone = searches.delete().where(searches.c.item_id.in_(chunk)).returning(searches)
        earlier |= {row.item_id: row for row in conn.execute(gone)}
    new, rows = {}, []
    for item_id, choice in choices.items():
        room = max(0, SENTENCES_PER_CARD - len(in_use[item_id]))
        new[item_id] = [Example(*found) for found in choice.examples[:room]]
        before = earlier.get(item_id)
        chosen = [*(before.chosen if before else ()), *(example.text for example in new[item_id])]
        # Replacing one sentence must not raise again a flag that the curator has dealt with.
        is_settled = before is not None and before.frequency == choice.frequency
        other = before.other_sense if before and is_settled else choice.other_sense or None
        rows.append(
            {"item_id": item_id, "frequency": choice.frequency, "chosen": chosen, "other_sense": other}
        )
    if rows:
        conn.execute(searches.insert().values(corpus_version=corpus_version), rows)
    return add_sentences(conn, new)


def uncounted(conn: sa.Connection, project: ProjectRecord, corpus_version: str) -> dict[int, str]:
    """By item id, the compounds with enough sentences whose frequency in this corpus is not known."""
    query = sa.select(items.c.id, items.c.compound).select_from(_WITH_SEARCH)
    found = query.where(
        items.c.project_id == project.id, _is_untried(corpus_version), SENTENCES_IN_USE >= SENTENCES_PER_CARD
    )
    return {row.id: row.compound for row in conn.execute(found)}


def save_frequencies(conn: sa.Connection, frequencies: dict[int, int], corpus_version: str) -> None:
    for chunk in in_chunks(list(frequencies)):
        known = set(conn.scalars(sa.select(searches.c.item_id).where(searches.c.item_id.in_(chunk))))
        if new := [{"item_id": item_id, "chosen": []} for item_id in chunk if item_id not in known]:
            conn.execute(searches.insert(), new)
        conn.execute(
            searches.update().where(searches.c.item_id == sa.bindparam("item")),
            [
                {"item": item, "frequency": frequencies[item], "corpus_version": corpus_version}
                for item in chunk
            ],
        )


def give_way_to_own(conn: sa.Connection, project: ProjectRecord) -> None:
    """Retire the corpus's sentences where they would keep the curator's own off the card."""
    query = sa.select(items.c.id, searches.c.chosen).select_from(items.join(searches))
    crowded = conn.execute(
        query.where(items.c.project_id == project.id, SENTENCES_IN_USE > SENTENCES_PER_CARD)
    ).all()
    in_use = sentences_of(conn, (item.id for item in crowded))
    for item_id, chosen in crowded:
        from_corpus = [sentence for sentence in in_use[item_id] if sentence.text in chosen]
        for sentence in from_corpus[::-1][: len(in_use[item_id]) - SENTENCES_PER_CARD]:
            retire_sentence(conn, project, item_id, sentence.id)


def reject_sentence(conn: sa.Connection, project: ProjectRecord, item: sa.Row, position: int) -> None:
    """Retire the item's first, second... sentence, and let the corpus be tried for another."""
    in_use = sentences_of(conn, [item.id])[item.id]
    if not 1 <= position <= len(in_use):
        raise NounbenchError(f'"{item.compound}" has {len(in_use)} sentences, so none is number {position}.')
    retire_sentence(conn, project, item.id, in_use[position - 1].id)
    conn.execute(searches.update().where(searches.c.item_id == item.id).values(corpus_version=""))


def add_own_sentence(conn: sa.Connection, project: ProjectRecord, item: sa.Row, text: str) -> None:
    text = " ".join(text.split())
    if not (spans := get_language(project.language).find(item.compound, text)):
        raise NounbenchError(f'That sentence does not have "{item.compound}" in it. Check the spelling.')
    if not add_sentences(conn, {item.id: [Example(text, spans)]}):
        raise NounbenchError(f'"{item.compound}" has had that sentence before. Write another.')
    give_way_to_own(conn, project)


def other_sense_of(conn: sa.Connection, item: sa.Row) -> list[Example]:
    stored = conn.scalar(sa.select(searches.c.other_sense).where(searches.c.item_id == item.id))
    return [Example(*found) for found in stored or ()]


def keep_sense(conn: sa.Connection, item: sa.Row) -> list[Example]:
    """Clear the item's flag, and give the examples of the sense that is thereby set aside."""
    if not (other := other_sense_of(conn, item)):
        raise NounbenchError(f'No second sense of "{item.compound}" is waiting for a decision.')
    conn.execute(searches.update().where(searches.c.item_id == item.id).values(other_sense=None))
    return other


def switch_sense(conn: sa.Connection, project: ProjectRecord, item: sa.Row) -> None:
    if conn.scalar(sa.select(sa.exists().where(judgements.c.item_id == item.id))):
        raise NounbenchError(
            f'"{item.compound}" has been judged in the sense shown. Make the other sense a new item.'
        )
    other = keep_sense(conn, item)
    for sentence in sentences_of(conn, [item.id])[item.id]:
        retire_sentence(conn, project, item.id, sentence.id)
    add_sentences(conn, {item.id: other})
    chosen = [example.text for example in other]
    conn.execute(searches.update().where(searches.c.item_id == item.id).values(chosen=chosen))


def add_sense(conn: sa.Connection, project: ProjectRecord, item: sa.Row, name: str) -> None:
    """Make the second sense an item of its own."""
    new = NewItem(
        item.key, item.compound, item.modifier, item.head, item.split_doubtful, " ".join(name.split())
    )
    (new_id,), added = add_items(conn, project, [new])
    if not new.sense or not added:
        raise NounbenchError(f'Give the second sense of "{item.compound}" a name that no other sense has.')
    add_sentences(conn, {new_id: keep_sense(conn, item)})
