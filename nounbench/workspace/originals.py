"""Keeping what a project writes off the files that it was made from."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from nounbench.errors import NounbenchError
from nounbench.workspace.base import ProjectBase


def _record(project: ProjectBase) -> Path:
    return project.home / "imports" / f"{project.id}.txt"


def _digest(path: Path) -> str:
    """Of its place and its contents."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, lambda: hashlib.sha256(bytes(path.resolve()))).hexdigest()


def note_imported(project: ProjectBase, paths: Iterable[Path]) -> None:
    _record(project).parent.mkdir(exist_ok=True)
    with _record(project).open("a", encoding="ascii") as record:
        record.writelines(f"{_digest(path)}\n" for path in paths if path.is_file())


def check_output(project: ProjectBase, output: Path) -> None:
    """An import leaves unknown columns and sheets behind, so its file may be their only copy."""
    if not output.is_file():
        return
    if project.db.is_sqlite and output.samefile(str(project.db.url.database)):
        raise NounbenchError(f"{output} is the workspace's database. Name another output file.")
    if _record(project).exists() and _digest(output) in _record(project).read_text(encoding="ascii"):
        raise NounbenchError(
            f'{output} was imported into "{project.name}", so it is not overwritten. '
            "Name another output file, or move this one away."
        )
