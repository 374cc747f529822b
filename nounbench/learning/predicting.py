"""The project's model, asked about any compounds."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from nounbench.errors import NounbenchError
from nounbench.formats.reading import read_compounds
from nounbench.languages import get_language
from nounbench.learning import material
from nounbench.learning.bench import Bench
from nounbench.rcrl.features.evidence import Match, explain
from nounbench.rcrl.inputs import Inputs
from nounbench.rcrl.task import Compound
from nounbench.rcrl.trained import Trained
from nounbench.schemes import Scheme

Asked = str | Path | Iterable[str]  # a file, or the compounds themselves
_KINDS_OF_MATCH = {
    "patterns": "patterns",
    "verbs": "linking verbs",
    "head_alone": "head alone",
    "similar_patterns": "patterns of similar words",
}


class Neighbour(NamedTuple):
    compound: str
    label: float | None  # None if no answer is the commonest
    similarity: float


@dataclass(frozen=True)
class Explanation:
    compound: str
    modifier: str
    head: str
    answers: dict[str, float]
    confidence: float
    probabilities: dict[int, float]  # by degree; empty for scores
    nearest: list[Neighbour]
    matches: dict[str, list[Match]]  # by kind; empty if the model uses no corpus
    unknown: list[str]  # those of the compound and its parts that the corpus lacks
    trained_on: bool

    def __str__(self) -> str:
        answers = ", ".join(f"{name} {label_text(answer)}" for name, answer in self.answers.items())
        said = [
            f"{self.compound} ({self.modifier} + {self.head}): {answers}; confidence {self.confidence:.2f}."
        ]
        if self.trained_on:
            said.append("The model was trained on this compound's label.")
        if self.unknown:
            said.append(f"The corpus does not have: {', '.join(self.unknown)}.")
        return " ".join(said)

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"nearest": [neighbour._asdict() for neighbour in self.nearest]}


def read_asked(
    bench: Bench, asked: Asked, scheme: Scheme | None = None, encoding: str | None = None
) -> tuple[pd.DataFrame, list[Compound]]:
    """A compound that the project has keeps the project's split, unless the file gives one."""
    project = bench.project
    with bench.db.read() as conn:

        def splits_of(keys: list[str]) -> dict[str, tuple[str, str]]:
            known = material.known_items(conn, project, keys)
            return {key: (row.modifier, row.head) for key, row in known.items()}

        if isinstance(asked, str | Path):
            language = get_language(project.language)
            frame = read_compounds(asked, language, scheme, encoding=encoding, splits_of=splits_of)
        else:
            frame = material.of_texts(conn, project, asked)
        return frame, material.of_frame(conn, project, frame)


def _prepared(bench: Bench, asked: Asked, encoding: str | None = None) -> tuple[Trained, Inputs]:
    _, trained, sources = bench.load_model()
    _, compounds = read_asked(bench, asked, encoding=encoding)
    if not compounds:
        raise NounbenchError("There are no compounds to score. Give at least one.")
    if trained.model.uses_encoder:
        compounds = material.with_corpus_sentences(compounds, sources)
    return trained, Inputs(compounds, sources)


def predict(
    bench: Bench, asked: Asked, *, evidence: bool = False, encoding: str | None = None
) -> pd.DataFrame:
    trained, inputs = _prepared(bench, asked, encoding)
    prediction, names = trained.predict(inputs), trained.task.columns
    answers = pd.DataFrame(prediction.answers.round(4), columns=names).astype(
        float if trained.task.is_score else int
    )
    table = answers.reindex(columns=bench.project.scheme.columns).assign(
        confidence=prediction.confidence.round(4)
    )
    table.insert(0, "compound", [compound.text for compound in inputs.compounds])
    if not evidence:
        return table
    return table.join(pd.DataFrame(map(_evidence_cells, explanations(trained, inputs))))


def explain_one(bench: Bench, compound: str) -> Explanation:
    return explanations(*_prepared(bench, [compound]))[0]


def explanations(trained: Trained, inputs: Inputs) -> list[Explanation]:
    sources, task = inputs.sources, trained.task
    prediction = trained.predict(inputs)
    labels = [None if np.isnan(label) else float(label) for label in task.truth(trained.targets)[:, -1]]
    seen = {sources.language.key(compound.text) for compound in trained.labelled}
    found = []
    for row, (compound, nearest) in enumerate(zip(inputs.compounds, trained.nearest(inputs), strict=True)):
        sources.progress("Gathering evidence", row, len(inputs))
        words, matches, unknown = compound[:3], {}, []
        if sources.corpus:
            evidence = explain(sources.corpus, *words, sources.settings.features())
            matches = {kind: getattr(evidence, field) for field, kind in _KINDS_OF_MATCH.items()}
            unknown = [
                word for word, count in zip(words, inputs.features.counts[row], strict=False) if not count
            ]
        found.append(
            Explanation(
                *words,
                dict(zip(task.columns, prediction.answers[row].tolist(), strict=True)),
                float(prediction.confidence[row]),
                dict(zip(task.main.values, prediction.probabilities[row].tolist(), strict=False)),
                [Neighbour(trained.labelled[other].text, labels[other], alike) for other, alike in nearest],
                matches,
                unknown,
                sources.language.key(compound.text) in seen,
            )
        )
    return found


def label_text(label: float | None) -> str:
    return "disputed" if label is None else f"{label:.3g}"


def _evidence_cells(found: Explanation) -> dict[str, object]:
    cells: dict[str, object] = {f"p_{value}": round(share, 4) for value, share in found.probabilities.items()}
    cells |= {"modifier": found.modifier, "head": found.head, "trained_on": found.trained_on}
    cells["nearest"] = "; ".join(f"{text} ({label_text(label)})" for text, label, _ in found.nearest)
    for kind, matches in found.matches.items():
        cells[kind.replace(" ", "_")] = "; ".join(f"{match.text} ({match.count})" for match in matches)
    if found.matches:
        lines = (
            line.text
            for matches in found.matches.values()
            for match in matches[:1]
            for line in match.lines[:1]
        )
        cells |= {"evidence": " | ".join(dict.fromkeys(lines)), "not_in_corpus": "; ".join(found.unknown)}
    return cells
