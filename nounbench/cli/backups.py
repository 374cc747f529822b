"""Backing up, restoring, and deleting projects."""

from pathlib import Path
from typing import Annotated

import typer

from nounbench.cli.common import confirm, open_project, open_workspace, progress_bar
from nounbench.cli.options import ProjectName, Yes

app = typer.Typer()

Archive = Annotated[Path, typer.Argument(metavar="FILE.zip", help="The backup file.")]


@app.command()
def backup(
    file: Archive,
    corpora: Annotated[bool, typer.Option("--corpora", help="Include the corpora, which are large.")] = False,
) -> None:
    """Save the database, models and releases. People may go on annotating."""
    with progress_bar() as progress:
        saved = open_workspace().backup(file, corpora=corpora, progress=progress)
    typer.echo(str(saved))


@app.command()
def restore(
    file: Archive,
    replace: Annotated[
        bool, typer.Option("--replace", help="Replace what is here, after saving it.")
    ] = False,
) -> None:
    """Check a backup, and load it into this workspace's database, of either kind."""
    with progress_bar() as progress:
        restored = open_workspace().restore(file, replace=replace, progress=progress)
    typer.echo(restored)


@app.command()
def delete(project: ProjectName, yes: Yes = False) -> None:
    """Delete a project and close its links. `undelete` brings it back."""
    chosen = open_project(project)
    tally = chosen.tally()
    confirm(
        f'Delete "{project}", with {tally.compounds:,} compounds and {tally.judgements:,} judgements?', yes
    )
    chosen.delete()
    typer.echo(f'Deleted "{project}". `nounbench undelete` brings it back.')


@app.command()
def undelete(
    project: ProjectName,
    new_name: Annotated[str | None, typer.Option("--as", help="Another name, if its own is taken.")] = None,
) -> None:
    """Bring back a deleted project, with its judgements and links."""
    typer.echo(f'"{open_workspace().undelete(project, new_name).name}" is back.')
