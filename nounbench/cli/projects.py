"""Creating, listing and configuring projects."""

from dataclasses import asdict
from typing import Annotated

import typer

from nounbench.cli.common import open_project, open_workspace, print_rows
from nounbench.cli.options import ProjectName

app = typer.Typer()


@app.command()
def create(
    project: ProjectName,
    language: Annotated[str, typer.Option(help="zh, en, fr or pt.")],
    scheme: Annotated[
        str, typer.Option(help="degree (1-4), likert (0-5 for head, modifier, compound), or a TOML file.")
    ],
    raters: Annotated[int, typer.Option(help="Annotators per compound.")] = 3,
    corpus: Annotated[str | None, typer.Option(help="A corpus made by `corpus add`.")] = None,
    no_intro: Annotated[
        bool, typer.Option("--no-intro", help="Go straight to the cards: no form, examples or repeats.")
    ] = False,
) -> None:
    """Create a project."""
    open_workspace().create(project, language, scheme, raters=raters, corpus=corpus, intro=not no_intro)
    typer.echo(f'Created "{project}". Next, import or mine its compounds.')


@app.command("projects")
def list_projects() -> None:
    """List the projects."""
    records = [project.record for project in open_workspace().projects()]
    print_rows(
        ("project", "language", "scheme", "raters", "corpus"),
        ((r.name, r.language, r.scheme.name, r.raters, r.corpus) for r in records),
    )


@app.command()
def settings(
    project: ProjectName,
    raters: Annotated[int | None, typer.Option(help="Annotators per compound.")] = None,
    corpus: Annotated[str | None, typer.Option(help='The corpus, or "" for none.')] = None,
    instructions: Annotated[bool | None, typer.Option(help="Show instructions and ask for consent.")] = None,
    form: Annotated[bool | None, typer.Option(help="Ask annotators to fill in the form.")] = None,
    native_only: Annotated[bool | None, typer.Option(help="Admit native speakers only.")] = None,
    examples: Annotated[bool | None, typer.Option(help="Show the worked examples.")] = None,
    test: Annotated[bool | None, typer.Option(help="Give the qualifying test, if it has questions.")] = None,
    pass_mark: Annotated[float | None, typer.Option(help="Share of test answers needed, 0 to 1.")] = None,
    gold_rate: Annotated[float | None, typer.Option(help="Share of cards that are gold checks.")] = None,
    repeat_rate: Annotated[float | None, typer.Option(help="Share of cards that are repeats.")] = None,
    hold_minutes: Annotated[float | None, typer.Option(help="How long an absent person keeps cards.")] = None,
    desk_language: Annotated[
        str | None, typer.Option(help='zh, en, fr, pt, or "" for the browser\'s.')
    ] = None,
    script: Annotated[
        str | None, typer.Option(help="For Chinese sentences: simplified or traditional.")
    ] = None,
    adaptive: Annotated[
        bool | None, typer.Option(help="Start with two raters; add more only in doubt.")
    ] = None,
    max_raters: Annotated[int | None, typer.Option(help="Adaptive: the most that a compound gets.")] = None,
    mean_raters: Annotated[
        float | None, typer.Option(help="Adaptive, for degrees: past this average, only ties get more.")
    ] = None,
    precision: Annotated[
        float | None, typer.Option(help="Adaptive, for scores: the standard error that is enough.")
    ] = None,
    blind_share: Annotated[
        float | None, typer.Option(help="Share of compounds with no suggestion shown.")
    ] = None,
    random_share: Annotated[float | None, typer.Option(help="Share of each round chosen at random.")] = None,
    retrain: Annotated[bool | None, typer.Option(help="Retrain the model as compounds finish.")] = None,
    budget: Annotated[
        int | None, typer.Option(help="Rounds open by themselves up to so many judgements; 0 for never.")
    ] = None,
    round_strategy: Annotated[str | None, typer.Option(help="How a round is chosen, unless told.")] = None,
    round_size: Annotated[int | None, typer.Option(help="Compounds in a round, unless told.")] = None,
) -> None:
    """Show a project's settings, after changing any that are given."""
    changes = {name: value for name, value in locals().items() if name != "project" and value is not None}
    chosen = open_project(project)
    if changes:
        chosen.configure(**changes)
    record = chosen.record
    shown = {"raters": record.raters_in_words, "corpus": record.corpus, **asdict(record.settings)}
    print_rows(("setting", "value"), ((name.replace("_", "-"), value) for name, value in shown.items()))
