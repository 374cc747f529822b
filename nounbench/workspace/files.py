"""Files in and out, and the compounds that they bring."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from nounbench.errors import NounbenchError
from nounbench.languages import get_language
from nounbench.progress import Progress, silent
from nounbench.workspace.base import Paths, as_paths
from nounbench.workspace.examples import Examples
from nounbench.workspace.originals import check_output, note_imported
from nounbench.workspace.uploads import using_upload

if TYPE_CHECKING:
    import pandas as pd

    from nounbench.annotate.importing import ImportReport
    from nounbench.exports.datasets import Format
    from nounbench.exports.summary import ExportReport
    from nounbench.formats.sheets import Preview


class Files(Examples):
    def import_files(
        self,
        paths: Paths,
        *,
        encoding: str | None = None,
        columns: Mapping[str, str] | None = None,
        use: str = "dataset",
        replace: bool = False,
        dry_run: bool = False,
        progress: Progress = silent,
    ) -> "ImportReport":
        """Import all of the files or, if any has a fault, none. Their layout is told from their contents.

        `use` is "dataset", or "gold" or "test" for labels that annotators are checked against. An answer
        or a split that contradicts the project's is taken only with `replace`. `dry_run` saves nothing.
        `columns` says what columns hold, as in {"Lexeme": "compound"}.
        """
        from nounbench.annotate.importing import import_files

        paths = as_paths(paths)
        report = import_files(
            self.db,
            self.record,
            paths,
            encoding=encoding,
            columns=columns,
            use=use,
            replace=replace,
            dry_run=dry_run,
            progress=progress,
        )
        if dry_run:
            return report
        note_imported(self, paths)
        try:
            if self.record.corpus and (coverage := self.fill_examples(progress=progress)).added:
                report.notes.append(str(coverage))
        except NounbenchError as error:
            report.notes.append(f"The import is saved, but the corpus gave no sentences: {error}")
        return report

    def import_upload(self, token: str, **options: Any) -> "ImportReport":
        """Import the files that `workspace.uploads.keep_upload` kept."""
        with using_upload(self.home, token) as paths:
            return self.import_files(paths, **options)

    def preview_files(
        self,
        paths: Paths,
        *,
        encoding: str | None = None,
        columns: Mapping[str, str] | None = None,
    ) -> "list[Preview]":
        """The first rows of each table in the files, and what an import would take each column for."""
        from nounbench.formats.mapping import ColumnMap
        from nounbench.formats.sheets import preview

        paths, record = as_paths(paths), self.record
        return preview(
            paths, get_language(record.language), ColumnMap(columns or {}, record.scheme), encoding
        )

    def preview_upload(self, token: str, **options: Any) -> "list[Preview]":
        with using_upload(self.home, token) as paths:
            return self.preview_files(paths, **options)

    def export_name(self, format: str) -> str:
        """A name for a download. A CNC file has no other place to say that its labels are simulated."""
        mark = "-simulated" if self.is_simulated() else ""
        suffix = self.export_formats()[format].suffix
        return f"{self.name}{mark}{'' if suffix == f'.{format}' else f'-{format}'}{suffix}"

    def export_formats(self) -> "dict[str, Format]":
        """The formats that suit this project's scheme."""
        from nounbench.exports.datasets import formats_for

        return formats_for(self.record.scheme)

    def export(
        self,
        format: str,
        output: str | Path,
        *,
        unfinished: bool = False,
        identify: bool = False,
        progress: Progress = silent,
        **view: Any,
    ) -> "ExportReport":
        """Write the dataset under a `filter`, `max_deviation`, `min_spearman` and `rule`.

        `unfinished` adds the labels that unfinished compounds have so far. `identify` adds the annotators'
        names and worker ids to the ratings.
        """
        from nounbench.annotate.dataset import View
        from nounbench.exports.datasets import Options, export_dataset

        options = Options(View(**view), unfinished, identify)
        check_output(self, Path(output))
        with self.reading() as (conn, record):
            return export_dataset(conn, record, format, Path(output), options, self.load_corpus, progress)

    def compounds(self) -> "pd.DataFrame":
        """Every compound by its item id, with its split, and whether that is `doubtful`."""
        from nounbench.annotate.listing import list_compounds

        with self.reading() as (conn, record):
            return list_compounds(conn, record)

    def correct_splits(self, splits: Mapping[int | str, tuple[str, str]]) -> int:
        """Confirm or correct the modifier and head of compounds, named by their text or item id.

        Gives how many go back to annotators, because cards had shown the wrong split.
        """
        from nounbench.annotate.listing import correct_splits

        with self.writing() as (conn, record):
            return correct_splits(conn, record, splits)
