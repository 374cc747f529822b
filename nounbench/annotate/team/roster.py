"""Who is in a project, and how far the work has come."""

from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from nounbench.annotate.kinds import COUNTS_TOWARD_LABEL, Decision
from nounbench.annotate.projects import ProjectRecord
from nounbench.db.tables import decisions, identities, items, judgements, leases, members, sentences

_ANSWER = judgements.c.current, judgements.c.answers.is_not(None)


def list_members(conn: sa.Connection, project: ProjectRecord) -> list[dict[str, Any]]:
    answered = sa.select(sa.func.count()).where(judgements.c.member_id == members.c.id, *_ANSWER)
    stopped = sa.select(sa.func.min(decisions.c.kind)).where(
        decisions.c.member_id == members.c.id, decisions.c.current
    )
    query = sa.select(members, identities, answered.label("answered"), stopped.label("stopped")).outerjoin(
        identities
    )
    rows = conn.execute(query.where(members.c.project_id == project.id).order_by(members.c.id))
    return [
        {
            "annotator": row.pseudonym,
            "name": row.name,
            "worker id": row.worker_id,
            "source": row.source,
            "state": _state(row),
            "answers": row.answered,
            "guide accepted": row.consented_to,
            "test attempts": row.test_attempts,
            **(row.assignment or {}),
            **{f"form: {label}": answer for label, answer in (row.form or {}).items()},
        }
        for row in rows
    ]


def _state(member: sa.Row) -> str:
    if member.stopped:
        return "excluded" if member.stopped == Decision.EXCLUDE else "paused"
    return member.stage if member.token_hash else "no link"


@dataclass(frozen=True)
class Tally:
    compounds: int
    finished: int
    doubtful_splits: int
    without_sentences: int  # among the unfinished
    skipped: int  # unfinished, and so waiting for one more person than planned
    judgements: int
    cards_left: int  # open for labelling now, in a hand or not
    annotators: int
    invited: int


def tally(conn: sa.Connection, project: ProjectRecord) -> Tally:
    def count(table: sa.Table, *conditions: sa.ColumnElement[bool]) -> int:
        query = sa.select(sa.func.count()).where(table.c.project_id == project.id, *conditions)
        return conn.execute(query).scalar_one()

    has_sentence = sa.exists().where(sentences.c.item_id == items.c.id, ~sentences.c.retired)
    was_skipped = sa.exists().where(
        judgements.c.item_id == items.c.id, judgements.c.current, judgements.c.skip_reason.is_not(None)
    )
    free = sa.select(sa.func.sum(items.c.free_slots)).where(
        items.c.project_id == project.id, items.c.free_slots > 0
    )
    return Tally(
        compounds=count(items, items.c.in_dataset),
        finished=count(items, items.c.in_dataset, items.c.finished),
        doubtful_splits=count(items, items.c.split_doubtful),
        without_sentences=count(items, ~items.c.finished, ~has_sentence),
        skipped=count(items, ~items.c.finished, items.c.in_dataset, was_skipped),
        judgements=count(judgements, *_ANSWER, judgements.c.kind.in_(COUNTS_TOWARD_LABEL)),
        cards_left=(conn.scalar(free) or 0) + count(leases, leases.c.held_until.is_not(None)),
        annotators=count(members),
        invited=count(members, members.c.token_hash.is_not(None)),
    )


def has_simulated_members(conn: sa.Connection, project: ProjectRecord) -> bool:
    simulated = sa.exists().where(members.c.project_id == project.id, members.c.source == "simulated")
    return bool(conn.scalar(sa.select(simulated)))
