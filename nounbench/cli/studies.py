"""Commands for the RCRL paper's two studies."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from nounbench.cli.common import note, open_project, open_workspace, progress_bar
from nounbench.cli.options import Encoding, Filter, Json, ProjectName, Rule, Scheduler, chosen
from nounbench.errors import NounbenchError
from nounbench.wording import readable_json

if TYPE_CHECKING:
    from nounbench.exports.studies.findings import Findings

app = typer.Typer()
study = typer.Typer(help="Run the studies of the RCRL paper.", no_args_is_help=True)
app.add_typer(study, name="study")

Raters = Annotated[int | None, typer.Option(help="Annotators per card. Default: as in the project.")]
Model = Annotated[str | None, typer.Option(help="Train this model first. Default: use the project's.")]


def _show(findings: "Findings", as_json: bool) -> None:
    typer.echo(readable_json(findings.to_json()) if as_json else str(findings))


@study.command()
def idiomaticity(
    project: ProjectName,
    corpus: Annotated[str | None, typer.Option(help="The corpus to study. Default: the project's.")] = None,
    new: Annotated[bool, typer.Option("--new", help="Draw again, although there is a study.")] = False,
    size: Annotated[int | None, typer.Option(help="Compounds to predict. Default: 5,000.")] = None,
    samples: Annotated[int | None, typer.Option(help="Samples for people to annotate. Default: 3.")] = None,
    sample_size: Annotated[int | None, typer.Option(help="Compounds in each. Default: 400.")] = None,
    top: Annotated[int | None, typer.Option(help="Draw only from this many of the best candidates.")] = None,
    raters: Raters = None,
    seed: Annotated[int | None, typer.Option(help="For the draw.")] = None,
    model: Model = None,
    scheduler: Scheduler = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="Write the drawn compounds and their predictions here."),
    ] = None,
    as_json: Json = False,
) -> None:
    """How idiomatic is a corpus? Starts the study, or shows how it stands."""
    from nounbench.formats.writing import write_table

    opened = open_project(project)
    design = chosen(
        size=size, samples=samples, sample_size=sample_size, top=top, raters=raters, seed=seed, model=model
    )
    studied = opened.studied_corpora()
    if new or not studied or corpus not in (None, *studied):
        with progress_bar() as progress:
            started = opened.start_idiomaticity_study(
                corpus, scheduler=scheduler, progress=progress, **design
            )
        note(started)
    elif design:
        raise NounbenchError(
            "The samples are already drawn. Leave out these options, or add --new to draw again."
        )
    if output:
        write_table(opened.studied_compounds(corpus), output)
    _show(opened.idiomaticity_study(corpus), as_json)


@study.command()
def translation(
    project: ProjectName,
    files: Annotated[
        list[Path] | None, typer.Argument(metavar="[FILE...]", help="Translations to add.")
    ] = None,
    engine: Annotated[str | None, typer.Option(help="For a file that names none. Default: its name.")] = None,
    raters: Raters = None,
    replace: Annotated[bool, typer.Option("--replace", help="Let the files replace translations.")] = False,
    encoding: Encoding = None,
    filter: Filter = None,
    rule: Rule = None,
    as_json: Json = False,
) -> None:
    """Does idiomaticity hurt translation? Adds translations to be judged, and shows their accuracy."""
    opened = open_project(project)
    if files:
        note(opened.add_translations(files, engine=engine, raters=raters, replace=replace, encoding=encoding))
    _show(opened.translation_study(**chosen(filter=filter, rule=rule)), as_json)


@study.command()
def demo(
    project: Annotated[str, typer.Argument(metavar="[PROJECT]", help="demo-zh or demo-en.")] = "demo-zh",
    model: Model = None,
) -> None:
    """Run both studies on the demo, with simulated annotators."""
    from nounbench.workspace.demo import install_demo

    install_demo(open_workspace())
    opened = open_project(project)
    with progress_bar() as progress:
        opened.simulate_studies(model=model, progress=progress)
    typer.echo(f"{opened.idiomaticity_study()}\n\n{opened.translation_study()}")
