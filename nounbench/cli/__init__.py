"""The `nounbench` command. Results go to stdout, progress to stderr."""

import io
import sys
from itertools import chain
from typing import Any

import typer
from typer.core import TyperGroup
from typer.main import get_group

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

SECTIONS = {
    "Starting": (serve, projects),
    "Files": (files,),
    "Text, and the compounds in it": (corpus, mining),
    "Annotators": (team,),
    "Quality": (quality, review),
    "Models and rounds": (models, rounds, jobs),
    "Publishing": (releases, studies),
    "Keeping and removing data": (backups,),
}


class _InSections(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        for title, modules in SECTIONS.items():
            names = [name for module in modules for name in get_group(module.app).commands]
            with formatter.section(title):
                formatter.write_dl([(name, self.commands[name].get_short_help_str(200)) for name in names])


app = typer.Typer(
    cls=_InSections,
    help="A workbench for building noun-compound datasets. To look around, run `nounbench serve --demo`.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for module in chain(*SECTIONS.values()):
    app.add_typer(module.app)


def main() -> None:
    collect_less_often()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # as every file that we write, whatever the locale
    try:
        app(prog_name="nounbench")
    except NounbenchError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"{error.filename}: {error.strerror}." if error.filename else str(error))
