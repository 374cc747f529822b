"""Trains models on each fold, and scores what they say of the compounds that they did not see."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from nounbench.errors import NounbenchError
from nounbench.rcrl.evaluation import metrics
from nounbench.rcrl.evaluation.results import Mistake, Result
from nounbench.rcrl.evaluation.splits import Fold
from nounbench.rcrl.inputs import Inputs
from nounbench.rcrl.models import Lesson, Model
from nounbench.rcrl.task import Prediction, Task, Weights
from nounbench.stats.result import undefined


@dataclass(frozen=True)
class HeldOut:
    prediction: Prediction  # for the folds' test rows, in their order
    curve: list[dict[str, float]]  # the first fold's losses and test score, as training went on
    constant: bool  # whether each fold gave all its compounds one answer


@dataclass(frozen=True)
class Trial:
    task: Task
    inputs: Inputs
    targets: NDArray
    folds: Sequence[Fold]
    seed: int

    def hold_out(self, model: Model, *, with_curve: bool = False) -> HeldOut:
        """Test compounds join the walk graph without their labels, as a project's unlabelled ones do."""
        parts, curve = [], list[dict[str, float]]()
        for number, fold in enumerate(self.folds):
            self.inputs.sources.progress(f"Evaluating {model.name}", number, len(self.folds))
            test = self.inputs.take(fold.test)
            targets = self.task.completed(self.targets[fold.train])
            lesson = Lesson(self.task, self.inputs.take(fold.train), targets, test, self.seed)

            def note(step: int, losses: dict[str, float], weights: Weights, test: Inputs = test) -> None:
                score = self._main_score(self.folds[0].test, model.predict(self.task, weights, test))
                curve.append({"step": step} | losses | ({} if np.isnan(score) else {"test_score": score}))

            weights = model.fit(replace(lesson, checkpoint=note) if with_curve and not number else lesson)
            parts.append(model.predict(self.task, weights, test))
        return HeldOut(
            Prediction.joined(parts), curve, not any(np.ptp(part.answers[:, -1]) for part in parts)
        )

    def _main_score(self, rows: NDArray, prediction: Prediction) -> float:
        truth, main = self.task.truth(self.targets[rows])[:, -1], self.task.main
        if not (known := ~np.isnan(truth)).any():
            return np.nan
        return float(
            metrics.measures(main, truth[known], prediction.answers[known, -1])[metrics.main_measure(main)]
        )

    def results(self, models: Sequence[Model]) -> list[Result]:
        """Each model's figures. Its difference from the first model is taken on the same resamples."""
        for model in models:
            model.check(self.inputs.sources)
        rows = np.concatenate([fold.test for fold in self.folds])
        truth = self.task.truth(self.targets[rows])
        if not (scored := ~np.isnan(truth[:, -1])).any():
            raise NounbenchError(
                "No test compound has a commonest answer to score against. Settle some disputes."
            )
        results: list[Result] = []
        main_samples = []
        for model in models:
            held = self.hold_out(model, with_curve=True)
            prediction = held.prediction.take(scored)
            result, samples = self._result(model, held, prediction, rows[scored], truth[scored])
            main_samples.append(samples)
            if results and not np.isnan(difference := samples - main_samples[0])[0]:
                result = replace(result, difference=metrics.figure(difference, int(scored.sum())))
            results.append(result)
        return results

    def _result(
        self, model: Model, held: HeldOut, prediction: Prediction, rows: NDArray, truth: NDArray
    ) -> tuple[Result, NDArray]:
        figures, main = {}, self.task.main
        for question, true, answers in zip(self.task.questions, truth.T, prediction.answers.T, strict=True):
            if not (known := ~np.isnan(true)).any():
                figures[question.name] = {
                    metrics.main_measure(question): undefined("no test compound has it")
                }
                continue
            samples = metrics.resampled(question, true[known], answers[known])
            if held.constant and question.is_score:
                samples["rho"][:] = np.nan  # the ranks would be those of the folds' means
            figures[question.name] = {
                name: metrics.figure(values, int(known.sum())) for name, values in samples.items()
            }
        true, answers = truth[:, -1], prediction.answers[:, -1]
        bins = metrics.reliability(main, true, prediction)
        wrong = np.flatnonzero(~main.is_right(answers, true))
        # A higher degree is more idiomatic, but a higher score is more literal.
        too_literal = (answers > true) == main.is_score
        mistakes = [
            Mistake(
                self.inputs.compounds[rows[row]].text,
                float(true[row]),
                float(answers[row]),
                float(prediction.confidence[row]),
                "missed metaphor" if too_literal[row] else "missing pattern",
            )
            for row in wrong[np.argsort(-prediction.confidence[wrong], kind="stable")]
        ]
        counts = None if main.is_score else metrics.confusion(main, true, answers).tolist()
        result = Result(
            model.name, figures, metrics.calibration_error(bins), bins, counts, held.curve, mistakes
        )
        return result, samples[metrics.main_measure(main)]
