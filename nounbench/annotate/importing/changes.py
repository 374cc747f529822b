"""Telling imported answers that are new from those that the project has, or has otherwise."""

from typing import Any

import pandas as pd
import sqlalchemy as sa

from nounbench.annotate.projects import ProjectRecord
from nounbench.annotate.slots import release
from nounbench.chunks import in_chunks
from nounbench.db.tables import leases
from nounbench.formats.duplicates import describe_answers
from nounbench.formats.grid import compose_accents
from nounbench.formats.paraphrases import read_list, write_list
from nounbench.formats.problems import Problems
from nounbench.schemes import Scheme
from nounbench.wording import quoted

_ROUNDING = 6e-5  # the lexicon's files have four decimals


def find_changes(
    given: pd.DataFrame,
    stored: pd.DataFrame,
    on: list[str],
    scheme: Scheme,
    replace: bool,
    problems: Problems,
) -> pd.DataFrame:
    """The given rows that say something new, each with the `stored_id` of the row that it supersedes.

    A row may fill in what the stored one left unanswered. To contradict it takes `replace`.
    """
    texts = [name for name in ("paraphrases", "comment") if name in given]
    stored = stored[["id", *on, *scheme.columns, *texts]].drop_duplicates(on, keep="last")
    rows = given.reset_index().merge(
        stored.rename(columns={"id": "stored_id"}), on=on, how="left", suffixes=("", "_stored")
    )
    adds, contradicts = rows["stored_id"].isna(), pd.Series(False, rows.index)
    for name in scheme.columns:
        ours, theirs = rows[f"{name}_stored"], rows[name]
        adds |= theirs.notna() & ours.isna()
        contradicts |= (theirs - ours).abs() > _ROUNDING
        rows[name] = theirs.fillna(ours)
    for name in texts:
        ours, theirs = rows[f"{name}_stored"].fillna(""), rows[name]
        adds |= theirs.ne("") & ours.eq("")
        rows[name] = theirs.where(theirs.ne(""), ours)
        if name == "paraphrases":
            contradicts |= _differs(rows[name], ours)

    def describe(row: Any) -> str:
        who = f" from {quoted(row.annotator)}" if "annotator" in given else ""
        now, before = describe_answers(row, scheme), describe_answers(row, scheme, "_stored")
        contrast = "other paraphrases" if now == before else before
        return f"{quoted(row.compound)} has {now}{who}, but {contrast} in the project."

    if not replace:
        problems.add_rows(
            rows[contradicts],
            describe,
            "To correct the project's answers by the file's, import it with Replace (--replace).",
        )
    return rows.set_index("index").loc[(adds | contradicts).to_numpy(), [*given.columns, "stored_id"]]


def _differs(theirs: pd.Series, ours: pd.Series) -> pd.Series:
    """Reading a file trims spaces and composes accents, which makes no difference."""
    differs = ours.ne("") & theirs.ne(ours)
    as_read = ours[differs].map(lambda text: write_list(read_list(compose_accents(text))))
    return differs & theirs.ne(ours.mask(differs, as_read))


def answers_of(row: Any, scheme: Scheme) -> dict[str, float]:
    given = {name: getattr(row, name) for name in scheme.columns}
    return {
        name: int(value) if value.is_integer() else value for name, value in given.items() if pd.notna(value)
    }


def update_rows(conn: sa.Connection, table: sa.Table, ids: pd.Series, **values: Any) -> None:
    for chunk in in_chunks(ids.dropna().drop_duplicates().astype(int).tolist()):
        conn.execute(table.update().where(table.c.id.in_(chunk)).values(values))


def take_back_cards(conn: sa.Connection, project: ProjectRecord, item_ids: pd.Series) -> None:
    """Imported work finishes an item, so nobody need answer it any more."""
    for chunk in in_chunks(item_ids.drop_duplicates().tolist()):
        release(conn, project, leases.c.item_id.in_(chunk))
