"""The curator's word on an item or an annotator. Each decision is kept, and can be undone."""

import time
from collections.abc import Mapping
from typing import Any

import sqlalchemy as sa

from nounbench.annotate.items import load_item
from nounbench.annotate.kinds import Decision
from nounbench.annotate.projects import MAX_RATERS, ProjectRecord
from nounbench.annotate.slots import recount, release
from nounbench.annotate.team.members import find_member
from nounbench.db.tables import decisions, items, judgements, leases
from nounbench.errors import NounbenchError
from nounbench.schemes import Scheme


def checked_label(scheme: Scheme, answers: Mapping[str, float], *, whole: bool = True) -> dict[str, float]:
    """A label in the scheme's order. Scores may be fractions, as means are."""
    given = [question for question in scheme.questions if question.name in answers]
    if not given or len(given) < len(answers) or (whole and len(given) < len(scheme.questions)):
        raise NounbenchError(f"A label takes these answers: {', '.join(scheme.columns)}.")
    label: dict[str, float] = {}
    for question in given:
        value, low, high = answers[question.name], question.values[0], question.values[-1]
        if value in question.values:
            label[question.name] = int(value)
        elif question.is_score and not isinstance(value, str) and low <= value <= high:
            label[question.name] = float(value)
        else:
            raise NounbenchError(f"{question.name} is {value}, but runs from {low} to {high}.")
    return label


def _settle(conn: sa.Connection, project: ProjectRecord, decision: sa.Row) -> None:
    """Bring the slots in line with a decision that was just made or undone."""
    if decision.item_id is not None:
        recount(conn, project, [decision.item_id])
    else:
        judged = sa.select(judgements.c.item_id).where(judgements.c.member_id == decision.member_id)
        recount(conn, project, conn.scalars(judged).all())


def _record(conn: sa.Connection, project: ProjectRecord, kind: Decision, **columns: Any) -> int:
    row = {"project_id": project.id, "kind": kind, **columns}
    decision = conn.execute(decisions.insert().returning(decisions), row).one()
    subject = "item_id" if decision.item_id is not None else "member_id"
    release(conn, project, leases.c[subject] == columns[subject])
    _settle(conn, project, decision)
    return decision.id


def decide(
    conn: sa.Connection, project: ProjectRecord, item_id: int, answers: Mapping[str, float], note: str = ""
) -> int:
    """Adjudicate a label. Of several current ones the latest holds, so undoing it restores the last."""
    item, label = load_item(conn, project, item_id), checked_label(project.scheme, answers, whole=False)
    return _record(conn, project, Decision.LABEL, item_id=item.id, answers=label, note=note)


def drop(conn: sa.Connection, project: ProjectRecord, item_id: int, note: str = "") -> int:
    return _record(conn, project, Decision.DROP, item_id=load_item(conn, project, item_id).id, note=note)


def exclude(conn: sa.Connection, project: ProjectRecord, member: int | str, note: str = "") -> int:
    """Stop counting someone's judgements, and offer their compounds to others."""
    return _record(
        conn, project, Decision.EXCLUDE, member_id=find_member(conn, project, member).id, note=note
    )


def pause(conn: sa.Connection, project: ProjectRecord, member: int | str, note: str = "") -> int:
    """Deal someone no more cards, and offer those that they hold to others."""
    return _record(conn, project, Decision.PAUSE, member_id=find_member(conn, project, member).id, note=note)


def undo(conn: sa.Connection, project: ProjectRecord, decision_id: int) -> None:
    standing = decisions.update().where(
        decisions.c.project_id == project.id, decisions.c.id == int(decision_id), decisions.c.current
    )
    decision = conn.execute(
        standing.values(current=False, undone_at=time.time()).returning(decisions)
    ).first()
    if decision is None:
        raise NounbenchError(f'The project "{project.name}" has no decision {decision_id} left to undo.')
    _settle(conn, project, decision)


def ask_for_more(conn: sa.Connection, project: ProjectRecord, item_id: int, count: int = 1) -> None:
    """Reopen an item for `count` more judgements, and at least until it has the project's number."""
    item = load_item(conn, project, item_id)
    if not 1 <= count <= MAX_RATERS:
        raise NounbenchError(f"Cannot ask for {count} more judgements. Choose from 1 to {MAX_RATERS}.")
    if conn.scalar(sa.select(sa.exists().where(decisions.c.item_id == item.id, decisions.c.current))):
        raise NounbenchError(
            f'"{item.compound}" is settled by a decision. Undo that first, then ask for more judgements.'
        )
    extra = max(
        item.extra_raters + (not item.imported_finished) * count, item.filled_slots + count - project.raters
    )
    # Outside any round, an item with judgements stays open until it is finished.
    values = {"extra_raters": extra, "imported_finished": False, **({} if extra else {"round_id": None})}
    conn.execute(items.update().where(items.c.id == item.id).values(values))
    recount(conn, project, [item.id])
