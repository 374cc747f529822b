"""What the parts of the Python API share."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import sqlalchemy as sa

from nounbench.annotate.projects import ProjectRecord, load_project, lock_and_load
from nounbench.annotate.team.roster import has_simulated_members
from nounbench.db import Database
from nounbench.db.tables import items
from nounbench.errors import NounbenchError, unknown
from nounbench.languages import get_language

if TYPE_CHECKING:
    from nounbench.corpus.corpus import Corpus


Paths = str | Path | Iterable[str | Path]


def as_paths(paths: Paths) -> list[Path]:
    try:
        return list(map(Path, [paths] if isinstance(paths, str | Path) else paths))
    except TypeError:
        raise NounbenchError(
            "Give the path of a file, or a list of paths. Save a table to a file first."
        ) from None


class WorkspaceBase:
    home: Path
    db: Database

    @property
    def address(self) -> str:
        """What links begin with: NOUNBENCH_URL, or else where this workspace was last served."""
        noted = self.home / "address.txt"
        last = noted.read_text(encoding="utf-8") if noted.exists() else "http://127.0.0.1:8501"
        address = (os.environ.get("NOUNBENCH_URL") or last).rstrip("/")
        if not address.lower().startswith(("http://", "https://")):
            raise NounbenchError(f"NOUNBENCH_URL lacks its beginning. Write it as https://{address}.")
        return address

    @property
    def backups(self) -> Path:
        return self.home / "backups"

    def note_address(self, address: str) -> None:
        (self.home / "address.txt").write_text(address, encoding="utf-8")

    def corpus_folder(self, name: str) -> Path:
        return self.home / "corpora" / name

    def corpus(self, name: str, language: str | None = None) -> "Corpus":
        """Given a `language`, a corpus in another is refused."""
        from nounbench.corpus.corpus import Corpus

        corpus = Corpus.open(self._existing_corpus(name))
        if language and (wanted := get_language(language)) is not corpus.language:
            raise NounbenchError(
                f'The corpus "{name}" is in {corpus.language.name}. Choose one in {wanted.name}.'
            )
        return corpus

    def _corpus_names(self) -> list[str]:
        from nounbench.corpus.manifest import is_corpus

        return sorted(folder.name for folder in self.corpus_folder("").glob("[!.]*") if is_corpus(folder))

    def _existing_corpus(self, name: str) -> Path:
        if name not in (names := self._corpus_names()):
            raise unknown("corpus", name, names)
        return self.corpus_folder(name)


class ProjectBase:
    def __init__(self, workspace: WorkspaceBase, record: ProjectRecord) -> None:
        self.workspace = workspace
        self.db = workspace.db
        self.home = workspace.home
        self.id = record.id
        self.name = record.name

    def __repr__(self) -> str:
        return f"<Project {self.name}>"

    @property
    def record(self) -> ProjectRecord:
        """The project's settings and revision as they are now."""
        with self.reading() as (_, record):
            return record

    @contextmanager
    def reading(self) -> Iterator[tuple[sa.Connection, ProjectRecord]]:
        with self.db.read() as conn:
            yield conn, load_project(conn, self.id)

    @contextmanager
    def writing(self) -> Iterator[tuple[sa.Connection, ProjectRecord]]:
        with self.db.write() as conn:
            yield conn, lock_and_load(conn, self.id)

    def load_corpus(self) -> "Corpus | None":
        return None if (name := self.record.corpus) is None else self.workspace.corpus(name)

    def has_compounds(self) -> bool:
        with self.db.read() as conn:
            return bool(conn.scalar(sa.select(sa.exists().where(items.c.project_id == self.id))))

    def is_simulated(self) -> bool:
        """Whether some of the judgements were made by a program."""
        with self.reading() as (conn, record):
            return has_simulated_members(conn, record)
