"""Training, predicting and evaluating."""

from pathlib import Path
from typing import Annotated

import typer

from nounbench.cli.common import open_project, print_rows, progress_bar
from nounbench.cli.options import Encoder, Encoding, Json, ProjectName, Scheduler, Seed, Set, given_settings
from nounbench.wording import counted, readable_json

app = typer.Typer()


@app.command()
def models(
    settings: Annotated[bool, typer.Option("--settings", help="List the hyperparameters.")] = False,
) -> None:
    """List the models. The first is the default."""
    from nounbench.rcrl.models import MODELS
    from nounbench.rcrl.settings import Settings

    if settings:
        rows = ((name, field.default, field.description) for name, field in Settings.model_fields.items())
        print_rows(("setting", "default", "meaning"), rows)
    else:
        print_rows(("model", "what it is"), ((model.name, model.summary) for model in MODELS.values()))


@app.command()
def train(
    project: ProjectName,
    model: Annotated[str | None, typer.Option(help="rcrl-plus unless given; `models` lists them.")] = None,
    seed: Seed = 0,
    set_: Set = None,
    encoder: Encoder = None,
    max_suggestions: Annotated[
        int | None, typer.Option(help="Unfinished compounds to score: 5,000 for rcrl-plus, or else all.")
    ] = None,
    scheduler: Scheduler = None,
) -> None:
    """Train a model on the finished compounds, and give the others suggestions."""
    settings = given_settings(set_, encoder)
    with progress_bar() as progress:
        run = open_project(project).train(
            model,
            seed=seed,
            settings=settings,
            max_suggestions=max_suggestions,
            scheduler=scheduler,
            progress=progress,
        )
    typer.echo(run)


@app.command()
def predict(
    project: ProjectName,
    file: Annotated[Path, typer.Argument(help="A list or table of compounds, seen before or not.")],
    output: Annotated[Path, typer.Option(help="The CSV file to write.")],
    evidence: Annotated[
        bool, typer.Option("--evidence", help="Add columns with each one's evidence.")
    ] = False,
    encoding: Encoding = None,
) -> None:
    """Score a file's compounds with the project's model."""
    with progress_bar() as progress:
        table = open_project(project).predict(
            file, output, evidence=evidence, encoding=encoding, progress=progress
        )
    typer.echo(f"Wrote predictions for {counted(len(table), 'compound')} to {output}.")


@app.command()
def explain(project: ProjectName, compound: Annotated[str, typer.Argument(help="Any compound.")]) -> None:
    """Show one prediction with its evidence."""
    from nounbench.learning.predicting import label_text

    with progress_bar() as progress:
        found = open_project(project).explain(compound, progress=progress)
    typer.echo(found)
    rows: list[tuple] = [
        ("probability", value, f"{share:.2f}", "") for value, share in found.probabilities.items()
    ]
    rows += [("nearest labelled", text, label_text(label), "") for text, label, _ in found.nearest]
    for kind, matches in found.matches.items():
        rows += [
            (kind, match.text, match.count, match.lines[0].text if match.lines else "") for match in matches
        ]
    print_rows(("kind", "what", "value", "sentence"), rows)


@app.command()
def evaluate(
    project: ProjectName,
    model: Annotated[
        list[str] | None, typer.Option(help='rcrl-plus unless given. Repeat it, or say "all".')
    ] = None,
    split: Annotated[
        str | None,
        typer.Option(help="cv (the default), paper (70/10/20), or heads (none shared with the test)."),
    ] = None,
    folds: Annotated[int | None, typer.Option(help="5 for degrees and 10 for scores unless given.")] = None,
    test: Annotated[
        Path | None, typer.Option(help="Train on the project, and test on this file's labels.")
    ] = None,
    errors: Annotated[int, typer.Option(min=0, help="How many of the first model's errors to list.")] = 10,
    seed: Seed = 0,
    set_: Set = None,
    encoder: Encoder = None,
    encoding: Encoding = None,
    scheduler: Scheduler = None,
    as_json: Json = False,
) -> None:
    """Score models on labels that they were not trained on, beside the majority baseline."""
    from nounbench.cli.evaluation_text import print_evaluation

    with progress_bar() as progress:
        evaluation = open_project(project).evaluate(
            model or (),
            split=split,
            folds=folds,
            test=test,
            encoding=encoding,
            seed=seed,
            settings=given_settings(set_, encoder),
            scheduler=scheduler,
            progress=progress,
        )
    if as_json:
        typer.echo(readable_json(evaluation.to_json()))
    else:
        print_evaluation(evaluation, errors)


@app.command()
def sweep(
    project: ProjectName,
    vary: Annotated[
        list[str] | None,
        typer.Argument(metavar="[NAME[=V1,V2]]...", help="r_a, r_v, r_c, tau, gamma and d unless given."),
    ] = None,
    model: Annotated[str, typer.Option(help="The model to try them on.")] = "rcrl",
    seed: Seed = 0,
    set_: Set = None,
    encoder: Encoder = None,
    as_json: Json = False,
) -> None:
    """Score a model as each hyperparameter varies in turn."""
    from nounbench.rcrl.evaluation.results import TITLES, in_full

    pairs = (text.partition("=") for text in vary or ())
    values = {name: listed.split(",") if listed else [] for name, _, listed in pairs}
    settings = given_settings(set_, encoder)
    with progress_bar() as progress:
        swept = open_project(project).sweep(
            values, model=model, seed=seed, settings=settings, progress=progress
        )
    if as_json:
        typer.echo(readable_json(swept.to_json()))
    else:
        rows = ((name, value, in_full(score)) for name, value, score in swept.points)
        print_rows(("setting", "value", TITLES[swept.measure]), rows)
