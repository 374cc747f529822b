"""Projects with judgements of any kind, written straight to the tables."""

import uuid

import pandas as pd

from nounbench.annotate.items import NewItem, add_items, find_item
from nounbench.annotate.slots import recount
from nounbench.annotate.team.members import ensure_members
from nounbench.db.tables import decisions, judgements
from nounbench.languages import get_language

key = get_language("en").key


def add_compounds(project, compounds, **fields):
    with project.writing() as (conn, record):
        new = [NewItem(key(name), name, *name.split(" ", 1), **fields) for name in compounds]
        return add_items(conn, record, new)[0]


def item_id(project, compound):
    with project.reading() as (conn, record):
        return find_item(conn, record, compound).id


def judge(project, rows, kind="regular", source="imported", **columns):
    """Rows are (compound, annotator, answer): one value for all questions, a dict, or None for a skip."""
    ids = add_compounds(project, [row[0] for row in rows])
    with project.writing() as (conn, record):
        members = ensure_members(conn, record, [row[1] for row in rows], source)
        conn.execute(
            judgements.insert(),
            [
                {
                    "project_id": record.id,
                    "item_id": item,
                    "member_id": members[annotator],
                    "key": uuid.uuid4().hex,
                    "kind": kind,
                    "answers": dict.fromkeys(record.scheme.columns, given)
                    if isinstance(given, int)
                    else given,
                    **columns,
                }
                for item, (_, annotator, given) in zip(ids, rows, strict=True)
            ],
        )
        recount(conn, record)


def panel(project, answers, **columns):
    """{compound: answers}, given by the annotators a, b, c... who become A001, A002, A003..."""
    rows = [(name, chr(ord("a") + n), given) for name, row in answers.items() for n, given in enumerate(row)]
    judge(project, rows, **columns)


def judge_frame(project, frame: pd.DataFrame, **columns):
    answers = frame[project.record.scheme.columns].to_dict("records")
    names = [f"word{item} thing" for item in frame["item"]]
    judge(project, list(zip(names, map(str, frame.annotator), answers, strict=True)), **columns)


def import_label(project, compound, answers, details=None):
    [item] = add_compounds(project, [compound])
    with project.writing() as (conn, record):
        row = {"item_id": item, "kind": "imported label", "answers": answers, "details": details}
        conn.execute(decisions.insert(), {"project_id": record.id, **row})
        recount(conn, record)
