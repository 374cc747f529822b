"""A table with named columns: compounds, sentences, ratings or finished labels."""

import pandas as pd

from nounbench.errors import NounbenchError
from nounbench.formats.layouts import wide
from nounbench.formats.names import ALIASES, fold, plain_name
from nounbench.formats.problems import Problems
from nounbench.formats.table import Layout, Table, questions_known, require_questions
from nounbench.formats.values import holds_answers
from nounbench.schemes import Scheme
from nounbench.wording import quoted

_ONLY_IN_RATINGS = ("comment", "seconds", "skip_reason", "suggestion_shown")


def _count_known(names: list[str]) -> int:
    known = set(map(plain_name, names)) - {None}
    return len(known) if "compound" in known or {"modifier", "head"} <= known else 0


def find_columns(table: Table, scheme: Scheme) -> dict[str, int]:
    """The table's columns by their plain names."""
    of_scheme = {fold(name + ending): name + ending for name in scheme.columns for ending in ("", "_sd")}
    columns = dict(table.mapped)
    for column, written in sorted(table.names.items(), key=lambda pair: _preference(pair[1])):
        name = of_scheme.get(fold(written)) or plain_name(written)
        if name in columns and fold(table.names[columns[name]]) == fold(written):
            raise NounbenchError(
                f"{table.source}: two columns are named {quoted(written)}. Remove one or, if each is one "
                f"annotator's, add their names, as in {quoted(f'{written} Ann')}."
            )
        if name and name not in columns:
            columns[name] = column
    # A vague name such as "label" or "class" is the main question only if its values bear that out.
    if "answer" in columns and scheme.questions:
        vague, main = columns.pop("answer"), scheme.main_question
        if main.name not in columns and ("annotator" in columns or holds_answers(table.cells[vague], main)):
            columns[main.name] = vague
            table.notes.append(f"The column {quoted(table.names[vague])} is read as {main.name}.")
    if "n" in columns and len(table.cells) > 1 and _numbers_the_rows(table.cells[columns["n"]]):
        del columns["n"]
    for question in scheme.questions:
        part = question.name.removesuffix("_score")
        if part in columns.keys() & {"modifier", "head"} and holds_answers(
            table.cells[columns[part]], question
        ):
            columns.setdefault(question.name, columns.pop(part))
    return columns


def _numbers_the_rows(cells: pd.Series) -> bool:
    return all(cell == str(number) for number, cell in enumerate(cells, start=1))


def _preference(written: str) -> int:
    aliases = ALIASES.get(plain_name(written) or "", [])
    return aliases.index(fold(written)) if fold(written) in aliases else 0


def _to_plain(table: Table, scheme: Scheme, problems: Problems) -> pd.DataFrame:
    columns = find_columns(table, scheme)
    if "compound" not in columns and not columns.keys() >= {"modifier", "head"}:
        raise NounbenchError(
            f"{table.source} has no column for the compound. Name one so, or say which it is (--column)."
        )
    if not scheme.questions:
        return table.rows(columns)
    answered = [
        name
        for name in questions_known(scheme)
        if name in columns and table.cells[columns[name]].ne("").any()
    ]
    require_questions(table, scheme, answered)
    if answered and "confidence" in columns and "annotator" not in columns:
        raise NounbenchError(
            f"{table.source} has a confidence beside each answer, as a model's predictions do, and those "
            "must not pass for people's labels. If people gave or checked them, remove that column."
        )
    columns.pop("confidence", None)
    annotators = {} if "annotator" in columns else wide.find_annotators(table, columns, scheme)
    for annotator, own in table.mapped_ratings.items():
        annotators[annotator] = annotators.get(annotator, {}) | own
    if annotators and "annotator" in columns:
        raise NounbenchError(f"{table.source} has an annotator column, so read its answers as a question's.")
    if "annotator" in columns and len(table.cells) and columns.keys().isdisjoint(scheme.columns):
        raise NounbenchError(
            f"{table.source} names annotators, but has no column for their answers. Name it "
            f"{' or '.join(scheme.columns)}, or say which it is (--column). To take only the compounds, "
            "remove the annotator column."
        )
    if annotators:
        table.notes.append(f"Columns read as annotators' ratings: {_some(list(map(quoted, annotators)))}.")
    if "annotator" not in columns:
        columns = {name: column for name, column in columns.items() if name not in _ONLY_IN_RATINGS}
    used = {*columns.values(), *(column for own in annotators.values() for column in own.values())}
    _note_unused(table, used)
    for annotator, own in annotators.items():
        table.roles |= {column: f"{name} {annotator}" for name, column in own.items()}
    return pd.concat([table.rows(columns), *wide.to_long(table, columns, annotators)], ignore_index=True)


def _note_unused(table: Table, used: set[int]) -> None:
    unused = [
        quoted(name) if name else f"column {column + 1}"
        for column, name in table.names.items()
        if column not in used and table.cells[column].ne("").any()
    ]
    if unused:
        table.notes.append(f"Columns not used: {_some(unused)}.")


def _some(names: list[str], most: int = 12) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")


LAYOUT = Layout("a table", _count_known, _to_plain)
