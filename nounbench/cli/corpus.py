"""`nounbench corpus ...`"""

from pathlib import Path
from typing import Annotated

import typer

from nounbench.cli.common import confirm, note, open_workspace, print_rows, progress_bar
from nounbench.cli.options import (
    Scheduler,
    Workers,
    Yes,
)
from nounbench.errors import NounbenchError
from nounbench.wording import counted

corpus_app = typer.Typer(help="Add text, search it, and give it word vectors.", no_args_is_help=True)
app = typer.Typer()
app.add_typer(corpus_app, name="corpus")

CorpusName = Annotated[str, typer.Argument(metavar="CORPUS", help="The corpus's name.")]


@corpus_app.command()
def add(
    name: CorpusName,
    files: Annotated[
        list[Path],
        typer.Argument(
            metavar="FILE...",
            help="Files or folders of plain text, WikiExtractor output, JSONL or CoNLL-U; also compressed.",
        ),
    ],
    language: Annotated[str | None, typer.Option(help="zh, en, fr or pt. Needed for a new corpus.")] = None,
    analyser: Annotated[
        str | None, typer.Option(help="For a new corpus: fast (default) or accurate.")
    ] = None,
    encoding: Annotated[str | None, typer.Option(help="If not UTF-8 or UTF-16: gb18030, cp1252...")] = None,
    vectors: Annotated[bool, typer.Option(help="Train word vectors too.")] = True,
    scheduler: Scheduler = None,
    workers: Workers = None,
) -> None:
    """Index text and train word vectors. Run it again to add more, or to resume."""
    with progress_bar() as progress:
        added = open_workspace().add_corpus(
            name,
            files,
            language,
            analyser=analyser,
            encoding=encoding,
            vectors=vectors,
            scheduler=scheduler,
            workers=workers,
            progress=progress,
        )
    typer.echo(added)


# A query may begin with a hyphen, and is still not an option.
@corpus_app.command(context_settings={"ignore_unknown_options": True})
def search(
    name: CorpusName,
    query: Annotated[str, typer.Argument(metavar="QUERY", help="A word or phrase, searched as text.")],
    limit: Annotated[int, typer.Option(help="How many sentences to print.")] = 20,
    offset: Annotated[int, typer.Option(help="How many to skip first.")] = 0,
    script: Annotated[
        str | None, typer.Option(help="Show Chinese as simplified or traditional. Default: as the query.")
    ] = None,
) -> None:
    """Print the sentences that hold a text, each followed by a tab and its source."""
    found = open_workspace().search(name, query, limit=limit, offset=offset, script=script)
    for line in found.lines:
        text = line.text
        for start, end in reversed(line.spans):  # styles are dropped unless this is a terminal
            text = text[:start] + typer.style(text[start:end], bold=True, reverse=True) + text[end:]
        typer.echo(f"{text}\t{line.source}")
    note(f"{len(found.lines):,} of {found.total:,} sentences.")


@corpus_app.command("list")
def list_corpora() -> None:
    """List the corpora."""
    columns = ("name", "language", "analyser", "sentences", "words", "vectors")
    print_rows(
        columns, ([getattr(found, column) for column in columns] for found in open_workspace().corpora())
    )


@corpus_app.command()
def vectors(
    name: CorpusName,
    preset: Annotated[str | None, typer.Option(help="A paper's settings: rcrl (default) or lexicon.")] = None,
    method: Annotated[str | None, typer.Option(help="skip-gram or cbow.")] = None,
    dimensions: Annotated[int | None, typer.Option(help="The length of a vector.")] = None,
    window: Annotated[int | None, typer.Option(help="Words of context on each side.")] = None,
    epochs: Annotated[int | None, typer.Option(help="Passes over the corpus.")] = None,
    negative: Annotated[int | None, typer.Option(help="Negative samples for each word.")] = None,
    sample: Annotated[
        float | None, typer.Option(help="The threshold for downsampling frequent words.")
    ] = None,
    min_count: Annotated[int | None, typer.Option(help="Leave out words rarer than this.")] = None,
    seed: Annotated[int | None, typer.Option(help="With --workers 1, fixes the result.")] = None,
    join: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Train the compounds listed here as single words.")
    ] = None,
    load: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Load this word2vec file instead of training.")
    ] = None,
    workers: Workers = None,
) -> None:
    """Replace a corpus's word vectors: train them with other settings, or load your own."""
    settings = {
        "method": method,
        "dimensions": dimensions,
        "window": window,
        "epochs": epochs,
        "negative": negative,
        "sample": sample,
        "min_count": min_count,
        "seed": seed,
    }
    if load and any(value is not None for value in (preset, join, *settings.values())):
        raise NounbenchError("--load takes the vectors as they are. Leave out the options for training.")
    workspace = open_workspace()
    with progress_bar() as progress:
        if load:
            made = workspace.load_vectors(name, load, progress=progress)
        else:
            made = workspace.train_vectors(
                name, preset, compounds=join or (), workers=workers, progress=progress, **settings
            )
    typer.echo(made)


@corpus_app.command()
def features(
    name: CorpusName,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A list of compounds.")],
    output: Annotated[Path, typer.Option(help="The CSV file to write.")],
    parser: Annotated[bool, typer.Option(help="Take the verbs from dependency paths (needs spaCy).")] = False,
    scheduler: Scheduler = None,
    workers: Workers = None,
) -> None:
    """Write RCRL's nine pattern features, the compositionality cosine and the counts behind them."""
    from nounbench.formats.writing import write_table

    with progress_bar() as progress:
        table = open_workspace().corpus_features(
            name, file, parser=parser, scheduler=scheduler, workers=workers, progress=progress
        )
    write_table(table, output)
    typer.echo(f"Wrote the features of {counted(len(table), 'compound')} to {output}.")


@corpus_app.command()
def remove(name: CorpusName, yes: Yes = False) -> None:
    """Delete a corpus that no project uses. Your own files are not touched."""
    confirm(f'Delete the corpus "{name}", with its index and vectors?', yes)
    open_workspace().remove_corpus(name)
    typer.echo(f'Deleted the corpus "{name}".')
