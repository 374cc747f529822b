"""Writing tables, with no cell that a spreadsheet would run."""

from pathlib import Path

import pandas as pd

from nounbench.errors import NounbenchError
from nounbench.formats.containers import write_frame
from nounbench.formats.replacing import replacing
from nounbench.formats.text import FORMULA
from nounbench.progress import Progress, silent

_ROWS_AT_ONCE = 50_000
CONTAINERS = (".xlsx", ".jsonl", ".parquet")
_NOT_WRITTEN = (".xls", ".ods", ".json")


def check_table_name(path: str | Path, *, only_text: bool = False) -> None:
    suffix, containers = Path(path).suffix.lower(), () if only_text else CONTAINERS
    if suffix in (*CONTAINERS, *_NOT_WRITTEN) and suffix not in containers:
        raise NounbenchError(
            f"This is {'written as text, not' if only_text else 'not written'} as {suffix}. "
            f"End the name in {', '.join(('.csv', '.tsv', *containers))} or .txt."
        )


def write_table(
    frame: pd.DataFrame,
    path: str | Path,
    *,
    as_published: bool = False,
    header: bool = True,
    progress: Progress = silent,
) -> None:
    """Write CSV that Excel opens correctly, or what the name ends in: .tsv, .xlsx, .jsonl or .parquet.

    `as_published` writes as the papers' files are: tabs, Unix line ends and no byte-order mark.
    """
    check_table_name(path, only_text=as_published)
    if (suffix := Path(path).suffix.lower()) in CONTAINERS:
        progress(f"Writing {Path(path).name}")
        with replacing(path) as draft:
            write_frame(frame, draft, suffix, progress)
        return
    with (
        replacing(path) as draft,
        draft.open("w", encoding="utf-8" if as_published else "utf-8-sig", newline="") as stream,
    ):
        for start in range(0, max(len(frame), 1), _ROWS_AT_ONCE):
            progress(f"Writing {Path(path).name}", start, len(frame))
            _guard_formulas(frame.iloc[start : start + _ROWS_AT_ONCE]).to_csv(
                stream,
                sep="\t" if as_published or suffix == ".tsv" else ",",
                lineterminator="\n" if as_published else "\r\n",
                header=header and start == 0,
                index=False,
            )


def _guard_formulas(frame: pd.DataFrame) -> pd.DataFrame:
    guarded = frame.copy()
    for name in frame.select_dtypes(exclude=["number", "bool"]):
        guarded[name] = frame[name].astype("str").str.replace(FORMULA, r"\1'\2", regex=True)
    return guarded
