"""Imported ratings, which become judgements."""

import json
import secrets
import time

import pandas as pd
import sqlalchemy as sa

from nounbench.annotate.dataset.judgement_log import load_history
from nounbench.annotate.decisions import exclude
from nounbench.annotate.importing.annotators import match_members
from nounbench.annotate.importing.changes import answers_of, find_changes, take_back_cards, update_rows
from nounbench.annotate.kinds import COUNTS_TOWARD_LABEL, Kind
from nounbench.annotate.projects import ProjectRecord
from nounbench.annotate.team.members import members_by_name
from nounbench.db.tables import items, judgements
from nounbench.formats.contents import ITEM, Contents
from nounbench.formats.duplicates import merge_duplicates
from nounbench.formats.paraphrases import lists_to_json
from nounbench.formats.problems import Problems
from nounbench.progress import Progress
from nounbench.schemes import Scheme
from nounbench.wording import quoted

_ROWS_AT_ONCE = 20_000
_PROMPTED = '{"suggestion":{}}'  # files say that one was on screen, but not what it was


def _is_vote(rows: pd.DataFrame, scheme: Scheme) -> pd.Series:
    """A person has one vote on an item, but any number of repeats, skips and corrected answers."""
    return rows["current"] & rows["kind"].isin(COUNTS_TOWARD_LABEL) & rows[scheme.columns].notna().any(axis=1)


def _numbered(rows: pd.DataFrame, same: list[str]) -> pd.DataFrame:
    return rows.assign(occurrence=rows.groupby(same, dropna=False).cumcount())


def _content(scheme: Scheme) -> list[str]:
    return ["kind", "current", "skip_reason", *scheme.columns]


def only_in_checks(compounds: pd.DataFrame, contents: Contents) -> pd.Series:
    """The compounds that a ratings export holds only as gold items or test questions."""
    where = ["source", *ITEM]
    is_check = contents.ratings["kind"].isin([Kind.GOLD, Kind.TRAINING])
    if not is_check.any():
        return pd.Series(False, compounds.index)
    only_checked = is_check.groupby([contents.ratings[name] for name in where]).all().rename("only")
    seen = contents.compounds[where].merge(only_checked.reset_index(), how="left")
    only = seen["only"].eq(True).groupby([seen[name] for name in ITEM]).all()
    return compounds.join(only, on=ITEM)["only"]


def tidy_ratings(ratings: pd.DataFrame, scheme: Scheme, problems: Problems) -> pd.DataFrame:
    """Give each rating its kind, and merge the rows that repeat one another."""
    ratings = ratings.assign(kind=ratings["kind"].replace("", Kind.IMPORTED.value))
    problems.add_rows(
        ratings[~ratings["kind"].isin(list(Kind))],
        lambda row: f"{quoted(row.kind)} is no kind of judgement.",
        f"For kind, give one of: {', '.join(Kind)}.",
    )
    ratings = ratings[ratings["person"] != ""]
    is_vote, who = _is_vote(ratings, scheme), ["person", *ITEM]
    votes = merge_duplicates(
        ratings[is_vote], who, scheme, problems, "Keep one rating of each compound by each annotator."
    )
    same = [*who, *_content(scheme)]
    others = _numbered(ratings[~is_vote].drop_duplicates(["source", "row", "person"]), ["source", *same])
    others = others.drop_duplicates([*same, "occurrence"]).drop(columns="occurrence")
    return pd.concat([votes, others]).sort_index() if len(others) else votes


def find_new(
    conn: sa.Connection, project: ProjectRecord, given: pd.DataFrame, replace: bool, problems: Problems
) -> pd.DataFrame:
    """Adds the annotators that the project lacks, and gives the ratings that it lacks."""
    if given.empty:
        return given.assign(stored_id=pd.Series(dtype=float))
    scheme, history = project.scheme, load_history(conn, project)
    given = given.assign(member_id=match_members(conn, project, given, history))
    given = given.assign(excluded=given["excluded"] & ~given["member_id"].isin(history["member_id"].unique()))
    is_vote, was_vote, who = _is_vote(given, scheme), _is_vote(history, scheme), ["member_id", "item_id"]
    votes = find_changes(given[is_vote], history[was_vote], who, scheme, replace, problems)
    same = [*who, *_content(scheme)]
    others = _numbered(given[~is_vote], same)
    found = others.merge(_numbered(history.loc[~was_vote, same], same), how="left", indicator=True)
    others = given[~is_vote][found["_merge"].eq("left_only").to_numpy()]
    return pd.concat([votes, others]).sort_index() if len(others) else votes


def retract(
    conn: sa.Connection,
    project: ProjectRecord,
    rejected: pd.DataFrame,
    accepted: pd.DataFrame,
    replace: bool,
    problems: Problems,
) -> int:
    """Take back the ratings that were imported before their assignment was rejected, and count them."""
    if rejected.empty:
        return 0
    history, who = load_history(conn, project), ["person", "item_id"]
    # A worker may have had two assignments for a compound, of which one was approved.
    rejected = rejected[
        ~pd.MultiIndex.from_frame(rejected[who]).isin(pd.MultiIndex.from_frame(accepted[who]))
    ]
    found = rejected.assign(
        member_id=rejected["person"].map(members_by_name(conn, project)).astype(float)
    ).merge(history.loc[_is_vote(history, project.scheme), ["id", "member_id", "item_id", "created_at"]])
    found = found[found["answered_at"].isna() | (found["answered_at"] == found["created_at"])]
    if not replace:
        problems.add_rows(
            found,
            lambda row: (
                f"the assignment is rejected, but the project holds its rating of {quoted(row.compound)}."
            ),
            "To stop such ratings counting, import the batch with Replace (--replace).",
        )
    update_rows(conn, judgements, found["id"], current=False)
    return found["id"].nunique()


def save(conn: sa.Connection, project: ProjectRecord, ratings: pd.DataFrame, progress: Progress) -> None:
    if ratings.empty:
        return
    update_rows(conn, judgements, ratings["stored_id"], current=False)
    # Repeats were found by their content, under the project's lock. The key need only be unique.
    batch, now = secrets.token_hex(4), time.time()
    for start in range(0, len(ratings), _ROWS_AT_ONCE):
        progress("Saving", start, len(ratings))
        block = ratings.iloc[start : start + _ROWS_AT_ONCE]
        keys = [f"{batch}-{number:07}" for number in range(start, start + len(block))]
        _insert(conn, _judgements(block, project, now).assign(key=keys))
    finished = ratings.loc[_is_vote(ratings, project.scheme) & ratings["finished"], "item_id"]
    update_rows(conn, items, finished, imported_finished=True)
    take_back_cards(conn, project, finished)
    for member_id in ratings.loc[ratings["excluded"], "member_id"].unique():
        exclude(conn, project, int(member_id), "Excluded in the imported file")


def _judgements(ratings: pd.DataFrame, project: ProjectRecord, now: float) -> pd.DataFrame:
    given = ratings[project.scheme.columns]
    distinct = given.drop_duplicates()
    answers = [answers_of(row, project.scheme) for row in distinct.itertuples()]
    distinct = distinct.assign(
        json=[json.dumps(own, separators=(",", ":")) if own else None for own in answers]
    )
    is_skip = given.isna().all(axis=1)
    return ratings[["item_id", "member_id", "kind", "edition", "comment", "seconds", "current"]].assign(
        project_id=project.id,
        answers=given.merge(distinct, how="left")["json"].to_numpy(),
        paraphrases=lists_to_json(ratings["paraphrases"]),
        skip_reason=ratings["skip_reason"].where(is_skip),
        shown=ratings["suggestion_shown"].map({True: _PROMPTED, False: None}),
        supersedes_id=ratings["stored_id"].astype("Int64"),
        created_at=ratings["answered_at"].fillna(now),
    )


def _insert(conn: sa.Connection, rows: pd.DataFrame) -> None:
    """Straight to the driver, JSON as text: binding a million rows one by one would take most of the time."""
    names = ", ".join(map(conn.dialect.identifier_preparer.quote_identifier, rows.columns))
    marks = ", ".join(["?" if conn.dialect.paramstyle == "qmark" else "%s"] * rows.shape[1])
    columns = [cells.astype(object).where(cells.notna(), None).tolist() for _, cells in rows.items()]
    conn.exec_driver_sql(
        f"INSERT INTO {judgements.name} ({names}) VALUES ({marks})", list(zip(*columns, strict=True))
    )
