"""A card as the browser gets it. Every kind of card has the same fields, and none of them tells the kind."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from nounbench.annotate.desk.picking import RECENT
from nounbench.annotate.items import cut_at_highlights
from nounbench.annotate.kinds import Kind
from nounbench.db.tables import items, judgements, leases, sentences, suggestions

_CONTENTS = (
    sa.select(
        items.c.id,
        items.c.edition,
        items.c.compound,
        items.c.sense,
        items.c.modifier,
        items.c.head,
        items.c.in_doubt,
        items.c.shuffle,
        suggestions.c.run_id,
        suggestions.c.answers.label("suggestion"),
        suggestions.c.confidence,
        suggestions.c.unsure_between,
        suggestions.c.evidence,
        sentences.c.id.label("sentence_id"),
        sentences.c.text,
        sentences.c.spans,
    )
    .outerjoin(suggestions, (suggestions.c.item_id == items.c.id) & ~suggestions.c.withheld)
    .outerjoin(sentences, (sentences.c.item_id == items.c.id) & ~sentences.c.retired)
    .where(items.c.id.in_(sa.bindparam("items", expanding=True)))
    .order_by(sentences.c.id)
)


@dataclass
class Contents:
    """What there is to show of one item."""

    item: sa.Row
    sentences: dict[int, list[str]]

    def card(self, token: str, shown: dict[str, Any]) -> dict[str, Any]:
        return {
            "card": token,
            "compound": self.item.compound,
            "sense": self.item.sense,
            "modifier": self.item.modifier,
            "head": self.item.head,
            "sentences": [self.sentences[one] for one in shown["sentences"] if one in self.sentences],
            "suggestion": None if shown.get("hidden") else shown.get("suggestion"),
            "advice": shown.get("advice"),
        }


def load_contents(conn: sa.Connection, item_ids: Sequence[int]) -> dict[int, Contents]:
    found: dict[int, Contents] = {}
    for row in conn.execute(_CONTENTS, {"items": item_ids}).all() if item_ids else ():
        contents = found.setdefault(row.id, Contents(row, {}))
        if row.sentence_id is not None:
            contents.sentences[row.sentence_id] = cut_at_highlights(row.text, row.spans)
    return found


_OF_MEMBER = judgements.c.member_id == sa.bindparam("member"), judgements.c.kind != Kind.TRAINING
_ANSWERED = sa.select(sa.func.count()).where(
    *_OF_MEMBER, judgements.c.current, judgements.c.answers.is_not(None)
)
_LATEST = (
    sa.select(judgements.c.id, judgements.c.lease_id)
    .where(*_OF_MEMBER, judgements.c.supersedes_id.is_(None))
    .order_by(judgements.c.id.desc())
    .limit(RECENT)
    .subquery()
)
_RECENT = (
    sa.select(judgements, leases.c.token)
    .join(_LATEST, (_LATEST.c.lease_id == judgements.c.lease_id) & judgements.c.current)
    .join(leases, leases.c.id == judgements.c.lease_id)
    .join(items, (items.c.id == leases.c.item_id) & (items.c.edition == leases.c.edition))
    .order_by(_LATEST.c.id)
)


def count_answered(conn: sa.Connection, member_id: int) -> int:
    return conn.execute(_ANSWERED, {"member": member_id}).scalar_one()


def recent_answers(conn: sa.Connection, member_id: int) -> list[dict[str, Any]]:
    """A member's last few cards with their own answers, oldest first."""
    rows = conn.execute(_RECENT, {"member": member_id}).all()
    contents = load_contents(conn, [row.item_id for row in rows])
    return [
        {
            "card": contents[row.item_id].card(row.token, row.shown),
            "given": {
                "answers": row.answers,
                "paraphrases": row.paraphrases or [],
                "skip": row.skip_reason,
                "comment": row.comment,
                "seconds": row.seconds,
            },
        }
        for row in rows
    ]
