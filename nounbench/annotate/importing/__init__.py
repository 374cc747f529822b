"""Bringing files into a project: all of them or nothing, and nothing twice."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from nounbench.annotate.checks import USES
from nounbench.annotate.importing import annotators, compounds, labels, ratings
from nounbench.annotate.items import load_items
from nounbench.annotate.projects import ProjectRecord, load_project
from nounbench.annotate.slots import recount
from nounbench.db import Database
from nounbench.errors import unknown
from nounbench.formats.compounds import settle_compounds
from nounbench.formats.contents import ITEM
from nounbench.formats.duplicates import merge_duplicates
from nounbench.formats.problems import Problems
from nounbench.formats.reading import ONE_LABEL_EACH, FileSummary, read_files
from nounbench.languages import get_language
from nounbench.progress import Progress, silent
from nounbench.wording import counted, quoted

DATASET = "dataset"
_NOTHING_SAVED = "Nothing was imported."
_CHECK_NOUNS = {"gold": "gold item", "test": "test question"}


@dataclass
class ImportReport:
    files: list[FileSummary]
    added: dict[str, int]  # by what they are: compound, sentence, rating, finished label...
    already_there: dict[str, int]
    doubtful_splits: int
    notes: list[str]
    dry_run: bool

    def __str__(self) -> str:
        added, known = _listed(self.added), _listed(self.already_there)
        verb = "Importing would add" if self.dry_run else "Added"
        lines = [*map(str, self.files), f"{verb} {added or 'nothing'}."]
        if known:
            lines.append(f"Already in the project: {known}.")
        if self.doubtful_splits:
            lines.append(f"Flagged for checking: {counted(self.doubtful_splits, 'doubtful split')}.")
        return "\n".join([*lines, *self.notes])


def _listed(counts: dict[str, int]) -> str:
    return ", ".join(counted(n, noun) for noun, n in counts.items() if n)


def _merged_spellings(given: pd.DataFrame) -> list[str]:
    spellings = given.drop_duplicates([*ITEM, "compound"])
    merged = spellings.assign(kept=spellings.groupby(ITEM)["compound"].transform("first"))
    merged = merged[merged["compound"] != merged["kept"]]
    examples = ", ".join(
        f"{quoted(row.compound)} with {quoted(row.kept)}" for row in merged.head(3).itertuples()
    )
    return [f"Spellings merged with an earlier one: {len(merged):,}, such as {examples}."] if examples else []


def import_files(
    db: Database,
    project: ProjectRecord,
    paths: Iterable[str | Path],
    *,
    encoding: str | None = None,
    columns: Mapping[str, str] | None = None,
    use: str = DATASET,
    replace: bool = False,
    dry_run: bool = False,
    progress: Progress = silent,
) -> ImportReport:
    if use not in (DATASET, *USES):
        raise unknown("use", use, (DATASET, *USES))
    language, scheme, problems = get_language(project.language), project.scheme, Problems()
    contents, files = read_files(
        paths, language, scheme, problems, encoding=encoding, columns=columns, progress=progress
    )
    with db.read() as conn:
        known = load_items(conn, project, contents.compounds["key"].tolist())
    contents = compounds.fill_in_senses(contents, known)
    settled = settle_compounds(contents.compounds, language, problems, known, progress)
    settled["in_dataset"] = (use == DATASET) & ~ratings.only_in_checks(settled, contents)
    given_labels = merge_duplicates(contents.labels, ITEM, scheme, problems, ONE_LABEL_EACH)
    given_ratings = ratings.tidy_ratings(contents.ratings, scheme, problems)
    if use != DATASET:
        labels.require_known_answers(settled, given_labels, scheme, problems)
        for source in given_ratings["source"].unique():
            problems.add(
                f"{source} holds annotators' ratings.", "Import those into the dataset, by themselves."
            )
    with db.read() as conn:
        fresh_labels = (
            labels.without_own_exports(conn, project, given_labels) if use == DATASET else given_labels
        )

    notes = _merged_spellings(contents.compounds)
    progress("Saving")
    with db.write(project.id) as conn:
        project = load_project(conn, project.id)
        ids, new_items = compounds.save_items(conn, project, settled, replace, notes)
        welcome = annotators.without_erased(conn, project, given_ratings.merge(ids, on=ITEM), notes)
        new_ratings = ratings.find_new(conn, project, welcome, replace, problems)
        rejected = contents.rejected.merge(ids, on=ITEM)
        retracted = ratings.retract(conn, project, rejected, welcome, replace, problems)
        new_labels = labels.find_new(conn, project, fresh_labels.merge(ids, on=ITEM), use, replace, problems)
        problems.raise_if_any(_NOTHING_SAVED)
        new_sentences = compounds.save_sentences(conn, contents.sentences.merge(ids, on=ITEM))
        ratings.save(conn, project, new_ratings, progress)
        labels.save(conn, project, new_labels, use)
        if len(new_ratings) or len(new_labels) or retracted:
            recount(conn, project)
            labels.note_overruled(
                conn, project, pd.concat([new_ratings["item_id"], new_labels["item_id"]]), notes
            )
        if dry_run:
            conn.rollback()

    counts = {
        "compound": (len(settled), len(new_items)),
        "sentence": (len(contents.sentences.drop_duplicates([*ITEM, "text"])), new_sentences),
        "rating": (len(welcome), len(new_ratings)),
        _CHECK_NOUNS.get(use, "finished label"): (len(given_labels), len(new_labels)),
    }
    if repeats := len(contents.ratings) + len(contents.labels) - len(given_ratings) - len(given_labels):
        notes.append(f"Rows that repeat an earlier answer, counted once: {repeats:,}.")
    if replaced := new_ratings["stored_id"].count() + new_labels["stored_id"].count():
        notes.append(f"Earlier answers corrected or completed: {replaced:,}.")
    if retracted:
        notes.append(f"Earlier ratings that are now rejected, and no longer count: {retracted:,}.")
    return ImportReport(
        files,
        added={noun: new for noun, (_, new) in counts.items()},
        already_there={noun: given - new for noun, (given, new) in counts.items()},
        doubtful_splits=int(new_items["doubtful"].sum()),
        notes=notes,
        dry_run=dry_run,
    )
