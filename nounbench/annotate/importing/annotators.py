"""Telling who the annotators in a file are."""

import pandas as pd
import sqlalchemy as sa

from nounbench.annotate.dataset.judgement_log import load_history
from nounbench.annotate.projects import ProjectRecord
from nounbench.annotate.team.members import ensure_members, erased_members, members_by_name
from nounbench.db.tables import members
from nounbench.formats.names import person
from nounbench.formats.values import map_distinct
from nounbench.wording import counted

# Without times, fewer equal answers than this may well be another person's.
_FEWEST_TO_KNOW_BY = 20


def match_members(
    conn: sa.Connection, project: ProjectRecord, ratings: pd.DataFrame, history: pd.DataFrame
) -> pd.Series:
    """Each rating's member id. A name means the same person in every file; new ones are added."""
    team = conn.execute(
        sa.select(members.c.id, members.c.pseudonym).where(members.c.project_id == project.id)
    )
    known = members_by_name(conn, project)
    by_pseudonym = {person(member.pseudonym): member.id for member in team}
    # Every project has its A001. The project's own export shows itself by the judgements that it repeats.
    as_own = _repeated(ratings, by_pseudonym, history, project)
    if as_own and as_own > _repeated(ratings, known, history, project):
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
    """How many ratings the project holds, if the names stand for these members.

    One with a time must match to the second. Those without, as in a release, count only if all match.
    """
    theirs = ratings.assign(member_id=map_distinct(ratings["person"], ids.get, float))
    theirs = theirs.dropna(subset="member_id")
    if theirs.empty or history.empty:
        return 0
    timed, untimed = _matches(theirs, history, ["member_id", "item_id", *project.scheme.columns])
    return len(timed) + len(untimed) * (len(untimed) == theirs["answered_at"].isna().sum())


def _matches(
    ratings: pd.DataFrame, history: pd.DataFrame, on: list[str]
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The ratings with a time that the history holds to the second, and those without that it holds."""
    theirs = ratings[list({"person", *on})].assign(second=ratings["answered_at"] // 1)
    ours = history[list({"member_id", *on})].assign(second=history["created_at"] // 1)
    untimed = theirs["second"].isna()
    return (
        theirs[~untimed].merge(ours.drop_duplicates()),
        theirs[untimed].merge(ours.drop(columns="second").drop_duplicates()),
    )


def without_erased(
    conn: sa.Connection, project: ProjectRecord, ratings: pd.DataFrame, notes: list[str]
) -> pd.DataFrame:
    """A file imported again must not bring back someone who was erased.

    Their name is gone, so they are known by their work: all of a stranger's is theirs, or the reverse.
    """
    if ratings.empty or not (erased := erased_members(conn, project)):
        return ratings
    history = load_history(conn, project)
    history = history[history["member_id"].isin(erased) & history["current"]]
    strangers = ratings[~ratings["person"].isin(members_by_name(conn, project))]
    timed, untimed = _matches(strangers, history, ["item_id", *project.scheme.columns])
    held, given = history["member_id"].value_counts(), strangers["person"].value_counts()
    gone = {
        name: member
        for matches, fewest in ((untimed, _FEWEST_TO_KNOW_BY), (timed, 1))
        for (name, member), count in matches.value_counts(["person", "member_id"]).items()
        if count >= max(fewest, min(held[member], given[name]))
    }
    for name, member in gone.items():
        notes.append(f"Left out: {counted(int(given[name]), 'rating')} by {erased[member]}, who was erased.")
    return ratings[~ratings["person"].isin(gone)]
