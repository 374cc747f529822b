"""Mined compounds that wait for the curator to accept or reject them."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import sqlalchemy as sa

from nounbench.annotate.items import NewItem, add_items
from nounbench.annotate.projects import ProjectRecord
from nounbench.chunks import in_chunks
from nounbench.db.tables import items
from nounbench.db.tables.mining import candidates, rejections
from nounbench.errors import NounbenchError, unknown
from nounbench.languages import get_language

if TYPE_CHECKING:
    import pandas as pd

ORIGINS = ("corpus", "names")
STATUSES = ("open", "accepted", "rejected")


def _has_its_key(table: sa.Table) -> sa.Exists:
    return sa.exists().where(table.c.project_id == candidates.c.project_id, table.c.key == candidates.c.key)


_STATUS = sa.case((_has_its_key(items), "accepted"), (_has_its_key(rejections), "rejected"), else_="open")
_SHOWN = ("rank", "key", "compound", "modifier", "head", "frequency", "association", "score")
_CANDIDATES = sa.select(*(candidates.c[name] for name in _SHOWN), _STATUS.label("status"))
COLUMNS = [*_SHOWN, "status"]


@dataclass(frozen=True)
class Selection:
    """Which candidates are meant."""

    origin: str = "corpus"
    status: str | None = "open"  # None for any
    search: str = ""

    def __post_init__(self) -> None:
        if self.origin not in ORIGINS:
            raise unknown("origin", self.origin, ORIGINS)
        if self.status not in (*STATUSES, None):
            raise unknown("status", self.status, STATUSES)

    def query(self, project: ProjectRecord) -> sa.Select:
        query = _CANDIDATES.where(candidates.c.project_id == project.id, candidates.c.origin == self.origin)
        if self.status:
            query = query.where(sa.type_coerce(_STATUS, sa.Text) == self.status)
        if self.search:
            language = get_language(project.language)
            as_typed = candidates.c.compound.contains(language.normalise(self.search), autoescape=True)
            query = query.where(
                as_typed | candidates.c.key.contains(language.key(self.search) or " ", autoescape=True)
            )
        return query


def save_candidates(conn: sa.Connection, project: ProjectRecord, origin: str, found: "pd.DataFrame") -> None:
    """Replace the candidates of this origin. `found` has the best first."""
    conn.execute(
        candidates.delete().where(candidates.c.project_id == project.id, candidates.c.origin == origin)
    )
    rows = found.assign(project_id=project.id, origin=origin, rank=range(1, len(found) + 1)).astype(object)
    values = rows.where(rows.notna(), None).to_numpy().tolist()
    for chunk in in_chunks(values):
        conn.execute(
            candidates.insert(), [dict(zip(rows.columns.tolist(), row, strict=True)) for row in chunk]
        )


def list_candidates(
    conn: sa.Connection, project: ProjectRecord, selection: Selection, top: int | None = None, offset: int = 0
) -> Sequence[sa.Row]:
    if top is not None and top < 1:
        raise NounbenchError(f"The top {top} candidates would be none. Ask for 1 or more.")
    return conn.execute(selection.query(project).order_by(candidates.c.rank).limit(top).offset(offset)).all()


def count_candidates(conn: sa.Connection, project: ProjectRecord, selection: Selection) -> int:
    return conn.execute(
        sa.select(sa.func.count()).select_from(selection.query(project).subquery())
    ).scalar_one()


def draw_sample(pool: Sequence[sa.Row], size: int, seed: int) -> list[sa.Row]:
    if not 1 <= size <= len(pool):
        raise NounbenchError(
            f"A sample of {size:,} cannot be drawn from {len(pool):,} open candidates. "
            "Choose another size, or mine more."
        )
    return sorted(random.Random(seed).sample(pool, size), key=lambda candidate: candidate.rank)


def look_up(conn: sa.Connection, project: ProjectRecord, compounds: Iterable[str]) -> list[sa.Row]:
    compounds = [compounds] if isinstance(compounds, str) else compounds
    wanted = {get_language(project.language).key(compound): compound for compound in compounds}
    found: dict[str, sa.Row] = {}
    for chunk in in_chunks(list(wanted)):
        query = _CANDIDATES.order_by(candidates.c.origin.desc())
        rows = conn.execute(query.where(candidates.c.project_id == project.id, candidates.c.key.in_(chunk)))
        found |= {row.key: row for row in rows}
    if missing := [compound for key, compound in wanted.items() if key not in found]:
        raise NounbenchError(
            f'"{missing[0]}" is not a candidate, so nothing was changed. Check the spelling, or import it.'
        )
    return [found[key] for key in wanted]


def accept(conn: sa.Connection, project: ProjectRecord, chosen: Sequence[sa.Row]) -> int:
    """Make items of them, and say how many are new."""
    reopen(conn, project, chosen)
    return add_items(
        conn, project, [NewItem(row.key, row.compound, row.modifier, row.head) for row in chosen]
    )[1]


def reject(conn: sa.Connection, project: ProjectRecord, chosen: Sequence[sa.Row]) -> None:
    if accepted := [row.compound for row in chosen if row.status == "accepted"]:
        raise NounbenchError(
            f'"{accepted[0]}" is already in the project, so nothing was rejected. Drop it in Review.'
        )
    if rows := [{"project_id": project.id, "key": row.key} for row in chosen if row.status == "open"]:
        conn.execute(rejections.insert(), rows)


def reopen(conn: sa.Connection, project: ProjectRecord, chosen: Sequence[sa.Row]) -> None:
    for chunk in in_chunks([row.key for row in chosen]):
        conn.execute(
            rejections.delete().where(rejections.c.project_id == project.id, rejections.c.key.in_(chunk))
        )
