"""Storing the answers that cards send back, each exactly once."""

import time
from typing import Annotated, Any

import pydantic
import sqlalchemy as sa

from nounbench.annotate.desk.adaptive import reassess
from nounbench.annotate.kinds import SKIP_REASONS, Kind
from nounbench.annotate.projects import ProjectRecord
from nounbench.annotate.slots import HELD, recount
from nounbench.db.prepared import Prepared
from nounbench.db.tables import items, judgements, leases
from nounbench.schemes import Scheme

MAX_PARAPHRASES = 5


def _storable(text: Any) -> Any:
    """No database takes half an emoji, and PostgreSQL takes no NUL; neither may cost an answer."""
    return text.encode(errors="replace").decode().replace("\0", "").strip() if isinstance(text, str) else text


Name = Annotated[str, pydantic.StringConstraints(pattern=r"^[A-Za-z0-9_-]{1,64}$")]
Text = Annotated[str, pydantic.Field(max_length=2000), pydantic.BeforeValidator(_storable)]


class Answer(pydantic.BaseModel):
    key: Name
    card: Name
    answers: dict[str, pydantic.StrictInt] | None = None
    paraphrases: Annotated[list[Text], pydantic.Field(max_length=MAX_PARAPHRASES)] = []
    skip: str | None = None
    comment: Text = ""
    seconds: Annotated[float, pydantic.Field(ge=0, allow_inf_nan=False)] | None = None

    def fault(self, scheme: Scheme) -> str | None:
        if self.skip is not None or self.answers is None:
            return None if self.skip in SKIP_REASONS else "a skip needs one of the reasons"
        if any(self.answers.get(question.name) not in question.values for question in scheme.questions):
            return "each question needs an answer on its scale"
        if len({text for text in self.paraphrases if text}) < scheme.min_paraphrases:
            return f"at least {scheme.min_paraphrases} different paraphrases are needed"
        return None


_CARD = Prepared(
    sa.select(
        leases,
        judgements.c.id.label("earlier_id"),
        judgements.c.kind.label("earlier_kind"),
        judgements.c.skip_reason.label("earlier_skip"),
        items.c.edition.label("item_edition"),
        items.c.filled_slots,
        items.c.extra_raters,
    )
    .join(items, items.c.id == leases.c.item_id)
    .outerjoin(judgements, (judgements.c.lease_id == leases.c.id) & judgements.c.current)
    .where(leases.c.token == sa.bindparam("token"))
)
_IS_STORED = sa.select(
    sa.exists().where(
        judgements.c.member_id == sa.bindparam("member"), judgements.c.key == sa.bindparam("key")
    )
)
_HELD_BY_OTHERS = sa.select(HELD).select_from(items).where(items.c.id == sa.bindparam("item"))
_SUPERSEDE = judgements.update().where(judgements.c.id == sa.bindparam("earlier")).values(current=False)
_LET_GO = Prepared(leases.update().where(leases.c.id == sa.bindparam("lease")).values(held_until=None))
_INSERT = Prepared(
    judgements.insert().inline().values({c: sa.bindparam(c.name) for c in judgements.c if not c.primary_key})
)


def store_answer(conn: sa.Connection, project: ProjectRecord, member_id: int, answer: Answer) -> str | None:
    """Store an answer, unless it is stored already. Gives None, or why it was refused."""
    card = _CARD.first(conn, token=answer.card)
    if card is None or card.member_id != member_id:
        return "this card was not dealt to you"
    if fault := answer.fault(project.scheme):
        return fault
    key = f"{card.id}:{answer.key}"
    if card.earlier_id:
        if conn.scalar(_IS_STORED, {"member": member_id, "key": key}):
            return None
        conn.execute(_SUPERSEDE, {"earlier": card.earlier_id})
    _INSERT.for_each(conn, [_judgement(project, card, answer, key, _kind(conn, project, card, answer))])
    _LET_GO.for_each(conn, [{"lease": card.id}])
    if project.settings.adaptive:
        reassess(conn, project, [card.item_id])
    recount(conn, project, [card.item_id])
    return None


def _kind(conn: sa.Connection, project: ProjectRecord, card: sa.Row, answer: Answer) -> str:
    if card.kind != Kind.REGULAR or answer.skip or card.edition != card.item_edition:
        return card.kind
    if card.earlier_id and not card.earlier_skip:
        return card.earlier_kind
    if card.shown.get("extra"):  # however late it comes, it must stay out of the agreement
        return Kind.EXTRA
    if card.held_until is None:
        taken = card.filled_slots + conn.execute(_HELD_BY_OTHERS, {"item": card.item_id}).scalar_one()
        if taken >= project.raters + card.extra_raters:
            return Kind.LATE
    return Kind.EXTRA if card.extra_raters and card.filled_slots >= project.raters else Kind.REGULAR


def _judgement(project: ProjectRecord, card: sa.Row, answer: Answer, key: str, kind: str) -> dict[str, Any]:
    given = None if answer.skip else answer.answers
    return {
        "project_id": project.id,
        "item_id": card.item_id,
        "member_id": card.member_id,
        "round_id": card.round_id,
        "lease_id": card.id,
        "key": key,
        "kind": kind,
        "edition": card.edition,
        "answers": given and {name: given[name] for name in project.scheme.columns},
        "paraphrases": [text for text in answer.paraphrases if text] or None,
        "skip_reason": answer.skip,
        "comment": answer.comment,
        "seconds": answer.seconds,
        "shown": card.shown,
        "supersedes_id": card.earlier_id,
        "current": True,
        "created_at": time.time(),
    }
