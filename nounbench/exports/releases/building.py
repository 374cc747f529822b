"""Writing the files of a new release."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from nounbench.annotate.dataset import Dataset, Status, View, build_dataset
from nounbench.annotate.kinds import COUNTS_TOWARD_LABEL
from nounbench.annotate.projects import ProjectRecord
from nounbench.annotate.team.members import erased_members
from nounbench.errors import NounbenchError
from nounbench.exports.entries import make_entries
from nounbench.exports.ratings import ratings_table
from nounbench.exports.releases import storage
from nounbench.exports.releases.card import write_card
from nounbench.exports.releases.splits import SPLITS, WITHHELD, Member, Places, deal, shared_heads, stratum_of
from nounbench.formats.entries import Entry, write_entries
from nounbench.formats.writing import write_table
from nounbench.languages import get_language
from nounbench.learning.bench import check_seed
from nounbench.progress import Progress
from nounbench.wording import counted, quoted, readable_json

MAX_TEXT = 2000
# What people wrote, and when they worked, stays at home: a release cannot be erased from.
_PRIVATE = ["comment", "answered_at"]


@dataclass(frozen=True)
class Choices:
    view: View
    disjoint_heads: bool = False
    new_splits: bool = False
    seed: int = 0
    license: str = ""
    credit: str = ""

    def __post_init__(self) -> None:
        check_seed(self.seed)
        for text in (self.license, self.credit):
            if len(text) > MAX_TEXT or not " ".join(text.split()).isprintable():
                raise NounbenchError(
                    f"Give the licence and the credit as plain text, within {MAX_TEXT:,} characters."
                )


def write_release(
    conn: sa.Connection,
    project: ProjectRecord,
    name: str,
    choices: Choices,
    last: storage.Release | None,
    folder: Path,
    progress: Progress,
) -> tuple[dict[str, Any], Places]:
    """Fill the folder, and give what is to be recorded. The same data and choices give the same bytes."""
    progress("Building the dataset")
    dataset = build_dataset(conn, project, choices.view, paraphrases=True)
    if dataset.labelled.empty:
        raise NounbenchError(
            f'The project "{project.name}" has no labelled compound to release. Have some annotated, '
            "decide the disputed ones, or import finished labels."
        )
    entries = list(make_entries(conn, dataset, dataset.labelled))

    progress("Drawing the splits")
    was_disjoint = bool(last and last.facts["disjoint_heads"])
    follows = None if choices.new_splits else last
    earlier = storage.load_places(conn, follows) if follows else {}
    if choices.disjoint_heads and not was_disjoint and (shared := shared_heads(earlier)):
        raise NounbenchError(
            f"Earlier releases put {counted(len(shared), 'head')} in several splits, such as "
            f"{quoted(shared[0])}, and a compound keeps its split. To keep heads apart, draw new splits "
            "(--new-splits); scores will then not be comparable with those on earlier releases."
        )
    members = _members(dataset, entries)
    splits, places = deal(members, earlier, disjoint_heads=choices.disjoint_heads, seed=choices.seed)
    parts: dict[str, list[Entry]] = {part: [] for part in (*SPLITS, WITHHELD)}
    for entry, split in zip(entries, splits, strict=True):
        parts[split].append(entry)
    disputed = dataset.items[dataset.items.status == Status.DISPUTED]
    parts[storage.DISPUTED] = list(make_entries(conn, dataset, disputed))

    progress("Writing the files")
    _write_parts(parts, project, folder)
    facts = {
        "project": project.name,
        "release": name,
        "language": project.language,
        "scheme": asdict(project.scheme),
        **asdict(choices.view),
        "rule": dataset.rule,
        "disjoint_heads": choices.disjoint_heads,
        "seed": choices.seed,
        "keeps_splits_of": follows and follows.name,
        "redraws_splits_of": last.name if last and not follows else None,
        "counts": {part: len(own) for part, own in parts.items()},
        "fit_for_scoring": sum(member.is_fair for member in members),
        "left_out": dataset.left_out(),
        "judgements": _write_ratings(conn, dataset, folder, progress),
        "simulated": dataset.simulated,
        "license": " ".join(choices.license.split()),
        "credit": " ".join(choices.credit.split()),
        "nounbench": version("nounbench"),
    }
    progress("Writing the dataset card")
    texts = {
        "release.json": readable_json(facts) + "\n",
        "README.md": write_card(facts, dataset, parts),
    }
    for file, text in texts.items():
        (folder / file).write_bytes(text.encode())
    storage.write_checksums(folder)
    return facts, places


def is_fair(entry: Entry) -> bool:
    """A compound that entered no round was labelled with all the others, and so was not picked."""
    return entry["entered"] in ("", "random") and not entry["assisted"]


def _members(dataset: Dataset, entries: Sequence[Entry]) -> list[Member]:
    project = dataset.records.project
    language, main = get_language(project.language), project.scheme.main_question
    heads = {head: language.key(head) for head in {entry["head"] for entry in entries}}
    strata = [stratum_of(entry, main) for entry in entries]
    return [
        Member(key, heads[entry["head"]], stratum, is_fair(entry))
        for key, entry, stratum in zip(dataset.labelled["key"].tolist(), entries, strata, strict=True)
    ]


def _write_parts(parts: Mapping[str, list[Entry]], project: ProjectRecord, folder: Path) -> None:
    for part, entries in parts.items():
        file = folder / storage.text_file(part)
        for path in [file, *[file.with_suffix(".parquet")] * (part in SPLITS)] if entries else ():
            write_entries(entries, project.scheme, path)


def _write_ratings(conn: sa.Connection, dataset: Dataset, folder: Path, progress: Progress) -> int:
    """The answers about finished compounds. Those to gold items and tests would give the known ones away."""
    table, _ = ratings_table(conn, dataset, identify=False, only=dataset.finished_part().items.index)
    counted_once = table["current"].eq("yes") & table["kind"].isin(COUNTS_TOWARD_LABEL)
    erased = erased_members(conn, dataset.records.project).values()
    withdrawn = table["excluded"].eq("yes") & table["annotator"].isin(erased)
    table = table[counted_once & ~withdrawn & table["skip_reason"].eq("")].drop(
        columns=[*_PRIVATE, "skip_reason"]
    )
    if len(table):
        write_table(table, folder / "ratings.csv", progress=progress)
    return len(table)
