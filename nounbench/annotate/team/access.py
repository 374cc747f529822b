"""Restoring another state of a workspace must not reopen a closed link, nor bring back an erased person."""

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
    curator_keys: dict[str, float]  # when each was made, by its hash


def access_now(conn: sa.Connection) -> Access:
    team = sa.select(members, identities.c.member_id.is_(None).label("erased")).outerjoin(identities)
    links = sa.select(projects.c.id, projects.c.created_at, crowds.c.token_hash).outerjoin(crowds)
    return Access(
        {(row.id, row.created_at): row for row in conn.execute(team)},
        {(row.id, row.created_at): row.token_hash for row in conn.execute(links)},
        {row.token_hash: row.created_at for row in conn.execute(curator_keys.select())},
    )


def keep_access(conn: sa.Connection, replaced: Access) -> None:
    """Close here what the replaced state has closed or erased. Another workspace's state changes nothing.

    Either state may be the later one, so a link that they disagree on is closed.
    """
    own = access_now(conn)
    for birth in own.members.keys() & replaced.members.keys():
        here, there = own.members[birth], replaced.members[birth]
        if there.erased and not here.erased:
            erase(conn, load_project(conn, here.project_id), here.id)
        elif there.token_hash != here.token_hash:
            conn.execute(members.update().where(members.c.id == here.id).values(token_hash=None))
    shared = own.crowd_links.keys() & replaced.crowd_links.keys()
    for birth in shared:
        if own.crowd_links[birth] != replaced.crowd_links[birth]:
            conn.execute(crowds.update().where(crowds.c.project_id == birth[0]).values(token_hash=None))
    if shared:
        keys = _not_revoked(own.curator_keys, replaced.curator_keys)
        keys |= _not_revoked(replaced.curator_keys, own.curator_keys)
        conn.execute(curator_keys.delete())
        for token_hash, created_at in keys.items():
            conn.execute(curator_keys.insert(), {"token_hash": token_hash, "created_at": created_at})


def _not_revoked(keys: dict[str, float], other: dict[str, float]) -> dict[str, float]:
    """Those that the other state has too, or that are too new for it to know."""
    newest = max(other.values(), default=0)
    return {key: made for key, made in keys.items() if key in other or made > newest}
