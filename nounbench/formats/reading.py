"""The one reader: from users' files to checked contents."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, fields
from pathlib import Path

import pandas as pd

from nounbench.errors import NounbenchError
from nounbench.formats.compounds import settle_compounds
from nounbench.formats.contents import ITEM, Contents, read_contents
from nounbench.formats.duplicates import merge_duplicates
from nounbench.formats.mapping import ColumnMap
from nounbench.formats.problems import Problems
from nounbench.formats.sheets import Sheet, holds_nothing, open_sheets
from nounbench.formats.table import ONLY_COMPOUNDS
from nounbench.languages import Language
from nounbench.progress import Progress, silent
from nounbench.schemes import Scheme
from nounbench.wording import counted

ONE_LABEL_EACH = (
    "Keep one label for each compound. If these are different people's ratings, add a column named annotator."
)


@dataclass(frozen=True)
class FileSummary:
    """What was understood of one file, or of one sheet of a workbook."""

    source: str
    layout: str
    saved_as: str
    compounds: int
    sentences: int
    ratings: int
    annotators: int
    labels: int
    notes: list[str]

    def __str__(self) -> str:
        found = [
            counted(self.compounds, "compound"),
            self.sentences and counted(self.sentences, "sentence"),
            self.ratings and f"{counted(self.ratings, 'rating')} by {counted(self.annotators, 'annotator')}",
            self.labels and counted(self.labels, "finished label"),
        ]
        heading = (
            f"{self.source} is {self.layout} ({self.saved_as}): {', '.join(map(str, filter(None, found)))}."
        )
        return "\n  ".join([heading, *self.notes])


def read_files(
    paths: Iterable[str | Path],
    language: Language,
    scheme: Scheme,
    problems: Problems,
    *,
    encoding: str | None = None,
    columns: Mapping[str, str] | None = None,
    progress: Progress = silent,
) -> tuple[Contents, list[FileSummary]]:
    """Read the files as one. Faults go to `problems`, and the rows that could be read are returned."""
    read: list[tuple[Contents, FileSummary]] = []
    sheets = open_sheets(paths, language, ColumnMap(columns or {}, scheme), encoding, problems, progress)
    found: Counter[Path] = Counter()  # compounds and faults
    while sheets:
        sheet = sheets.pop(0)  # so that its cells are freed once they are read
        progress(f"Checking {sheet.path.name}")
        faults_before = len(problems)
        try:
            read.append(_read_sheet(sheet, language, scheme, problems))
            # Potato keeps a file for an annotator who has answered nothing.
            found[sheet.path] += read[-1][1].compounds + bool(sheet.table.tool)
        except NounbenchError as error:
            problems.add(str(error))
        found[sheet.path] += len(problems) - faults_before
    for path in (path for path, count in found.items() if not count):
        problems.add(holds_nothing(path))
    if not read:
        problems.raise_if_any()
        raise NounbenchError("No file was given. Choose at least one.")
    frames = [
        pd.concat([getattr(contents, part.name) for contents, _ in read], ignore_index=True)
        for part in fields(Contents)
    ]
    return Contents(*frames), [summary for _, summary in read]


def _read_sheet(
    sheet: Sheet, language: Language, scheme: Scheme, problems: Problems
) -> tuple[Contents, FileSummary]:
    table, layout = sheet.table, sheet.layout()
    contents = read_contents(
        layout.to_plain(table, scheme, problems), language, scheme, table.notes, problems
    )
    return contents, FileSummary(
        table.source,
        f"an export of {table.tool}" if table.tool else layout.title,
        sheet.saved_as,
        compounds=len(contents.compounds.drop_duplicates(ITEM)),
        sentences=len(contents.sentences),
        ratings=len(contents.ratings),
        annotators=contents.ratings["person"].nunique(),
        labels=len(contents.labels),
        notes=table.notes,
    )


def read_compounds(
    path: str | Path,
    language: Language,
    scheme: Scheme | None = None,
    *,
    encoding: str | None = None,
    splits_of: Callable[[list[str]], Mapping[str, tuple[str, str]]] = lambda keys: {},
) -> pd.DataFrame:
    """A file's distinct compounds, in order: `key`, `compound`, `modifier`, `head` and `doubtful`.

    `sentences` lists each one's examples, as their text and the spans to highlight.
    With a scheme, a column for each question holds the file's finished labels, NaN where it has none.
    `splits_of` gives splits by key, for compounds that the file does not split itself.
    """
    problems = Problems()
    contents, _ = read_files([path], language, scheme or ONLY_COMPOUNDS, problems, encoding=encoding)
    known = splits_of(contents.compounds["key"].tolist())
    already_split = {(key, "") for key in known}
    compounds = settle_compounds(contents.compounds.assign(sense=""), language, problems, already_split)
    unsplit = compounds["head"].eq("") & compounds["key"].isin(known)
    for at, part in enumerate(("modifier", "head")):
        compounds.loc[unsplit, part] = [known[key][at] for key in compounds["key"][unsplit]]
    compounds = compounds[["key", "compound", "modifier", "head", "doubtful"]]
    sentences = defaultdict(list)
    for row in contents.sentences.itertuples():
        sentences[row.key].append((row.text, row.spans))
    compounds = compounds.assign(sentences=compounds["key"].map(lambda key: sentences.get(key, [])))
    if scheme:
        labels = merge_duplicates(contents.labels, ["key"], scheme, problems, ONE_LABEL_EACH)
        compounds = compounds.merge(labels[["key", *scheme.columns]], on="key", how="left")
    problems.raise_if_any()
    return compounds
