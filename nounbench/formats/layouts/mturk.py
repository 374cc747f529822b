"""Results downloaded from Amazon Mechanical Turk."""

import html

import pandas as pd

from nounbench.errors import NounbenchError
from nounbench.formats.layouts.lexicon import QUESTIONS, SENTENCES
from nounbench.formats.names import fold, plain_name
from nounbench.formats.problems import Problems
from nounbench.formats.table import Layout, Table, fixed_header, questions_known, require_questions
from nounbench.formats.values import map_distinct
from nounbench.schemes import Scheme
from nounbench.wording import counted

_COLUMNS = {
    "annotator": "WorkerId",
    "status": "AssignmentStatus",
    "approve": "Approve",
    "reject": "Reject",
    "seconds": "WorkTimeInSeconds",
    "answered_at": "SubmitTime",
    "modifier_tag": "Input.modif_pos",
    # The lexicon's task. In others, the fields carry the names of a plain table's columns.
    **dict(zip(QUESTIONS, ("Answer.Qhead", "Answer.Qmodifier", "Answer.Qheadmodifier"), strict=True)),
}
_ZONES = {" PST ": " -0800 ", " PDT ": " -0700 ", " GMT ": " +0000 ", " UTC ": " +0000 "}
_INPUTS = ("compound", "sense", "modifier", "head", *SENTENCES)
_ANSWERS = ("comment", "paraphrases", *(f"paraphrase{number}" for number in range(1, 10)))


def _to_plain(table: Table, scheme: Scheme, problems: Problems) -> pd.DataFrame:
    columns, questions = table.find(_COLUMNS) | table.mapped, questions_known(scheme)
    if "status" not in columns:
        raise NounbenchError(
            f"{table.source} is an MTurk batch without the column AssignmentStatus, which tells rejected "
            "work. Download the batch again, or add that column, with Approved in each approved row."
        )
    answers = (*questions, *_ANSWERS)
    for column, written in table.names.items():
        side, _, field = written.partition(".")
        name = field.lower() if field.lower() in questions else plain_name(field)
        if name and name in {"input": _INPUTS, "answer": answers}.get(fold(side), ()):
            columns.setdefault(name, column)
    answered = [name for name in questions if name in columns]
    require_questions(table, scheme, answered)
    if not answered:
        problems.add(
            f"{table.source} is an MTurk batch without answers that this project asks for.",
            f"Name their columns {', '.join(f'Answer.{name}' for name in scheme.columns)}.",
        )
    rows = table.rows(columns).replace("{}", "")
    for name in rows.columns.intersection(_INPUTS):  # they were HTML, for the task's page
        rows[name] = map_distinct(rows[name], html.unescape, "str")
    status = rows.pop("status").map(fold)
    for mark, meaning in (("reject", "rejected"), ("approve", "approved")):
        if mark in rows:
            status = status.mask(status.eq("submitted") & rows.pop(mark).ne(""), meaning)
    if rejected := int(status.eq("rejected").sum()):
        table.notes.append(f"Left out: {counted(rejected, 'rejected assignment')}.")
    if waiting := int((~status.isin(["approved", "rejected"])).sum()):
        table.notes.append(
            f"Left out: {counted(waiting, 'assignment')} not yet approved. Approve them, or put an x in the "
            "column Approve, and import the batch again."
        )
    rows["rejected_worker"] = rows["annotator"].where(status.eq("rejected"), "")
    rows.loc[status.ne("approved"), [name for name in ("annotator", *answers) if name in rows]] = ""
    if "answered_at" in rows:
        rows["answered_at"] = _iso_times(rows["answered_at"], table.notes)
    return rows


def _iso_times(cells: pd.Series, notes: list[str]) -> pd.Series:
    """The site writes "Mon Nov 16 13:51:11 PST 2015", and the API's clients write ISO 8601."""
    zoned = cells.replace(_ZONES, regex=True)
    times = pd.to_datetime(zoned, format="%a %b %d %H:%M:%S %z %Y", utc=True, errors="coerce")
    iso = pd.to_datetime(cells.where(times.isna()), format="ISO8601", utc=True, errors="coerce")
    texts = times.dt.strftime("%Y-%m-%dT%H:%M:%SZ").where(times.notna(), cells.where(iso.notna(), ""))
    if unread := int((texts.eq("") & cells.ne("")).sum()):
        notes.append(
            f"Given the time of import, as SubmitTime is unreadable: {counted(unread, 'assignment')}."
        )
    return texts.astype("str")


LAYOUT = Layout("an MTurk batch", fixed_header("WorkerId", "Input.compound"), _to_plain)
