"""Commands for releases."""

import time
from pathlib import Path
from typing import Annotated

import typer

from nounbench.cli.common import note, open_project, print_rows, progress_bar
from nounbench.cli.options import Filter, MaxDeviation, MinSpearman, ProjectName, Rule, chosen

app = typer.Typer()

Name = Annotated[str, typer.Argument(metavar="NAME", help="The release's name, such as v1.0.")]


@app.command()
def release(
    project: ProjectName,
    name: Name,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="A new folder for a copy.")] = None,
    disjoint_heads: Annotated[
        bool | None,
        typer.Option(
            "--disjoint-heads/--shared-heads",
            help="Keep each head in one split. Default: as last time, or no.",
        ),
    ] = None,
    new_splits: Annotated[
        bool, typer.Option("--new-splits", help="Forget where earlier releases put each compound.")
    ] = False,
    seed: Annotated[int, typer.Option(help="For drawing the splits.")] = 0,
    license: Annotated[str | None, typer.Option(help="For the card, such as cc-by-4.0.")] = None,
    credit: Annotated[
        str | None, typer.Option(help="For the card: who made the data, and the sentences.")
    ] = None,
    filter: Filter = None,
    max_deviation: MaxDeviation = None,
    min_spearman: MinSpearman = None,
    rule: Rule = None,
) -> None:
    """Freeze a named version with splits, a dataset card and checksums. Prints its folder.

    The filter, its limits, the rule, the licence and the credit default to those of the last release.
    """
    view = chosen(filter=filter, max_deviation=max_deviation, min_spearman=min_spearman, rule=rule)
    with progress_bar() as progress:
        made = open_project(project).release(
            name,
            output,
            disjoint_heads=disjoint_heads,
            new_splits=new_splits,
            seed=seed,
            license=license,
            credit=credit,
            progress=progress,
            **view,
        )
    note(made)
    typer.echo(str(output or made.folder))


@app.command()
def releases(project: ProjectName) -> None:
    """List the releases, and check their folders against the checksums."""
    opened, rows = open_project(project), []
    for one in opened.releases():
        made = time.strftime("%Y-%m-%d %H:%M", time.localtime(one.created_at))
        sizes = (one.facts["counts"][split] for split in ("train", "dev", "test"))
        files = "altered" if opened.check_release(one.name) else "intact"
        rows.append((one.name, made, *sizes, files if one.folder.exists() else "missing", one.folder))
    print_rows(("release", "made", "train", "dev", "test", "files", "folder"), rows)


@app.command()
def rebuild_release(
    project: ProjectName,
    name: Name,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="The folder to write. Default: the release's own.")
    ] = None,
) -> None:
    """Write a release's files again, byte for byte. Prints the folder."""
    typer.echo(str(open_project(project).rebuild_release(name, output)))


@app.command()
def compare_releases(project: ProjectName, old: str, new: str) -> None:
    """List what changed from one release to another."""
    comparison = open_project(project).compare_releases(old, new)
    print_rows(list(comparison.changes.columns), comparison.changes.itertuples(index=False))
    note(comparison)
