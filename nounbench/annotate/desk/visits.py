"""All that an annotator's browser may ask, answered in groups: one transaction serves everyone waiting."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict
from typing import Annotated, Any

import pydantic
import sqlalchemy as sa

from nounbench.annotate.desk.answers import MAX_PARAPHRASES, Answer, Name, Text, store_answer
from nounbench.annotate.desk.cards import count_answered, recent_answers
from nounbench.annotate.desk.dealing import Dealer, leave
from nounbench.annotate.desk.picking import RECENT, Picker
from nounbench.annotate.items import cut_at_highlights
from nounbench.annotate.kinds import SKIP_REASONS
from nounbench.annotate.projects import ProjectRecord, lock_and_load
from nounbench.annotate.team.crowds import load_crowd
from nounbench.annotate.team.guides import load_guide
from nounbench.annotate.team.joining import TEST_ATTEMPTS, Stage, complete_stage
from nounbench.annotate.team.members import member_with_token
from nounbench.db import Database
from nounbench.db.tables import identities
from nounbench.languages import get_language

MAX_ANSWERS = 200


class Completed(pydantic.BaseModel):
    stage: Stage
    guide: int
    form: Annotated[dict[Text, Text], pydantic.Field(max_length=30)] = {}


class Visit(pydantic.BaseModel):
    """One request from one tab. Its parts are served in this order."""

    tab: Name
    # Checked one by one, so that a bad answer cannot hold up the rest of an outbox.
    answers: Annotated[list[Any], pydantic.Field(max_length=MAX_ANSWERS)] = []
    completed: Completed | None = None
    holding: Annotated[list[Name], pydantic.Field(max_length=100)] | None = None  # asks for cards
    before_reload: Name | None = None
    describe: bool = False  # asks for the project, the guide and the member's progress
    leaving: bool = False


Reply = dict[str, Any]


class Desk:
    def __init__(self, db: Database, seed: int | None = None, picker: Picker | None = None) -> None:
        self._db = db
        self._dealer = Dealer(seed, picker)

    def serve(self, visits: Sequence[tuple[str, Visit]]) -> list[Reply | None]:
        """Answer visits, each with its member's token, and return once committed. None: no such member.

        A reply's `refused` has an entry for each answer sent: None if it is stored, or else the reason.
        """
        replies: list[Reply | None] = [None] * len(visits)
        with self._db.write() as conn:
            by_project = defaultdict(list)
            for place, (token, visit) in enumerate(visits):
                if member := member_with_token(conn, token):
                    by_project[member.project_id].append((place, member, visit))
            # Always locked in one order, so that two servers cannot wait for each other.
            for project_id, group in sorted(by_project.items()):
                changes = any(visit.answers or visit.completed for _, _, visit in group)
                project = lock_and_load(conn, project_id, changes=changes)
                for place, member, visit in group:
                    replies[place] = self._attend(conn, project, member, visit)
        return replies

    def _attend(self, conn: sa.Connection, project: ProjectRecord, member: sa.Row, visit: Visit) -> Reply:
        reply: Reply = {"refused": [_store(conn, project, member.id, sent) for sent in visit.answers]}
        if done := visit.completed:
            complete_stage(conn, project, member.id, done.stage, done.guide, done.form)
        if visit.holding is not None:
            reply |= self._dealer.deal(conn, project, member, visit.tab, visit.before_reload, visit.holding)
        if visit.describe or reply.get("stage") in (Stage.INSTRUCTIONS, Stage.FORM, Stage.EXAMPLES):
            reply["desk"] = _describe(conn, project, member)
        if visit.leaving:
            leave(conn, member.id, visit.tab)
        return reply


def _store(conn: sa.Connection, project: ProjectRecord, member_id: int, sent: Any) -> str | None:
    try:
        answer = Answer.model_validate(sent)
    except pydantic.ValidationError:
        return "it cannot be read"
    return store_answer(conn, project, member_id, answer)


def _describe(conn: sa.Connection, project: ProjectRecord, member: sa.Row) -> dict[str, Any]:
    version, guide = load_guide(conn, project)
    language = get_language(project.language)
    crowd = load_crowd(conn, project) if member.source == "crowd" else None
    task = conn.scalar(sa.select(identities.c.assignment).where(identities.c.member_id == member.id))
    examples = [
        example.model_dump()
        | {
            "sentences": [
                cut_at_highlights(example.sentence, language.find(example.compound, example.sentence))
            ]
        }
        for example in guide.examples
    ]
    return {
        "project": project.name,
        "pseudonym": member.pseudonym,
        "language": project.language,
        "desk_language": project.settings.desk_language,
        "hold_seconds": project.settings.hold_minutes * 60,
        "questions": [asdict(question) for question in project.scheme.questions],
        "paraphrases": {"min": project.scheme.min_paraphrases, "max": MAX_PARAPHRASES},
        "skip_reasons": SKIP_REASONS,
        "test_attempts": TEST_ATTEMPTS,
        "guide": {
            "version": version,
            "instructions": guide.instructions,
            "consent": guide.consent,
            # Which choices are native is kept back.
            "form": [{"label": question.label, "choices": question.choices} for question in guide.form],
            "examples": examples,
        },
        "answered": count_answered(conn, member.id),
        "max_cards": crowd and crowd.max_cards,
        "from_prolific": "STUDY_ID" in (task or {}),
        "recent": recent_answers(conn, member.id),
        "recent_limit": RECENT,
    }
