"""Commands for reviewing compounds."""

from typing import Annotated

import typer

from nounbench.cli.common import open_project, print_rows
from nounbench.cli.options import Filter, MaxDeviation, MinSpearman, Note, ProjectName, Rule, Sense, chosen

app = typer.Typer()


@app.command()
def review(
    project: ProjectName,
    filter: Filter = None,
    max_deviation: MaxDeviation = None,
    min_spearman: MinSpearman = None,
    rule: Rule = None,
) -> None:
    """List the disputed and skipped compounds, most doubtful first."""
    view = chosen(filter=filter, max_deviation=max_deviation, min_spearman=min_spearman, rule=rule)
    opened = open_project(project)
    queue = opened.review_queue(opened.dataset(**view)).round(2)
    print_rows(list(queue), queue.itertuples(index=False))


@app.command()
def history(project: ProjectName, compound: str, sense: Sense = "") -> None:
    """Show a compound's label, and every judgement and decision about it."""
    from nounbench.annotate.review.history import describe

    opened = open_project(project)
    past, scheme = opened.history(compound, sense=sense), opened.record.scheme
    typer.echo(
        f"{past.compound} ({past.modifier} + {past.head}): {past.status}. {describe(scheme, past.label)}"
    )
    judged = [
        (
            j.when,
            j.annotator,
            j.kind,
            describe(scheme, j.answers) or j.skip_reason,
            "; ".join(j.paraphrases),
            j.comment,
            j.not_counted_because,
        )
        for j in past.judgements
    ]
    decided = [
        (d.when, "curator", d.kind, describe(scheme, d.answers), "", d.note, "" if d.stands else "undone")
        for d in past.decisions
    ]
    print_rows(["when", "who", "kind", "answer", "paraphrases", "comment", "not counted"], judged + decided)


@app.command()
def decide(
    project: ProjectName,
    compound: str,
    answers: Annotated[
        list[str],
        typer.Argument(help="A number or a name for each question, such as head, modifier and compound."),
    ],
    note: Note = "",
    sense: Sense = "",
) -> None:
    """Give a compound its label."""
    open_project(project).decide(compound, answers, note, sense=sense)
    typer.echo(f'"{compound}" is labelled. The command `undo` takes that back.')


@app.command()
def drop(project: ProjectName, compound: str, note: Note = "", sense: Sense = "") -> None:
    """Leave a compound out of the dataset. Its judgements are kept."""
    open_project(project).drop(compound, note, sense=sense)
    typer.echo(f'"{compound}" is dropped. The command `undo` takes that back.')


@app.command()
def undo(project: ProjectName, compound: str, sense: Sense = "") -> None:
    """Undo the last decision about a compound."""
    typer.echo(f'Undid the {open_project(project).undo(compound, sense=sense)} of "{compound}".')


@app.command()
def ask(
    project: ProjectName,
    compound: str,
    count: Annotated[int, typer.Option(help="How many more judgements.")] = 1,
    sense: Sense = "",
) -> None:
    """Ask for more judgements of a compound."""
    open_project(project).ask_for_more(compound, count, sense=sense)
    typer.echo(f'"{compound}" goes back to the annotators.')


@app.command()
def mark(
    project: ProjectName,
    compound: str,
    use: Annotated[str, typer.Argument(help="gold, test, or none to take the mark away.")],
    sense: Sense = "",
) -> None:
    """Make a labelled compound a gold item or a test question."""
    open_project(project).mark_check(compound, None if use == "none" else use, sense=sense)
    typer.echo(f'"{compound}" is marked as {use}.')
