"""Writing XLSX, JSONL and Parquet. Each function writes straight to its path: see `replacing`."""

import json
from collections.abc import Iterable, Mapping
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd
import pyarrow as pa

from nounbench.errors import NounbenchError
from nounbench.formats.limits import MAX_CELL_LENGTH
from nounbench.formats.text import GUARDED_FORMULA
from nounbench.progress import Progress

MAX_SHEET_ROWS = 1_048_575  # Excel's, less the header
_ROWS_AT_ONCE = 10_000
_WIDEST_COLUMN = 50


def write_frame(frame: pd.DataFrame, path: Path, suffix: str, progress: Progress) -> None:
    if suffix == ".xlsx":
        _write_xlsx(frame, path, progress)
    elif suffix == ".parquet":
        write_parquet(pa.Table.from_pandas(frame, preserve_index=False), path)
    else:
        with path.open("w", encoding="utf-8", newline="") as stream:
            for start in range(0, len(frame), _ROWS_AT_ONCE):
                progress("Writing the lines", start, len(frame))
                block = frame.iloc[start : start + _ROWS_AT_ONCE]
                stream.write(block.to_json(orient="records", lines=True, force_ascii=False))


def write_jsonl(records: Iterable[Mapping[str, Any]], path: Path) -> None:
    encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode
    with path.open("w", encoding="utf-8", newline="") as stream:
        stream.writelines(f"{encode(record)}\n" for record in records)


def write_parquet(table: pa.Table, path: Path) -> None:
    import pyarrow.parquet as pq

    pq.write_table(table.replace_schema_metadata(), path)


def _write_xlsx(frame: pd.DataFrame, path: Path, progress: Progress) -> None:
    """Text goes into cells typed as text, which no spreadsheet runs or takes for a date."""
    import xlsxwriter

    if len(frame) > MAX_SHEET_ROWS:
        raise NounbenchError(
            f"A sheet holds {MAX_SHEET_ROWS:,} rows, not {len(frame):,}. Write CSV or Parquet."
        )
    texts = frame.select_dtypes(exclude=["number", "bool"]).astype("str")
    if too_long := [name for name in texts if texts[name].str.len().gt(MAX_CELL_LENGTH).any()]:
        raise NounbenchError(f"A cell in {too_long[0]} is too long for a sheet. Write JSONL or Parquet.")
    # Reading takes one apostrophe from before a formula's sign, as a sheet may have been a CSV file of ours.
    frame = frame.assign(
        **{name: texts[name].str.replace(GUARDED_FORMULA, r"\1''\2", regex=True) for name in texts}
    )
    with TemporaryDirectory() as scratch, path.open("wb") as stream:
        book = xlsxwriter.Workbook(stream, {"constant_memory": True, "tmpdir": scratch})
        book.set_properties({"created": datetime(2000, 1, 1)})  # the same table gives the same file
        sheet, bold = book.add_worksheet(), book.add_format({"bold": True})
        sheet.freeze_panes(1, 1)
        for column, name in enumerate(frame):
            longest = texts[name].head(200).fillna("").str.len().max() if name in texts and len(frame) else 0
            sheet.set_column(column, column, min(max(len(name) + 2, 2 * longest), _WIDEST_COLUMN))
            sheet.write_string(0, column, name, bold)
        writers = [sheet.write_string if name in texts else sheet.write_number for name in frame]
        for start in range(0, len(frame), _ROWS_AT_ONCE):
            progress("Writing the sheet", start, len(frame))
            block = frame.iloc[start : start + _ROWS_AT_ONCE].astype(object)
            for row, cells in enumerate(block.where(block.notna(), "").to_numpy().tolist(), start + 1):
                for column, cell in enumerate(cells):
                    if cell != "":
                        writers[column](row, column, cell)
        try:
            book.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            raise error.args[0] from None
