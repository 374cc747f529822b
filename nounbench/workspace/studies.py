"""The RCRL paper's two studies."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from nounbench.errors import NounbenchError
from nounbench.languages import get_language
from nounbench.progress import Progress, silent
from nounbench.workspace.base import Paths, as_paths
from nounbench.workspace.examples import Examples
from nounbench.workspace.models import Models
from nounbench.workspace.uploads import using_upload

if TYPE_CHECKING:
    import pandas as pd

    from nounbench.exports.studies.desks import Study
    from nounbench.exports.studies.findings import Findings
    from nounbench.exports.studies.translation import Added


@dataclass(frozen=True)
class Started:
    desk: str
    cards: int

    def __str__(self) -> str:
        return f'The samples are drawn: {self.cards:,} cards wait in the project "{self.desk}".'


class Studies(Models):
    def start_idiomaticity_study(
        self,
        corpus: str | None = None,
        *,
        model: str | None = None,
        scheduler: str | None = None,
        progress: Progress = silent,
        **design: Any,
    ) -> Started:
        """Sample the compounds of a corpus, by default the project's, and predict them with its model.

        `model` is trained first; so is the default, if the project has none. `design` may give `size`,
        `samples`, `sample_size`, `top`, `raters` and `seed`. Earlier studies keep their desks.
        """
        from nounbench.exports.studies import idiomaticity

        plan, record = idiomaticity.Design(**design), self.record
        if not (corpus := corpus or record.corpus):
            raise NounbenchError(f'The project "{self.name}" has no corpus to study. Name one with --corpus.')
        studied = self.workspace.corpus(corpus, record.language)
        if model or not self.model_runs(1):
            self.train(model, scheduler=scheduler, progress=progress)
        study = idiomaticity.start(self._bench(progress, scheduler), studied, plan)
        Examples(self.workspace, study.desk).fill_examples(progress)
        return Started(study.desk.name, len(study.details["keys"]))

    def studied_corpora(self) -> list[str]:
        """The one that was studied last comes first."""
        return list(dict.fromkeys(study.details["corpus"] for study in self._studies("idiomaticity")))

    def idiomaticity_study(self, corpus: str | None = None) -> "Findings":
        """The latest study, or the latest of that corpus, as far as its cards have been judged."""
        from nounbench.exports.studies.idiomaticity import findings

        study = self._latest_of(corpus)
        with self.db.read() as conn:
            return findings(conn, study)

    def studied_compounds(self, corpus: str | None = None) -> "pd.DataFrame":
        """The compounds that the study drew: `compound`, `sample` (empty for none) and `predicted`."""
        from nounbench.exports.studies.idiomaticity import drawn_compounds

        return drawn_compounds(self._latest_of(corpus))

    def add_translations(
        self,
        paths: Paths,
        *,
        engine: str | None = None,
        raters: int | None = None,
        replace: bool = False,
        encoding: str | None = None,
    ) -> "Added":
        """Put engines' translations of this project's compounds on a desk, to be judged right or wrong."""
        from nounbench.exports.studies.translation import add
        from nounbench.formats.translations import read_translations

        rows = read_translations(as_paths(paths), get_language(self.record.language), engine, encoding)
        with self.writing() as (conn, record):
            return add(conn, record, rows, raters, replace)

    def add_uploaded_translations(self, token: str, **options: Any) -> "Added":
        with using_upload(self.home, token) as paths:
            return self.add_translations(paths, **options)

    def has_translations(self) -> bool:
        return bool(self._studies("translation"))

    def translation_study(self, **view: Any) -> "Findings":
        """Accuracy by label and engine. The labels are this project's, under a `filter` and `rule`."""
        from nounbench.annotate.dataset import View
        from nounbench.exports.studies.translation import findings

        if not (studies := self._studies("translation")):
            raise NounbenchError(f'The project "{self.name}" has no translations yet. Give a file of them.')
        with self.reading() as (conn, record):
            return findings(conn, record, studies[0], View(**view))

    def simulate_studies(self, *, model: str | None = None, progress: Progress = silent) -> str:
        """Run both studies on a demo project, with simulated annotators."""
        from nounbench.workspace.demo.studies import simulate_studies

        return simulate_studies(self, model, progress)

    def _studies(self, kind: str) -> "list[Study]":
        from nounbench.exports.studies.desks import list_studies

        with self.reading() as (conn, record):
            return list_studies(conn, record, kind)

    def _latest_of(self, corpus: str | None) -> "Study":
        for study in self._studies("idiomaticity"):
            if corpus in (None, study.details["corpus"]):
                return study
        of_what = f'the corpus "{corpus}"' if corpus else "a corpus"
        raise NounbenchError(f'The project "{self.name}" has no study of {of_what} yet. Start one.')
