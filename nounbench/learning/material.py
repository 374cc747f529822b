"""A project's compounds and labels, and those of a file, as models take them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import sqlalchemy as sa
from numpy.typing import NDArray

from nounbench.annotate.dataset import Dataset, Status, View, build_dataset
from nounbench.annotate.items import items_with_keys, sentences_of
from nounbench.annotate.projects import ProjectRecord
from nounbench.corpus.examples.choosing import Request, choose_examples
from nounbench.db.tables import items
from nounbench.errors import NounbenchError
from nounbench.formats.limits import MAX_COMPOUND_LENGTH
from nounbench.languages import get_language
from nounbench.languages.probes import probes_for
from nounbench.rcrl.inputs import Sources
from nounbench.rcrl.task import Compound, Context, Task

Sentences = Iterable[tuple[str, Sequence[Sequence[int]]]]


@dataclass(frozen=True)
class Labelled:
    """The finished items, disputed ones too, after the default filter."""

    task: Task
    compounds: list[Compound]
    targets: NDArray
    simulated: bool
    item_ids: list[int]

    def require(self, fewest: int, purpose: str) -> None:
        if len(self.compounds) < fewest:
            raise NounbenchError(
                f"{purpose} needs at least {fewest} finished compounds with a {self.task.main.name}, and the "
                f"project has {len(self.compounds)}. Label more, or import finished labels."
            )


def contexts(sentences: Sentences) -> list[Context]:
    """Those sentences that have the compound, cut where it first stands."""
    return [
        Context(text[:start], text[start:end], text[end:])
        for text, spans in sentences
        for start, end in spans[:1]
    ]


def of_items(conn: sa.Connection, project: ProjectRecord, rows: Iterable[Sequence]) -> list[Compound]:
    """From rows that begin with an item's id, compound, modifier and head."""
    rows = list(rows)
    found = sentences_of(conn, (row[0] for row in rows)) if probes_for(project.language).sentences else {}
    return [
        Compound(text, modifier, head, contexts((one.text, one.spans) for one in found.get(item_id, ())))
        for item_id, text, modifier, head, *_ in rows
    ]


def labelled_in(dataset: Dataset) -> tuple[Task, pd.DataFrame]:
    """The task, and its targets by item id."""
    project = dataset.records.project
    main = project.scheme.main_question
    if main.is_score:
        finished = dataset.items[~dataset.items.status.isin([Status.UNFINISHED, Status.DROPPED])]
        labels = finished.loc[finished[main.name].notna(), project.scheme.columns]
        # A question that no finished compound answers is not predicted.
        asked = [
            q for q in project.scheme.questions if q is main or labels.empty or labels[q.name].notna().any()
        ]
        labels = labels[[question.name for question in asked]]
    else:
        labels, asked = dataset.spread(main.name), [main]
    return Task(tuple(asked)), labels


def load_labelled(conn: sa.Connection, project: ProjectRecord) -> Labelled:
    dataset = build_dataset(conn, project, View())
    task, labels = labelled_in(dataset)
    rows = dataset.items.loc[labels.index, ["compound", "modifier", "head"]].itertuples()
    return Labelled(
        task, of_items(conn, project, rows), labels.to_numpy(float), dataset.simulated, labels.index.tolist()
    )


def known_items(conn: sa.Connection, project: ProjectRecord, keys: Iterable[str]) -> dict[str, sa.Row]:
    """By key, the first sense of each of those compounds that the project has."""
    found = items_with_keys(conn, project, keys, *items.c["id", "compound", "modifier", "head", "key"])
    return {row.key: row for row in sorted(found, reverse=True)}


def of_frame(conn: sa.Connection, project: ProjectRecord, frame: pd.DataFrame) -> list[Compound]:
    """A file's compounds. One that comes without sentences has the project's, if the project has it."""
    known = known_items(conn, project, frame["key"].tolist())
    shared = [known[key] for key in frame["key"] if key in known]
    own = {
        row.key: found.contexts for row, found in zip(shared, of_items(conn, project, shared), strict=True)
    }
    return [
        Compound(
            row.compound,
            row.modifier,
            row.head,
            contexts(row.sentences) or own.get(row.key, []),
        )
        for row in frame.itertuples()
    ]


def of_texts(conn: sa.Connection, project: ProjectRecord, texts: Iterable[str]) -> pd.DataFrame:
    """Typed compounds, in the form that `formats.read_compounds` gives a file's."""
    language = get_language(project.language)
    texts = list(map(language.display, texts))
    known = known_items(conn, project, map(language.key, texts))
    rows: list[tuple] = []
    for text in texts:
        if not 0 < len(text) <= MAX_COMPOUND_LENGTH:
            raise NounbenchError(f"Give a compound of 1 to {MAX_COMPOUND_LENGTH} characters.")
        key = language.key(text)
        split = (known[key].modifier, known[key].head) if key in known else language.split(text)[:2]
        rows.append((key, text, *split, []))
    return pd.DataFrame(rows, columns=["key", "compound", "modifier", "head", "sentences"])


def with_corpus_sentences(compounds: list[Compound], sources: Sources) -> list[Compound]:
    """Compounds without sentences get those that the project would give them."""
    wanted = probes_for(sources.language.code).sentences
    lacking = np.flatnonzero([not compound.contexts for compound in compounds])
    if not (sources.corpus and wanted and len(lacking)):
        return compounds
    requests = [Request(compounds[row].text, wanted) for row in lacking]
    filled = list(compounds)
    for row, choice in zip(
        lacking, choose_examples(sources.corpus, requests, None, sources.progress), strict=True
    ):
        filled[row] = filled[row]._replace(contexts=contexts(found[:2] for found in choice.examples))
    return filled
