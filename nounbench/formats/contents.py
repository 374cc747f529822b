"""Checking the plain table that every layout is turned into, and taking it apart."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from nounbench.formats import values
from nounbench.formats.compounds import DETAILS, identify_compounds
from nounbench.formats.details import label_details, read_flags, read_numbers, read_words
from nounbench.formats.limits import MAX_CELL_LENGTH
from nounbench.formats.names import person
from nounbench.formats.paraphrases import escape_separators, tidy_lists
from nounbench.formats.problems import Problems
from nounbench.formats.values import INVALID, map_distinct
from nounbench.languages import Language
from nounbench.schemes import Question, Scheme
from nounbench.wording import counted, quoted

ITEM = ["key", "sense"]
_WHERE = ["source", "row", "compound", *ITEM]
_FLAGS = {"current": True, "finished": True, "excluded": False, "simulated": False, "suggestion_shown": False}
_TEXTS = ("compound", "sense", "modifier", "head", "order", "comment", "skip_reason", "kind", "equivalents")


@dataclass(frozen=True)
class Contents:
    """What files hold. Every frame has `source`, `row`, `compound`, `key` and `sense`."""

    # each distinct spelling: modifier and head ("" if not given), split_doubtful, entered, and DETAILS
    compounds: pd.DataFrame
    sentences: pd.DataFrame  # text, spans, credit
    labels: pd.DataFrame  # a column for each question (NaN for no answer), details
    # annotator, person (what the spellings of their name share), a column for each question, paraphrases
    # (as `write_list` joins them), comment, seconds, skip_reason, kind ("" if not given), current, finished,
    # excluded, simulated, suggestion_shown, answered_at
    ratings: pd.DataFrame
    rejected: pd.DataFrame  # crowd work that must not count: person, answered_at


def read_contents(
    rows: pd.DataFrame, language: Language, scheme: Scheme, notes: list[str], problems: Problems
) -> Contents:
    _check_lengths(rows, problems)
    # Without an annotator, a row's answers are a finished label.
    is_rating = rows["annotator"].notna() if "annotator" in rows else pd.Series(False, rows.index)
    absent = dict.fromkeys({*_TEXTS, *DETAILS, "annotator", "rejected_worker"}.difference(rows.columns), "")
    rows = identify_compounds(rows.fillna("").assign(**absent, is_rating=is_rating), language, problems)
    for question in scheme.questions:
        rows[question.name] = _answers(rows, question, problems)
    answered = rows[scheme.columns].notna().any(axis=1)
    is_judgement = answered | rows["skip_reason"].ne("")
    if len(blank := rows.loc[rows["annotator"].ne("") & ~is_judgement, "row"]):
        notes.append(
            f"Left out, having no answer: {counted(len(blank), 'rating')}, first in row {blank.min()}."
        )
    listed = rows[~rows["is_rating"] & ~answered]
    if len(again := listed[listed.duplicated(["compound", "sense"])]):
        notes.append(
            f"Rows merged with an earlier one for the same compound: {len(again):,}, "
            f"the first {quoted(again['compound'].iloc[0])} in row {again['row'].iloc[0]}."
        )
    compounds = rows.drop_duplicates(["compound", "sense", "modifier", "head", *DETAILS])
    return Contents(
        compounds[[*_WHERE, "modifier", "head", *DETAILS]].assign(
            split_doubtful=read_flags(compounds, "split_doubtful", problems),
            entered=read_words(compounds, "entered", problems),
        ),
        _sentences(rows, language, notes),
        _labels(rows[answered & ~rows["is_rating"]], scheme, notes, problems),
        _ratings(rows[rows["is_rating"] & is_judgement], scheme, problems),
        _rejected(rows, problems),
    )


def _check_lengths(rows: pd.DataFrame, problems: Problems) -> None:
    for name in rows.columns.difference(["source", "row"]):
        if (too_long := rows[name].astype("str").str.len() > MAX_CELL_LENGTH).any():
            fix = f"Keep each cell within {MAX_CELL_LENGTH:,} characters."
            problems.add_rows(rows[too_long], lambda row: "a cell is too long.", fix)


def _answers(rows: pd.DataFrame, question: Question, problems: Problems) -> pd.Series:
    answers = pd.Series(np.nan, rows.index)
    if question.name not in rows:
        return answers
    for means in (False, True):
        own = rows["is_rating"] != means
        answers[own] = values.read_answers(rows.loc[own, question.name], question, means=means)
        problems.add_rows(
            rows[own & answers.eq(INVALID)],
            lambda row: (
                f"{quoted(row.compound)} has the {question.name} {quoted(getattr(row, question.name))}"
                + (f" from {quoted(row.annotator)}." if row.annotator else ".")
            ),
            f"For {question.name}, give {values.describe_scale(question, means=means)}.",
        )
    return answers.replace(INVALID, np.nan)


def _numbered(rows: pd.DataFrame, stem: str) -> list[str]:
    names = [name for name in rows.columns if re.fullmatch(rf"{stem}\d+", name)]
    return sorted(names, key=lambda name: int(name.removeprefix(stem)))


def _sentences(rows: pd.DataFrame, language: Language, notes: list[str]) -> pd.DataFrame:
    given = [
        rows[_WHERE]
        .assign(
            text=rows[name],
            stated=rows.get(f"{name}_spans"),
            credit=rows.get(f"{name}_source", rows["source"]),
        )
        .loc[rows[name] != ""]
        for name in _numbered(rows, "sentence")
    ]
    sentences = pd.concat(given) if given else rows[_WHERE].head(0).assign(text="", stated=None, credit="")
    sentences = sentences.sort_values("row", kind="stable").drop_duplicates([*ITEM, "text"])
    texts, spans = [], []
    for compound, written, stated in sentences[["compound", "text", "stated"]].to_numpy().tolist():
        # Where spans are stated apart, as in our own exports, the text has no markup.
        text, marked = (
            values.read_sentence(written) if stated is None else (written, values.read_spans(stated, written))
        )
        texts.append(text)
        spans.append(marked or language.find(compound, text))
    sentences = sentences.assign(text=pd.array(texts, "str"), spans=pd.Series(spans, sentences.index, object))
    if unmarked := [row for row, found in zip(sentences["row"], spans, strict=True) if not found]:
        notes.append(
            f"Sentences in which their compound was not found, kept without highlight: {len(unmarked):,}, "
            f"the first in row {unmarked[0]}."
        )
    return sentences.drop_duplicates([*ITEM, "text"])


def _paraphrases(rows: pd.DataFrame) -> pd.Series:
    """Lists stay joined as text, which is far smaller and can be compared in bulk."""
    joined = tidy_lists(rows.get("paraphrases", pd.Series("", rows.index, "str")))
    for name in _numbered(rows, "paraphrase"):
        one = escape_separators(rows[name])
        joined = (joined + "; " + one).where(joined.ne("") & one.ne(""), joined + one)
    return joined


def _labels(rows: pd.DataFrame, scheme: Scheme, notes: list[str], problems: Problems) -> pd.DataFrame:
    details = label_details(rows, _paraphrases(rows), scheme, problems)
    if any("simulated" in own for own in details):
        notes.append("Its labels are marked as simulated.")
    return rows[[*_WHERE, *scheme.columns]].assign(details=pd.Series(details, rows.index, object))


def _ratings(rows: pd.DataFrame, scheme: Scheme, problems: Problems) -> pd.DataFrame:
    people = map_distinct(rows["annotator"], person, "str")
    problems.add_rows(
        rows[people == ""],
        lambda row: f"{quoted(row.compound)} has an answer but no annotator.",
        "Name the annotator in every row. Finished labels go in a table without an annotator column.",
    )
    return rows[[*_WHERE, "annotator", *scheme.columns, "comment", "skip_reason"]].assign(
        person=people,
        kind=rows["kind"].str.lower(),
        paraphrases=_paraphrases(rows),
        seconds=read_numbers(rows, "seconds", problems),
        answered_at=_times(rows, problems),
        **{name: read_flags(rows, name, problems, default) for name, default in _FLAGS.items()},
    )


def _rejected(rows: pd.DataFrame, problems: Problems) -> pd.DataFrame:
    rows = rows[rows["rejected_worker"] != ""]
    people = map_distinct(rows["rejected_worker"], person, "str")
    return rows[_WHERE].assign(person=people, answered_at=_times(rows, problems))


def _times(rows: pd.DataFrame, problems: Problems) -> pd.Series:
    """Seconds since the epoch."""
    if "answered_at" not in rows:
        return pd.Series(np.nan, rows.index)
    times = pd.to_datetime(rows["answered_at"], format="ISO8601", utc=True, errors="coerce")
    problems.add_rows(
        rows[times.isna() & rows["answered_at"].ne("")],
        lambda row: f"answered_at is {quoted(row.answered_at)}.",
        "For answered_at, give a time such as 2026-03-01T14:30:00Z, or leave the cell empty.",
    )
    return (times - pd.Timestamp(0, tz="UTC")).dt.total_seconds()
