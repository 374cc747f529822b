"""Writing a project's dataset in one of the formats."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd
import sqlalchemy as sa

from nounbench.annotate.dataset import Dataset, Status, View, build_dataset
from nounbench.annotate.projects import ProjectRecord
from nounbench.errors import NounbenchError, unknown
from nounbench.exports import mturk, relations
from nounbench.exports.entries import make_entries
from nounbench.exports.ratings import ratings_table
from nounbench.exports.summary import SEVERAL_SENSES, ExportReport, describe_filter, describe_labels
from nounbench.formats.entries import write_entries
from nounbench.formats.layouts import cnc, lexicon
from nounbench.formats.writing import CONTAINERS, check_table_name, write_table
from nounbench.languages import get_language
from nounbench.progress import Progress, silent
from nounbench.schemes import Scheme

if TYPE_CHECKING:
    from nounbench.corpus.corpus import Corpus


@dataclass(frozen=True)
class Options:
    view: View
    unfinished: bool = False  # also write the labels that unfinished items have so far
    identify: bool = False  # add the annotators' names and worker ids


@dataclass(frozen=True)
class _Export:
    """One file to be written."""

    conn: sa.Connection
    dataset: Dataset
    path: Path
    options: Options
    load_corpus: "Callable[[], Corpus | None]"
    progress: Progress

    @property
    def project(self) -> ProjectRecord:
        return self.dataset.records.project

    def report(self, compounds: int, left_out: dict[str, int], method: str) -> ExportReport:
        return ExportReport(self.path, compounds, None, left_out, method, self.dataset.simulated)


def _write_entries(export: _Export, items: pd.DataFrame) -> None:
    export.progress("Gathering sentences and votes")
    entries = make_entries(export.conn, export.dataset, items)
    write_entries(entries, export.project.scheme, export.path, export.progress)


def _general(export: _Export) -> ExportReport:
    labels, reasons = _choose_labels(export, tells_senses=True)
    _write_entries(export, labels)
    return export.report(len(labels), reasons, describe_labels(export.dataset, labels))


def _cnc(export: _Export) -> ExportReport:
    labels, reasons = _choose_labels(export)
    write_table(cnc.to_cnc(labels), export.path, as_published=True, header=False, progress=export.progress)
    return export.report(len(labels), reasons, describe_labels(export.dataset, labels))


def _lexicon(export: _Export) -> ExportReport:
    labels, reasons = _choose_labels(export)
    # The format has no column for a label's origin, so a count of raters would pass it off as theirs.
    labels = export.dataset.as_exported(labels)
    lacks_sd = labels[[f"{name}_sd" for name in lexicon.QUESTIONS]].isna().any(axis=1)
    overruled = labels["origin"].eq("curator") & lacks_sd
    labels = labels.assign(n=labels["n"].mask(overruled, 0))
    table = lexicon.to_lexicon(labels, get_language(export.project.language), export.dataset.simulated)
    write_table(table, export.path, as_published=True, progress=export.progress)
    method = describe_labels(export.dataset, labels)
    if overruled.any():
        method += " A curator's score that is not the ratings' mean is written without an SD or nAnnot."
    return export.report(len(labels), reasons, method)


def _relations(export: _Export) -> ExportReport:
    labels, reasons = _choose_labels(export, tells_senses=True)
    table, found = relations.relations_table(labels, export.load_corpus(), export.progress)
    write_table(table.assign(simulated="yes") if export.dataset.simulated else table, export.path)
    return export.report(len(labels), reasons, f"{describe_labels(export.dataset, labels)} {found}")


def _ratings(export: _Export) -> ExportReport:
    dataset = export.dataset
    table, item_ids = ratings_table(export.conn, dataset, identify=export.options.identify)
    write_table(table, export.path, progress=export.progress)
    unjudged = dataset.items.loc[~dataset.items.index.isin(item_ids), "status"].eq(Status.LABELLED)
    left_out = unjudged.map({True: "only a finished label", False: "no judgements"}).value_counts()
    method = f"{describe_filter(dataset)} It deletes none: see the column removed_because."
    return replace(export.report(len(item_ids), left_out.to_dict(), method), judgements=len(table))


def _disputed(export: _Export) -> ExportReport:
    items = export.dataset.items
    disputed = items[items["status"] == Status.DISPUTED]
    _write_entries(export, disputed)
    method = (
        f"They have no label by the rule {export.dataset.rule}. Fill theirs in, and import the file again."
    )
    return export.report(len(disputed), _rest("not disputed", items, disputed), method)


def _mturk(export: _Export) -> ExportReport:
    items = export.dataset.items
    waiting = items[items["status"] == Status.UNFINISHED]
    mturk.write_batch(export.conn, waiting, export.path)
    fields = ", ".join(export.project.scheme.columns)
    method = f"These are unfinished. In the task's page, name the answer fields: {fields}."
    return replace(export.report(len(waiting), _rest("finished", items, waiting), method), simulated=False)


def _rest(reason: str, items: pd.DataFrame, chosen: pd.DataFrame) -> dict[str, int]:
    return {reason: len(items) - len(chosen)} if len(chosen) < len(items) else {}


@dataclass(frozen=True)
class Format:
    description: str
    suffix: str
    write: Callable[[_Export], ExportReport]
    options: tuple[str, ...] = ("filter", "rule", "unfinished")  # those that bear on it
    questions: tuple[str, ...] = ()  # those that a project must ask to be written in it
    paraphrases: bool = True
    only_text: bool = False


_GENERAL = "The labels, each with its votes, paraphrases, sentences and provenance."
FORMATS = {
    "cnc": Format(
        "A compound and its degree on each line, as in the published CNC files.",
        ".txt",
        _cnc,
        questions=(cnc.QUESTION.name,),
        paraphrases=False,
        only_text=True,
    ),
    "lexicon": Format(
        "Means, SDs and paraphrase counts, in the columns of the lexicon's files.",
        ".tsv",
        _lexicon,
        questions=tuple(lexicon.QUESTIONS),
        only_text=True,
    ),
    "csv": Format(_GENERAL, ".csv", _general, only_text=True),
    "xlsx": Format(_GENERAL, ".xlsx", _general),
    "jsonl": Format(_GENERAL, ".jsonl", _general),
    "parquet": Format(_GENERAL, ".parquet", _general),
    "ratings": Format(
        "Every judgement, a row each, with what the filter makes of it.",
        ".csv",
        _ratings,
        ("filter", "identify"),
        paraphrases=False,
    ),
    "disputed": Format(
        "The compounds on which annotators disagree, with their votes.", ".csv", _disputed, ("filter", "rule")
    ),
    "mturk": Format(
        "The unfinished compounds, as an MTurk input batch.",
        ".csv",
        _mturk,
        (),
        paraphrases=False,
        only_text=True,
    ),
    "relations": Format(
        "The triples that each degree implies: is-a, has-property, and linking verbs from the corpus.",
        ".csv",
        _relations,
        questions=(relations.QUESTION,),
        paraphrases=False,
    ),
}


def formats_for(scheme: Scheme) -> dict[str, Format]:
    return {name: layout for name, layout in FORMATS.items() if set(layout.questions) <= set(scheme.columns)}


def export_dataset(
    conn: sa.Connection,
    project: ProjectRecord,
    name: str,
    path: Path,
    options: Options,
    load_corpus: "Callable[[], Corpus | None]",
    progress: Progress = silent,
) -> ExportReport:
    layout = _checked_format(name, project, options)
    if layout.suffix in CONTAINERS and path.suffix.lower() != layout.suffix:
        raise NounbenchError(
            f"{path.name} would be taken for another kind of file. End the name in {layout.suffix}."
        )
    check_table_name(path, only_text=layout.only_text)
    progress("Building the dataset")
    dataset = build_dataset(conn, project, options.view, paraphrases=layout.paraphrases)
    return layout.write(_Export(conn, dataset, path, options, load_corpus, progress))


def _checked_format(name: str, project: ProjectRecord, options: Options) -> Format:
    possible = formats_for(project.scheme)
    if name.lower() not in FORMATS:
        raise unknown("format", name, possible)
    if (layout := possible.get(name.lower())) is None:
        raise NounbenchError(
            f"The {name} format holds {', '.join(FORMATS[name.lower()].questions)}, which this project does "
            f"not ask for. Choose from: {', '.join(possible)}."
        )
    if options.identify and "identify" not in layout.options:
        raise NounbenchError(f"The {name} format names no annotators. To identify them, export the ratings.")
    return layout


def _choose_labels(export: _Export, tells_senses: bool = False) -> tuple[pd.DataFrame, dict[str, int]]:
    items, status = export.dataset.items, export.dataset.items["status"]
    if export.options.unfinished:
        has_label = items[export.project.scheme.columns].notna().any(axis=1)
        status = status.mask(status.eq(Status.UNFINISHED) & has_label, Status.LABELLED.value)
    if not tells_senses:
        labelled = items["key"].where(status == Status.LABELLED)
        status = status.mask(labelled.notna() & labelled.duplicated(keep=False), SEVERAL_SENSES)
    chosen = status == Status.LABELLED
    return items[chosen], status[~chosen].value_counts().to_dict()
