"""Does idiomaticity hurt translation? The study of the paper's Table 6, with intervals."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import sqlalchemy as sa

from nounbench.annotate.dataset import Status, View, build_dataset
from nounbench.annotate.items import Example, NewItem, add_items, add_sentences, load_items, sentences_of
from nounbench.annotate.projects import ProjectRecord, lock_and_load
from nounbench.annotate.slots import recount, release
from nounbench.chunks import in_chunks
from nounbench.db.tables import items, leases
from nounbench.db.tables.studies import translations
from nounbench.errors import NounbenchError
from nounbench.exports.studies import desks
from nounbench.exports.studies.findings import Findings
from nounbench.formats.names import person
from nounbench.formats.problems import Problems, place
from nounbench.formats.scheme_file import named_schemes
from nounbench.formats.translations import MAX_ENGINES
from nounbench.stats.shares import slope, wilson
from nounbench.wording import counted, quoted

KIND = "translation"
_RIGHT = 1
_ALL = "all"


@dataclass(frozen=True)
class Added:
    desk: str
    engines: list[str]
    translations: int  # those that were new, or replaced another
    cards: int
    notes: list[str]

    def __str__(self) -> str:
        done = (
            f"Added {counted(self.translations, 'translation')} by {', '.join(map(quoted, self.engines))}: "
            f'{counted(self.cards, "new card")} in the project "{self.desk}".'
        )
        return "\n".join([done, *self.notes])


def add(
    conn: sa.Connection, project: ProjectRecord, rows: pd.DataFrame, raters: int | None, replace: bool
) -> Added:
    """Engines that agree, but for letter case, share a card, and no card names its engine."""
    known = load_items(conn, project, rows["key"].tolist())
    compounds = {identity: item for identity, item in known.items() if item.in_dataset}
    first_sense = {key: item for (key, _), item in sorted(compounds.items(), key=lambda pair: -pair[1].id)}
    given, strangers = [], []
    for row in rows.itertuples():
        if item := compounds.get((row.key, row.sense)) if row.sense else first_sense.get(row.key):
            given.append((row, item))
        else:
            strangers.append(row)
    if not given:
        raise NounbenchError(
            f'No translation is of a compound in "{project.name}". Check the file, or import them first.'
        )
    study = next(iter(desks.list_studies(conn, project, KIND)), None)
    study = study or desks.open_study(conn, project, KIND, named_schemes()[KIND], raters)
    desk, stored = lock_and_load(conn, study.desk.id), load_translations(conn, study)
    if raters not in (None, desk.raters):
        raise NounbenchError(f'The study has begun. Change its raters in the settings of "{desk.name}".')
    engines = {person(name): name for name in [*rows["engine"].unique(), *stored["engine"].unique()]}
    if len(engines) > MAX_ENGINES:
        raise NounbenchError(
            f"A study compares at most {MAX_ENGINES} engines, and this would have {len(engines)}."
        )

    before = {(one.engine, one.item_id): one for one in stored.itertuples()}
    wordings = {(one.item_id, one.translation.casefold()): one.translation for one in stored.itertuples()}
    problems, new, replaced = Problems(), {}, []
    for row, item in given:
        engine = engines[person(row.engine)]
        text = wordings.setdefault((item.id, row.translation.casefold()), row.translation)
        if (old := before.get((engine, item.id))) and old.translation == text:
            continue
        if old and not replace:
            problems.add(
                f"{place(row.source, row.row)}: {quoted(engine)} has {quoted(text)} for "
                f"{quoted(row.compound)}, but {quoted(old.translation)} in the study.",
                "To take the file's, add --replace. To compare both, give the engine another name.",
            )
        replaced += [old.id] if old else []
        new[engine, item.id] = item, text
    problems.raise_if_any("Nothing was imported.")
    for chunk in in_chunks(replaced):
        conn.execute(translations.delete().where(translations.c.id.in_(chunk)))
    cards = _save(conn, study.id, desk, new) if new else 0
    notes = [_note_strangers(strangers, project)] if strangers else []
    return Added(desk.name, list(rows["engine"].unique()), len(new), cards, notes)


def _note_strangers(rows: list, project: ProjectRecord) -> str:
    first = rows[0]
    return (
        f'Left out, not being in "{project.name}": {counted(len({row.key for row in rows}), "compound")}, '
        f"such as {quoted(first.compound)} ({place(first.source, first.row)})."
    )


def _save(
    conn: sa.Connection, study_id: int, desk: ProjectRecord, new: dict[tuple[str, int], tuple[sa.Row, str]]
) -> int:
    # The translation stands where a card shows the sense, so a sense is told by the card's key.
    cards = [
        NewItem(f"{item.key} {item.sense}".strip(), item.compound, item.modifier, item.head, sense=text)
        for item, text in new.values()
    ]
    card_ids, added = add_items(conn, desk, cards)
    rows: list[dict[str, Any]] = [
        {"study_id": study_id, "engine": engine, "item_id": item_id, "card_id": card_id}
        for (engine, item_id), card_id in zip(new, card_ids, strict=True)
    ]
    conn.execute(translations.insert(), rows)
    shown = sentences_of(conn, {row["item_id"] for row in rows})
    add_sentences(
        conn,
        {row["card_id"]: [Example(s.text, s.spans, s.source) for s in shown[row["item_id"]]] for row in rows},
    )
    # A card that no engine has any more is dealt no longer. Its judgements stay.
    in_use = sa.select(translations.c.card_id).where(translations.c.study_id == study_id)
    conn.execute(
        items.update().where(items.c.project_id == desk.id).values(in_dataset=items.c.id.in_(in_use))
    )
    release(conn, desk, leases.c.item_id.not_in(in_use))
    recount(conn, desk)
    return added


def load_translations(conn: sa.Connection, study: desks.Study) -> pd.DataFrame:
    query = sa.select(
        *translations.c["id", "engine", "item_id", "card_id"], items.c.sense.label("translation")
    )
    query = query.join(items, items.c.id == translations.c.card_id).where(translations.c.study_id == study.id)
    found = conn.execute(query.order_by(translations.c.id))
    return pd.DataFrame(found.all(), columns=list(found.keys()))


def findings(conn: sa.Connection, project: ProjectRecord, study: desks.Study, view: View) -> Findings:
    main, rows = project.scheme.main_question, load_translations(conn, study)
    dataset, judged = build_dataset(conn, project, view), desks.desk_dataset(conn, study.desk)
    labels = dataset.items[main.name].where(dataset.items.status == Status.LABELLED)
    rows["value"] = np.floor(rows["item_id"].map(labels) + 0.5)
    rows["right"] = rows["card_id"].map(desks.verdicts(judged)[_RIGHT])
    classes = dict(zip(main.numbered_names, main.values, strict=True))
    is_ordered = main.levels != ("nominal",) or len(main.values) == 2

    shares, trends, notes = [], {}, []
    for engine, of_engine in rows.groupby("engine", sort=False):
        own = of_engine.dropna(subset=["right", "value"])
        groups = {name: own["right"][own["value"] == value] for name, value in classes.items()}
        for name, right in (groups | {_ALL: own["right"]}).items():
            estimate = map(float, wilson(right.mean(), len(right))) if len(right) else [np.nan] * 3
            shares.append((engine, name, len(right), *estimate))
        if is_ordered and (trend := slope(own["value"].to_numpy(), own["right"].to_numpy())):
            trends[engine] = {name: float(value) for name, value in trend._asdict().items()}
            change, low, high = (f"{100 * value:+.1f}" for value in trend)
            notes.append(
                f"{engine}: accuracy changes by {change} points ({low} to {high}) with each step up in "
                f"{main.name}, over {counted(len(own), 'compound')}."
            )
    notes += desks.desk_notes(judged, pd.Index(rows["card_id"].unique()))
    if unlabelled := rows.loc[rows["value"].isna(), "item_id"].nunique():
        notes.append(
            f'Left out, having no label in "{project.name}" under the rule {dataset.rule}: '
            f"{counted(unlabelled, 'compound')}."
        )
    if rows.dropna(subset=["right", "value"]).groupby("item_id").size().lt(rows["engine"].nunique()).any():
        notes.append("The engines were not all judged on the same compounds, so compare them with care.")
    return Findings(
        f"Translations judged right, in percent with 95% Wilson intervals, by {main.name} and engine.",
        study.desk.name,
        "engine",
        pd.DataFrame(shares, columns=["engine", "class", "n", "share", "low", "high"]),
        notes,
        {"translations": len(rows), "rule": dataset.rule, "trends": trends},
        dataset.simulated or judged.simulated,
    )
