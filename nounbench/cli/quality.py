"""Commands for the report, and for acting on annotators."""

import json
from pathlib import Path
from typing import Annotated

import typer

from nounbench.cli.common import note, open_project, print_rows
from nounbench.cli.options import (
    Annotator,
    Filter,
    Json,
    MaxDeviation,
    MinSpearman,
    Note,
    ProjectName,
    Rule,
    chosen,
)

app = typer.Typer()


@app.command()
def report(
    project: ProjectName,
    as_json: Json = False,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write it, with plots, as one file.")
    ] = None,
    filter: Filter = None,
    max_deviation: MaxDeviation = None,
    min_spearman: MinSpearman = None,
    rule: Rule = None,
) -> None:
    """Show progress, agreement and what the filter removes. Agreement is unfiltered without --filter."""
    view = chosen(filter=filter, max_deviation=max_deviation, min_spearman=min_spearman, rule=rule)
    if html:
        from nounbench.exports.vega import start_bundling

        start_bundling()  # on another core, while the figures are worked out
    made = open_project(project).report(**view)
    if html:
        made.write_html(html)
        note(f"Wrote {html}.")
    typer.echo(json.dumps(made.to_json(), ensure_ascii=False, allow_nan=False) if as_json else str(made))


@app.command()
def annotators(project: ProjectName, filter: Filter = None, min_spearman: MinSpearman = None) -> None:
    """List each annotator's volume, speed, agreement, gold accuracy and bias."""
    from nounbench.exports.report.sections import annotator_table

    made = open_project(project).report(**chosen(filter=filter, min_spearman=min_spearman))
    header, *rows = annotator_table(made).as_text()
    print_rows(header, rows)


@app.command()
def pause(project: ProjectName, annotator: Annotator, why: Note = "") -> None:
    """Deal an annotator no more cards. Their judgements still count."""
    open_project(project).pause(annotator, why)
    typer.echo(f"{annotator} is paused. The command `reinstate` undoes it.")


@app.command()
def exclude(project: ProjectName, annotator: Annotator, why: Note = "") -> None:
    """Stop counting an annotator's judgements, and have their compounds labelled by others."""
    open_project(project).exclude(annotator, why)
    typer.echo(f"{annotator} is excluded. The command `reinstate` undoes it.")


@app.command()
def reinstate(project: ProjectName, annotator: Annotator) -> None:
    """Undo a pause or an exclusion."""
    open_project(project).reinstate(annotator)
    typer.echo(f"{annotator} is back, and their judgements count.")
