"""The arguments and options that several commands take. One left out keeps the library's default."""

from typing import Annotated, Any

import typer

from nounbench.errors import NounbenchError

ProjectName = Annotated[str, typer.Argument(metavar="PROJECT", help="The project's name.")]
Annotator = Annotated[str, typer.Argument(help="A pseudonym, such as A001; `team` lists them.")]
Sense = Annotated[str, typer.Option(help="Which sense, if the compound has several.")]
Note = Annotated[str, typer.Option("--note", help="Why, for the record.")]
Yes = Annotated[bool, typer.Option("--yes", help="Do not ask first.")]
Json = Annotated[bool, typer.Option("--json", help="Print every figure, as JSON.")]
Encoding = Annotated[str | None, typer.Option(help="Such as gb18030, if it is not detected.")]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Work on this Dask cluster.")]
Workers = Annotated[int | None, typer.Option(help="How many cores to use. Default: all.")]

# Of models.
Seed = Annotated[int, typer.Option(help="The same seed gives the same result.")]
Set = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="NAME=VALUE", help="A hyperparameter; `models --settings` lists them."),
]
Encoder = Annotated[str | None, typer.Option(help="For rcrl-plus: a name on the model hub, or a folder.")]

# Of the dataset's view.
Filter = Annotated[str | None, typer.Option("--filter", metavar="F", help="guarded, cordeiro or none.")]
MaxDeviation = Annotated[
    float | None, typer.Option(metavar="Z", help="Remove scores more than Z SDs from the others' mean.")
]
MinSpearman = Annotated[
    float | None, typer.Option(metavar="R", help="Remove annotators whose rho with the others is under R.")
]
Rule = Annotated[
    str | None,
    typer.Option(help="unanimous (the default for degrees), majority, mean (for scores) or weighted."),
]


def chosen(**options: Any) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def given_settings(pairs: list[str] | None, encoder: str | None) -> dict[str, str]:
    settings = {"encoder": encoder} if encoder else {}
    for name, equals, value in (pair.partition("=") for pair in pairs or ()):
        if not equals:
            raise NounbenchError(f'--set "{name}" has no value. Write NAME=VALUE, as in gamma=0.5.')
        settings[name.strip()] = value.strip()
    return settings
