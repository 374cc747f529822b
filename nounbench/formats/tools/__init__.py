"""Exports of other annotation tools. Each is tidied into a plain table, and then read as one."""

from collections.abc import Mapping, Sequence
from typing import Any

from nounbench.formats.names import fold, plain_name
from nounbench.formats.problems import Problems
from nounbench.formats.table import Table, fixed_header
from nounbench.formats.tools import label_studio, potato
from nounbench.formats.values import INVALID, holds_answers, read_answers
from nounbench.schemes import Scheme
from nounbench.wording import quoted

_TASKS = fixed_header("id", "text")  # the list that either tool is given to annotate


def count_known(header: list[str]) -> int:
    return max(known(header) for known in (label_studio.HEADER, potato.HEADER, _TASKS))


def rows_of(record: Mapping[str, Any]) -> list[Mapping[str, Any]]:
    """A JSON record as the rows that its tool's CSV export would have."""
    for tool in (label_studio, potato):
        if (rows := tool.rows_of(record)) is not None:
            return rows
    return [record]


def tidy(tables: Sequence[Table], problems: Problems) -> None:
    """All files at once, since Potato keeps its compounds apart from their annotations."""
    of_potato = [table for table in tables if potato.HEADER(list(table.names.values()))]
    for table in tables:
        if label_studio.HEADER(list(table.names.values())):
            label_studio.tidy(table)
        if table.tool or _TASKS(list(table.names.values())):
            _take_text_as_compound(table)
    for table in of_potato:
        potato.tidy(table, tables, problems)


def _take_text_as_compound(table: Table) -> None:
    text = table.find({"text": "text"})
    if text and "compound" not in map(plain_name, table.names.values()):
        table.names[text["text"]] = "compound"


def find_answers(table: Table, scheme: Scheme, problems: Problems) -> None:
    """A team names its question as it likes. If there is one question, and one column fits it, that is it."""
    named = {plain_name(name) or fold(name) for name in [*table.names.values(), *table.mapped]}
    if len(scheme.questions) == 1 and named.isdisjoint({fold(scheme.columns[0]), *scheme.columns, "answer"}):
        fitting = [
            column
            for column, name in table.names.items()
            if name and not plain_name(name) and holds_answers(table.cells[column], scheme.main_question)
        ]
        if len(fitting) == 1:
            table.notes.append(
                f"The column {quoted(table.names[fitting[0]])} is read as {scheme.columns[0]}."
            )
            table.names[fitting[0]] = scheme.columns[0]
    for question in scheme.questions:
        columns = [column for column, name in table.names.items() if fold(name) == fold(question.name)]
        if question.is_score and question.values[0] == 0 and columns:
            answers = read_answers(table.cells[columns[0]], question).dropna()
            if len(answers) and not answers.eq(0).any():
                advice = (
                    f"No {question.name} is 0. {table.tool} counts a scale's points from 1: "
                    f'if 1 stood for 0, read the column as "{question.name} from 1" (--column).'
                )
                table.notes.append(advice)
                if answers.eq(INVALID).any():
                    problems.add(f"{table.source}: {advice}")
