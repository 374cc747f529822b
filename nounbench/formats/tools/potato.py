"""Potato's output: annotations.csv, .tsv or .jsonl, or each annotator's user_state.json.

These name a compound only by its id in Potato's data file, which is imported with them.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from nounbench.formats.names import plain_name
from nounbench.formats.problems import Problems
from nounbench.formats.table import Table, fixed_header
from nounbench.wording import counted, quoted

HEADER = fixed_header("instance_id", "user_id")
_STATE = "instance_id_to_label_to_value"
_ORIGIN = "annotator_origin"


def rows_of(record: Mapping[str, Any]) -> list[Mapping[str, Any]] | None:
    if _STATE in record:
        return [
            _row(instance, record, record.get("origin"))
            | {f"{label['schema']}.{label['name']}": value for label, value in labels}
            for instance, labels in record[_STATE].items()
        ] or [_row("", {}, None)]
    if record.keys() >= {"instance_id", "user_id", "labels"}:
        labels = record["labels"].items()
        answers = {f"{schema}.{name}": value for schema, own in labels for name, value in own.items()}
        return [_row(record["instance_id"], record, record.get(_ORIGIN)) | answers]
    return None


def _row(instance: str, record: Mapping[str, Any], origin: Mapping[str, Any] | None) -> dict[str, Any]:
    return {"instance_id": instance, "user_id": record.get("user_id"), _ORIGIN: (origin or {}).get("kind")}


def tidy(table: Table, others: Sequence[Table], problems: Problems) -> None:
    table.tool = "Potato"
    own = table.find({"id": "instance_id", "annotator": "user_id", "origin": _ORIGIN})
    if "origin" in own:
        by_machine = ~table.cells[own["origin"]].isin(["", "human"])
        table.cells = table.cells[~by_machine]
        if by_machine.any():
            table.notes.append(f"Left out, being a machine's: {counted(by_machine.sum(), 'annotation')}.")
    columns = {
        "compound": _compounds(table, table.cells[own["id"]], others, problems),
        "annotator": table.cells[own["annotator"]],
        **_by_question(table),
    }
    known = columns["compound"].notna()
    table.names = dict(enumerate(columns))
    table.cells = pd.DataFrame(dict(enumerate(columns.values())), dtype="str")[known]


def _by_question(table: Table) -> dict[str, pd.Series]:
    """Potato gives each choice a column, such as "degree.transparent", filled where it was chosen."""
    merged: dict[str, pd.Series] = {}
    for column, written in table.names.items():
        question, dot, part = written.partition(".")
        if dot and not part.startswith("_"):
            cells = table.cells[column]
            cells = cells.mask(cells.str.lower().isin(["on", "true"]), part)
            so_far = merged.get(question, cells.str.slice(0, 0))
            merged[question] = (so_far + "; " + cells).where(so_far.ne("") & cells.ne(""), so_far + cells)
    return {name: cells for name, cells in merged.items() if name not in ("compound", "annotator")}


def _compounds(table: Table, ids: pd.Series, others: Sequence[Table], problems: Problems) -> pd.Series:
    listed: dict[str, str] = {}
    for other in others:
        compound = [column for column, name in other.names.items() if plain_name(name) == "compound"]
        if compound and not other.tool and (found := other.find({"id": "id"})):
            listed |= dict(zip(other.cells[found["id"]], other.cells[compound[0]], strict=True))
    if not listed and not ids.str.contains(r"\d").any():  # the compounds were their own ids
        return ids
    unknown = ids[~ids.isin(listed)].drop_duplicates()
    problems.add_rows(
        pd.DataFrame({"source": table.source, "row": unknown.index, "id": unknown}).iloc[
            : None if listed else 1
        ],
        lambda row: f"no file says which compound has the id {quoted(row.id)}.",
        "Import Potato's data file together with its annotations. It needs an id, and compound or text.",
    )
    return ids.map(listed)
