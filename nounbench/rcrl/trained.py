"""A trained model, saved as JSON and safetensors so that loading it runs no code."""

import json
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load_file, save_file

from nounbench.corpus.vectors.stored import unit_rows
from nounbench.errors import NounbenchError
from nounbench.rcrl.inputs import Inputs, Sources
from nounbench.rcrl.models import Lesson, Model, get_model
from nounbench.rcrl.settings import Settings
from nounbench.rcrl.task import Compound, Context, Prediction, Task, Weights
from nounbench.schemes import Scheme

FORMAT = 1
NEAREST = 5


@dataclass(frozen=True)
class Trained:
    model: Model
    task: Task
    settings: Settings
    weights: Weights
    labelled: list[Compound]
    targets: NDArray
    corpus_version: str | None
    encoders: list[str]  # their fingerprints
    curve: list[dict[str, float]]  # the losses as training went on

    @classmethod
    def fit(cls, model: Model, lesson: Lesson) -> "Trained":
        sources, curve = lesson.labelled.sources, []

        def note(step: int, losses: dict[str, float], _: Weights) -> None:
            sources.progress("Training", step, sources.settings.steps)
            curve.append({"step": step} | losses)

        weights = model.fit(replace(lesson, targets=lesson.task.completed(lesson.targets), checkpoint=note))
        corpus = sources.corpus.version if sources.corpus and model.uses_corpus else None
        encoders = sources.encoders if model.uses_encoder else []
        settings = sources.settings.model_copy(update={"encoder": ",".join(e.address for e in encoders)})
        labelled, identities = list(lesson.labelled.compounds), [encoder.identity for encoder in encoders]
        return cls(model, lesson.task, settings, weights, labelled, lesson.targets, corpus, identities, curve)

    def as_in_training(self, sources: Sources) -> Sources:
        """The sources that this model can use. Weights learned from other vectors would give nonsense."""
        corpus = sources.corpus if self.corpus_version else None
        if self.corpus_version != (corpus.version if corpus else None):
            raise NounbenchError(
                "The project's corpus has changed since the model was trained. Train it again."
            )
        same = replace(sources, corpus=corpus, settings=self.settings)
        if self.encoders and self.encoders != [encoder.identity for encoder in same.encoders]:
            raise NounbenchError("The encoder has changed since the model was trained. Train it again.")
        return same

    def predict(self, inputs: Inputs) -> Prediction:
        return self.model.predict(self.task, self.weights, inputs)

    def nearest(self, inputs: Inputs) -> list[list[tuple[int, float]]]:
        """For each compound, the others in `labelled` that are most like it: position and cosine."""
        if not self.labelled:
            return [[] for _ in inputs.compounds]
        known = unit_rows(self.model.place(self.weights, Inputs(self.labelled, inputs.sources)))
        found = []
        key = inputs.sources.language.key
        keys = np.array([key(compound.text) for compound in self.labelled])
        for part in inputs.in_parts():
            table = unit_rows(self.model.place(self.weights, part)) @ known.T
            for compound, cosines in zip(part.compounds, table, strict=True):
                cosines[keys == key(compound.text)] = 0
                best = np.argsort(-cosines, kind="stable")[:NEAREST]
                found.append([(int(row), float(cosines[row])) for row in best if cosines[row] > 0])
        return found

    def save(self, folder: Path) -> None:
        facts = {
            "format": FORMAT,
            "model": self.model.name,
            "questions": self.task.columns,
            "settings": self.settings.model_dump(),
            "labelled": self.labelled,
            "corpus_version": self.corpus_version,
            "encoders": self.encoders,
            "curve": self.curve,
        }
        folder.mkdir(parents=True)
        arrays = {name: np.array(array, order="C") for name, array in self.weights.items()}
        save_file(arrays | {"targets": np.array(self.targets, order="C")}, folder / "weights.safetensors")
        (folder / "model.json").write_text(json.dumps(facts, ensure_ascii=False), encoding="utf-8")

    @classmethod
    def load(cls, folder: Path, scheme: Scheme) -> "Trained":
        try:
            facts: dict[str, Any] = json.loads((folder / "model.json").read_bytes())
            weights = load_file(folder / "weights.safetensors")
            if facts["format"] != FORMAT:
                raise ValueError("another version of nounbench saved it")
            return cls(
                get_model(facts["model"]),
                Task(tuple(question for question in scheme.questions if question.name in facts["questions"])),
                Settings.given(facts["settings"]),
                weights,
                [
                    Compound(text, modifier, head, [Context(*cut) for cut in contexts])
                    for text, modifier, head, contexts in facts["labelled"]
                ],
                weights.pop("targets"),
                facts["corpus_version"],
                facts["encoders"],
                facts["curve"],
            )
        except (OSError, ValueError, KeyError, SafetensorError) as error:
            raise NounbenchError(
                f"The model saved in {folder} cannot be read ({error}). Train it again."
            ) from error
