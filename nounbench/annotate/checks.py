"""Items with a known answer: gold items, mixed in with the cards, and the qualifying test's questions."""

from collections.abc import Mapping

import sqlalchemy as sa

from nounbench.annotate.decisions import checked_label
from nounbench.annotate.kinds import Kind
from nounbench.annotate.projects import ProjectRecord
from nounbench.annotate.slots import release
from nounbench.db.tables import checks, items, leases
from nounbench.errors import unknown

USES = ("gold", "test")


def set_checks(
    conn: sa.Connection, project: ProjectRecord, use: str, answers: Mapping[int, Mapping[str, float]]
) -> int:
    """Give items a known answer and a use, and say how many that changed."""
    if use not in USES:
        raise unknown("use", use, USES)
    before = {row.item_id: (row.use, row.answers) for row in list_checks(conn, project)}
    changed = 0
    for item_id, given in answers.items():
        label = checked_label(project.scheme, given)
        if before.get(item_id) != (use, label):
            remove_check(conn, project, item_id)
            row = {"project_id": project.id, "item_id": int(item_id), "use": use, "answers": label}
            conn.execute(checks.insert(), row)
            changed += 1
    return changed


def remove_check(conn: sa.Connection, project: ProjectRecord, item_id: int) -> None:
    conn.execute(checks.delete().where(checks.c.project_id == project.id, checks.c.item_id == int(item_id)))
    release(conn, project, leases.c.item_id == int(item_id), leases.c.kind.in_([Kind.GOLD, Kind.TRAINING]))


def list_checks(conn: sa.Connection, project: ProjectRecord) -> list[sa.Row]:
    query = sa.select(checks, items.c.compound).join(items).where(checks.c.project_id == project.id)
    return list(conn.execute(query.order_by(checks.c.id)))
