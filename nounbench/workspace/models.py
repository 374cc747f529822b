"""Training, predicting and evaluating."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from nounbench.errors import NounbenchError
from nounbench.learning.bench import Bench
from nounbench.learning.runs import Run, list_runs
from nounbench.progress import Progress, silent
from nounbench.wording import counted
from nounbench.workspace.base import ProjectBase
from nounbench.workspace.originals import check_output
from nounbench.workspace.uploads import using_upload

if TYPE_CHECKING:
    import pandas as pd

    from nounbench.learning.predicting import Explanation
    from nounbench.rcrl.evaluation.results import Evaluation
    from nounbench.rcrl.evaluation.sweeps import Sweep


@dataclass(frozen=True)
class Scored:
    count: int

    def __str__(self) -> str:
        return f"Scored {counted(self.count, 'compound')}."


class Models(ProjectBase):
    def _bench(self, progress: Progress = silent, scheduler: str | None = None) -> Bench:
        return Bench(self.db, self.home, self.record, self.load_corpus, progress, scheduler)

    def train(
        self,
        model: str | None = None,
        *,
        seed: int = 0,
        settings: Mapping[str, Any] | None = None,
        max_suggestions: int | None = None,
        scheduler: str | None = None,
        progress: Progress = silent,
    ) -> Run:
        """Train on the finished compounds, and give the others suggestions. The default is rcrl-plus."""
        from nounbench.learning.training import train
        from nounbench.rcrl.models import DEFAULT, get_model
        from nounbench.rcrl.settings import Settings

        bench = self._bench(progress, scheduler)
        return train(bench, get_model(model or DEFAULT), Settings.given(settings), seed, max_suggestions)[0]

    def model_runs(self, limit: int | None = None) -> list[Run]:
        """The trainings so far. The first, which is the newest, is the project's model."""
        with self.db.read() as conn:
            return list_runs(conn, self.id, limit)

    def predict(
        self,
        compounds: str | Path | Iterable[str],
        output: str | Path | None = None,
        *,
        evidence: bool = False,
        encoding: str | None = None,
        progress: Progress = silent,
    ) -> "pd.DataFrame":
        """Score the compounds of a file or a list, seen before or not. The table also goes to `output`."""
        from nounbench.formats.writing import write_table
        from nounbench.learning.predicting import predict

        if output:
            check_output(self, Path(output))
            if isinstance(compounds, str | Path) and Path(output).resolve() == Path(compounds).resolve():
                raise NounbenchError(
                    f"The predictions would overwrite {compounds}. Name another output file."
                )
        table = predict(self._bench(progress), compounds, evidence=evidence, encoding=encoding)
        if output:
            write_table(table, output)
        return table

    def explain(self, compound: str, *, progress: Progress = silent) -> "Explanation":
        """One prediction with its evidence."""
        from nounbench.learning.predicting import explain_one

        return explain_one(self._bench(progress), compound)

    def evaluate(
        self,
        models: str | Sequence[str] = (),
        *,
        split: str | None = None,
        folds: int | None = None,
        test: str | Path | None = None,
        encoding: str | None = None,
        seed: int = 0,
        settings: Mapping[str, Any] | None = None,
        scheduler: str | None = None,
        progress: Progress = silent,
    ) -> "Evaluation":
        """Score models beside the majority baseline: on a split (cv, paper or heads), or on a test file."""
        from nounbench.learning.evaluating import evaluate
        from nounbench.rcrl.settings import Settings

        names = [models] if isinstance(models, str) else models
        how: dict[str, Any] = {
            "split": split,
            "folds": folds,
            "test": test and Path(test),
            "encoding": encoding,
        }
        return evaluate(self._bench(progress, scheduler), names, Settings.given(settings), seed, **how)

    def sweep(
        self,
        values: Mapping[str, Sequence[Any]] | None = None,
        *,
        model: str = "rcrl",
        seed: int = 0,
        settings: Mapping[str, Any] | None = None,
        progress: Progress = silent,
    ) -> "Sweep":
        """Vary each setting in turn (by default the paper's six), over its usual values if it has none."""
        from nounbench.learning.evaluating import sweep
        from nounbench.rcrl.models import get_model
        from nounbench.rcrl.settings import Settings

        return sweep(
            self._bench(progress), get_model(model), dict(values or {}), Settings.given(settings), seed
        )

    # The pages' jobs, which take an upload's token in place of a path.

    @property
    def predictions_file(self) -> Path:
        return self.home / "models" / f"{self.id}-predictions.csv"

    def predict_upload(self, token: str, evidence: bool, progress: Progress = silent) -> Scored:
        with using_upload(self.home, token) as (path,):
            return Scored(
                len(self.predict(path, self.predictions_file, evidence=evidence, progress=progress))
            )

    def evaluate_upload(self, token: str | None, **options: Any) -> "Evaluation":
        if token is None:
            return self.evaluate(**options)
        with using_upload(self.home, token) as (path,):
            return self.evaluate(test=path, **options)
