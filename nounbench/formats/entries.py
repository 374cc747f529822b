"""An entry: one compound with its label, votes, sentences and provenance.

JSONL and Parquet hold entries as they are. For spreadsheets, and for reading, each becomes one flat row.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa

from nounbench.formats.containers import write_jsonl, write_parquet
from nounbench.formats.paraphrases import write_counts
from nounbench.formats.replacing import replacing
from nounbench.formats.writing import write_table
from nounbench.progress import Progress, silent
from nounbench.schemes import Scheme

Entry = dict[str, Any]
PROVENANCE = ("origin", "round", "entered", "assisted")
_AT_ONCE = 5_000


def _schema(scheme: Scheme) -> pa.Schema:
    text, count, number = pa.string(), pa.int64(), pa.float64()
    fields = dict.fromkeys(("compound", "sense", "modifier", "head"), text) | {"split_doubtful": pa.bool_()}
    for question in scheme.questions:
        name = question.name
        fields |= {name: number, f"{name}_sd": number} if question.is_score else {name: count}
        fields[f"{name}_confidence"] = number
        fields[f"{name}_votes"] = pa.struct({str(value): count for value in question.values})
    fields["n"] = count
    fields["paraphrases"] = pa.list_(pa.struct({"text": text, "count": count}))
    fields["sentences"] = pa.list_(
        pa.struct({"text": text, "spans": pa.list_(pa.list_(count)), "source": text})
    )
    fields |= {"origin": text, "round": count, "entered": text, "assisted": count, "simulated": pa.bool_()}
    return pa.schema(fields)


def is_entry(record: Mapping[str, Any]) -> bool:
    return record.keys() >= {"compound", "sentences", *PROVENANCE}


def flatten(entry: Mapping[str, Any]) -> dict[str, Any]:
    row: dict[str, Any] = {}
    for name, value in entry.items():
        if name == "sentences":
            for number, sentence in enumerate(value or (), start=1):
                row[f"sentence{number}"] = sentence["text"]
                row[f"sentence{number}_spans"] = " ".join(f"[{a}:{b}]" for a, b in sentence["spans"])
                row[f"sentence{number}_source"] = sentence["source"]
        elif name == "paraphrases":
            row["paraphrase_counts"] = write_counts({one["text"]: one["count"] for one in value or ()})
        elif name.endswith("_votes"):
            row |= {f"{name}_{answer}": votes for answer, votes in (value or {}).items()}
        else:
            row[name] = ("yes" if value else "no") if isinstance(value, bool) else value
    return row


def write_entries(entries: Iterable[Entry], scheme: Scheme, path: Path, progress: Progress = silent) -> None:
    """In the kind of file that the name ends in."""
    if path.suffix.lower() not in (".jsonl", ".parquet"):
        return write_table(_as_table(entries, scheme), path, progress=progress)
    progress(f"Writing {path.name}")
    with replacing(path) as draft:
        if path.suffix.lower() == ".jsonl":
            write_jsonl(entries, draft)
        else:
            write_parquet(
                pa.Table.from_batches(_batches(iter(entries), _schema(scheme)), _schema(scheme)), draft
            )


def _batches(entries: Iterator[Entry], schema: pa.Schema) -> Iterator[pa.RecordBatch]:
    while some := list(islice(entries, _AT_ONCE)):
        yield pa.RecordBatch.from_pylist(some, schema)


def _as_table(entries: Iterable[Entry], scheme: Scheme) -> pd.DataFrame:
    """The sentences come last, since they are wide and their number varies."""
    schema = _schema(scheme)
    blank = {field.name: None for field in schema} | {
        f"{question.name}_votes": dict.fromkeys(question.values) for question in scheme.questions
    }
    table = pd.DataFrame([flatten(blank), *map(flatten, entries)], dtype=object).iloc[1:]
    fractions = {field.name for field in schema if field.type == pa.float64()}
    counts = {field.name for field in schema if field.type == pa.int64()}
    return table.astype(
        {
            name: float if name in fractions else "Int64" if name in counts or "_votes_" in name else "str"
            for name in table
        }
    )
