"""Translations of compounds: a row for each compound and engine, or a column for each engine."""

from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from nounbench.errors import NounbenchError
from nounbench.formats.compounds import identify_compounds
from nounbench.formats.names import NOT_RATINGS, fold, person, plain_name
from nounbench.formats.opening import open_grids
from nounbench.formats.problems import Problems, place
from nounbench.formats.table import Table, find_header, make_table
from nounbench.formats.values import INVALID, map_distinct, read_number
from nounbench.languages import Language
from nounbench.progress import silent
from nounbench.wording import quoted

MAX_ENGINES = 30
MAX_LENGTH = 300
_NAMES = {
    "engine": "engine system translator 引擎 系统 系統 翻译引擎 翻譯引擎 moteur système motor sistema",
    "translation": "translation target output 译文 譯文 翻译 翻譯 traduction tradução",
}
_BY_NAME = {fold(alias): column for column, aliases in _NAMES.items() for alias in aliases.split()}


def read_translations(
    paths: Iterable[str | Path], language: Language, engine: str | None = None, encoding: str | None = None
) -> pd.DataFrame:
    """`source`, `row`, `compound`, `key`, `sense`, `engine` and `translation`, once for each engine.

    A file with one column of translations is the work of `engine`, or else is called by its own name.
    """
    problems, parts = Problems(), []
    for path in map(Path, paths):
        grids = open_grids(path, language, encoding, _count_known, problems, silent)
        headed = [(grid, row) for grid in grids if (row := find_header(grid, _count_known)) is not None]
        if not headed:
            raise NounbenchError(
                f"{path.name} has no column named compound. Name the columns compound, engine and "
                "translation, or compound and then each engine."
            )
        for grid, row in headed:
            parts += _to_long(make_table(grid, row, problems), engine or path.stem)
    if not parts:
        raise NounbenchError("No file was given. Choose at least one.")
    rows = pd.concat(parts, ignore_index=True).assign(modifier="", head="", order="")
    for name in ("engine", "translation"):
        rows[name] = map_distinct(rows[name], lambda text: " ".join(text.split()), "str")
    rows = identify_compounds(rows[rows["translation"] != ""], language, problems)
    problems.add_rows(
        rows[
            rows["engine"].eq("")
            | (rows["engine"].str.len() > 60)
            | (rows["translation"].str.len() > MAX_LENGTH)
        ],
        lambda row: f"{quoted(row.compound)} lacks its engine, or a cell is too long.",
        f"Name the engine in up to 60 characters, and keep a translation within {MAX_LENGTH}.",
    )
    rows["engine"] = rows["engine"].groupby(map_distinct(rows["engine"], person)).transform("first")
    same = ["key", "sense", "engine"]
    firsts = rows.groupby(same)[["source", "row", "translation"]].transform("first").add_suffix("_first")
    problems.add_rows(
        rows.join(firsts)[rows["translation"].str.casefold() != firsts["translation_first"].str.casefold()],
        lambda row: (
            f"{quoted(row.engine)} has {quoted(row.translation)} for {quoted(row.compound)}, but "
            f"{quoted(row.translation_first)} in {place(row.source_first, row.row_first)}."
        ),
        "Keep one translation of each compound by each engine.",
    )
    problems.raise_if_any("Nothing was imported.")
    return rows.drop_duplicates(same)[["source", "row", "compound", *same, "translation"]]


def _name(written: str) -> str | None:
    return _BY_NAME.get(fold(written)) or plain_name(written)


def _count_known(names: list[str]) -> int:
    known = set(map(_name, names)) - {None}
    # Engines' names are not known, but a header has them, and a title that says "Compounds" has not.
    return len(known) + (sum(map(bool, names)) > 1) if "compound" in known else 0


def _to_long(table: Table, lone_engine: str) -> list[pd.DataFrame]:
    known = {_name(written): column for column, written in reversed(table.names.items())}
    shared = {name: known[name] for name in ("compound", "sense", "engine") if name in known}
    engines = [(lone_engine, known["translation"])] if "translation" in known else _engine_columns(table)
    if not engines:
        raise NounbenchError(
            f"{table.source} has no translations. Add a column named translation, or one for each engine."
        )
    parts = [table.rows(shared | {"translation": column}) for _, column in engines]
    return [
        rows.assign(engine=rows.get("engine", name), sense=rows.get("sense", ""))
        for rows, (name, _) in zip(parts, engines, strict=True)
    ]


def _engine_columns(table: Table) -> list[tuple[str, int]]:
    def holds_words(column: int) -> bool:
        return bool(map_distinct(table.cells[column], read_number, float).eq(INVALID).any())

    found = [
        (written, column)
        for column, written in table.names.items()
        if written and not _name(written) and fold(written) not in NOT_RATINGS and holds_words(column)
    ]
    if len(found) > MAX_ENGINES:
        raise NounbenchError(f"{table.source} has columns for more than {MAX_ENGINES} engines. Keep fewer.")
    return found
