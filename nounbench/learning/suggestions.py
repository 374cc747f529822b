"""The model's answers for unfinished items, kept apart from human labels."""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
import sqlalchemy as sa

from nounbench.annotate.checks import list_checks
from nounbench.annotate.projects import ProjectRecord
from nounbench.chunks import in_chunks
from nounbench.db.tables import checks, items, rounds, suggestions
from nounbench.languages import get_language
from nounbench.learning.predicting import explanations
from nounbench.learning.scale import shares_around
from nounbench.rcrl.inputs import Inputs
from nounbench.rcrl.task import Compound, Prediction
from nounbench.rcrl.trained import Trained

# An encoder reads some tens of compounds a second, so a huge pool is scored only in part unless asked.
MOST_WITH_ENCODER = 5000
MOST_WITH_EVIDENCE = 500
SURE = 0.6
NEIGHBOURS, MATCHES = 3, 2

Rows = dict[tuple[int, str, str], dict[str, Any]]  # each under the item and the split that it was made for


def waiting(conn: sa.Connection, project: ProjectRecord, seen: Collection[Compound]) -> list[sa.Row]:
    """The items that may have a suggestion, in dealing order: first those that are `on_desk`.

    A compound that the model has `seen` gets none, or one annotator's answer would be passed to the next.
    Gold items are among them, or a card with a suggestion would be known not to be a check.
    """
    is_gold = sa.exists().where(checks.c.item_id == items.c.id, checks.c.use == "gold")
    in_open_round = sa.exists().where(rounds.c.id == items.c.round_id, rounds.c.closed_at.is_(None))
    on_desk = is_gold | in_open_round | (items.c.free_slots > 0)
    columns = items.c["id", "compound", "modifier", "head", "key", "in_dataset"]
    query = (
        sa.select(*columns, on_desk.label("on_desk"), suggestions.c.run_id.is_not(None).label("scored"))
        .add_columns(suggestions.c.evidence.is_not(None).label("explained"))
        .outerjoin(suggestions)
        .where(items.c.project_id == project.id, is_gold | (items.c.in_dataset & ~items.c.finished))
        .order_by(~is_gold, ~on_desk, items.c.shuffle)
    )
    language = get_language(project.language)
    keys = {language.key(compound.text) for compound in seen}
    return [row for row in conn.execute(query) if row.key not in keys]


def as_rows(trained: Trained, scored: Sequence[sa.Row], prediction: Prediction) -> Rows:
    task = trained.task
    names = task.columns
    shares = (
        shares_around(task.main, prediction.answers[:, -1]) if task.is_score else prediction.probabilities
    )
    likeliest = np.array(task.main.values)[np.argsort(-shares, axis=1, kind="stable")[:, :2]]
    columns = (
        np.floor(prediction.answers + 0.5).astype(int),
        prediction.confidence,
        shares.round(4),
        np.sort(likeliest),
    )
    return {
        (item.id, item.modifier, item.head): {
            "item_id": item.id,
            "answers": dict(zip(names, answers, strict=True)),
            "confidence": confidence,
            "shares": chances,
            # In the scale's order, so that neither stands out.
            "unsure_between": both if confidence < SURE else None,
            "evidence": None,
        }
        for item, answers, confidence, chances, both in zip(
            scored, *(column.tolist() for column in columns), strict=True
        )
    }


def known_answers(conn: sa.Connection, project: ProjectRecord) -> set[str]:
    return {check.compound for check in list_checks(conn, project)}


def add_evidence(
    rows: Rows, trained: Trained, explained: Sequence[sa.Row], inputs: Inputs, secret: set[str]
) -> None:
    """The labels of `secret` compounds stay out of it, because annotators are checked against them."""
    for item, found in zip(explained, explanations(trained, inputs) if explained else (), strict=True):
        nearest = [near for near in found.nearest if near.label is not None and near.compound not in secret]
        rows[item.id, item.modifier, item.head]["evidence"] = {
            "nearest": [[near.compound, round(near.label or 0, 1)] for near in nearest[:NEIGHBOURS]],
            **{
                name: [[match.text, match.count] for match in found.matches.get(kind, [])[:MATCHES]]
                for name, kind in (("patterns", "patterns"), ("verbs", "linking verbs"))
            },
        }


def store(conn: sa.Connection, run_id: int, rows: Rows, *, withheld: bool) -> None:
    """Put them in place of any that their items have, but for items whose split has since been changed."""
    for chunk in in_chunks([item_id for item_id, *_ in rows]):
        conn.execute(suggestions.delete().where(suggestions.c.item_id.in_(chunk)))
        now = conn.execute(sa.select(items.c.id, items.c.modifier, items.c.head).where(items.c.id.in_(chunk)))
        if current := [rows[key] for key in map(tuple, now) if key in rows]:
            conn.execute(suggestions.insert().values(run_id=run_id, withheld=withheld), current)


def clear(conn: sa.Connection, project: ProjectRecord) -> None:
    of_project = sa.select(items.c.id).where(items.c.project_id == project.id)
    conn.execute(suggestions.delete().where(suggestions.c.item_id.in_(of_project)))
