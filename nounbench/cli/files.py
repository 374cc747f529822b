"""Commands for files in and out, and for the compounds that they bring."""

from pathlib import Path
from typing import Annotated

import typer

from nounbench.cli.common import note, open_project, print_rows, progress_bar
from nounbench.cli.options import Encoding, Filter, MaxDeviation, MinSpearman, ProjectName, Rule, chosen
from nounbench.errors import NounbenchError

app = typer.Typer()


@app.command("import")
def import_files(
    project: ProjectName,
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="CSV, TSV, XLSX, JSON, Parquet or plain lists.")
    ],
    use: Annotated[
        str,
        typer.Option("--as", metavar="USE", help="dataset; or gold or test, to check annotators against."),
    ] = "dataset",
    encoding: Encoding = None,
    column: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=ROLE", help="What a column holds, as in Lexeme=compound. May be repeated."
        ),
    ] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Let the files correct answers and splits in the project.")
    ] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Check and report, but save nothing.")] = False,
) -> None:
    """Import compounds, sentences, ratings or finished labels."""
    if unclear := [given for given in column or () if "=" not in given]:
        raise NounbenchError(f'Give --column as NAME=ROLE, such as "{unclear[0]}=compound".')
    columns = {name.strip(): role.strip() for name, _, role in (one.rpartition("=") for one in column or ())}
    with progress_bar() as progress:
        report = open_project(project).import_files(
            files,
            encoding=encoding,
            columns=columns,
            use=use,
            replace=replace,
            dry_run=dry_run,
            progress=progress,
        )
    typer.echo(str(report))
    if report.doubtful_splits and not dry_run:
        note("The command `compounds` lists them with --doubtful, and `split` corrects one.")


@app.command()
def export(
    project: ProjectName,
    format: Annotated[
        str,
        typer.Option(help="csv, xlsx, jsonl, parquet, cnc, lexicon, ratings, disputed, mturk or relations."),
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="The file to write.")],
    filter: Filter = None,
    max_deviation: MaxDeviation = None,
    min_spearman: MinSpearman = None,
    rule: Rule = None,
    unfinished: Annotated[
        bool, typer.Option("--unfinished", help="Add the labels that unfinished compounds have so far.")
    ] = False,
    identify: Annotated[
        bool, typer.Option("--identify", help="Add annotators' names and worker ids to the ratings.")
    ] = False,
) -> None:
    """Write the dataset, and say what was left out. The default filter is guarded."""
    view = chosen(filter=filter, max_deviation=max_deviation, min_spearman=min_spearman, rule=rule)
    with progress_bar() as progress:
        report = open_project(project).export(
            format, output, unfinished=unfinished, identify=identify, progress=progress, **view
        )
    typer.echo(str(report))


@app.command()
def compounds(
    project: ProjectName,
    doubtful: Annotated[bool, typer.Option("--doubtful", help="Only those whose split is doubtful.")] = False,
) -> None:
    """List the compounds with their modifiers and heads."""
    listed = open_project(project).compounds()
    if doubtful:
        listed = listed[listed["doubtful"]]
    columns = ["compound", *(["sense"] if listed["sense"].ne("").any() else []), "modifier", "head"]
    listed = listed[columns].assign(doubtful=listed["doubtful"].map({True: "yes", False: "no"}))
    print_rows(list(listed.columns), listed.itertuples(index=False))


@app.command()
def split(project: ProjectName, compound: str, modifier: str, head: str) -> None:
    """Confirm or correct how a compound splits."""
    reopened = open_project(project).correct_splits({compound: (modifier, head)})
    typer.echo(f'"{compound}" has the modifier "{modifier}" and the head "{head}".')
    if reopened:
        typer.echo("Cards had shown another split, so it goes back to the annotators.")
