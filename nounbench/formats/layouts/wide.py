"""Ratings with a column for each annotator, or for each annotator and question."""

import re
from collections.abc import Iterator

import pandas as pd

from nounbench.errors import NounbenchError
from nounbench.formats.names import ALIASES, NOT_RATINGS, fold, plain_name, words
from nounbench.formats.table import Table
from nounbench.formats.values import holds_answers
from nounbench.schemes import Scheme
from nounbench.wording import quoted

_IDENTIFYING = ("compound", "sense", "modifier", "head", "order", "simulated")
_PIECE = re.compile(r"[^\W\d_]+|\d+")
_AROUND_A_NAME = " _-.:：/()（）[]"

Annotators = dict[str, dict[str, int]]  # for each annotator, their columns by plain name


def find_annotators(table: Table, known: dict[str, int], scheme: Scheme) -> Annotators:
    questions = {question.name: question for question in scheme.questions}
    # Min and Max are people's names, unless they come together.
    extremes = {"min", "max"}
    has_both = extremes <= {word for name in table.names.values() for word in words(name)}
    not_ratings = NOT_RATINGS | extremes if has_both else NOT_RATINGS
    found: list[tuple[str, str, int, bool]] = []
    for column, written in table.names.items():
        if column in known.values() or plain_name(written) or not fold(written):
            continue
        annotator, subject = _divide(written, scheme)
        name = subject or scheme.main_question.name
        is_summary = not not_ratings.isdisjoint([fold(annotator), *words(annotator)])
        marked = _names_an_annotator(annotator)
        if is_summary and not marked:
            continue
        # A marked column is taken whatever it holds, so that its faults are reported.
        if name not in questions or holds_answers(table.cells[column], questions[name]):
            found.append((annotator, name, column, marked or bool(subject)))
        elif marked and table.cells[column].str.contains(r"^\d").any():
            found.append((annotator, name, column, True))
    # Bare names are ratings only if there are several, and no column of answers beside them.
    bare_count = sum(not marked for *_, marked in found)
    take_bare = bare_count >= 2 and questions.keys().isdisjoint(known)
    annotators: Annotators = {}
    for annotator, name, column, marked in found:
        if not marked and not take_bare:
            table.notes.append(
                f"If the column {quoted(annotator)} holds someone's ratings, "
                f"rename it {quoted(f'{name} {annotator}')} and import again."
            )
        elif annotators.setdefault(annotator, {}).setdefault(name, column) != column:
            raise NounbenchError(
                f"{table.source}: two columns hold {name} for {quoted(annotator)}. "
                "Give each annotator a name of their own."
            )
    return {name: own for name, own in annotators.items() if not questions.keys().isdisjoint(own)}


def to_long(table: Table, known: dict[str, int], annotators: Annotators) -> Iterator[pd.DataFrame]:
    identifying = {name: known[name] for name in _IDENTIFYING if name in known}
    for annotator, own in annotators.items():
        filled = table.cells[list(own.values())].ne("").any(axis=1)
        theirs = Table(
            table.source, table.names, table.cells.loc[filled, [*identifying.values(), *own.values()]]
        )
        yield theirs.rows(identifying | own).assign(annotator=annotator)


def _divide(written: str, scheme: Scheme) -> tuple[str, str | None]:
    """The annotator and the plain column in a name such as "Ann_head_score" or "degree (Ann)"."""
    subjects = dict.fromkeys(ALIASES["answer"], scheme.main_question.name)
    subjects |= dict.fromkeys(("ratings", "labels", "scores", "annotations"), scheme.main_question.name)
    for name in (*scheme.columns, "paraphrases", "comment"):
        subjects |= dict.fromkeys(
            [*ALIASES.get(name, []), fold(name), fold(name.removesuffix("_score"))], name
        )
    pieces = list(_PIECE.finditer(written))
    for size in range(min(len(pieces) - 1, 3), 0, -1):
        after, before = pieces[size - 1].end(), pieces[-size].start()
        for subject, rest in ((written[:after], written[after:]), (written[before:], written[:before])):
            if fold(subject) in subjects:
                return rest.strip(_AROUND_A_NAME), subjects[fold(subject)]
    return written, None


def _names_an_annotator(name: str) -> bool:
    """As "rater 1", "Annotator_B" and "标注者甲" do, but not "rater count"."""
    folded = fold(name)
    return not folded.endswith("s") and any(
        folded.startswith(alias) and 0 < len(folded) - len(alias) <= (4 if folded[-1].isdigit() else 1)
        for alias in ALIASES["annotator"]
    )
