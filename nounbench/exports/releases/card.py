"""The dataset card: a release's README.md, with the header that Hugging Face's `datasets` reads."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from nounbench.annotate.dataset import Dataset
from nounbench.exports.releases.splits import NO_LABEL, SPLITS, stratum_of
from nounbench.exports.releases.storage import CHECKSUMS, cautions, text_file
from nounbench.exports.report import wording
from nounbench.exports.report.figures import Figures
from nounbench.exports.report.methods import methods_paragraph
from nounbench.formats.entries import Entry
from nounbench.languages import get_language
from nounbench.schemes import Question, Scheme
from nounbench.wording import counted, listed

Parts = Mapping[str, Sequence[Entry]]
_HUB_NAMES = {"train": "train", "dev": "validation", "test": "test"}
_MOST_SOURCES = 20
_ENTERED = {
    "random": "drawn at random",
    "": "simply in the project's list, outside any round",
    "model": "picked by the model",
    "hand": "picked by the curator",
}


def write_card(facts: Mapping[str, Any], dataset: Dataset, parts: Parts) -> str:
    project, figures = dataset.records.project, Figures(dataset.finished_part())
    released = [entry for split in SPLITS for entry in parts[split]]
    blocks = [
        _header(facts, parts),
        f"# {_text(facts['project'])} {_text(facts['release'])}",
        f"{counted(len(released), f'{get_language(project.language).name} noun compound')}, labelled under "
        f"the {_text(project.scheme.name)} scheme. Made with nounbench {facts['nounbench']}.",
        *(f"**{_text(caution)}**" for caution in cautions(dict(facts))),
        '```python\nfrom datasets import load_dataset\n\ndataset = load_dataset("path/to/this/folder")\n```',
        "## Counts",
        *_counts(facts, project.scheme.main_question, parts),
        "## Method",
        *_method(figures),
        "## Agreement",
        *_agreement(figures),
        "## Filter",
        _text(" ".join(wording.what_the_filter_did(figures)))
        if facts["judgements"]
        else "Nothing was filtered.",
        *_unfinished_work(dataset, figures),
        "## Use of the model's suggestions",
        *_suggestions(released),
        "## Splits",
        _splits(facts),
        "## Credit",
        *_credit(facts, [entry for entries in parts.values() for entry in entries]),
        "## Files",
        _files(facts),
        "## Fields",
        _fields(project.scheme),
    ]
    return "\n\n".join(blocks) + "\n"


def _text(text: object) -> str:
    """Users' words, which must not turn into Markdown or HTML."""
    return re.sub(r"[\\`*_\[\]<>|&#$~]", r"\\\g<0>", " ".join(str(text).split()))


def _table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def _header(facts: Mapping[str, Any], parts: Parts) -> str:
    """YAML, whose values are written as JSON so that no text can break it."""
    files = [{"split": _HUB_NAMES[name], "path": f"data/{name}.parquet"} for name in SPLITS if parts[name]]
    header = {
        "pretty_name": f"{facts['project']} {facts['release']}",
        "language": [facts["language"]],
        "task_categories": ["text-classification"],
        "tags": ["noun-compounds", *(["synthetic"] if facts["simulated"] else [])],
        "configs": [{"config_name": "default", "data_files": files}],
    }
    if re.fullmatch(r"[A-Za-z0-9.-]+", facts["license"]):  # an identifier, such as cc-by-4.0
        header["license"] = facts["license"].lower()
    lines = (f"{key}: {json.dumps(value, ensure_ascii=False)}" for key, value in header.items())
    return "\n".join(["---", *lines, "---"])


def _counts(facts: Mapping[str, Any], main: Question, parts: Parts) -> Iterator[str]:
    counts = {name: Counter(stratum_of(entry, main) for entry in parts[name]) for name in SPLITS}
    names = {value: _text(main.name_of(value)) for value in main.values}
    if any(own[NO_LABEL] for own in counts.values()):
        names[NO_LABEL] = "not given"
    rows = [(name, [own[value] for own in counts.values()]) for value, name in names.items()]
    rows.append(("All", [own.total() for own in counts.values()]))
    title = _text(main.title) + (", to the nearest point" if main.is_score else "")
    yield _table(
        [title, *SPLITS, "All"], ([name, *(f"{n:,}" for n in (*row, sum(row)))] for name, row in rows)
    )
    if facts["left_out"]:
        yield f"Left out: {listed([f'{count:,} {status}' for status, count in facts['left_out'].items()])}."


def _method(figures: Figures) -> Iterator[str]:
    if figures.progress["judgements"]:
        yield _text(methods_paragraph(figures))
    else:
        yield (
            f"No judgements were collected here: {figures.progress['imported_labels']:,} labels were "
            f"imported as finished, and a curator decided {figures.progress['decided_by_curator']:,}."
        )


def _unfinished_work(dataset: Dataset, figures: Figures) -> Iterator[str]:
    if dataset.view.filter != "none" and len(dataset.records.ratings) > figures.progress["judgements"] > 0:
        yield (
            "The filter also saw judgements of unfinished compounds. Those are not in this release or its "
            "figures, so filtering `ratings.csv` afresh may test annotators a little differently."
        )


def _agreement(figures: Figures) -> Iterator[str]:
    if not figures.progress["judgements"]:
        yield "It cannot be measured without the judgements behind the labels."
        return
    overall = figures.overall
    yield "Krippendorff's alpha, with its 95% interval. Filtering flatters it, so cite the unfiltered figure."
    yield _table(
        ["Question", "Level", "Unfiltered", "Filtered"],
        (
            [
                _text(q.title),
                level,
                overall.unfiltered.alpha[q.name][level],
                overall.filtered.alpha[q.name][level],
            ]
            for q in figures.questions
            for level in q.levels
        ),
    )


def _suggestions(entries: Sequence[Entry]) -> Iterator[str]:
    assisted = sum(bool(entry["assisted"]) for entry in entries)
    entered = Counter(entry["entered"] for entry in entries)
    yield (
        f"For {assisted:,} of the {counted(len(entries), 'compound')}, an annotator had a model's "
        "suggestion on screen. No label is a model's own answer."
        if assisted
        else "No judgement is recorded as made with a model's suggestion on screen."
    )
    ways = [f"{count:,} {_ENTERED.get(way) or _text(way)}" for way, count in sorted(entered.items())]
    yield f"How the compounds came to be labelled: {listed(ways)}."
    if imported := sum(
        entry["origin"] == "imported" and not entry["entered"] and not entry["assisted"] for entry in entries
    ):
        yield f"For {counted(imported, 'imported label')}, nothing is known of either. They count as blind."


def _splits(facts: Mapping[str, Any]) -> str:
    heads = (
        "No head stands in two splits." if facts["disjoint_heads"] else "A head may stand in several splits."
    )
    earlier = facts["keeps_splits_of"]
    return (
        f"They aim at 70/10/20, stratified by label (seed {facts['seed']}). Dev and test hold only "
        "compounds that nobody picked and that were judged without a suggestion, since scoring a model on "
        "labels that it picked or prompted is circular; they mirror the labels of those compounds. "
        f"The senses of a compound share a split. {heads}"
        + (f" Each compound has the split that it had in {_text(earlier)} or before." if earlier else "")
    )


def _credit(facts: Mapping[str, Any], entries: Sequence[Entry]) -> Iterator[str]:
    yield f"Licence: {_text(facts['license']) or 'none is stated'}."
    if facts["credit"]:
        yield _text(facts["credit"])
    sources = Counter(_work(one["source"]) for entry in entries for one in entry["sentences"])
    if not sources:
        yield "There are no example sentences."
        return
    yield (
        "The example sentences belong to their authors, and stay under the terms of their sources. "
        "Each names its own in the field `source`."
    )
    if without := sum(not entry["sentences"] for entry in entries):
        yield f"There is none for {counted(without, 'compound')}."
    commonest = sorted(sources.items(), key=lambda pair: (-pair[1], pair[0]))
    rows = [(_text(source) or "not recorded", f"{count:,}") for source, count in commonest[:_MOST_SOURCES]]
    if rest := commonest[_MOST_SOURCES:]:
        rows.append((f"{len(rest):,} others", f"{sum(count for _, count in rest):,}"))
    yield _table(["Source", "Sentences"], rows)


def _work(source: str) -> str:
    """The site or the file that a source belongs to."""
    address = re.search(r"https?://([^/\s]+)", source)
    return address[1] if address else re.sub(r", line \d+$", "", source)


def _files(facts: Mapping[str, Any]) -> str:
    held = {
        **{name: f"The {name} split, also as Parquet" for name in SPLITS},
        "withheld": "Labelled compounds that are in no split",
        "disputed": "Compounds on which the annotators disagreed, with their votes",
    }
    rows = [(f"`{text_file(part)}`", what) for part, what in held.items() if facts["counts"][part]]
    if facts["judgements"]:
        rows.append(("`ratings.csv`", "The judgements, under pseudonyms, with what the filter made of each"))
    rows.append(("`release.json`", "The scheme, options and counts"))
    rows.append((f"`{CHECKSUMS}`", f"Checksums, for `sha256sum --check {CHECKSUMS}`"))
    return _table(["File", "Holds"], rows)


def _fields(scheme: Scheme) -> str:
    rows = [
        ("`compound`, `sense`, `modifier`, `head`", "The compound and its parts"),
        ("`split_doubtful`", "The division into parts is an unchecked guess"),
    ]
    for question in scheme.questions:
        name, values = question.name, question.values
        scale = ", ".join(f"{value} {question.name_of(value)}" for value in values)
        if question.is_score:
            scale = " to ".join(f"{end} {meaning}".strip() for end, meaning in wording.ends_of(question))
        rows.append((f"`{name}`", _text(f"{question.prompt or question.title + ':'} {scale}")))
    rows += [
        (
            "`…_votes`, `…_sd`, `n`",
            "The kept judgements: how many gave each answer, their SD, and their number. "
            "A curator's or a majority's score has no SD, unless it is their mean",
        ),
        ("`…_confidence`", "The label's share of the votes, or its probability under the rule weighted"),
        ("`paraphrases`", "Each with how often it was given"),
        ("`sentences`", "Each with its `source`, and the `spans` of the compound in code points"),
        ("`origin`", "Whence the label: judgements, curator or imported"),
        ("`round`, `entered`", "Its round, and how it entered: random, model, hand, or empty for no round"),
        ("`assisted`", "How many of its judgements were made with a suggestion on screen"),
        ("`simulated`", "The dataset rests on judgements that a program made"),
    ]
    return _table(["Field", "Meaning"], rows)
