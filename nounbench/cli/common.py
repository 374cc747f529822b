"""What the commands share. The library is imported late, to keep `--help` quick."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

import typer

from nounbench.progress import Progress

if TYPE_CHECKING:
    from nounbench.workspace import Project, Workspace


def open_workspace() -> "Workspace":
    from nounbench.workspace import Workspace

    return Workspace()


def open_project(name: str) -> "Project":
    return open_workspace().project(name)


def note(message: object) -> None:
    """Say something that is not the command's result."""
    typer.echo(str(message), err=True)


def confirm(question: str, yes: bool) -> None:
    if not yes:
        typer.confirm(question, abort=True, err=True)


def print_rows(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Tab-separated, for people and for scripts."""
    cells = (("" if cell is None else " ".join(str(cell).split()) for cell in row) for row in (header, *rows))
    typer.echo("\n".join(map("\t".join, cells)))


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar on a terminal; elsewhere a line for each step."""
    from rich import progress as bars
    from rich.console import Console

    columns = bars.TextColumn("{task.description}", markup=False), bars.BarColumn(), bars.TimeElapsedColumn()
    on_terminal = sys.stderr.isatty()
    steps: dict[str, bars.TaskID] = {}
    with bars.Progress(
        *columns, console=Console(stderr=True), transient=True, disable=not on_terminal, redirect_stdout=False
    ) as display:

        def report(step: str, done: float = 0, total: float | None = None) -> None:
            if step not in steps:
                steps[step] = display.add_task(step, total=total)
                if not on_terminal:
                    note(step)
            for name, task in steps.items():
                display.update(task, visible=name == step)
            display.update(steps[step], completed=done, total=total)

        yield report
