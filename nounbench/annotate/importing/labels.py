"""Imported labels: the dataset's finished ones, and the known answers of gold items and test questions."""

import time

import numpy as np
import pandas as pd
import sqlalchemy as sa

from nounbench.annotate.checks import USES, list_checks, set_checks
from nounbench.annotate.dataset import View, build_dataset
from nounbench.annotate.importing.changes import answers_of, find_changes, take_back_cards, update_rows
from nounbench.annotate.kinds import Decision
from nounbench.annotate.projects import ProjectRecord
from nounbench.db.tables import decisions, items
from nounbench.formats.contents import ITEM
from nounbench.formats.problems import Problems
from nounbench.schemes import Scheme
from nounbench.wording import counted, quoted


def require_known_answers(
    compounds: pd.DataFrame, labels: pd.DataFrame, scheme: Scheme, problems: Problems
) -> None:
    rows = compounds.merge(labels[[*ITEM, *scheme.columns]], on=ITEM, how="left")
    problems.add_rows(
        rows[rows[scheme.columns].isna().any(axis=1)],
        lambda row: f"{quoted(row.compound)} lacks its known answer.",
        f"Give each gold item or test question its {', '.join(scheme.columns)}.",
    )


def without_own_exports(conn: sa.Connection, project: ProjectRecord, given: pd.DataFrame) -> pd.DataFrame:
    """An exported label that the project still has is nothing new, and must not overrule its judgements."""
    exported = given.loc[["origin" in details.get("provenance", ()) for details in given["details"]]]
    if exported.empty:
        return given
    columns = [*ITEM, *project.scheme.columns]
    held = build_dataset(conn, project, View()).labelled[columns]
    both = exported[columns].reset_index().merge(held, on=ITEM, suffixes=("", "_stored"))
    same = [
        np.isclose(both[q], both[f"{q}_stored"], equal_nan=True, atol=1e-6) for q in project.scheme.columns
    ]
    return given.drop(both["index"][np.all(same, axis=0)])


def find_new(
    conn: sa.Connection,
    project: ProjectRecord,
    given: pd.DataFrame,
    use: str,
    replace: bool,
    problems: Problems,
) -> pd.DataFrame:
    if use in USES:
        found = [check for check in list_checks(conn, project) if check.use == use]
    else:
        # Imported labels come last, and so are the ones compared: a file that was imported before has
        # nothing new to say, even where the curator has since overruled it.
        labels = decisions.select().where(
            decisions.c.project_id == project.id,
            decisions.c.current,
            decisions.c.kind.in_([Decision.LABEL, Decision.IMPORTED_LABEL]),
        )
        found = list(
            conn.execute(labels.order_by(decisions.c.kind == Decision.IMPORTED_LABEL, decisions.c.id))
        )
    stored = pd.DataFrame(
        [{"id": row.id, "item_id": row.item_id, **row.answers} for row in found],
        columns=["id", "item_id", *project.scheme.columns],
        dtype=float,
    )
    return find_changes(given, stored, ["item_id"], project.scheme, replace, problems)


def save(conn: sa.Connection, project: ProjectRecord, labels: pd.DataFrame, use: str) -> None:
    if labels.empty:
        return
    answers = {row.item_id: answers_of(row, project.scheme) for row in labels.itertuples()}
    if use in USES:
        set_checks(conn, project, use, answers)
        return
    update_rows(conn, decisions, labels["stored_id"], current=False, undone_at=time.time())
    judged = set(
        conn.scalars(sa.select(items.c.id).where(items.c.project_id == project.id, items.c.filled_slots > 0))
    )
    rows = [
        {"item_id": row.item_id, "answers": answers[row.item_id], "note": row.source}
        | (
            {"kind": Decision.LABEL, "details": None}
            if row.item_id in judged and _was_exported_unlabelled(row.details)
            else {"kind": Decision.IMPORTED_LABEL, "details": row.details}
        )
        for row in labels.itertuples()
    ]
    conn.execute(decisions.insert().values(project_id=project.id), rows)
    take_back_cards(conn, project, labels["item_id"])


def _was_exported_unlabelled(details: dict) -> bool:
    """A row of the export `disputed`, so that its label is the curator's decision."""
    provenance = details.get("provenance", ())
    return "assisted" in provenance and "origin" not in provenance


def note_overruled(
    conn: sa.Connection, project: ProjectRecord, item_ids: pd.Series, notes: list[str]
) -> None:
    is_label = decisions.c.current & (decisions.c.kind == Decision.IMPORTED_LABEL)
    both = sa.select(items.c.id).join(decisions).where(items.c.project_id == project.id, is_label)
    if (
        overruled := item_ids.drop_duplicates()
        .isin(conn.scalars(both.where(items.c.filled_slots > 0)).all())
        .sum()
    ):
        notes.append(
            f"Both ratings and a finished label are held for {counted(overruled, 'compound')}. "
            "The label is what is exported, whatever the filter."
        )
