"""Telling who the annotators in a file are."""

import pandas as pd
import sqlalchemy as sa

from nounbench.annotate.projects import ProjectRecord
from nounbench.annotate.team.members import ensure_members
from nounbench.db.tables import identities, members
from nounbench.formats.names import person
from nounbench.formats.values import map_distinct


def match_members(
    conn: sa.Connection, project: ProjectRecord, ratings: pd.DataFrame, history: pd.DataFrame
) -> pd.Series:
    """Each rating's member id. A name means the same person in every file; new ones are added."""
    query = sa.select(members.c.id, members.c.pseudonym, identities.c.worker_id).outerjoin(identities)
    team = conn.execute(query.where(members.c.project_id == project.id)).all()
    known = {person(member.worker_id): member.id for member in team if member.worker_id}
    by_pseudonym = {person(member.pseudonym): member.id for member in team}
    # Every project has its A001. The project's own export shows itself by the judgements that it repeats.
    if _repeated(ratings, by_pseudonym, history, project) > _repeated(ratings, known, history, project):
        known |= by_pseudonym
    newcomers = ratings[["person", "annotator", "simulated", "answered_at"]].drop_duplicates("person")
    newcomers = newcomers[~newcomers["person"].isin(known)]
    is_export = newcomers["answered_at"].notna() & newcomers["annotator"].str.fullmatch(r"[A-Z]\d+")
    if is_export.all():  # in order, they get the same pseudonyms again
        newcomers = newcomers.sort_values("annotator")
    simulated = newcomers["person"].isin(ratings.loc[ratings["simulated"], "person"].unique())
    for source, names in (("simulated", newcomers[simulated]), ("imported", newcomers[~simulated])):
        ids = ensure_members(conn, project, names["annotator"], source)
        known |= {person(name): ids[name] for name in names["annotator"]}
    return map_distinct(ratings["person"], known.__getitem__, int)


def _repeated(
    ratings: pd.DataFrame, ids: dict[str, int], history: pd.DataFrame, project: ProjectRecord
) -> int:
    """How many ratings the project holds to the very second, if the names stand for these members."""
    on = ["member_id", "item_id", *project.scheme.columns, "second"]
    timed = ratings[ratings["answered_at"].notna()]
    if timed.empty or history.empty:
        return 0
    theirs = timed.assign(
        member_id=map_distinct(timed["person"], ids.get, float), second=timed["answered_at"] // 1
    )
    ours = history.assign(second=history["created_at"] // 1)
    return len(theirs[on].dropna(subset="member_id").merge(ours[on].drop_duplicates()))
