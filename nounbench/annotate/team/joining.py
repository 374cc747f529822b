"""An annotator's way from their link to the cards: instructions, form, worked examples, qualifying test."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from statistics import fmean

import sqlalchemy as sa

from nounbench.annotate.kinds import Decision, Kind
from nounbench.annotate.projects import ProjectRecord
from nounbench.annotate.slots import is_one_of
from nounbench.annotate.team.guides import load_guide
from nounbench.db.tables import checks, decisions, guides, identities, judgements, leases, members, rounds
from nounbench.errors import NounbenchError
from nounbench.schemes import Scheme

TEST_ATTEMPTS = 2


class Stage(StrEnum):
    FORM = "joining"
    EXAMPLES = "examples"
    TEST = "test"
    WORKING = "working"
    NOT_NATIVE = "not native"
    FAILED = "failed the test"
    COMPLETED = "completed"  # a crowd worker who has been given the code
    # These two interrupt whichever stage is stored.
    INSTRUCTIONS = "instructions"
    PAUSED = "paused"


TURNED_AWAY = (Stage.NOT_NATIVE, Stage.FAILED)
IS_STOPPED = sa.exists().where(
    decisions.c.member_id == members.c.id,
    decisions.c.current,
    is_one_of(decisions.c.kind, [Decision.PAUSE, Decision.EXCLUDE]),
)


@dataclass(frozen=True)
class Standing:
    """All that decides what a member is shown next."""

    stage: Stage
    guide_version: int | None  # the one that they accepted
    test_attempts: int
    pilot_id: int | None
    has_gold: bool


def _has_checks(use: str) -> sa.Exists:
    return sa.exists().where(checks.c.project_id == members.c.project_id, checks.c.use == use)


_FACTS = sa.select(
    members.c.stage,
    members.c.consented_to,
    members.c.test_attempts,
    sa.select(sa.func.max(guides.c.version))
    .where(guides.c.project_id == members.c.project_id)
    .label("latest_guide"),
    sa.select(sa.func.max(rounds.c.id))
    .where(rounds.c.project_id == members.c.project_id, rounds.c.pilot, rounds.c.closed_at.is_(None))
    .label("pilot_id"),
    _has_checks("gold").label("has_gold"),
    _has_checks("test").label("has_test"),
    IS_STOPPED.label("paused"),
).where(members.c.id == sa.bindparam("member"))


def set_stage(conn: sa.Connection, member_id: int, stage: Stage) -> None:
    conn.execute(members.update().where(members.c.id == member_id).values(stage=stage))


def standing_of(conn: sa.Connection, project: ProjectRecord, member_id: int) -> Standing:
    """Move a member past the stages that the project does not use, and say where they are."""
    facts, settings = conn.execute(_FACTS, {"member": member_id}).one(), project.settings
    stage = Stage(facts.stage)
    if stage not in (*TURNED_AWAY, Stage.COMPLETED):
        if facts.paused:
            stage = Stage.PAUSED
        elif settings.instructions and facts.consented_to != facts.latest_guide:
            stage = Stage.INSTRUCTIONS
        else:
            if stage is Stage.FORM and not (settings.form and load_guide(conn, project)[1].form):
                stage = Stage.EXAMPLES
            if stage is Stage.EXAMPLES and not (settings.examples and load_guide(conn, project)[1].examples):
                stage = Stage.TEST
            if stage is Stage.TEST and not (settings.test and facts.has_test):
                stage = Stage.WORKING
            if stage != facts.stage:
                set_stage(conn, member_id, stage)
    return Standing(stage, facts.consented_to, facts.test_attempts, facts.pilot_id, facts.has_gold)


def complete_stage(
    conn: sa.Connection,
    project: ProjectRecord,
    member_id: int,
    stage: Stage,
    guide_version: int,
    form: Mapping[str, str],
) -> None:
    """Record that a member went through a stage of reading. A resend, or an outdated guide, does nothing."""
    version, guide = load_guide(conn, project)
    if stage is not standing_of(conn, project, member_id).stage or guide_version != version:
        return
    if stage is Stage.INSTRUCTIONS:
        conn.execute(members.update().where(members.c.id == member_id).values(consented_to=version))
    elif stage is Stage.EXAMPLES:
        set_stage(conn, member_id, Stage.TEST)
    elif stage is Stage.FORM:
        given = {question.label: form.get(question.label, "") for question in guide.form}
        for question in guide.form:
            if question.choices and given[question.label] not in question.choices:
                raise NounbenchError(f'Choose an answer to "{question.label}".')
        conn.execute(identities.update().where(identities.c.member_id == member_id).values(form=given))
        native = all(given[question.label] in question.native for question in guide.form if question.native)
        admitted = native or not project.settings.native_only
        set_stage(conn, member_id, Stage.EXAMPLES if admitted else Stage.NOT_NATIVE)


def test_answers(conn: sa.Connection, project: ProjectRecord, member_id: int, attempt: int) -> list[sa.Row]:
    """Each test question's `item_id` and `known` answer, and whether and how the member `answered` it."""
    theirs = (
        sa.select(judgements.c.item_id, judgements.c.answers)
        .join(leases, leases.c.id == judgements.c.lease_id)
        .where(judgements.c.member_id == member_id, judgements.c.kind == Kind.TRAINING, judgements.c.current)
        .where(leases.c.shown["attempt"].as_integer() == attempt)
        .subquery()
    )
    query = sa.select(
        checks.c.item_id,
        checks.c.answers.label("known"),
        theirs.c.item_id.is_not(None).label("answered"),
        theirs.c.answers,
    ).outerjoin(theirs, theirs.c.item_id == checks.c.item_id)
    return list(conn.execute(query.where(checks.c.project_id == project.id, checks.c.use == "test")))


def grade_test(conn: sa.Connection, project: ProjectRecord, member_id: int, attempt: int) -> None:
    """Pass the member, fail them or start their next attempt, once they have answered every question."""
    questions = test_answers(conn, project, member_id, attempt)
    if not all(question.answered for question in questions):
        return
    score = fmean(_share_right(project.scheme, question.answers, question.known) for question in questions)
    if round(score, 9) >= project.settings.pass_mark:
        stage = Stage.WORKING
    else:
        stage = Stage.TEST if attempt < TEST_ATTEMPTS else Stage.FAILED
    conn.execute(members.update().where(members.c.id == member_id).values(stage=stage, test_attempts=attempt))


def _share_right(scheme: Scheme, given: Mapping[str, float] | None, known: Mapping[str, float]) -> float:
    """The share of one card's questions that were answered within their tolerance. A skip gets none."""
    if given is None:
        return 0.0
    right = [q.is_right(given[q.name], known[q.name]) for q in scheme.questions]
    return sum(right) / len(right)
