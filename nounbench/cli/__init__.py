"""The `nounbench` command. Results go to stdout, progress to stderr."""

import sys

import typer

from nounbench.cli import (
    backups,
    corpus,
    files,
    jobs,
    mining,
    models,
    projects,
    quality,
    releases,
    review,
    rounds,
    serve,
    studies,
    team,
)
from nounbench.collector import collect_less_often
from nounbench.errors import NounbenchError

app = typer.Typer(
    help="A workbench for building noun-compound datasets.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for group in (
    serve,
    projects,
    files,
    team,
    quality,
    review,
    corpus,
    mining,
    models,
    rounds,
    jobs,
    releases,
    studies,
    backups,
):
    app.add_typer(group.app)


def main() -> None:
    collect_less_often()
    try:
        app(prog_name="nounbench")
    except NounbenchError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"{error.filename}: {error.strerror}." if error.filename else str(error))
