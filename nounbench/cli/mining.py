"""Mining compounds, and looking after their example sentences."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from nounbench.cli.common import note, open_project, print_rows, progress_bar
from nounbench.cli.options import ProjectName, Scheduler, Sense, Workers
from nounbench.errors import NounbenchError

if TYPE_CHECKING:
    from nounbench.workspace import Project

app = typer.Typer()

ROWS_ON_A_TERMINAL = 50

Top = Annotated[int | None, typer.Option(min=1, help="Only the N best.", metavar="N")]
FromNames = Annotated[bool, typer.Option("--from-names", help="Those from lists of names, not the corpus.")]
Compounds = Annotated[list[str] | None, typer.Argument(metavar="[COMPOUND]...", help="Candidates, by name.")]


@app.command()
def mine(
    project: ProjectName,
    top: Top = None,
    accept: Annotated[bool, typer.Option("--accept", help="Add the --top best to the project.")] = False,
    names: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="Mine this list of entity and category names.")
    ] = None,
    encoding: Annotated[str | None, typer.Option(help="That of --names, if it is misread.")] = None,
    min_frequency: Annotated[int | None, typer.Option(min=1, help="Default: 2 to 5, by corpus size.")] = None,
    pairs_tagged: Annotated[
        int | None, typer.Option(min=1, help="How many pairs the tagger checks (en, fr, pt). Default: 15000.")
    ] = None,
    scheduler: Scheduler = None,
    workers: Workers = None,
) -> None:
    """Find candidate compounds in the project's corpus, and list them, the best first."""
    if accept and top is None:
        raise NounbenchError("Say how many to accept, as in: --top 200 --accept")
    chosen = open_project(project)
    with progress_bar() as progress:
        if names:
            mined = chosen.mine_names(names, encoding=encoding, progress=progress)
        else:
            mined = chosen.mine(
                min_frequency=min_frequency,
                pairs_tagged=pairs_tagged,
                scheduler=scheduler,
                workers=workers,
                progress=progress,
            )
    listed = _print_candidates(chosen, top, mined.origin, "open")
    note(mined)
    if accept:
        with progress_bar() as progress:
            note(chosen.accept(listed, progress))
    elif listed:
        note("Add some to the project with `nounbench accept`, or on the Mine page.")


def _print_candidates(
    project: "Project", top: int | None, origin: str, status: str, search: str = ""
) -> list[str]:
    if top is None and sys.stdout.isatty():
        top = ROWS_ON_A_TERMINAL
        note(f"Showing the best {top} at most. For more, use --top or send the output to a file.")
    found = project.candidates(top, origin=origin, status=status, search=search).drop(columns="status")
    cells = found.round(3).astype(object).where(found.notna(), None)
    print_rows(list(found.columns), cells.to_numpy().tolist())
    return found["compound"].tolist()


@app.command()
def candidates(
    project: ProjectName,
    top: Top = None,
    status: Annotated[str, typer.Option(help="open, accepted or rejected.")] = "open",
    search: Annotated[str, typer.Option(help="Only those that hold this text.")] = "",
    from_names: FromNames = False,
) -> None:
    """List the candidates found by the last `mine`."""
    if not _print_candidates(open_project(project), top, "names" if from_names else "corpus", status, search):
        note("There are none. `nounbench mine` finds candidates.")


@app.command()
def accept(
    project: ProjectName,
    compounds: Compounds = None,
    top: Top = None,
    sample: Annotated[int | None, typer.Option(metavar="N", help="Draw N at random, within --top.")] = None,
    seed: Annotated[int, typer.Option(help="The same seed draws the same sample.")] = 0,
    from_names: FromNames = False,
) -> None:
    """Add candidates to the project: those named, the best, or a random sample. Prints them."""
    if bool(compounds) == (top is not None or sample is not None):
        raise NounbenchError("Either name the candidates, or use --top or --sample.")
    chosen, origin = open_project(project), "names" if from_names else "corpus"
    with progress_bar() as progress:
        if sample is not None:
            accepted = chosen.accept_sample(sample, seed=seed, top=top, origin=origin, progress=progress)
        else:
            accepted = chosen.accept(compounds or chosen.candidates(top, origin=origin)["compound"], progress)
    typer.echo("".join(f"{compound}\n" for compound in accepted.compounds), nl=False)
    note(accepted)


@app.command()
def reject(
    project: ProjectName,
    compounds: Annotated[list[str], typer.Argument(metavar="COMPOUND...", help="Candidates, by name.")],
    undo: Annotated[bool, typer.Option("--undo", help="Make them open again.")] = False,
) -> None:
    """Set candidates aside, now and whenever they are mined again."""
    chosen = open_project(project)
    (chosen.reopen_candidates if undo else chosen.reject)(compounds)
    typer.echo(f"{'Reopened' if undo else 'Rejected'}: {', '.join(compounds)}.")


@app.command()
def examples(
    project: ProjectName,
    compound: Annotated[str | None, typer.Argument(help="Show or change this one's sentences.")] = None,
    sense: Sense = "",
    replace: Annotated[int | None, typer.Option(metavar="N", help="Swap its sentence N for another.")] = None,
    add: Annotated[str | None, typer.Option(metavar="SENTENCE", help="Give it a sentence of yours.")] = None,
    keep_sense: Annotated[bool, typer.Option("--keep-sense", help="Clear its flag for two senses.")] = False,
    switch_sense: Annotated[bool, typer.Option("--switch-sense", help="Show its other sense.")] = False,
    add_sense: Annotated[
        str | None, typer.Option(metavar="NAME", help="Make its other sense an item with this name.")
    ] = None,
) -> None:
    """List the compounds that have too few sentences or may have two senses, or work on one compound."""
    changes = sum([replace is not None, add is not None, keep_sense, switch_sense, add_sense is not None])
    if changes > (compound is not None):
        raise NounbenchError("Name a compound, and make one change to it at a time.")
    chosen = open_project(project)
    if compound is None:
        _print_wanting(chosen)
        return
    if replace is not None:
        chosen.replace_example(compound, replace, sense)
    elif add is not None:
        chosen.add_example(compound, add, sense)
    elif keep_sense:
        chosen.keep_sense(compound, sense)
    elif switch_sense:
        chosen.switch_sense(compound, sense)
    elif add_sense is not None:
        chosen.add_sense(compound, add_sense, sense)
    shown, other = chosen.examples(compound, sense)
    labels = [*range(1, len(shown) + 1), *["other sense"] * len(other)]
    rows = [
        (label, example.text, example.source) for label, example in zip(labels, shown + other, strict=True)
    ]
    print_rows(("number", "sentence", "source"), rows)


def _print_wanting(project: "Project") -> None:
    with progress_bar() as progress:
        coverage = project.fill_examples(progress)
    overview = project.example_overview()
    wanting = overview[overview["too_few"] | overview["split_senses"]].astype(object)
    print_rows(list(wanting.columns), wanting.where(wanting.notna(), None).to_numpy().tolist())
    note(coverage)
