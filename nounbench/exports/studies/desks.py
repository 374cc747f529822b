"""A study's cards are dealt in a project of their own, its desk, where no model picks or prompts."""

from dataclasses import dataclass, replace
from itertools import count
from typing import Any

import numpy as np
import pandas as pd
import sqlalchemy as sa

from nounbench.annotate.creation import create_project
from nounbench.annotate.dataset import Dataset, Status, View, build_dataset
from nounbench.annotate.projects import ProjectRecord, list_projects, load_project
from nounbench.annotate.team.guides import load_guide, save_guide
from nounbench.db.tables import projects
from nounbench.db.tables.studies import studies
from nounbench.schemes import Question, Scheme
from nounbench.wording import counted


@dataclass(frozen=True)
class Study:
    id: int
    desk: ProjectRecord
    details: dict[str, Any]


def list_studies(conn: sa.Connection, project: ProjectRecord, kind: str) -> list[Study]:
    """The newest first. Deleting its desk sets a study aside."""
    query = sa.select(studies).join(projects, projects.c.id == studies.c.desk_id)
    query = query.where(
        studies.c.project_id == project.id, studies.c.kind == kind, projects.c.deleted_at.is_(None)
    )
    rows = conn.execute(query.order_by(studies.c.id.desc())).all()
    return [Study(row.id, load_project(conn, row.desk_id), row.details or {}) for row in rows]


def open_study(
    conn: sa.Connection,
    project: ProjectRecord,
    kind: str,
    scheme: Scheme,
    raters: int | None,
    corpus: str | None = None,
    details: dict[str, Any] | None = None,
) -> Study:
    """The desk copies the project's settings, consent and form; for the same scheme, its whole guide."""
    taken = {other.name.casefold() for other in list_projects(conn)}
    names = (f"{project.name[:44]}-{kind}{f'-{number}' if number > 1 else ''}" for number in count(1))
    name = next(name for name in names if name.casefold() not in taken)
    settings = replace(project.settings, adaptive=False, blind_share=1.0, retrain=False, budget=0)
    raters = project.raters if raters is None else raters
    desk = create_project(conn, name, project.language, scheme, raters, corpus, settings)
    shared = None if scheme == project.scheme else {"consent", "form"}
    guide = load_guide(conn, desk)[1].model_dump() | load_guide(conn, project)[1].model_dump(include=shared)
    save_guide(conn, desk, guide)
    row = {"project_id": project.id, "kind": kind, "desk_id": desk.id, "details": details}
    return Study(
        conn.execute(studies.insert().returning(studies.c.id), row).scalar_one(), desk, details or {}
    )


def desk_dataset(conn: sa.Connection, desk: ProjectRecord) -> Dataset:
    return build_dataset(conn, desk, View(rule="mean" if desk.scheme.main_question.is_score else "majority"))


def verdicts(dataset: Dataset) -> pd.DataFrame:
    """For each finished card, 1 under its answer to the main question. A tie is shared, not left out."""
    main = dataset.records.project.scheme.main_question
    votes = dataset.spread(main.name)
    labels = dataset.items.loc[votes.index, main.name].dropna()
    shares = votes.eq(votes.max(axis=1), axis=0).astype(float)
    shares.loc[labels.index] = as_classes(labels.to_numpy(), main)
    return shares.div(shares.sum(axis=1), axis=0)


def as_classes(answers: np.ndarray, question: Question) -> np.ndarray:
    """A row for each answer, with 1 under the nearest value of the scale."""
    return (np.floor(answers + 0.5)[:, None] == question.values).astype(float)


def desk_notes(dataset: Dataset, cards: pd.Index) -> list[str]:
    """What stands between the judgements of these cards and a figure that can be published."""
    items, name, notes = dataset.items.loc[cards], dataset.records.project.name, []
    if waiting := int(items.status.eq(Status.UNFINISHED).sum()):
        notes.append(
            f"Provisional: {waiting:,} of {counted(len(items), 'card')} still need judging. Invite "
            f'annotators to the project "{name}", and settle in its review queue the cards that they skip.'
        )
    if (picked := items.entered.isin(["model", "hand"]).sum()) and waiting:
        notes.append(
            f"Rounds picked {picked:,} of the cards, so the figures are biased until all are judged."
        )
    if assisted := int(items.assisted.gt(0).sum()):
        notes.append(f"Judged with a suggestion on screen, which sways people: {counted(assisted, 'card')}.")
    return notes
