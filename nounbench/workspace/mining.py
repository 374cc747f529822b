"""Finding candidate compounds, and taking them into the project."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from nounbench.annotate import candidates
from nounbench.annotate.candidates import Selection
from nounbench.annotate.examples import Coverage
from nounbench.annotate.items import SENTENCES_PER_CARD, Example
from nounbench.errors import NounbenchError
from nounbench.languages import get_language
from nounbench.progress import Progress, silent
from nounbench.workspace.base import Paths, as_paths
from nounbench.workspace.examples import Examples
from nounbench.workspace.uploads import using_upload

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Mined:
    origin: str
    found: int
    open: int

    def __str__(self) -> str:
        return f"Candidates found in the {self.origin}: {self.found:,}, of which {self.open:,} undecided."


@dataclass(frozen=True)
class Accepted:
    compounds: list[str]
    added: int  # those that the project did not have
    coverage: Coverage

    def __str__(self) -> str:
        return f"Compounds added to the project: {self.added:,}. {self.coverage}"


class Mining(Examples):
    def mine(
        self,
        *,
        min_frequency: int | None = None,
        pairs_tagged: int | None = None,
        scheduler: str | None = None,
        workers: int | None = None,
        progress: Progress = silent,
    ) -> Mined:
        """Find candidates in the project's corpus. They replace the last ones; decisions stand."""
        if (corpus := self.load_corpus()) is None:
            raise NounbenchError(
                f'The project "{self.name}" has no corpus. Make one with `nounbench corpus add`, '
                "then choose it with `nounbench settings PROJECT --corpus CORPUS`."
            )
        from nounbench.corpus.executor import open_executor
        from nounbench.corpus.mining.ranking import mine_corpus

        with open_executor(scheduler, workers) as executor:
            found = mine_corpus(corpus, executor, min_frequency, pairs_tagged, progress)
        return self._keep("corpus", found, progress)

    def mine_names(
        self,
        paths: Paths,
        *,
        encoding: str | None = None,
        progress: Progress = silent,
    ) -> Mined:
        """Find candidates in lists of entity and category names. They replace those from earlier lists."""
        from nounbench.corpus.mining.names import compounds_in_names, read_names

        language = get_language(self.record.language)
        files = as_paths(paths)
        names = read_names(files, language, encoding, progress)
        return self._keep(
            "names", compounds_in_names(names, language, self.load_corpus(), progress), progress
        )

    def mine_uploaded_names(self, token: str, progress: Progress = silent) -> Mined:
        with using_upload(self.home, token) as paths:
            return self.mine_names(paths, progress=progress)

    def _keep(self, origin: str, found: "pd.DataFrame", progress: Progress) -> Mined:
        progress("Saving the candidates")
        script, language = self.script(), get_language(self.record.language)
        for column in ("compound", "modifier", "head"):
            found[column] = [language.in_script(text, script) for text in found[column]]
        with self.writing() as (conn, record):
            candidates.save_candidates(conn, record, origin, found)
        return Mined(origin, len(found), self.count_candidates(origin=origin))

    def candidates(
        self,
        top: int | None = None,
        *,
        origin: str = "corpus",
        status: str | None = "open",
        search: str = "",
        offset: int = 0,
    ) -> "pd.DataFrame":
        """The candidates, the best first. `status` is open, accepted, rejected, or None for all."""
        import pandas as pd

        with self.reading() as (conn, record):
            rows = candidates.list_candidates(conn, record, Selection(origin, status, search), top, offset)
        return pd.DataFrame(rows, columns=candidates.COLUMNS).drop(columns="key").set_index("rank")

    def count_candidates(
        self, *, origin: str = "corpus", status: str | None = "open", search: str = ""
    ) -> int:
        with self.reading() as (conn, record):
            return candidates.count_candidates(conn, record, Selection(origin, status, search))

    def preview_examples(self, compounds: Sequence[str]) -> list[list[Example]]:
        """The sentences that each compound would get from the corpus. Nothing is saved."""
        if (corpus := self.load_corpus()) is None:
            return [[] for _ in compounds]
        from nounbench.corpus.examples.choosing import Request, choose_examples

        requests = [Request(compound, SENTENCES_PER_CARD) for compound in compounds]
        choices = choose_examples(corpus, requests, self.script())
        return [[Example(*found) for found in choice.examples] for choice in choices]

    def accept(self, compounds: Iterable[str], progress: Progress = silent) -> Accepted:
        """Add these candidates to the project, with sentences from its corpus."""
        with self.writing() as (conn, record):
            chosen = candidates.look_up(conn, record, compounds)
            added = candidates.accept(conn, record, chosen)
        return Accepted([row.compound for row in chosen], added, self.fill_examples(progress))

    def accept_sample(
        self,
        size: int,
        *,
        seed: int = 0,
        top: int | None = None,
        origin: str = "corpus",
        progress: Progress = silent,
    ) -> Accepted:
        """Accept a random sample of the open candidates, or of the `top` best of them."""
        with self.reading() as (conn, record):
            pool = candidates.list_candidates(conn, record, Selection(origin), top)
        return self.accept([row.compound for row in candidates.draw_sample(pool, size, seed)], progress)

    def reject(self, compounds: Iterable[str]) -> None:
        """Set these candidates aside, now and whenever they are mined again."""
        with self.writing() as (conn, record):
            candidates.reject(conn, record, candidates.look_up(conn, record, compounds))

    def reopen_candidates(self, compounds: Iterable[str]) -> None:
        """Undo their rejection."""
        with self.writing() as (conn, record):
            candidates.reopen(conn, record, candidates.look_up(conn, record, compounds))
