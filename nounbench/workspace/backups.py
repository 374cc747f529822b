"""Backing a workspace up while it is in use, and restoring it into either kind of database."""

import time
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from secrets import token_hex
from tempfile import TemporaryDirectory

import sqlalchemy as sa

from nounbench.annotate.projects import list_projects
from nounbench.annotate.team.access import Access, access_now, keep_access
from nounbench.db import Database
from nounbench.db.copying import load_snapshot, snapshot
from nounbench.db.engine import DatabaseUnavailable
from nounbench.db.tables import jobs, judgements, model_runs, projects
from nounbench.db.tables.releases import releases
from nounbench.errors import NounbenchError
from nounbench.formats.replacing import replacing
from nounbench.progress import Progress, silent
from nounbench.wording import counted
from nounbench.workspace import archive
from nounbench.workspace.base import WorkspaceBase


@dataclass(frozen=True)
class Backup:
    path: Path
    contents: str
    caution: str = ""

    def __str__(self) -> str:
        return f"Saved {self.contents} in {self.path}. {self.caution}".strip()

    def to_json(self) -> dict[str, str]:
        return {"file": self.path.name}


def _rows_in(conn: sa.Connection, table: sa.Table) -> int:
    return conn.execute(sa.select(sa.func.count()).select_from(table)).scalar_one()


def _describe(conn: sa.Connection) -> str:
    answers = counted(_rows_in(conn, judgements), "judgement")
    return f"{counted(len(list_projects(conn)), 'project')} and {answers}"


class Backups(WorkspaceBase):
    def backup(
        self, path: str | Path | None = None, *, corpora: bool = False, progress: Progress = silent
    ) -> Backup:
        """Save the database, models and releases in a ZIP file, by default in the workspace's `backups`."""
        with self.db.read() as conn:
            if not _rows_in(conn, projects):
                raise NounbenchError(
                    f"The workspace in {self.home} has no project, so no backup was written. "
                    "Check NOUNBENCH_HOME and NOUNBENCH_DATABASE_URL."
                )
        return self._save(path, corpora, progress)

    def _save(self, path: str | Path | None, corpora: bool, progress: Progress) -> Backup:
        from nounbench.corpus.manifest import changing

        path = Path(path or self.backups / f"nounbench-{time.strftime('%Y%m%d-%H%M%S')}-{token_hex(2)}.zip")
        if path.suffix.lower() != ".zip":
            raise NounbenchError(f"A backup is a ZIP file. End the name {path} in .zip.")
        with TemporaryDirectory(dir=self.home, prefix=".backup-") as scratch, ExitStack() as locks:
            files = {archive.DATABASE: Path(scratch, archive.DATABASE)}
            progress("Copying the database")
            with self.db.read() as conn:
                contents, lists_files = _describe(conn), _rows_in(conn, releases) + _rows_in(conn, model_runs)
                snapshot(conn, files[archive.DATABASE])
            for corpus in self.corpus_folder("").glob("[!.]*") if corpora else ():
                locks.enter_context(changing(corpus))
            for folder in archive.FOLDERS if corpora else archive.FOLDERS[:-1]:
                for entry in (self.home / folder).glob("[!.]*"):
                    found = (file for file in (entry, *entry.rglob("*")) if file.is_file())
                    files |= {file.relative_to(self.home).as_posix(): file for file in found}
            with replacing(path) as draft:
                archive.pack(draft, files, progress)
        lacking = f"Its models and releases are not in {self.home}, and were not saved. Check NOUNBENCH_HOME."
        return Backup(path, contents, lacking if lists_files and len(files) == 1 else "")

    def restore(self, path: str | Path, *, replace: bool = False, progress: Progress = silent) -> str:
        """Check a backup, then load it. With `replace`, what was here is first put in `backups`."""
        with self.db.read() as conn:
            last_revision = conn.scalar(sa.select(sa.func.max(projects.c.revision)))
            here, access = _describe(conn), access_now(conn)
        with TemporaryDirectory(dir=self.home, prefix=".restore-") as scratch:
            staged = Path(scratch)
            archive.unpack(Path(path), staged, progress)
            contents, corpora = _prepare(staged / archive.DATABASE, path, last_revision or 0, access)
            arriving = [entry for folder in archive.FOLDERS for entry in staged.glob(f"{folder}/*")]
            in_the_way = [
                there for one in arriving if (there := self.home / one.relative_to(staged)).exists()
            ]
            notes = []
            if last_revision is not None or in_the_way:
                if not replace:
                    held = here if last_revision is not None else in_the_way[0].relative_to(self.home)
                    raise NounbenchError(
                        f"This workspace already holds {held}. Restore into an empty one, or use --replace, "
                        "which backs this one up first. Nothing was changed."
                    )
                before = self._save(None, False, progress).path
                notes.append(f"What was here is in {before}.")
                for entry in {*in_the_way, *self.home.glob("releases/*")}:
                    _move(entry, before.with_suffix("") / entry.relative_to(self.home))
            for entry in arriving:
                _move(entry, self.home / entry.relative_to(staged))
            progress("Loading the database")
            with self.db.explaining():
                load_snapshot(staged / archive.DATABASE, self.db.engine)
        if lacking := sorted(name for name in corpora if not self.corpus_folder(name).exists()):
            notes.append(f"These corpora were not in the backup; add them again: {', '.join(lacking)}.")
        return " ".join([f"Restored {contents}.", *notes])


def _move(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    source.rename(target)


def _prepare(file: Path, backup: str | Path, last_revision: int, access: Access) -> tuple[str, set[str]]:
    """Check and migrate an unpacked database. Says what it holds, and which corpora its projects use."""
    try:
        staged = Database(sa.URL.create("sqlite", database=str(file)))
        try:
            with staged.write() as conn:
                if (verdict := conn.exec_driver_sql("PRAGMA quick_check").scalar()) != "ok":
                    raise DatabaseUnavailable(verdict)
                # Past any revision that a running server may have cached figures under.
                conn.execute(projects.update().values(revision=projects.c.revision + last_revision + 1))
                conn.execute(jobs.delete().where(jobs.c.state == "running"))
                keep_access(conn, access)
                if not _rows_in(conn, projects):
                    raise NounbenchError(f"{backup} holds no project. Nothing was changed.")
                return _describe(conn), {project.corpus for project in list_projects(conn) if project.corpus}
        finally:
            staged.close()
    except DatabaseUnavailable:
        raise NounbenchError(f"The database in {backup} is damaged. Nothing was changed.") from None
