"""How many raters each item has, and how many more it may be dealt to.

The counts stored on an item are only ever derived here, from judgements, leases, decisions and rounds.
"""

from collections.abc import Iterable
from typing import Any

import sqlalchemy as sa

from nounbench.annotate.kinds import FILLS_A_SLOT, FINISHES_AN_ITEM, Decision, Kind
from nounbench.annotate.projects import ProjectRecord
from nounbench.db.prepared import Prepared
from nounbench.db.tables import decisions, items, judgements, leases, rounds


def is_one_of(column: sa.ColumnElement, kinds: Iterable[Kind | Decision]) -> sa.ColumnElement[bool]:
    """Written into the SQL once, where a bound list would be expanded on every call."""
    return column.in_([sa.literal_column(f"'{kind}'") for kind in kinds])


def _count(table: sa.Table, *conditions: sa.ColumnElement[bool]) -> sa.ScalarSelect[int]:
    of_item = sa.select(sa.func.count()).where(table.c.item_id == items.c.id, *conditions)
    return of_item.correlate(items).scalar_subquery()


# A judgement that is an answer, to the item as it now is, by someone who is not excluded.
STANDS = sa.and_(
    judgements.c.current,
    judgements.c.answers.is_not(None),
    judgements.c.edition == items.c.edition,
    ~sa.exists().where(
        decisions.c.member_id == judgements.c.member_id,
        decisions.c.current,
        is_one_of(decisions.c.kind, [Decision.EXCLUDE]),
    ),
)


def _answers(*conditions: sa.ColumnElement[bool]) -> sa.ScalarSelect[int]:
    return _count(judgements, STANDS, *conditions)


def _has_round(*conditions: sa.ColumnElement[bool]) -> sa.Exists:
    return sa.exists().where(rounds.c.project_id == items.c.project_id, *conditions).correlate(items)


_ROUND_IS_OPEN = rounds.c.closed_at.is_(None)
_ITS_OPEN_ROUND = (rounds.c.id == items.c.round_id, _ROUND_IS_OPEN)
_RATERS: sa.BindParameter[int] = sa.bindparam("raters", type_=sa.Integer)

HELD = _count(leases, leases.c.held_until.is_not(None), is_one_of(leases.c.kind, [Kind.REGULAR, Kind.PILOT]))
IN_PILOT = _has_round(*_ITS_OPEN_ROUND, rounds.c.pilot)

_FILLED = _answers(is_one_of(judgements.c.kind, FILLS_A_SLOT))
_PILOT_FILLED = _answers(
    is_one_of(judgements.c.kind, [Kind.PILOT]), judgements.c.round_id == items.c.round_id
)
_WANTED = _RATERS + items.c.extra_raters
_SETTLED = items.c.imported_finished | (
    _count(decisions, decisions.c.current, is_one_of(decisions.c.kind, FINISHES_AN_ITEM)) > 0
)
_IS_OPEN = sa.or_(
    ~_has_round(~rounds.c.pilot),
    _has_round(*_ITS_OPEN_ROUND),
    # Work begun before the first round is seen through, and so is what the curator reopened.
    items.c.round_id.is_(None) & ((items.c.edition > 0) | (_FILLED > 0)),
    items.c.extra_raters > 0,
)
# Below zero when late answers or a lowered number of raters overfill an item.
_FREE = sa.case(
    (~items.c.in_dataset | _SETTLED, 0),
    (IN_PILOT, _RATERS - _PILOT_FILLED - HELD),
    (_has_round(_ROUND_IS_OPEN, rounds.c.pilot), 0),
    (items.c.in_doubt & (_FILLED >= _WANTED), 1 - HELD),
    (_IS_OPEN, _WANTED - _FILLED - HELD),
    else_=0,
)
_RECOUNT = items.update().values(
    filled_slots=_FILLED, free_slots=_FREE, finished=_SETTLED | ((_FILLED >= _WANTED) & ~items.c.in_doubt)
)
_RECOUNT_ONE = Prepared(_RECOUNT.where(items.c.id == sa.bindparam("item")))
_RECOUNT_ALL = _RECOUNT.where(items.c.project_id == sa.bindparam("project"))


def recount(conn: sa.Connection, project: ProjectRecord, item_ids: Iterable[int] | None = None) -> None:
    """Derive the counts again, for the given items or for all."""
    if item_ids is None:
        conn.execute(_RECOUNT_ALL, {"project": project.id, "raters": project.raters})
    elif rows := [{"item": int(item), "raters": project.raters} for item in set(item_ids)]:
        _RECOUNT_ONE.for_each(conn, rows)


def release(conn: sa.Connection, project: ProjectRecord, *which: Any) -> None:
    """Take back the held cards that meet the conditions. An answer to one is still accepted."""
    held = leases.update().where(leases.c.project_id == project.id, leases.c.held_until.is_not(None), *which)
    recount(conn, project, conn.scalars(held.values(held_until=None).returning(leases.c.item_id)).all())
