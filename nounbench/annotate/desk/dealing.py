"""Leasing cards to one browser tab of one member, and taking them back."""

import random
import secrets
import time
from collections.abc import Collection
from typing import Any

import sqlalchemy as sa

from nounbench.annotate.desk.cards import Contents, count_answered, load_contents
from nounbench.annotate.desk.picking import HAND, Pick, Picker
from nounbench.annotate.items import SENTENCES_PER_CARD
from nounbench.annotate.kinds import Kind
from nounbench.annotate.projects import ProjectRecord
from nounbench.annotate.slots import recount, release
from nounbench.annotate.team.crowds import load_crowd
from nounbench.annotate.team.joining import Stage, Standing, grade_test, set_stage, standing_of
from nounbench.db.tables import judgements, leases

# An open tab reports at least once a minute, even when the browser slows its timers.
_SILENT_SECONDS = 90
_RELOAD_SECONDS = 20
_SWEEP_SECONDS = 2
_CLOSED_TAB = ""

_HELD_BY_MEMBER = leases.c.member_id == sa.bindparam("member"), leases.c.held_until.is_not(None)
_RENEW = (
    leases.update()
    .where(
        *_HELD_BY_MEMBER,
        sa.or_(
            leases.c.tab == sa.bindparam("own"),
            leases.c.tab == sa.bindparam("before_reload"),
            leases.c.tab == _CLOSED_TAB,
            leases.c.held_until < sa.bindparam("silent"),
        ),
    )
    .values(tab=sa.bindparam("own"), held_until=sa.bindparam("until"))
    .returning(leases.c.id, leases.c.token, leases.c.item_id, leases.c.shown)
)
_COUNT_HELD = sa.select(sa.func.count()).where(*_HELD_BY_MEMBER)
_UNANSWERED = leases.select().where(
    leases.c.item_id.in_(sa.bindparam("items", expanding=True)),
    leases.c.member_id == sa.bindparam("member"),
    ~sa.exists().where(judgements.c.lease_id == leases.c.id, judgements.c.current),
)
_LEASE = leases.insert().inline()
_LEASE_AGAIN = leases.update().where(leases.c.id == sa.bindparam("lease"))


def leave(conn: sa.Connection, member_id: int, tab: str) -> None:
    """A tab is closing. Its cards wait briefly, in case it is only being reloaded."""
    closing = leases.update().where(*_HELD_BY_MEMBER, leases.c.tab == tab)
    conn.execute(
        closing.values(tab=_CLOSED_TAB, held_until=time.time() + _RELOAD_SECONDS), {"member": member_id}
    )


class Dealer:
    def __init__(self, seed: int | None = None, picker: Picker | None = None) -> None:
        self._picker = picker or Picker(random.Random(seed))
        self._swept_at: dict[int, float] = {}

    def deal(
        self,
        conn: sa.Connection,
        project: ProjectRecord,
        member: sa.Row,
        tab: str,
        before_reload: str | None,
        holding: Collection[str],
    ) -> dict[str, Any]:
        """Renew and top up a tab's hand. Gives its `stage`, whole `hand`, and the `cards` that it lacks."""
        now, hold = time.time(), project.settings.hold_minutes * 60
        renewal = {"own": tab, "before_reload": before_reload, "silent": now + hold - _SILENT_SECONDS}
        held = sorted(conn.execute(_RENEW, {"member": member.id, "until": now + hold, **renewal}).all())
        if now - self._swept_at.get(project.id, 0) > min(_SWEEP_SECONDS, hold):
            self._swept_at[project.id] = now
            release(conn, project, leases.c.held_until < now)

        standing = standing_of(conn, project, member.id)
        if standing.stage is Stage.TEST and not held:
            grade_test(conn, project, member.id, standing.test_attempts + 1)
            standing = standing_of(conn, project, member.id)
        reply: dict[str, Any] = {"stage": standing.stage, "attempt": standing.test_attempts + 1}
        picks: list[Pick] = []
        if standing.stage is Stage.TEST:
            picks = self._picker.test_questions(conn, project, member.id, reply["attempt"])[
                : HAND - len(held)
            ]
        elif crowd := member.source == "crowd" and load_crowd(conn, project):
            if standing.stage is Stage.WORKING:
                answered = count_answered(conn, member.id)
                in_all_tabs = conn.execute(_COUNT_HELD, {"member": member.id}).scalar_one()
                allowed = crowd.max_cards - answered - in_all_tabs
                picks = self._picker.cards(conn, project, member.id, standing, len(held), allowed)
                if answered and not in_all_tabs and not picks:
                    set_stage(conn, member.id, Stage.COMPLETED)
                    reply["stage"] = Stage.COMPLETED
            if reply["stage"] is Stage.COMPLETED:
                reply["code"] = crowd.completion_code
        elif standing.stage is Stage.WORKING:
            picks = self._picker.cards(conn, project, member.id, standing, len(held), HAND)

        lacking = [lease for lease in held if lease.token not in holding]
        contents = load_contents(conn, [lease.item_id for lease in lacking] + [p.item_id for p in picks])
        rows = [
            {
                "project_id": project.id,
                "item_id": pick.item_id,
                "member_id": member.id,
                "round_id": pick.round_id,
                "kind": pick.kind,
                "edition": contents[pick.item_id].item.edition,
                "tab": tab,
                "held_until": now + hold,
                "shown": _shown(project, standing, pick, contents[pick.item_id]),
            }
            for pick in picks
        ]
        _lease(conn, project, member.id, rows)
        reply["hand"] = [lease.token for lease in held] + [row["token"] for row in rows]
        sent: list[Any] = [*(lease._mapping for lease in lacking), *rows]
        reply["cards"] = [contents[row["item_id"]].card(row["token"], row["shown"]) for row in sent]
        return reply


def is_blind(shuffle: float, share: float) -> bool:
    """By the low digits of an item's random place in the queue, which say nothing of when it is dealt."""
    return shuffle * 2**24 % 1 < share


def _shown(project: ProjectRecord, standing: Standing, pick: Pick, contents: Contents) -> dict[str, Any]:
    item, settings = contents.item, project.settings
    shown: dict[str, Any] = {
        "sentences": list(contents.sentences)[:SENTENCES_PER_CARD],
        "guide": standing.guide_version,
    }
    if pick.kind is Kind.REPEAT:
        return (pick.repeats or {}) | shown
    if pick.kind is Kind.TRAINING:
        return shown | {"attempt": standing.test_attempts + 1}
    if pick.kind is Kind.REGULAR and item.in_doubt:
        shown["extra"] = True
    if pick.kind is Kind.PILOT or item.suggestion is None:
        return shown
    # A gold item that the model was trained on has no suggestion, so twice as many other cards go without.
    hidden = is_blind(item.shuffle, max(settings.blind_share, 2 * settings.gold_rate * standing.has_gold))
    shown |= {"suggestion": item.suggestion, "run": item.run_id, "hidden": hidden}
    if hidden:
        return shown
    advice = {"confidence": round(item.confidence, 2), "unsure_between": item.unsure_between}
    return shown | {"advice": advice | (item.evidence or {})}


def _identity(lease: Any) -> tuple:
    in_pilot = lease["round_id"] if lease["kind"] == Kind.PILOT else None
    return lease["item_id"], lease["kind"], lease["edition"], in_pilot, lease["shown"].get("attempt")


def _lease(conn: sa.Connection, project: ProjectRecord, member_id: int, rows: list[dict[str, Any]]) -> None:
    """Store the leases, and put each one's token in its row.

    A card that lapsed keeps its token when it is dealt to the same person again. An answer to the first
    copy, still in an outbox somewhere, then cannot become a second judgement by that person.
    """
    if not rows:
        return
    item_ids = [row["item_id"] for row in rows]
    found = conn.execute(_UNANSWERED, {"items": item_ids, "member": member_id}).mappings()
    lapsed = {_identity(lease): lease for lease in found}
    new = []
    for row in rows:
        if earlier := lapsed.get(_identity(row)):
            row["token"] = earlier["token"]
            conn.execute(_LEASE_AGAIN, {**row, "lease": earlier["id"]})
        else:
            row["token"] = secrets.token_hex(12)
            new.append(row)
    if new:
        conn.execute(_LEASE, new)
    recount(conn, project, item_ids)
