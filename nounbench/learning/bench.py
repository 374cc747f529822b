"""What training, predicting and evaluating need of a project."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from nounbench.annotate.projects import ProjectRecord
from nounbench.db import Database
from nounbench.errors import NounbenchError
from nounbench.languages import get_language
from nounbench.learning.runs import Run, latest_run
from nounbench.progress import Progress

if TYPE_CHECKING:
    from nounbench.corpus.corpus import Corpus
    from nounbench.rcrl.inputs import Sources
    from nounbench.rcrl.settings import Settings
    from nounbench.rcrl.trained import Trained


@dataclass(frozen=True)
class Bench:
    db: Database
    home: Path
    project: ProjectRecord
    load_corpus: "Callable[[], Corpus | None]"
    progress: Progress
    scheduler: str | None = None

    def sources(self, settings: "Settings") -> "Sources":
        from nounbench.rcrl.inputs import Sources

        language, cache = get_language(self.project.language), self.home / "cache" / "encoders"
        return Sources(language, self.load_corpus(), cache, settings, self.progress, self.scheduler)

    def load_model(self) -> "tuple[Run, Trained, Sources]":
        from nounbench.rcrl.trained import Trained

        with self.db.read() as conn:
            run = latest_run(conn, self.project.id)
        if run is None:
            raise NounbenchError(f'The project "{self.project.name}" has no model yet. Train one first.')
        trained = Trained.load(self.home / run.folder, self.project.scheme)
        return run, trained, trained.as_in_training(self.sources(trained.settings))


def check_seed(seed: int) -> int:
    if not isinstance(seed, int) or not 0 <= seed < 2**31:
        raise NounbenchError(f"The seed cannot be {seed}. Give a whole number from 0 to {2**31 - 1}.")
    return seed
