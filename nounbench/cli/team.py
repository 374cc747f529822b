"""Inviting annotators, and what they read before they start."""

import json
from pathlib import Path
from typing import Annotated

import typer

from nounbench.cli.common import confirm, note, open_project, print_rows
from nounbench.cli.options import Annotator, ProjectName, Yes
from nounbench.errors import NounbenchError
from nounbench.wording import readable_json

app = typer.Typer()


@app.command()
def invite(
    project: ProjectName,
    count: Annotated[int, typer.Option(help="How many links.")] = 1,
    name: Annotated[list[str] | None, typer.Option(help="Make a link for this person; repeatable.")] = None,
    again: Annotated[
        str | None, typer.Option(help="Replace the link of this annotator, such as A001.")
    ] = None,
) -> None:
    """Print personal links for annotators, one a line."""
    chosen = open_project(project)
    typer.echo(chosen.reinvite(again) if again else "\n".join(chosen.invite(count, name or ())))


@app.command()
def team(project: ProjectName) -> None:
    """List the annotators, with their names, progress and form answers."""
    rows = open_project(project).team()
    columns = list(dict.fromkeys(column for row in rows for column in row)) or ["annotator"]
    print_rows(columns, ([row.get(column) for column in columns] for row in rows))


@app.command()
def revoke(project: ProjectName, annotator: Annotator) -> None:
    """Close an annotator's link. Their judgements stay."""
    open_project(project).revoke(annotator)
    typer.echo(f"The link of {annotator} no longer works.")


@app.command()
def erase(project: ProjectName, annotator: Annotator, yes: Yes = False) -> None:
    """Erase an annotator's name, worker id, form answers and comments. Their answers stay."""
    chosen = open_project(project)
    confirm(f"Erase the personal data of {annotator}? This cannot be undone.", yes)
    pseudonym = chosen.erase(annotator)
    typer.echo(
        f"Erased. The answers stay under {pseudonym}; `nounbench exclude` withdraws those too. "
        "Earlier backups and exports still name the person: replace them."
    )


@app.command()
def admit(project: ProjectName, annotator: Annotator) -> None:
    """Let in someone whom the form or the qualifying test turned away."""
    open_project(project).admit(annotator)
    typer.echo(f"{annotator} now gets cards.")


@app.command()
def crowd(
    project: ProjectName,
    workers: Annotated[int | None, typer.Option(help="The most workers to admit.")] = None,
    cards: Annotated[int | None, typer.Option(help="The most cards for each worker.")] = None,
    code: Annotated[str | None, typer.Option(help="The completion code. Default: a random one.")] = None,
    new_link: Annotated[bool, typer.Option("--new-link", help="Replace the link.")] = False,
    close: Annotated[bool, typer.Option("--close", help="Admit no more workers.")] = False,
) -> None:
    """Print one open link for Prolific or MTurk, or change its limits."""
    chosen = open_project(project)
    if close:
        chosen.close_crowd()
        return note("The link admits no more workers. Those who are in may finish.")
    now = chosen.crowd() or {}
    workers = now.get("max_workers") if workers is None else workers
    cards = now.get("max_cards") if cards is None else cards
    if workers is None or cards is None:
        raise NounbenchError("A crowd needs its limits. Give --workers and --cards.")
    if link := chosen.open_crowd(workers, cards, code, new_link=new_link):
        typer.echo(link)
    else:
        note("The link is unchanged. If you have lost it, use --new-link.")
    note(
        f"{workers} workers, {cards} cards each. Completion code: {(chosen.crowd() or {})['completion_code']}"
    )


@app.command()
def guide(
    project: ProjectName,
    version: Annotated[int | None, typer.Option(help="Print this version instead of the latest.")] = None,
    load: Annotated[
        Path | None, typer.Option(help="Save the parts in this JSON file as a new version.")
    ] = None,
    reset: Annotated[
        str | None, typer.Option(help="Go back to the built-in guide, in this language.")
    ] = None,
) -> None:
    """Print the instructions, consent text, form and worked examples as JSON, or replace them."""
    chosen = open_project(project)
    if load is None and reset is None:
        return typer.echo(readable_json(chosen.guide(version)))
    parts = chosen.default_guide(reset) if reset else {}
    if load:
        try:
            parts |= json.loads(load.read_bytes())
        except (ValueError, TypeError) as error:
            raise NounbenchError(
                f"{load} is not a guide in JSON: {error}. Start from what `nounbench guide` prints."
            ) from None
    typer.echo(f"Version {chosen.edit_guide(**parts)} of the guide is in force.")
