"""The Python API: all that the commands and pages can do."""

import os
from pathlib import Path

import platformdirs
import sqlalchemy as sa

from nounbench.annotate import deletion
from nounbench.annotate.creation import create_project
from nounbench.annotate.projects import NO_INTRO, Settings, find_project, list_projects
from nounbench.db import Database
from nounbench.errors import NounbenchError
from nounbench.schemes import Scheme
from nounbench.workspace.access import Access
from nounbench.workspace.backups import Backups
from nounbench.workspace.corpora import Corpora
from nounbench.workspace.project import Project

__all__ = ["Project", "Workspace"]


class Workspace(Access, Backups, Corpora):
    """A folder of corpora and models, and a database of projects.

    They default to NOUNBENCH_HOME, or else the user's data folder, and to NOUNBENCH_DATABASE_URL, or else
    an SQLite file in that folder.
    """

    def __init__(self, home: str | Path | None = None, database_url: str | None = None) -> None:
        home = home or os.environ.get("NOUNBENCH_HOME") or platformdirs.user_data_dir("nounbench")
        self.home = Path(home).expanduser().resolve()
        try:
            # Private, because it holds who the annotators are.
            self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise NounbenchError(
                f"Cannot keep data in {self.home}: {error.strerror}. Set NOUNBENCH_HOME to another folder."
            ) from error
        url = database_url or os.environ.get("NOUNBENCH_DATABASE_URL")
        own_file, mark = self.home / "nounbench.db", self.home / "uses-postgresql"
        if not url and mark.exists() and not own_file.exists():
            raise NounbenchError(
                f"The workspace in {self.home} keeps its database in PostgreSQL. Set NOUNBENCH_DATABASE_URL."
            )
        self.db = Database(url or sa.URL.create("sqlite", database=str(own_file)), self.backups)
        if not self.db.is_sqlite and not mark.exists():
            mark.touch()

    def create(
        self,
        name: str,
        language: str,
        scheme: str | Path | Scheme,
        *,
        raters: int = 3,
        corpus: str | None = None,
        intro: bool = True,
    ) -> Project:
        """Create a project. Without `intro`, annotators go straight to the cards and get no repeats."""
        if corpus:
            self.corpus(corpus, language)
        settings = Settings() if intro else NO_INTRO
        with self.db.write() as conn:
            record = create_project(conn, name, language, scheme, raters, corpus or None, settings)
        return Project(self, record)

    def project(self, name: str) -> Project:
        with self.db.read() as conn:
            return Project(self, find_project(conn, name))

    def projects(self) -> list[Project]:
        with self.db.read() as conn:
            return [Project(self, record) for record in list_projects(conn)]

    def undelete(self, name: str, new_name: str | None = None) -> Project:
        """Bring back the project of that name that was deleted last."""
        with self.db.write() as conn:
            return Project(self, deletion.undelete(conn, name, new_name))

    def deleted_projects(self) -> list[str]:
        with self.db.read() as conn:
            return list(deletion.deleted(conn))
