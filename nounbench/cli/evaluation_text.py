"""An evaluation, laid out for a terminal."""

from collections import Counter
from collections.abc import Sequence

import typer

from nounbench.chunks import in_chunks
from nounbench.rcrl.evaluation.results import Evaluation
from nounbench.wording import aligned

MODELS_ABREAST = 3


def _print_aligned(rows: Sequence[Sequence[object]]) -> None:
    typer.echo("\n".join(aligned(rows)))


def print_evaluation(evaluation: Evaluation, errors: int) -> None:
    typer.echo(
        "\n".join([f"{evaluation.method}, seed {evaluation.seed}, with 95% intervals.", *evaluation.notes])
    )
    names, table = [result.model for result in evaluation.results], evaluation.table()
    for abreast in in_chunks(names, MODELS_ABREAST):
        columns = ["", *abreast]
        typer.echo()
        _print_aligned([columns, *([row[column] for column in columns] for row in table)])

    first, values = evaluation.results[0], evaluation.main.values
    if first.confusion:
        typer.echo(f"\nConfusion matrix of {first.model}")
        rows = [[f"label {value}", *counts] for value, counts in zip(values, first.confusion, strict=True)]
        _print_aligned([["predicted", *values], *rows])
    kinds = Counter(mistake.kind for mistake in first.mistakes)
    typer.echo(
        f"\nErrors of {first.model}: {kinds['missed metaphor']:,} missed metaphors (taken as too literal), "
        f"{kinds['missing pattern']:,} missing patterns (taken as too idiomatic)."
    )
    if shown := first.mistakes[:errors]:
        rows = [
            [m.compound, f"{m.label:.3g}", f"{m.predicted:.3g}", f"{m.confidence:.2f}", m.kind] for m in shown
        ]
        _print_aligned([["compound", "label", "predicted", "confidence", "kind"], *rows])
