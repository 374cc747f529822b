"""Opens a round with the compounds that were chosen for it."""

from dataclasses import asdict, dataclass
from typing import Any

import sqlalchemy as sa

from nounbench.annotate import rounds
from nounbench.annotate.projects import load_project
from nounbench.chunks import in_chunks
from nounbench.db.tables import items
from nounbench.errors import NounbenchError
from nounbench.learning.bench import Bench
from nounbench.learning.choosing import Preview, choose, top_up
from nounbench.learning.runs import latest_run


@dataclass(frozen=True)
class OpenedRound:
    number: int
    compounds: list[str]  # the most wanted first
    by_model: int
    summary: str

    def __str__(self) -> str:
        return self.summary

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


def open_round(
    bench: Bench, strategy: str | None, size: int | None, seed: int, *, pilot: bool
) -> OpenedRound:
    # Choosing holds no lock, so another curator may take some of the compounds first.
    while not (opened := _open(bench, choose(bench, strategy, size, seed, pilot=pilot))):
        pass
    return opened


def open_previewed(bench: Bench, preview: Preview) -> OpenedRound:
    if opened := _open(bench, preview):
        return opened
    raise NounbenchError(
        "Some of these compounds have since been finished or put in a round. Preview it again."
    )


def _open(bench: Bench, preview: Preview) -> OpenedRound | None:
    with bench.db.read() as conn:
        run = latest_run(conn, bench.project.id)
    notes = preview.notes
    if run and run.offered and not preview.pilot:
        notes = [*notes, *top_up(bench, set(preview.item_ids), chosen=True)]
    by_model = preview.entered.count("model")
    with bench.db.write(bench.project.id) as conn:
        project = load_project(conn, bench.project.id)
        free = sa.select(sa.func.count()).select_from(items).where(rounds.is_candidate(project))
        for chunk in in_chunks(preview.item_ids):
            if conn.execute(free.where(items.c.id.in_(chunk))).scalar_one() < len(chunk):
                return None
        # A round is recorded by how it was really chosen.
        strategy = preview.strategy if by_model else "random"
        chosen = dict(zip(preview.item_ids, preview.entered, strict=True))
        number = rounds.open_round(conn, project, chosen, strategy, pilot=preview.pilot)
    opened = f"Opened {'pilot round' if preview.pilot else 'round'} {number} with {preview.contents}."
    return OpenedRound(number, preview.compounds, by_model, " ".join(dict.fromkeys([opened, *notes])))
