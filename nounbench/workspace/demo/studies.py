"""Both studies on a demo project, with simulated annotators.

The two "engines" in data/*-translations.tsv are no real systems: their translations were written for the
demo. The verdicts beside them are model-labelled, and serve only as what the annotators scatter around.
"""

import random
from typing import TYPE_CHECKING

import pandas as pd
import sqlalchemy as sa

from nounbench.annotate.decisions import drop
from nounbench.annotate.importing.changes import answers_of
from nounbench.annotate.projects import find_project, lock_and_load
from nounbench.db.tables import items
from nounbench.errors import NounbenchError
from nounbench.formats.reading import read_compounds
from nounbench.languages import get_language
from nounbench.progress import Progress
from nounbench.workspace.demo import DATA, DEMOS, Demo
from nounbench.workspace.demo.annotators import Known, Panel

if TYPE_CHECKING:
    from nounbench.workspace.studies import Studies

Answers = dict[tuple[str, str], dict[str, float]]  # by key and sense


def demo_of(project: "Studies") -> Demo | None:
    """A demo is known by its name and its corpus."""
    return next((demo for demo in DEMOS if demo.name == project.name == project.record.corpus), None)


def simulate_studies(project: "Studies", model: str | None, progress: Progress) -> str:
    if (demo := demo_of(project)) is None:
        names = " and ".join(demo.name for demo in DEMOS)
        raise NounbenchError(f"Simulated annotators work only in the demo projects, {names}.")
    language, scheme = get_language(demo.language), project.record.scheme
    if not project.studied_corpora():
        project.start_idiomaticity_study(model=model, progress=progress)
    file = DATA / f"{demo.language}-translations.tsv"
    labels = read_compounds(DATA / f"{demo.language}.tsv", language, scheme).itertuples()
    verdicts = pd.read_csv(file, sep="\t").itertuples()
    answers: dict[str, Answers] = {
        project.idiomaticity_study().desk: {(row.key, ""): answers_of(row, scheme) for row in labels},
        project.add_translations(file).desk: {
            (language.key(row.compound), row.translation): {"correct": row.correct} for row in verdicts
        },
    }
    progress("Simulating annotators")
    with project.db.write() as conn:
        for desk, known in answers.items():
            _answer(conn, desk, demo, known)
    return "Simulated annotators have judged the cards of both studies."


def _answer(conn: sa.Connection, name: str, demo: Demo, answers: Answers) -> None:
    """Cards that people have begun are left to them."""
    desk = lock_and_load(conn, find_project(conn, name).id)
    untouched = items.select().where(
        items.c.project_id == desk.id, ~items.c.finished, items.c.filled_slots == 0
    )
    waiting = {
        (card.key, card.sense): card for card in conn.execute(untouched.order_by(items.c.key, items.c.sense))
    }
    known = [
        Known(card.id, answers[identity], [], False)
        for identity, card in waiting.items()
        if identity in answers
    ]
    for identity, card in waiting.items():
        if identity not in answers and not card.sense:  # mined, but none of the demo's compounds
            drop(conn, desk, card.id, "The simulated annotators do not know it")
    if known:
        panel = Panel(conn, desk, max(demo.annotators, desk.raters), demo.comments, random.Random(0))
        panel.label(known, desk.raters, skips=0)
        panel.save()
