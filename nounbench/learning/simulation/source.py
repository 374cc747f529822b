"""The labelled set that is replayed, and a scratch project made from a part of it."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np
import sqlalchemy as sa
from numpy.typing import NDArray

from nounbench.annotate.dataset import Dataset, View, build_dataset
from nounbench.annotate.items import Example, NewItem, add_items, add_sentences, sentences_of
from nounbench.annotate.projects import FIRST_RATERS, NO_INTRO, ProjectRecord, load_project
from nounbench.db import Database
from nounbench.db.tables import items, projects
from nounbench.errors import NounbenchError
from nounbench.learning.bench import Bench
from nounbench.learning.material import labelled_in, of_items
from nounbench.learning.simulation.plans import Plan
from nounbench.learning.simulation.raters import Answers, Name
from nounbench.rcrl.inputs import Sources
from nounbench.rcrl.settings import Settings
from nounbench.rcrl.task import Compound, Task

FEWEST_TO_REPLAY = 20
_OF_THE_LOOP = ("max_raters", "mean_raters", "precision", "random_share")


@dataclass(frozen=True)
class Source:
    """The lists run in step."""

    task: Task
    items: list[NewItem]
    compounds: list[Compound]
    sentences: list[list[Example]]
    truth: NDArray  # compounds x the task's questions
    recorded: dict[Name, list[tuple[int, Answers]]]
    simulated: bool

    @classmethod
    def of(cls, conn: sa.Connection, project: ProjectRecord, *, recorded: bool) -> Self:
        dataset = build_dataset(conn, project, View())
        task, labels = labelled_in(dataset)
        truth = task.truth(labels.to_numpy(float))
        rows, given = dataset.items.loc[labels.index], _judgements(dataset) if recorded else {}
        usable = ~np.isnan(truth[:, -1]) & (rows.index.isin(list(given)) if recorded else True)
        if usable.sum() < FEWEST_TO_REPLAY:
            what = "finished compounds with their judgements" if recorded else "finished labels"
            raise NounbenchError(
                f"A simulation needs at least {FEWEST_TO_REPLAY} {what}, and the project has {usable.sum()}. "
                "Import a labelled set, such as a published one or a first round."
            )
        rows = rows[usable]
        found = sentences_of(conn, rows.index)
        return cls(
            task,
            [
                NewItem(row.key, row.compound, row.modifier, row.head, sense=row.sense)
                for row in rows.itertuples()
            ],
            of_items(conn, project, rows[["compound", "modifier", "head"]].itertuples()),
            [[Example(one.text, one.spans) for one in found[item]] for item in rows.index],
            task.completed(truth[usable]),
            {(row.compound, row.sense): given[row.Index] for row in rows.itertuples() if recorded},
            dataset.simulated,
        )

    def right_answers(self, project: ProjectRecord) -> dict[Name, Answers]:
        """A question that has no labels is answered as the main one is."""
        names, found = self.task.columns, {}
        for item, row in zip(self.items, self.truth.tolist(), strict=True):
            label = dict(zip(names, row, strict=True))
            found[item.compound, item.sense] = {
                question.name: _nearest(question.values, label.get(question.name, row[-1]))
                for question in project.scheme.questions
            }
        return found


def _nearest(values: Sequence[int], label: float) -> int:
    return min(values, key=lambda value: abs(value - label))


def _judgements(dataset: Dataset) -> dict[int, list[tuple[int, Answers]]]:
    columns, given = dataset.records.project.scheme.columns, defaultdict(list)
    whole = dataset.judgements.loc[dataset.records.toward_label, ["item_id", "member_id", *columns]].dropna()
    for item_id, member_id, *answers in (
        whole.drop_duplicates(["item_id", "member_id"]).to_numpy(int).tolist()
    ):
        given[item_id].append((member_id, dict(zip(columns, answers, strict=True))))
    return given


@dataclass(frozen=True)
class Scratch(Bench):
    """A project in a folder of its own, which shares the real one's corpus and encoder cache."""

    shared: Sources | None = None

    def sources(self, settings: Settings) -> Sources:
        assert self.shared is not None
        return self.shared

    @classmethod
    def make(
        cls, real: Bench, folder: Path, plan: Plan, source: Source, rows: NDArray, shared: Sources, seed: int
    ) -> Self:
        kept = {name: getattr(real.project.settings, name) for name in _OF_THE_LOOP}
        settings = replace(NO_INTRO, adaptive=plan.raters is None, **kept)
        with real.db.read() as conn:
            row = conn.execute(
                sa.select(*projects.c["name", "language", "scheme", "corpus"]).where(
                    projects.c.id == real.project.id
                )
            ).one()
        db, chance = (
            Database(sa.URL.create("sqlite", database=str(folder / "scratch.db"))),
            random.Random(seed),
        )
        with db.write() as conn:
            values = {**row._mapping, "raters": plan.raters or FIRST_RATERS, "settings": asdict(settings)}
            project = load_project(
                conn, conn.execute(projects.insert().returning(projects.c.id), values).scalar_one()
            )
            ids, _ = add_items(conn, project, [source.items[row] for row in rows])
            add_sentences(conn, {item: source.sentences[row] for item, row in zip(ids, rows, strict=True)})
            conn.execute(
                items.update().where(items.c.id == sa.bindparam("item")),
                [{"item": item, "shuffle": chance.random()} for item in ids],
            )
        return cls(db, folder, project, real.load_corpus, shared.progress, shared=shared)
