"""A project's compounds, for looking over and for correcting their splits."""

from collections.abc import Mapping

import pandas as pd
import sqlalchemy as sa

from nounbench.annotate.dataset.columns import read_frame
from nounbench.annotate.items import SENTENCES_IN_USE, change_split, find_item
from nounbench.annotate.projects import ProjectRecord
from nounbench.db.tables import checks, items


def list_compounds(conn: sa.Connection, project: ProjectRecord) -> pd.DataFrame:
    """By item id: compound, sense, modifier, head, doubtful, sentences, ratings, finished and check."""
    query = sa.select(
        *items.c["id", "compound", "sense", "modifier", "head"],
        items.c.split_doubtful.label("doubtful"),
        SENTENCES_IN_USE.label("sentences"),
        items.c.filled_slots.label("ratings"),
        items.c.finished,
        sa.func.coalesce(checks.c.use, "").label("check"),
    )
    return read_frame(conn, query.outerjoin_from(items, checks).where(items.c.project_id == project.id))


def correct_splits(
    conn: sa.Connection, project: ProjectRecord, splits: Mapping[int | str, tuple[str, str]]
) -> int:
    reopened = 0
    for item, (modifier, head) in splits.items():
        item_id = find_item(conn, project, item).id if isinstance(item, str) else item
        reopened += change_split(conn, project, item_id, modifier, head)
    return reopened
