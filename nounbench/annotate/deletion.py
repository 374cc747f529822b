"""Deleting a project only hides it, so that it can be brought back."""

import time

import sqlalchemy as sa

from nounbench.annotate.creation import check_name
from nounbench.annotate.projects import DELETED_MARK, ProjectRecord, load_project
from nounbench.db.tables import projects
from nounbench.errors import unknown


def delete(conn: sa.Connection, project: ProjectRecord) -> None:
    hidden = {"name": f"{project.name}{DELETED_MARK}{project.id}", "deleted_at": time.time()}
    conn.execute(projects.update().where(projects.c.id == project.id).values(hidden))


def deleted(conn: sa.Connection) -> dict[str, int]:
    """For each name, the project of that name that was deleted last."""
    query = projects.select().where(projects.c.deleted_at.is_not(None)).order_by(projects.c.deleted_at)
    return {row.name.partition(DELETED_MARK)[0]: row.id for row in conn.execute(query)}


def undelete(conn: sa.Connection, name: str, new_name: str | None) -> ProjectRecord:
    if name not in (known := deleted(conn)):
        raise unknown("deleted project", name, known)
    check_name(conn, new_name or name, "Bring it back under another name (--as).")
    back = {"name": new_name or name, "deleted_at": None}
    conn.execute(projects.update().where(projects.c.id == known[name]).values(back))
    return load_project(conn, known[name])
