"""Finding the table in a grid: its header, and the titles and totals around it."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import pandas as pd

from nounbench.errors import NounbenchError
from nounbench.formats.grid import Grid
from nounbench.formats.names import TOTALS, fold
from nounbench.formats.problems import Problems
from nounbench.schemes import SCHEMES, Scheme
from nounbench.wording import quoted

ALL_QUESTIONS = [name for scheme in SCHEMES.values() for name in scheme.columns]
ONLY_COMPOUNDS = Scheme("only compounds", (), "")  # asks nothing, so a file's answers are passed over
_ROWS_TO_SEARCH = 40


@dataclass
class Table:
    source: str
    names: dict[int, str]  # the header, by column; empty if the file has none
    cells: pd.DataFrame  # the rows below it, by row number
    notes: list[str] = field(default_factory=list)  # what the user should know of how it was read
    tool: str = ""  # the annotation tool that wrote it, if another
    mapped: dict[str, int] = field(default_factory=dict)  # the columns that the curator named, by plain name
    mapped_ratings: dict[str, dict[str, int]] = field(default_factory=dict)  # and so for each annotator
    roles: dict[int, str] = field(default_factory=dict)  # what the columns taken so far were read as

    def rows(self, columns: Mapping[str, int]) -> pd.DataFrame:
        """These columns under new names, beside each row's `source` and `row`."""
        self.roles |= {column: name for name, column in columns.items()}
        named = pd.DataFrame({name: self.cells[column] for name, column in columns.items()})
        return named.assign(source=self.source, row=self.cells.index).reset_index(drop=True)

    def find(self, names: Mapping[str, str]) -> dict[str, int]:
        """The columns that a layout with fixed names has; `names` maps ours to the file's."""
        columns = {fold(name): column for column, name in reversed(self.names.items())}
        return {ours: columns[fold(theirs)] for ours, theirs in names.items() if fold(theirs) in columns}


@dataclass(frozen=True)
class Layout:
    """A kind of file. Each is turned into the plain table, which alone is checked and read."""

    title: str
    count_known: Callable[[list[str]], int]  # how many names of a header it knows; 0 if it is not its own
    to_plain: Callable[[Table, Scheme, Problems], pd.DataFrame]


def fixed_header(*required: str) -> Callable[[list[str]], int]:
    """Recognises a layout by these names. It then knows the whole header, and so beats the plain table."""
    wanted = set(map(fold, required))
    return lambda names: len(names) + 1 if wanted <= set(map(fold, names)) else 0


def find_header(grid: Grid, count_known: Callable[[list[str]], int]) -> int | None:
    """The number of the row with the most known names."""
    best, best_count, widest_above, previous = None, 0, 0, 0
    for position, (number, *cells) in enumerate(grid.cells.head(_ROWS_TO_SEARCH).fillna("").itertuples()):
        count, width = count_known(cells), sum(map(bool, cells))
        if width == 2 and any(map(str.isdigit, cells)):  # a compound and its degree
            count = 0
        # One known word amid the data, such as the compound "noun compound", is no header.
        starts_a_table = position < 2 or number > previous + 1 or width > widest_above
        if count > max(best_count, 1) or (count >= max(best_count, 1) and starts_a_table and best_count < 2):
            best, best_count = number, count
        widest_above, previous = max(widest_above, width), number
    return best


def make_table(grid: Grid, header_row: int | None, problems: Problems) -> Table:
    if header_row is None:
        return _without_total(Table(grid.source, {}, grid.cells.fillna("")))
    header = grid.cells.loc[header_row].dropna()
    above, below = grid.cells.loc[: header_row - 1].fillna(""), grid.cells.loc[header_row + 1 :].fillna("")
    overflowing = below.index[below.drop(columns=header.index).ne("").any(axis=1)]
    problems.add_rows(
        pd.DataFrame({"source": grid.source, "row": overflowing}),
        lambda row: "there are more cells than the header has names.",
        "Put quotation marks around a cell that holds the separator, or name the column.",
    )
    # Files that were joined end to end repeat their header.
    repeats_header = below[header.index].eq(header).all(axis=1)
    table = Table(grid.source, _names(header, above), below.loc[~repeats_header, header.index])
    if len(above):
        note_title(table, above)
    return _without_total(table)


def note_title(table: Table, rows: pd.DataFrame) -> None:
    span = f"row {rows.index[0]}" if len(rows) == 1 else f"rows {rows.index[0]}-{rows.index[-1]}"
    table.notes.append(f"Passed over as a title: {span}, {quoted(_first_cell(rows.iloc[0]))}.")


def questions_known(scheme: Scheme) -> list[str]:
    """The project's own, and the built-in ones, whose answers would otherwise be passed over unseen."""
    return list(dict.fromkeys([*ALL_QUESTIONS, *scheme.columns]))


def require_questions(table: Table, scheme: Scheme, questions: list[str]) -> None:
    if scheme.questions and (missing := [name for name in questions if name not in scheme.columns]):
        raise NounbenchError(
            f"{table.source} holds {', '.join(missing)}, but this project's scheme, {scheme.name}, asks for "
            f"{', '.join(scheme.columns)}. Import it into a project of that scheme or, to take only "
            "its compounds, remove the answers."
        )


def _names(header: pd.Series, above: pd.DataFrame) -> dict[int, str]:
    """Names that repeat are told apart by the row above, where each annotator heads a group of columns."""
    names = header.to_dict()
    times = Counter(map(fold, names.values()))
    if len(above):
        groups = above.iloc[-1].replace("", None).ffill().fillna("")
        for column, name in names.items():
            if name and times[fold(name)] > 1:
                names[column] = f"{groups[column]} {name}".strip()
    return names


def _first_cell(row: pd.Series) -> str:
    return next(filter(None, row), "")


def _without_total(table: Table) -> Table:
    while len(table.cells) and fold(label := _first_cell(table.cells.iloc[-1])) in TOTALS:
        table.notes.append(f"Passed over as a total: row {table.cells.index[-1]}, {quoted(label)}.")
        table.cells = table.cells.iloc[:-1]
    return table
