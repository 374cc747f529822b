"""Choosing, previewing and opening rounds."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from nounbench.errors import NounbenchError
from nounbench.learning.strategies import STRATEGIES
from tests.annotate import desks
from tests.models import world
from tests.models.world import ENTRIES, QUICK
from tests.rounds.seeding import suggest, suggested

DEGREES = {entry.compound: entry.degree for entry in ENTRIES}


@pytest.fixture
def ranked(workspace):
    """The model is the less sure of a compound, the lower its number."""
    project = desks.make_project(workspace, 200)
    shares = {"answers": {"degree": 1}, "shares": [1, 0, 0, 0]}
    suggest(project, lambda text: shares | {"confidence": int(text.split("h")[1]) / 200})
    return project


def test_a_part_of_each_round_is_drawn_from_all_the_candidates(ranked):
    ranked.configure(random_share=0.5)
    preview = ranked.preview_round("uncertain", 60)
    assert preview.entered == ["model"] * 30 + ["random"] * 30
    chosen, drawn = preview.confidence[:30], preview.confidence[30:]
    assert chosen == sorted(chosen) and max(chosen) < 0.25
    assert min(drawn) < max(chosen) and 0.35 < sum(drawn) / 30 < 0.65
    assert not ranked.rounds() and ranked.open_round("uncertain", 60).compounds == preview.compounds
    assert ranked.dataset().items.entered.value_counts().to_dict() == {"model": 30, "random": 30}


def test_a_preview_opens_exactly_as_shown_or_not_at_all(ranked):
    first, second = ranked.preview_round(size=10, seed=1), ranked.preview_round(size=10, seed=2)
    assert ranked.open_round(preview=first.to_json()).compounds == first.compounds
    with pytest.raises(NounbenchError, match="Preview it again"):
        ranked.open_round(preview=second)
    assert len(ranked.rounds()) == 1


def test_curators_who_open_rounds_at_once_get_different_compounds(ranked):
    with ThreadPoolExecutor(4) as pool:
        opened = list(pool.map(lambda _: ranked.open_round(size=20), range(4)))
    assert len({compound for one in opened for compound in one.compounds}) == 80


@pytest.mark.parametrize("scheme", ["degree", "likert"])
def test_rounds_before_any_model_are_random_and_never_overlap(workspace, scheme):
    project = desks.make_project(workspace, 48, scheme)
    pilot = project.open_round(size=3, pilot=True)
    opened = [project.open_round(strategy, 10) for strategy in STRATEGIES]
    compounds = [compound for one in opened for compound in one.compounds]
    assert len(compounds) == len(set(compounds)) == 48 and set(pilot.compounds) <= set(compounds)
    assert compounds[:10] != [f"m{number} h{number}" for number in range(10)]
    with pytest.raises(NounbenchError, match="Import or mine more"):
        project.open_round()
    project.close_round(opened[1].number)
    assert set(project.open_round().compounds) == set(opened[1].compounds)
    assert {(row.strategy, row.by_model) for row in project.rounds()} == {("random", 0)}


def test_a_first_round_is_diverse_too(workspace):
    project = desks.make_project(workspace, 40)
    desks.add_compounds(project, [f"w{number} same" for number in range(160)])
    assert Counter(text.split()[1] for text in project.preview_round(size=20).compounds)["same"] <= 4


def test_with_no_model_a_corpus_finds_the_idioms(workspace, make_project):
    project = make_project(workspace, labelled=0, waiting=160)
    opened = project.open_round("idiomatic", 30)
    assert opened.by_model == 27 and sum(DEGREES[text] > 2 for text in opened.compounds[:27]) >= 24


def test_the_cosine_ranks_a_first_round_without_showing_on_cards(workspace, make_project):
    project = make_project(workspace, labelled=0)
    project.train("cosine")
    assert project.open_round(size=4).by_model == 3
    assert [card["suggestion"] for card in desks.Tab(project).work()] == [None] * 4


def test_compounds_added_after_training_are_scored_for_a_round(workspace, make_project, tmp_path):
    project = make_project(workspace, waiting=0)
    project.train("rrl", settings=QUICK)
    project.import_files([world.write_compounds(tmp_path / "more.csv", ENTRIES[100:110])])
    assert project.open_round(size=4).by_model == 3 and len(suggested(project)) == 10


def test_a_changed_corpus_stops_predictions_but_not_rounds(workspace, make_project, tmp_path):
    project = make_project(workspace, waiting=0)
    project.train("sum")
    project.configure(corpus="")
    project.import_files([world.write_compounds(tmp_path / "more.csv", ENTRIES[100:110])])
    with pytest.raises(NounbenchError, match="Train it again"):
        project.predict(["new word"])
    opened = project.open_round(size=4)
    assert len(opened.compounds) == 4 and "Train it again" in str(opened)


def test_a_model_of_scores_finds_the_low_ones(workspace, tmp_path):
    project = workspace.create("scores", "en", "likert")
    rows = [(entry.compound, entry.score) for entry in ENTRIES[:80]]
    project.import_files([world.write_table(tmp_path / "a.csv", ["compound", "compound_score"], rows)])
    project.import_files([world.write_compounds(tmp_path / "b.csv", ENTRIES[80:])])
    assert "Suggestions are on: on 80 held-out labels its mean error" in str(project.train(settings=QUICK))
    assert sum(DEGREES[text] for text in project.preview_round("idiomatic", 10).compounds[:9]) >= 9 * 3.5
    assert {DEGREES[text] for text in project.preview_round("balanced", 60).compounds} == {1, 2, 3, 4}


def test_the_commands(workspace, cli):
    desks.make_project(workspace, 30)
    cli("settings", "study", "--round-size", 7, "--adaptive", "--blind-share", 0.5)
    preview = cli("round", "study", "--preview").stdout
    assert len(preview.splitlines()) == 7 and cli("round", "study").stdout == preview
    assert cli("rounds", "study").stdout.splitlines()[1].split("\t")[:5] == [
        "1",
        "random",
        "False",
        "open",
        "7",
    ]
    assert "Choose from: diverse," in cli("round", "study", "--strategy", "best", ok=False).stderr
