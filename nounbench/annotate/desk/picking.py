"""Which items a member is dealt next."""

import math
import random
from dataclasses import dataclass

import sqlalchemy as sa

from nounbench.annotate.kinds import COUNTS_TOWARD_LABEL, Kind
from nounbench.annotate.projects import ProjectRecord
from nounbench.annotate.slots import is_one_of
from nounbench.annotate.team.joining import Standing, test_answers
from nounbench.db.tables import checks, items, judgements, leases

HAND = 16
RECENT = 10  # how many of their answers a member can look back at
# Everyone draws at random from the front of one shuffled queue. So each sees their own order, and
# compounds still finish steadily instead of all at the end.
_WINDOW = 64
_ZERO = sa.literal_column("0", sa.Integer)  # a bound zero would not match the partial index


@dataclass(frozen=True)
class Pick:
    item_id: int
    kind: Kind
    round_id: int | None = None
    repeats: dict | None = None  # what was on screen the first time


_MEMBER: sa.BindParameter[int] = sa.bindparam("member")
_THEIR_JUDGEMENT = judgements.c.item_id == items.c.id, judgements.c.member_id == _MEMBER
_THEIR_LEASE = leases.c.item_id == items.c.id, leases.c.member_id == _MEMBER
_NOT_IN_HAND = ~sa.exists().where(*_THEIR_LEASE, leases.c.held_until.is_not(None))


def _open_to_member(*already: sa.ColumnElement[bool]) -> sa.Select:
    return (
        sa.select(items.c.id, items.c.round_id, items.c.shuffle)
        .where(items.c.project_id == sa.bindparam("project"), items.c.free_slots > _ZERO)
        .where(items.c.shuffle >= sa.bindparam("start"), _NOT_IN_HAND)
        .where(~sa.exists().where(*_THEIR_JUDGEMENT, judgements.c.edition == items.c.edition, *already))
        .order_by(items.c.shuffle)
        .limit(_WINDOW)
    )


_REGULAR = _open_to_member(is_one_of(judgements.c.kind, COUNTS_TOWARD_LABEL))
_PILOT = _open_to_member(judgements.c.round_id == items.c.round_id)
_GOLD = (
    sa.select(items.c.id)
    .join(checks)
    .where(checks.c.project_id == sa.bindparam("project"), checks.c.use == "gold")
    .where(items.c.finished | ~items.c.in_dataset, _NOT_IN_HAND, ~sa.exists().where(*_THEIR_JUDGEMENT))
    .order_by(sa.func.random())
    .limit(sa.bindparam("count"))
)
# Well behind the list of recent answers, so that the list never shows what is about to come back.
_OLDER = (
    sa.select(judgements.c.lease_id)
    .where(judgements.c.member_id == _MEMBER, judgements.c.supersedes_id.is_(None))
    .order_by(judgements.c.id.desc())
    .offset(2 * RECENT)
    .limit(100)
    .subquery()
)
_again = leases.alias()
_REPEATABLE = (
    sa.select(judgements.c.item_id, judgements.c.round_id, judgements.c.shown)
    .join(_OLDER, _OLDER.c.lease_id == judgements.c.lease_id)
    .join(items, (items.c.id == judgements.c.item_id) & (items.c.edition == judgements.c.edition))
    .where(judgements.c.current, judgements.c.answers.is_not(None))
    .where(is_one_of(judgements.c.kind, COUNTS_TOWARD_LABEL))
    .where(
        ~sa.exists().where(
            _again.c.item_id == items.c.id, _again.c.member_id == _MEMBER, _again.c.kind == Kind.REPEAT
        )
    )
    .order_by(sa.func.random())
    .limit(sa.bindparam("count"))
)


class Picker:
    def __init__(self, chance: random.Random) -> None:
        self._chance = chance
        # Where each member's part of the queue begins. Only a shortcut past what they have answered.
        self._starts: dict[int, float] = {}

    def test_questions(
        self, conn: sa.Connection, project: ProjectRecord, member_id: int, attempt: int
    ) -> list[Pick]:
        in_hand = sa.select(leases.c.item_id).where(
            leases.c.member_id == member_id, leases.c.held_until.is_not(None)
        )
        held = set(conn.scalars(in_hand))
        left = [row.item_id for row in test_answers(conn, project, member_id, attempt) if not row.answered]
        self._chance.shuffle(left)
        return [Pick(item_id, Kind.TRAINING) for item_id in left if item_id not in held]

    def cards(
        self,
        conn: sa.Connection,
        project: ProjectRecord,
        member_id: int,
        standing: Standing,
        holding: int,
        at_most: int,
    ) -> list[Pick]:
        """Cards to top up a hand of `holding`, with gold checks and repeats among them."""
        window = self._window(conn, project, member_id, _PILOT if standing.pilot_id else _REGULAR)
        # A third of what is left, so that in a small project there are cards for whoever comes next.
        left = len(window) + holding
        share = min(HAND, max(math.ceil(left / 3), 2 if left > 2 else 1))
        count = max(0, min(share - holding, len(window), at_most))
        kind = Kind.PILOT if standing.pilot_id else Kind.REGULAR
        checks = [] if standing.pilot_id else self._checks(conn, project, member_id, standing, count)
        regular = self._chance.sample(window, count - len(checks))
        picks = checks + [Pick(item.id, kind, item.round_id) for item in regular]
        self._chance.shuffle(picks)
        # An item that the curator reopened could be drawn both as a repeat and as itself.
        return list({pick.item_id: pick for pick in picks}.values())

    def _window(
        self, conn: sa.Connection, project: ProjectRecord, member_id: int, query: sa.Select
    ) -> list[sa.Row]:
        start = self._starts.get(member_id, 0.0)
        who = {"project": project.id, "member": member_id}
        window = list(conn.execute(query, {**who, "start": start}))
        if len(window) < _WINDOW and start:
            window = list(conn.execute(query, {**who, "start": 0.0}))
        self._starts[member_id] = window[0].shuffle if len(window) == _WINDOW else 0.0
        return window

    def _checks(
        self, conn: sa.Connection, project: ProjectRecord, member_id: int, standing: Standing, count: int
    ) -> list[Pick]:
        gold_rate, repeat_rate = project.settings.gold_rate, project.settings.repeat_rate
        draws = [self._chance.random() for _ in range(count)]
        picks = []
        if standing.has_gold and (golds := sum(draw < gold_rate for draw in draws)):
            found = conn.scalars(_GOLD, {"project": project.id, "member": member_id, "count": golds})
            picks += [Pick(item_id, Kind.GOLD) for item_id in found]
        if repeats := sum(gold_rate <= draw < gold_rate + repeat_rate for draw in draws):
            earlier = conn.execute(_REPEATABLE, {"member": member_id, "count": repeats})
            picks += [Pick(row.item_id, Kind.REPEAT, row.round_id, row.shown) for row in earlier]
        return picks
