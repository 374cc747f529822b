"""What the curator does from a review, in terms of the decisions and edits that it comes down to."""

import sqlalchemy as sa

from nounbench.annotate import checks, decisions, examples
from nounbench.annotate.items import load_item, sentences_of
from nounbench.annotate.kinds import Decision
from nounbench.annotate.projects import ProjectRecord
from nounbench.annotate.team.members import find_member
from nounbench.db import tables
from nounbench.errors import NounbenchError


def _standing(conn: sa.Connection, about: sa.ColumnElement[bool]) -> list[sa.Row]:
    query = tables.decisions.select().where(about, tables.decisions.c.current)
    return list(conn.execute(query.order_by(tables.decisions.c.id)))


def decide(
    conn: sa.Connection, project: ProjectRecord, item_id: int, answers: dict[str, float], note: str
) -> int:
    """A label would change nothing while its compound is dropped, so that is refused."""
    item = load_item(conn, project, item_id)
    if any(
        decision.kind == Decision.DROP for decision in _standing(conn, tables.decisions.c.item_id == item.id)
    ):
        raise NounbenchError(f'"{item.compound}" has been dropped. Undo that first, then give it a label.')
    return decisions.decide(conn, project, item.id, answers, note)


def undo_latest(conn: sa.Connection, project: ProjectRecord, item_id: int) -> str:
    """Undo the last standing decision about an item, and give its kind."""
    item = load_item(conn, project, item_id)
    if not (standing := _standing(conn, tables.decisions.c.item_id == item.id)):
        raise NounbenchError(f'There is no decision about "{item.compound}" left to undo.')
    decisions.undo(conn, project, standing[-1].id)
    return standing[-1].kind


def reinstate(conn: sa.Connection, project: ProjectRecord, annotator: str) -> None:
    member = find_member(conn, project, annotator)
    if not (standing := _standing(conn, tables.decisions.c.member_id == member.id)):
        raise NounbenchError(f"{member.pseudonym} is neither paused nor excluded.")
    for decision in standing:
        decisions.undo(conn, project, decision.id)


def swap_sentence(
    conn: sa.Connection, project: ProjectRecord, item_id: int, sentence_id: int, text: str
) -> None:
    item = load_item(conn, project, item_id)
    in_use = [sentence.id for sentence in sentences_of(conn, [item.id])[item.id]]
    if sentence_id not in in_use:
        raise NounbenchError(f'"{item.compound}" no longer shows that sentence. Look at it again.')
    examples.reject_sentence(conn, project, item, in_use.index(sentence_id) + 1)
    if text.strip():
        examples.add_own_sentence(conn, project, item, text)


def mark_check(
    conn: sa.Connection, project: ProjectRecord, item_id: int, use: str | None, label: dict[str, float] | None
) -> None:
    """Make a finished item's label a known answer, or with no `use` take that back."""
    item = load_item(conn, project, item_id)
    if use is None:
        checks.remove_check(conn, project, item.id)
    elif label is None or len(label) < len(project.scheme.questions):
        raise NounbenchError(f'"{item.compound}" has no finished label. Decide it first, then mark it.')
    else:
        checks.set_checks(conn, project, use, {item.id: label})
