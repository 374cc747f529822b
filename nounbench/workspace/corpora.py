"""Corpora: adding text, word vectors, search and pattern features."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from nounbench.annotate.creation import NAME
from nounbench.errors import NounbenchError
from nounbench.progress import Progress, silent
from nounbench.workspace.base import Paths, ProjectBase, WorkspaceBase, as_paths
from nounbench.workspace.uploads import using_upload

if TYPE_CHECKING:
    import pandas as pd

    from nounbench.corpus.ingest.adding import Added
    from nounbench.corpus.search import Concordance
    from nounbench.corpus.summary import Summary
    from nounbench.workspace.project import Project


class Corpora(WorkspaceBase):
    if TYPE_CHECKING:

        def projects(self) -> list[Project]: ...

    def add_corpus(
        self,
        name: str,
        paths: Paths,
        language: str | None = None,
        *,
        analyser: str | None = None,
        encoding: str | None = None,
        vectors: bool = True,
        scheduler: str | None = None,
        workers: int | None = None,
        progress: Progress = silent,
    ) -> "Added":
        """Make a corpus from files or folders, or add to one. Run again, it resumes if it was interrupted.

        Projects that use the corpus get sentences for the compounds that lack them.
        """
        from nounbench.corpus.ingest.adding import add_text
        from nounbench.corpus.vectors.training import refresh_vectors

        if not NAME.fullmatch(name):
            raise NounbenchError(
                f'"{name}" cannot name a corpus. Start with a letter or a digit, and go on with up to 63 '
                "more, or with dots, hyphens, underscores and spaces. The name comes before the files."
            )
        folder = self.corpus_folder(name)
        files = as_paths(paths)
        added = add_text(
            folder,
            files,
            language,
            analyser=analyser,
            encoding=encoding,
            scheduler=scheduler,
            workers=workers,
            progress=progress,
        )
        if vectors:
            refresh_vectors(folder, workers=workers, progress=progress)
        for project in self._projects_using(name):
            project.fill_examples(progress=progress)
        return added

    def corpora(self) -> "list[Summary]":
        from nounbench.corpus.summary import summarise

        return [summarise(self.corpus_folder(name)) for name in self._corpus_names()]

    def search(
        self, name: str, query: str, *, limit: int = 20, offset: int = 0, script: str | None = None
    ) -> "Concordance":
        """The sentences of a corpus that hold the query, in `script` or else in the query's own."""
        from nounbench.corpus.search import search

        return search(self.corpus(name), query, limit, offset, script)

    def train_vectors(
        self,
        name: str,
        preset: str | None = None,
        *,
        compounds: Sequence[str] | Path = (),
        workers: int | None = None,
        progress: Progress = silent,
        **settings: Any,
    ) -> str:
        """Replace a corpus's vectors. `compounds`, or those that a file lists, are trained as one word."""
        from nounbench.corpus.summary import summarise
        from nounbench.corpus.vectors.settings import DEFAULT_PRESET
        from nounbench.corpus.vectors.training import train_vectors

        folder = self._existing_corpus(name)
        if isinstance(compounds, Path):
            from nounbench.formats.reading import read_compounds

            compounds = list(read_compounds(compounds, self.corpus(name).language)["compound"])
        train_vectors(
            folder,
            preset or DEFAULT_PRESET,
            settings,
            compounds=compounds,
            workers=workers,
            progress=progress,
        )
        return f"Word vectors: {summarise(folder).vectors}."

    def load_vectors(self, name: str, path: str | Path, *, progress: Progress = silent) -> str:
        """Replace a corpus's vectors with those of a word2vec file."""
        from nounbench.corpus.summary import summarise
        from nounbench.corpus.vectors.training import load_vectors

        folder = self._existing_corpus(name)
        load_vectors(folder, Path(path), progress=progress)
        return f"Word vectors: {summarise(folder).vectors}."

    def corpus_features(
        self,
        name: str,
        path: str | Path,
        *,
        parser: bool = False,
        scheduler: str | None = None,
        workers: int | None = None,
        progress: Progress = silent,
    ) -> "pd.DataFrame":
        """RCRL's nine features, the cosine c and the sentence counts, for each compound listed in a file."""
        from nounbench.formats.reading import read_compounds
        from nounbench.rcrl.features.extraction import COUNT_NAMES, FEATURE_NAMES, extract
        from nounbench.rcrl.features.formulas import FeatureSettings

        corpus = self.corpus(name)
        table = read_compounds(Path(path), corpus.language)[["compound", "modifier", "head"]]
        compounds = list(table.itertuples(index=False, name=None))
        settings = FeatureSettings(parser=parser)
        found = extract(corpus, compounds, settings, scheduler=scheduler, workers=workers, progress=progress)
        columns = {
            **{f"f_{name}": found.patterns[:, i] for i, name in enumerate(FEATURE_NAMES)},
            "cosine": found.cosine,
            **{f"n_{name}": found.counts[:, i] for i, name in enumerate(COUNT_NAMES)},
        }
        return table.assign(**columns)

    def remove_corpus(self, name: str) -> None:
        """Delete a corpus that no project uses. Sentences already chosen from it stay in their projects."""
        from nounbench.corpus.manifest import MANIFEST_FILE, changing

        # What an interrupted first ingest left behind can be removed too.
        begun = NAME.fullmatch(name) and self.corpus_folder(name).is_dir()
        folder = self.corpus_folder(name) if begun else self._existing_corpus(name)
        if users := [project.name for project in self._projects_using(name)]:
            raise NounbenchError(
                f'The corpus "{name}" is used by {", ".join(users)}. Give them another corpus first.'
            )
        with changing(folder):
            (folder / MANIFEST_FILE).unlink(missing_ok=True)
            shutil.rmtree(folder)

    def _projects_using(self, name: str) -> "list[Project]":
        return [project for project in self.projects() if project.record.corpus == name]


class ProjectCorpus(ProjectBase):
    """A project's own corpus, and the jobs that read what the browser sent (see `uploads`)."""

    workspace: Corpora

    if TYPE_CHECKING:

        def configure(self, **changes: Any) -> None: ...

    def search(self, query: str, *, limit: int = 20, offset: int = 0) -> "Concordance":
        """The sentences of the project's corpus that hold the query, in the project's script."""
        from nounbench.annotate.examples import project_script

        with self.reading() as (conn, record):
            script = project_script(conn, record)
        if record.corpus is None:
            raise NounbenchError(
                f'The project "{self.name}" has no corpus. Add one, and choose it for the project.'
            )
        return self.workspace.search(record.corpus, query, limit=limit, offset=offset, script=script)

    def add_uploaded_text(
        self,
        token: str,
        name: str,
        *,
        analyser: str | None = None,
        encoding: str | None = None,
        progress: Progress = silent,
    ) -> "Added":
        """Add an upload to the corpus `name`, which becomes this project's corpus."""
        with using_upload(self.home, token) as files:
            added = self.workspace.add_corpus(
                name, files, self.record.language, analyser=analyser, encoding=encoding, progress=progress
            )
        progress("Choosing example sentences")
        self.configure(corpus=name)
        return added

    def load_uploaded_vectors(self, token: str, name: str, *, progress: Progress = silent) -> str:
        with using_upload(self.home, token) as files:
            return self.workspace.load_vectors(name, files[0], progress=progress)
