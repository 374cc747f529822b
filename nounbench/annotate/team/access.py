"""Going back to an earlier state must not reopen a closed link, nor bring back an erased person."""

from dataclasses import dataclass

import sqlalchemy as sa

from nounbench.annotate.projects import load_project
from nounbench.annotate.team.members import erase
from nounbench.db.tables import crowds, curator_keys, identities, members, projects

Birth = tuple[int, float]  # an id and a time of creation, which no other workspace shares


@dataclass(frozen=True)
class Access:
    members: dict[Birth, sa.Row]
    crowd_links: dict[Birth, str | None]  # by project
    curator_keys: list[dict]


def access_now(conn: sa.Connection) -> Access:
    team = sa.select(members, identities.c.member_id.is_(None).label("erased")).outerjoin(identities)
    links = sa.select(projects.c.id, projects.c.created_at, crowds.c.token_hash).outerjoin(crowds)
    return Access(
        {(row.id, row.created_at): row for row in conn.execute(team)},
        {(row.id, row.created_at): row.token_hash for row in conn.execute(links)},
        [row._asdict() for row in conn.execute(curator_keys.select())],
    )


def keep_access(conn: sa.Connection, later: Access) -> None:
    """Take over the links and erasures of a later state of this database, and not of another's."""
    own = access_now(conn)
    for birth in own.members.keys() & later.members.keys():
        before, after = own.members[birth], later.members[birth]
        if after.erased and not before.erased:
            erase(conn, load_project(conn, before.project_id), before.id)
        elif after.token_hash != before.token_hash:
            conn.execute(
                members.update().where(members.c.id == before.id).values(token_hash=after.token_hash)
            )
    shared = own.crowd_links.keys() & later.crowd_links.keys()
    for birth in shared:
        conn.execute(
            crowds.update().where(crowds.c.project_id == birth[0]).values(token_hash=later.crowd_links[birth])
        )
    if shared:
        conn.execute(curator_keys.delete())
        for key in later.curator_keys:
            conn.execute(curator_keys.insert(), key)
