"""A project's annotators and their invitations."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

import sqlalchemy as sa

from nounbench.annotate.projects import ProjectRecord
from nounbench.annotate.slots import release
from nounbench.annotate.team.tokens import digest, new_token
from nounbench.db.prepared import Prepared
from nounbench.db.tables import decisions, identities, judgements, leases, members, projects
from nounbench.errors import NounbenchError
from nounbench.formats.names import person
from nounbench.wording import quoted

MAX_INVITATIONS = 10_000

_WITH_TOKEN = Prepared(
    sa.select(members.c.id, members.c.project_id, members.c.source, members.c.pseudonym)
    .join(projects)
    .where(members.c.token_hash == sa.bindparam("hash"), projects.c.deleted_at.is_(None))
)


@dataclass(frozen=True)
class Invitation:
    member_id: int
    pseudonym: str
    token: str


def add_members(
    conn: sa.Connection, project: ProjectRecord, source: str, who: Sequence[dict[str, Any]]
) -> list[int]:
    """Add a member for each row of `identities` given."""
    if not who:
        return []
    so_far = conn.scalar(sa.select(sa.func.count()).where(members.c.project_id == project.id)) or 0
    prefix = "simulated-" if source == "simulated" else "A"
    rows = [
        {"project_id": project.id, "source": source, "pseudonym": f"{prefix}{so_far + number:03}"}
        for number in range(1, len(who) + 1)
    ]
    ids = list(conn.scalars(members.insert().returning(members.c.id, sort_by_parameter_order=True), rows))
    conn.execute(
        identities.insert(),
        [{**row, "member_id": new, "project_id": project.id} for new, row in zip(ids, who, strict=True)],
    )
    return ids


def ensure_members(
    conn: sa.Connection, project: ProjectRecord, names: Iterable[str], source: str = "imported"
) -> dict[str, int]:
    """Member ids for the annotators that a file names, adding those who are new."""
    query = sa.select(identities.c.worker_id, identities.c.member_id).where(
        identities.c.project_id == project.id, identities.c.worker_id.is_not(None)
    )
    known = {row.worker_id: row.member_id for row in conn.execute(query)}
    new = [name for name in dict.fromkeys(names) if name not in known]
    ids = add_members(conn, project, source, [{"worker_id": name} for name in new])
    return known | dict(zip(new, ids, strict=True))


def find_member(conn: sa.Connection, project: ProjectRecord, member: int | str) -> sa.Row:
    """By id or by pseudonym; or else by name or worker id, if only one member has it."""
    team = members.select().outerjoin(identities).where(members.c.project_id == project.id)
    if isinstance(member, str):
        named = (identities.c.worker_id == member) | (identities.c.name == member)
        ways = [sa.func.lower(members.c.pseudonym) == member.lower(), named]
    else:
        ways = [members.c.id == int(member)]
    for way in ways:
        if len(found := conn.execute(team.where(way)).all()) == 1:
            return found[0]
    raise NounbenchError(
        f'The project "{project.name}" has no annotator "{member}". Use a pseudonym, such as A001: '
        "`nounbench team` lists them."
    )


def issue_invitation(conn: sa.Connection, member_id: int) -> Invitation:
    """Give a member a new link. Their old one stops working."""
    token, token_hash = new_token()
    update = members.update().where(members.c.id == member_id).values(token_hash=token_hash)
    return Invitation(member_id, conn.execute(update.returning(members.c.pseudonym)).scalar_one(), token)


def members_by_name(conn: sa.Connection, project: ProjectRecord) -> dict[str, int]:
    """A name is one person, whether it was typed in an invitation or given by a file or a crowd platform."""
    named = conn.execute(identities.select().where(identities.c.project_id == project.id))
    return {person(name): row.member_id for row in named for name in (row.name, row.worker_id) if name}


def invite(conn: sa.Connection, project: ProjectRecord, count: int, names: Sequence[str]) -> list[Invitation]:
    """Someone whose ratings were imported gets their own desk, and so no compound a second time."""
    if not 1 <= count <= MAX_INVITATIONS:
        raise NounbenchError(f"Cannot make {count} invitations. Ask for 1 to {MAX_INVITATIONS:,} at a time.")
    known = members_by_name(conn, project) if names else {}
    with_link = members.select().where(members.c.project_id == project.id, members.c.token_hash.is_not(None))
    linked = {row.id: row.pseudonym for row in conn.execute(with_link)} if known else {}
    times = Counter(map(person, names))
    for name in names:
        if times[person(name)] > 1:
            raise NounbenchError(
                f"{quoted(name)} is named twice. If they are two people, tell their names apart."
            )
        if (member_id := known.get(person(name), 0)) in linked:
            raise NounbenchError(
                f"{quoted(name)} has a link already, as {linked[member_id]}. Replace that link (--again) or, "
                "if this is someone else, give a name that tells them apart."
            )
    ids = [*(known.get(person(name)) for name in names), *[None] * (count - len(names))]
    who = [{"name": name} for found, name in zip_longest(ids, names) if found is None]
    new = iter(add_members(conn, project, "invited", who))
    return [issue_invitation(conn, found or next(new)) for found in ids]


def revoke(conn: sa.Connection, project: ProjectRecord, member_id: int) -> None:
    conn.execute(members.update().where(members.c.id == member_id).values(token_hash=None))
    release(conn, project, leases.c.member_id == member_id)


def member_with_token(conn: sa.Connection, token: str) -> sa.Row | None:
    return _WITH_TOKEN.first(conn, hash=digest(token))


def erase(conn: sa.Connection, project: ProjectRecord, member_id: int) -> None:
    """Forget who a member is, and what they wrote in comments. Their answers stay, under the pseudonym."""
    revoke(conn, project, member_id)
    conn.execute(identities.delete().where(identities.c.member_id == member_id))
    conn.execute(judgements.update().where(judgements.c.member_id == member_id).values(comment=""))
    conn.execute(decisions.update().where(decisions.c.member_id == member_id).values(note=""))


def erased_members(conn: sa.Connection, project: ProjectRecord) -> dict[int, str]:
    """Their pseudonyms, by id."""
    team = members.select().outerjoin(identities).where(members.c.project_id == project.id)
    return {row.id: row.pseudonym for row in conn.execute(team.where(identities.c.member_id.is_(None)))}
