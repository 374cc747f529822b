"""Files without a header: plain lists, and CNC files with `compound<TAB>degree` (Wang et al. 2019)."""

import pandas as pd

from nounbench.errors import NounbenchError
from nounbench.formats.names import reads_as_title
from nounbench.formats.problems import Problems
from nounbench.formats.table import Layout, Table, note_title, require_questions
from nounbench.formats.values import holds_answers
from nounbench.schemes import DEGREE, Scheme
from nounbench.wording import quoted

QUESTION = DEGREE.main_question
_SPACED_DEGREE = r"^(.*\S)\s+([0-9０-９]|[IV]{1,3}|[Ⅰ-Ⅻ])$"
_MAX_TITLE_ROWS = 8


def layout_without_header(table: Table) -> Layout:
    """Also takes titles, comments and empty columns out of the table."""
    cells = table.cells
    comments = cells[0].str.startswith("#")
    if 1 in cells:
        comments &= ~cells[1].str.fullmatch(r"\d")  # with a degree beside it, it is a compound
    if comments.any():
        table.notes.append(f"Lines passed over because they start with #: {comments.sum():,}.")
    cells = cells[~comments]
    if cells.empty:
        raise NounbenchError(f"{table.source} holds no compounds: every line starts with #.")
    if cells.drop(columns=0).eq("").all(axis=None):
        spaced = cells[0].str.extract(_SPACED_DEGREE)
        if 2 * spaced[0].count() > len(cells):
            cells = spaced.fillna({0: cells[0], 1: ""})
    if title_rows := _count_title_rows(cells):
        note_title(table, cells.head(title_rows))
    cells = cells.iloc[title_rows:]
    cells = cells.loc[:, cells.ne("").any()]
    cells = cells.set_axis(range(cells.shape[1]), axis=1)
    table.cells = cells
    if cells.shape[1] == 2 and (holds_answers(cells[1], QUESTION) or cells[1].str.fullmatch(r"\d?\d?").all()):
        return LAYOUT
    if cells.shape[1] and all(_holds_sentences(cells[column], cells[0]) for column in cells.columns[1:]):
        return LIST
    raise NounbenchError(
        f"{table.source} has no column named compound, and is neither a plain list nor compound<TAB>degree. "
        "Put a row of names above the columns: compound, and any of modifier, head, sentence1, annotator "
        "and the questions. Or say which column is which (--column)."
    )


def _count_title_rows(cells: pd.DataFrame) -> int:
    """A title stands apart above the rest, or lacks the columns that the rest has."""
    if len(cells) < 3:
        return 0
    apart = (cells.index.to_series().diff() > 1).to_numpy().nonzero()[0]
    filled = cells.ne("").sum(axis=1)
    if len(apart) and apart[0] <= _MAX_TITLE_ROWS:
        top = cells.head(apart[0])
        is_narrower = filled.head(len(top)).max() < filled.iloc[len(top) :].min()
        is_heading = filled.max() == 1 and reads_as_title(top[0].iloc[0]) and len(top) <= 2
        if is_narrower or is_heading or top[0].str.contains("[:：]").all():
            return len(top)
    return int(filled.iloc[0] == 1 and (filled.iloc[1:].min() > 1 or cells.iloc[0, 0].endswith((":", "："))))


def _holds_sentences(cells: pd.Series, compounds: pd.Series) -> bool:
    longer = cells.str.len() > compounds.str.len() + 2
    return bool(longer.sum() > 0.9 * cells.ne("").sum()) and not holds_answers(cells, QUESTION)


def _list_to_plain(table: Table, scheme: Scheme, problems: Problems) -> pd.DataFrame:
    table.notes.append(f"It has no header: the first compound is {quoted(table.cells.iloc[0, 0])}.")
    return table.rows({"compound": 0} | {f"sentence{column}": column for column in table.cells.columns[1:]})


def _to_plain(table: Table, scheme: Scheme, problems: Problems) -> pd.DataFrame:
    require_questions(table, scheme, [QUESTION.name])
    return table.rows({"compound": 0, QUESTION.name: 1})


def to_cnc(labels: pd.DataFrame) -> pd.DataFrame:
    return labels[["compound", QUESTION.name]].astype({QUESTION.name: int})


LAYOUT = Layout("a CNC file", lambda header: 0, _to_plain)
LIST = Layout("a list", lambda header: 0, _list_to_plain)
