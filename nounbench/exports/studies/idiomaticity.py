"""How idiomatic is a corpus? The study of the paper's Table 5, with a prediction-powered estimate."""

import random
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
import sqlalchemy as sa

from nounbench.annotate.dataset import Status
from nounbench.annotate.examples import project_script
from nounbench.annotate.items import NewItem, add_items
from nounbench.annotate.projects import checked_raters
from nounbench.errors import NounbenchError
from nounbench.exports.studies import desks
from nounbench.exports.studies.findings import Findings
from nounbench.learning import material
from nounbench.learning.bench import Bench, check_seed
from nounbench.stats.shares import Estimate, prediction_powered, t_interval, wilson
from nounbench.wording import counted

if TYPE_CHECKING:
    from nounbench.corpus.corpus import Corpus

KIND = "idiomaticity"
SAMPLE_SIZE = 400
MAX_SIZE = 100_000
_FEWEST_IN_A_SAMPLE = 2


@dataclass(frozen=True)
class Design:
    """The defaults are the paper's. A small corpus shrinks them."""

    size: int = 5000  # compounds that the model predicts
    samples: int = 3  # drawn from those, for people to annotate
    sample_size: int | None = None
    top: int | None = None  # draw only from this many of the best candidates
    raters: int | None = None
    seed: int = 0

    def __post_init__(self) -> None:
        check_seed(self.seed)
        if self.raters is not None:
            checked_raters(self.raters)
        if self.samples < 2:
            raise NounbenchError(f"A t-interval needs at least 2 samples, not {self.samples}.")
        if self.size > MAX_SIZE:
            raise NounbenchError(f"A study takes at most {MAX_SIZE:,} compounds, not {self.size:,}.")
        self.sizes(self.size if self.top is None else self.top)

    def sizes(self, candidates: int) -> tuple[int, int]:
        """How many compounds are predicted, and how many are in each human sample."""
        size = min(self.size, candidates)
        each = min(SAMPLE_SIZE, size // (self.samples + 1)) if self.sample_size is None else self.sample_size
        if each < _FEWEST_IN_A_SAMPLE or each * self.samples > size:
            raise NounbenchError(
                f"{self.samples} samples of {each:,} cannot be drawn from {size:,} compounds. Give each "
                f"at least {_FEWEST_IN_A_SAMPLE} and all together at most {size:,}, or study more compounds."
            )
        return size, each


def start(bench: Bench, corpus: "Corpus", design: Design) -> desks.Study:
    """Draw the compounds, predict them, and put the human samples on a desk of their own."""
    from nounbench.corpus.examples.choosing import usual_script
    from nounbench.corpus.executor import open_executor
    from nounbench.corpus.mining.ranking import mine_corpus
    from nounbench.rcrl.inputs import Inputs

    project, main = bench.project, bench.project.scheme.main_question
    run, trained, sources = bench.load_model()
    with open_executor(bench.scheduler) as executor:
        candidates = mine_corpus(corpus, executor, progress=bench.progress).iloc[: design.top]
    size, each = design.sizes(len(candidates))
    drawn = candidates.iloc[random.Random(design.seed).sample(range(len(candidates)), size)]
    with bench.db.read() as conn:
        script = project_script(conn, project) or usual_script(corpus)
        for part in ("compound", "modifier", "head"):
            drawn[part] = [corpus.language.in_script(text, script) for text in drawn[part]]
        compounds = material.of_frame(conn, project, drawn.assign(sentences=[()] * size))
    if trained.model.uses_encoder:
        compounds = material.with_corpus_sentences(compounds, sources)
    bench.progress("Predicting")
    prediction = trained.predict(Inputs(compounds, sources))
    answers = prediction.answers[:, -1].astype(float)
    # A mean score is shared between the values on either side of it.
    soft = (1 - abs(answers[:, None] - main.values)).clip(0) if main.is_score else prediction.probabilities

    # The draw is in random order, so its first compounds are random samples of it.
    details = {
        "corpus": corpus.name,
        "candidates": len(candidates),
        "top": design.top,
        "seed": design.seed,
        "model": run.model,
        "model_labels": run.labelled,
        "samples": design.samples,
        "sample_size": each,
        "keys": drawn["key"].head(design.samples * each).tolist(),
        "compounds": drawn["compound"].tolist(),
        "answers": answers.round(4).tolist(),
        "probabilities": soft.astype(float).round(4).tolist(),
    }
    # Sorted for the desk, so that nothing there tells the samples apart.
    cards = drawn.head(design.samples * each).sort_values("key")
    with bench.db.write() as conn:
        study = desks.open_study(conn, project, KIND, project.scheme, design.raters, corpus.name, details)
        add_items(
            conn, study.desk, [NewItem(r.key, r.compound, r.modifier, r.head) for r in cards.itertuples()]
        )
    return study


def findings(conn: sa.Connection, study: desks.Study) -> Findings:
    details, main = study.details, study.desk.scheme.main_question
    dataset = desks.desk_dataset(conn, study.desk)
    cards = pd.Index(_cards(dataset.items, details["keys"]))
    labels = desks.verdicts(dataset).reindex(cards).to_numpy()
    valid = ~np.isnan(labels[:, 0])
    dropped = dataset.items.loc[cards, "status"].eq(Status.DROPPED).to_numpy()
    soft, size = np.array(details["probabilities"]), len(details["answers"])

    rows: dict[str, tuple[int, Estimate | None]] = {
        f"Model ({details['model']})": (
            size,
            t_interval(desks.as_classes(np.array(details["answers"]), main)),
        )
    }
    sample_of = np.arange(len(cards)) // details["sample_size"]
    means = pd.DataFrame(labels[valid]).groupby(sample_of[valid]).mean().to_numpy()
    n, settled = int(valid.sum()), np.flatnonzero(valid | dropped)
    rows["People, t over samples"] = n, t_interval(means) if len(means) > 1 else None
    rows["People, pooled"] = n, wilson(labels[valid].mean(axis=0), n) if n else None
    rest = np.delete(soft, settled, axis=0)
    rows["Prediction-powered"] = (
        n,
        prediction_powered(labels[settled], valid[settled], soft[settled], rest) if n else None,
    )

    shares = pd.concat(
        pd.DataFrame(
            {"method": method, "class": main.numbered_names, "n": count}
            | dict(zip(("share", "low", "high"), estimate or [np.nan] * 3, strict=True))
        )
        for method, (count, estimate) in rows.items()
    )
    notes = [
        "The model's interval covers only the luck of the draw, not its mistakes. Cite the "
        "prediction-powered row, which corrects it by the human samples.",
        *desks.desk_notes(dataset, cards),
    ]
    if dropped.any():
        notes.append(f"Dropped as no compounds, and so outside the last three rows: {dropped.sum():,}.")
    about = (
        f'{main.title} of the compounds in the corpus "{details["corpus"]}", in percent with 95% intervals. '
        f"The model predicted {size:,} of {counted(details['candidates'], 'mined candidate')}; people have "
        f"labelled {n:,} in {details['samples']} random samples of {details['sample_size']:,}."
    )
    facts: dict[str, Any] = {name: value for name, value in details.items() if not isinstance(value, list)}
    facts |= {"size": size, "labelled": n, "dropped": int(dropped.sum())}
    return Findings(
        about, study.desk.name, "method", shares.reset_index(drop=True), notes, facts, dataset.simulated
    )


def _cards(items: pd.DataFrame, keys: list[str]) -> list[int]:
    """A second sense, or a compound that someone added to the desk, is no part of a sample."""
    first = items.reset_index().drop_duplicates("key").set_index("key")["id"]
    return first[keys].tolist()


def drawn_compounds(study: desks.Study) -> pd.DataFrame:
    """Each compound with its human sample, if any, and the model's prediction."""
    details, main = study.details, study.desk.scheme.main_question
    sample = pd.Series(np.arange(len(details["keys"])) // details["sample_size"] + 1, dtype="Int64")
    predicted = pd.Series(details["answers"], dtype=float if main.is_score else int)
    return pd.DataFrame({"compound": details["compounds"], "sample": sample, "predicted": predicted})
