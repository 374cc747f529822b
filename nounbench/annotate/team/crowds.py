"""One open link for a crowd platform's workers."""

import re
import secrets
from collections.abc import Mapping

import sqlalchemy as sa

from nounbench.annotate.projects import ProjectRecord, lock_and_load
from nounbench.annotate.team.joining import TURNED_AWAY
from nounbench.annotate.team.members import Invitation, add_members, issue_invitation
from nounbench.annotate.team.tokens import digest, new_token
from nounbench.db.tables import crowds, identities, members, projects
from nounbench.errors import NounbenchError

# Prolific's names first, then Mechanical Turk's.
_WORKER_PARAMETERS = ("PROLIFIC_PID", "workerId")
_TASK_PARAMETERS = ("STUDY_ID", "SESSION_ID", "hitId", "assignmentId")
# Also refuses a placeholder such as {{%PROLIFIC_PID%}} that the platform did not fill in.
_IDENTIFIER = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.@-]{0,254}")


class CrowdRefusal(NounbenchError):
    """Why a worker cannot come in, as the name of one of the desk's translated texts."""


def open_crowd(
    conn: sa.Connection,
    project: ProjectRecord,
    max_workers: int,
    max_cards: int,
    completion_code: str | None,
    new_link: bool,
) -> str | None:
    """Set the limits. Gives a token if there was no open link, or a new one was asked for."""
    if not (1 <= max_workers <= 100_000 and 1 <= max_cards <= 100_000):
        raise NounbenchError("The number of workers, and of cards for each, run from 1 to 100,000.")
    before = load_crowd(conn, project)
    token, token_hash = new_token()
    if before and before.token_hash and not new_link:
        token, token_hash = "", before.token_hash
    code = (completion_code or "").strip() or (
        before.completion_code if before else secrets.token_hex(4).upper()
    )
    conn.execute(crowds.delete().where(crowds.c.project_id == project.id))
    limits = {"max_workers": max_workers, "max_cards": max_cards, "completion_code": code}
    conn.execute(crowds.insert(), {"project_id": project.id, "token_hash": token_hash, **limits})
    return token or None


def close_crowd(conn: sa.Connection, project: ProjectRecord) -> None:
    """Admit no more workers. Those who are in may finish."""
    conn.execute(crowds.update().where(crowds.c.project_id == project.id).values(token_hash=None))


_CROWD = crowds.select().where(crowds.c.project_id == sa.bindparam("project"))


def load_crowd(conn: sa.Connection, project: ProjectRecord) -> sa.Row | None:
    return conn.execute(_CROWD, {"project": project.id}).first()


def admit_worker(
    conn: sa.Connection, token: str, parameters: Mapping[str, str], held_tokens: Mapping[int, str]
) -> Invitation:
    """Let a worker in. Ids are no secret, so coming back takes the token from the first visit."""
    standing = crowds.select().join(projects).where(projects.c.deleted_at.is_(None))
    crowd = conn.execute(standing.where(crowds.c.token_hash == digest(token))).first()
    if crowd is None:
        raise CrowdRefusal("bad_link")
    if parameters.get("assignmentId") == "ASSIGNMENT_ID_NOT_AVAILABLE":
        raise CrowdRefusal("crowd_preview")
    given = {name: value for name, value in parameters.items() if _IDENTIFIER.fullmatch(value)}
    if (worker_id := next((given[name] for name in _WORKER_PARAMETERS if name in given), None)) is None:
        raise CrowdRefusal("crowd_no_id")

    project = lock_and_load(conn, crowd.project_id)
    workers = sa.select(members).join(identities).where(identities.c.project_id == crowd.project_id)
    if known := conn.execute(workers.where(identities.c.worker_id == worker_id)).first():
        if digest(held_tokens.get(known.id, "")) != known.token_hash:
            raise CrowdRefusal("crowd_id_taken")
        return Invitation(known.id, known.pseudonym, held_tokens[known.id])
    seated = sa.select(sa.func.count()).where(
        members.c.project_id == crowd.project_id,
        members.c.source == "crowd",
        members.c.token_hash.is_not(None),
        members.c.stage.not_in(TURNED_AWAY),
    )
    if conn.execute(seated).scalar_one() >= crowd.max_workers:
        raise CrowdRefusal("crowd_full")
    who = {"worker_id": worker_id, "assignment": {n: given[n] for n in _TASK_PARAMETERS if n in given}}
    (member_id,) = add_members(conn, project, "crowd", [who])
    return issue_invitation(conn, member_id)
