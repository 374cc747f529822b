"""Rounds, when to stop, and simulations."""

from pathlib import Path
from typing import Annotated

import typer

from nounbench.cli.common import note, open_project, print_rows, progress_bar
from nounbench.cli.options import Encoder, Json, ProjectName, Seed, Set, given_settings
from nounbench.wording import readable_json

app = typer.Typer()

Size = Annotated[
    int | None, typer.Option(help="Compounds in a round: the project's round-size unless given.")
]


@app.command("round")
def open_round(
    project: ProjectName,
    strategy: Annotated[
        str | None, typer.Option(help="diverse (the default), uncertain, idiomatic, balanced or random.")
    ] = None,
    size: Size = None,
    pilot: Annotated[
        bool, typer.Option("--pilot", help="Try the instructions; the answers stay out of the dataset.")
    ] = False,
    preview: Annotated[
        bool, typer.Option("--preview", help="Print the compounds, but open nothing.")
    ] = False,
    seed: Seed = 0,
) -> None:
    """Open the next round, and print its compounds."""
    chosen = open_project(project)
    with progress_bar() as progress:
        act = chosen.preview_round if preview else chosen.open_round
        result = act(strategy, size, pilot=pilot, seed=seed, progress=progress)
    typer.echo("\n".join(result.compounds))
    note(result)


@app.command()
def rounds(project: ProjectName) -> None:
    """List the rounds, and how far each has come."""
    rows = []
    for one in open_project(project).rounds():
        counts = one.size, one.by_model, one.finished, one.in_doubt, one.judgements
        rows.append((one.number, one.strategy, one.pilot, "closed" if one.closed_at else "open", *counts))
    counted = "compounds", "by model", "finished", "in doubt", "judgements"
    print_rows(("round", "strategy", "pilot", "state", *counted), rows)


@app.command()
def close_round(
    project: ProjectName, number: Annotated[int, typer.Argument(help="The round's number.")]
) -> None:
    """Stop dealing a round. Its unfinished compounds can be chosen again."""
    open_project(project).close_round(number)
    typer.echo(f"Closed round {number}.")


@app.command()
def outlook(project: ProjectName, size: Size = None, as_json: Json = False) -> None:
    """Say what another round is likely to gain and cost, and which labels the model doubts."""
    found = open_project(project).outlook(size)
    typer.echo(readable_json(found.to_json()) if as_json else found)


@app.command()
def simulate(
    project: ProjectName,
    plans: Annotated[
        list[str] | None,
        typer.Option(
            "--strategy",
            metavar="STRATEGY[:RATERS[:MODEL]]",
            help="A plan to try; RATERS is a number or adaptive. Repeat it for each.",
        ),
    ] = None,
    raters_right: Annotated[float, typer.Option(help="The share of answers that are right, 0 to 1.")] = 1.0,
    recorded: Annotated[
        bool, typer.Option("--recorded", help="Replay the project's own judgements.")
    ] = False,
    model: Annotated[str | None, typer.Option(help="For plans that name none; also tfidf, or none.")] = None,
    size: Size = None,
    labels: Annotated[int | None, typer.Option(help="Stop after so many compounds.")] = None,
    seeds: Annotated[int, typer.Option(help="How many replays of each plan are averaged.")] = 5,
    first_seed: Seed = 0,
    set_: Set = None,
    encoder: Encoder = None,
    plot: Annotated[Path | None, typer.Option(help="Write the curves to this .svg or .png file.")] = None,
    as_json: Json = False,
) -> None:
    """Replay the finished labels through rounds and training, and compare strategies."""
    from nounbench.exports.curves import check_plot_name, write_plot

    if plot:
        check_plot_name(plot)
    with progress_bar() as progress:
        found = open_project(project).simulate(
            plans or (),
            raters_right=raters_right,
            recorded=recorded,
            model=model,
            size=size,
            labels=labels,
            seeds=seeds,
            first_seed=first_seed,
            settings=given_settings(set_, encoder),
            progress=progress,
        )
    typer.echo(readable_json(found.to_json()) if as_json else found)
    if plot:
        write_plot(found, plot)
