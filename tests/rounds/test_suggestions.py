"""Suggestions must not corrupt the labels."""

import random
from collections import defaultdict

import pytest

from nounbench.db.tables import items
from tests.annotate import desks
from tests.annotate.desks import Tab
from tests.models import world
from tests.models.world import ENTRIES, QUICK
from tests.rounds.seeding import suggest, suggested

DEGREES = {entry.compound: entry.degree for entry in ENTRIES}


def test_the_loop(workspace, make_project):
    project = make_project(workspace, raters=1)
    project.configure(blind_share=0)
    run = project.train("rcrl", settings=QUICK)
    found = suggested(project)
    assert (run.labelled, run.suggested) == (60, 20) and "Suggestions are on" in str(run)
    assert sum(row.answers == {"degree": DEGREES[text]} for text, row in found.items()) >= 17

    opened = project.open_round("uncertain", 5)
    by_model = [found[text].confidence for text in opened.compounds[:4]]
    assert max(by_model) <= min(row.confidence for text, row in found.items() if text not in opened.compounds)
    cards = Tab(project).work()
    assert {card["compound"]: card["suggestion"] for card in cards} == {
        c: found[c].answers for c in opened.compounds
    }
    assert all(len(card["advice"]["nearest"]) == 3 for card in cards)

    run = project.train("rcrl", settings=QUICK)
    assert (run.labelled, run.held_out["n"]) == (65, 61)
    assert set(suggested(project)) == set(found) - set(opened.compounds)


@pytest.mark.parametrize(
    ("model", "labelled", "why"), [("majority", 60, "beats the baseline"), ("rrl", 9, "there are 9")]
)
def test_no_card_shows_a_model_that_has_not_beaten_the_baseline(
    workspace, make_project, model, labelled, why
):
    project = make_project(workspace, labelled)
    run = project.train(model, settings=QUICK)
    assert not run.offered and why in str(run) and run.suggested == 20
    assert {card["suggestion"] for card in Tab(project).work()} == {None}
    assert project.report().to_json()["suggestions"] is None


def test_memorising_labels_that_mean_nothing_earns_no_suggestions(workspace, make_project, tmp_path):
    project, chance = make_project(workspace, 0, 0, with_corpus=False), random.Random(0)
    noise = [entry._replace(degree=chance.choices([1, 2, 3], [6, 2, 2])[0]) for entry in ENTRIES]
    project.import_files([world.write_labels(tmp_path / "noise.csv", noise)])
    assert not project.train(settings=QUICK).offered


def test_the_score_is_taken_on_labels_that_no_model_chose(workspace, make_project, tmp_path):
    project = make_project(workspace, labelled=80, waiting=0)
    wrong = [entry._replace(degree=5 - entry.degree) for entry in ENTRIES[80:100]]
    project.import_files([world.write_labels(tmp_path / "wrong.csv", wrong)])
    with_all = project.train("rrl", settings=QUICK).held_out
    with project.writing() as (conn, _):
        conn.execute(items.update().where(items.c.id > 80).values(entered="model"))
    unchosen = project.train("rrl", settings=QUICK).held_out
    assert (with_all["n"], unchosen["n"]) == (100, 80) and unchosen["score"] > with_all["score"] + 0.1


def test_a_compound_that_the_model_saw_gets_no_suggestion_when_reopened(workspace, make_project):
    project = make_project(workspace, waiting=6, raters=1)
    project.configure(blind_share=0)
    seen = project.open_round(size=4).compounds
    Tab(project).work()
    assert project.train("rrl", settings=QUICK).offered
    project.close_round(1)
    project.configure(raters=2)
    assert len(project.open_round().compounds) == 6
    assert {card["compound"] for card in Tab(project).work() if card["suggestion"] is None} == set(seen)


def test_gold_cards_have_suggestions_too_and_evidence_gives_no_gold_away(workspace, make_project, tmp_path):
    project = make_project(workspace, labelled=80, waiting=40, raters=1)
    project.import_files([world.write_labels(tmp_path / "gold.csv", ENTRIES[120:])], use="gold")
    secret = {entry.compound for entry in ENTRIES[:20]}
    for compound in secret:
        project.mark_check(compound, "gold")
    project.configure(gold_rate=0.2)
    project.train("rrl", settings=QUICK)
    found = suggested(project)
    assert set(found) == {entry.compound for entry in ENTRIES[80:]}
    named = {text for row in found.values() for text, _ in row.evidence["nearest"]}
    assert named and not named & secret
    assert all(bool(row.unsure_between) == (row.confidence < 0.6) for row in found.values())
    assert any(row.evidence["patterns"] for row in found.values())


def test_blind_compounds_are_blind_for_all_and_measure_the_anchoring(workspace):
    project, chance = desks.make_project(workspace, 300, raters=2), random.Random(0)
    with project.writing() as (conn, _):
        for item_id in range(1, 301):
            conn.execute(items.update().where(items.c.id == item_id).values(shuffle=chance.random()))
    suggest(project, lambda text: {"answers": {"degree": 4}, "confidence": 0.9})
    seen = defaultdict(set)
    for tab in (Tab(project), Tab(project)):
        while cards := tab.deal():
            answers = []
            for card in cards:
                shown = card["suggestion"] is not None
                assert shown == (card["advice"] is not None)
                seen[card["compound"]].add(shown)
                # Half of the time, someone who sees the suggestion just takes it.
                degree = 4 if shown and chance.random() < 0.5 else int(card["head"][1:]) % 3 + 1
                seconds = chance.uniform(4, 6) - 2 * shown
                answers.append(
                    {"key": "k", "card": card["card"], "answers": {"degree": degree}, "seconds": seconds}
                )
            tab.visit(answers=answers)
    blind = {compound for compound, shown in seen.items() if shown == {False}}
    assert all(len(shown) == 1 for shown in seen.values()) and 40 < len(blind) < 80

    report = project.report()
    found = report.to_json()["suggestions"]
    assert (found["blind"]["compounds"], found["assisted"]["compounds"]) == (len(blind), 300 - len(blind))
    assert found["blind"]["alpha"]["degree"]["nominal"]["value"] == 1
    assert found["assisted"]["alpha"]["degree"]["nominal"]["value"] < 0.5
    assert found["anchoring"]["low"] < 0.5 < found["anchoring"]["high"] < 0.6
    assert found["seconds_saved"]["value"] == pytest.approx(2, abs=0.2)
    assert "Suggestion hidden" in str(report) and "drawn at random" in report.methods
    assisted = report.dataset.items.set_index("compound").assisted
    assert assisted.to_dict() == {compound: 0 if compound in blind else 2 for compound in seen}
