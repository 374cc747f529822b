"""Evaluates models on a project's labels. The project's own model and suggestions are left alone."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from nounbench.errors import NounbenchError
from nounbench.learning.bench import Bench, check_seed
from nounbench.learning.material import Labelled, load_labelled, with_corpus_sentences
from nounbench.learning.predicting import read_asked
from nounbench.learning.training import FEWEST_LABELS
from nounbench.rcrl.evaluation import sweeps
from nounbench.rcrl.evaluation.results import Evaluation
from nounbench.rcrl.evaluation.scoring import Trial
from nounbench.rcrl.evaluation.splits import SPLITS, Fold, make_folds
from nounbench.rcrl.inputs import Inputs, Sources
from nounbench.rcrl.models import BASELINE, DEFAULT, MODELS, Model, get_model
from nounbench.rcrl.settings import Settings

FEWEST_TO_SPLIT = 10
EVERY_MODEL = "all"


def _labelled(bench: Bench, fewest: int) -> Labelled:
    with bench.db.read() as conn:
        labelled = load_labelled(conn, bench.project)
    labelled.require(fewest, "Evaluating")
    return labelled


def _models(names: Sequence[str]) -> list[Model]:
    """The baseline is always among them, last unless it was asked for."""
    wanted = [model for name in names or [DEFAULT] for model in (MODELS if name == EVERY_MODEL else [name])]
    return list({model.name: model for model in map(get_model, [*wanted, BASELINE])}.values())


def _against_file(
    bench: Bench, sources: Sources, test: Path, encoding: str | None, seed: int, *, with_sentences: bool
) -> tuple[Trial, Labelled, list[str]]:
    labelled, notes = _labelled(bench, FEWEST_LABELS), []
    task = labelled.task
    frame, compounds = read_asked(bench, test, bench.project.scheme, encoding)
    answered = frame[task.main.name].notna().to_numpy()
    if not answered.any():
        raise NounbenchError(
            f"{test.name} has no finished labels. Give it a {task.main.name} column and no annotator column."
        )
    if not answered.all():
        notes.append(f"Compounds of {test.name} with no {task.main.name}, left out: {(~answered).sum():,}.")
    tested = [compounds[row] for row in np.flatnonzero(answered)]
    if with_sentences:
        tested = with_corpus_sentences(tested, sources)
    keys = set(frame["key"][answered])
    train = np.flatnonzero(
        [sources.language.key(compound.text) not in keys for compound in labelled.compounds]
    )
    if len(train) < FEWEST_LABELS:
        raise NounbenchError(
            f"{test.name} holds the project's own compounds. Test on others, or cross-validate."
        )
    if shared := len(labelled.compounds) - len(train):
        notes.append(f"Labelled compounds left out of training because {test.name} has them too: {shared:,}.")
    answers = frame.loc[answered, task.columns].to_numpy(float)
    targets = np.vstack([labelled.targets, task.targets(answers)])
    fold = Fold(train, np.arange(len(labelled.compounds), len(targets)))
    return Trial(task, Inputs(labelled.compounds + tested, sources), targets, [fold], seed), labelled, notes


def evaluate(
    bench: Bench,
    names: Sequence[str],
    settings: Settings,
    seed: int,
    *,
    split: str | None,
    folds: int | None,
    test: Path | None,
    encoding: str | None,
) -> Evaluation:
    models, sources = _models(names), bench.sources(settings)
    check_seed(seed)
    if folds is not None and (test or split == "paper"):
        raise NounbenchError("Only cross-validation has folds. Leave the number of folds out.")
    if test:
        if split:
            raise NounbenchError("A test file takes the place of a split. Give one or the other.")
        reads = any(model.uses_encoder for model in models)
        trial, labelled, notes = _against_file(bench, sources, test, encoding, seed, with_sentences=reads)
        how = f"Tested on {test.name}"
    else:
        labelled, notes, split = _labelled(bench, FEWEST_TO_SPLIT), [], split or "cv"
        inputs = Inputs(labelled.compounds, sources)
        parts = make_folds(split, labelled.task, inputs, labelled.targets, folds, seed)
        trial = Trial(labelled.task, inputs, labelled.targets, parts, seed)
        how = f"{len(parts)}-fold {SPLITS[split]}" if len(parts) > 1 else SPLITS[split].capitalize()

    tested = np.concatenate([fold.test for fold in trial.folds])
    if level := int(np.isnan(trial.task.truth(trial.targets[tested])[:, -1]).sum()):
        notes.append(f"Disputed compounds with no commonest answer, trained on but not scored: {level:,}.")
    if labelled.simulated:
        notes.append("The labels include simulated judgements.")
    sizes = f"{len(tested) - level:,} compounds"
    if len(trial.folds) == 1:
        sizes = f"{sizes}, after training on {len(trial.folds[0].train):,}"
    return Evaluation(
        trial.task.main, f"{how} ({sizes})", seed, settings.changes(), trial.results(models), notes
    )


def sweep(
    bench: Bench, model: Model, values: dict[str, Sequence[Any]], settings: Settings, seed: int
) -> sweeps.Sweep:
    labelled = _labelled(bench, FEWEST_TO_SPLIT)
    inputs = Inputs(labelled.compounds, bench.sources(settings))
    values = values or dict.fromkeys(sweeps.USUAL_VALUES, ())
    return sweeps.sweep(model, labelled.task, inputs, labelled.targets, values, check_seed(seed))
