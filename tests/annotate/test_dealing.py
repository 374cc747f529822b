import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from nounbench import Workspace
from nounbench.annotate import decisions, rounds
from nounbench.annotate.desk.picking import RECENT
from nounbench.annotate.desk.visits import Desk
from nounbench.annotate.items import change_split, find_item
from nounbench.db.tables import judgements, model_runs, suggestions
from tests.annotate.desks import Tab, add_compounds, make_project, stored


def compounds(cards):
    return [card["compound"] for card in cards]


def test_each_compound_gets_exactly_its_raters_however_many_work_at_once(workspace):
    project = make_project(workspace, 60)
    # A desk each, as if each had a server of their own.
    tabs = [Tab(project) for _ in range(8)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(Tab.work, tabs))
    rows = stored(project)
    assert set(Counter(row.compound for row in rows).values()) == {3}
    assert len({(row.compound, row.member_id) for row in rows}) == 180
    assert (project.tally().finished, project.tally().cards_left) == (60, 0)


def test_two_tabs_of_one_person_share_no_compound(workspace):
    project = make_project(workspace, 30)
    first = Tab(project)
    second = Tab(project, first.token)
    assert set(compounds(first.deal())).isdisjoint(compounds(second.deal())) and second.hand


def test_the_first_to_arrive_leaves_cards_for_the_next(workspace):
    project = make_project(workspace, 9, raters=1)
    assert [len(Tab(project).deal()) for _ in range(3)] == [3, 2, 2]


def test_everyone_gets_their_own_order(workspace):
    project = make_project(workspace, 40)
    desk = Desk(project.db)
    orders = [tuple(compounds(Tab(project, desk=desk).work())) for _ in range(3)]
    assert len(set(orders)) == 3 and len({frozenset(order) for order in orders}) == 1


def test_a_reloaded_tab_gets_its_cards_back(workspace):
    project = make_project(workspace, 30)
    before = Tab(project)
    hand = before.deal()
    assert Tab(project, before.token).deal(before_reload=before.name)[: len(hand)] == hand


def test_a_closed_tab_hands_its_cards_to_the_next_one(workspace):
    project = make_project(workspace, 1, raters=1)
    closed = Tab(project)
    hand = closed.deal()
    closed.visit(leaving=True)
    assert Tab(project, closed.token).deal() == hand


def test_an_answer_is_late_only_if_its_slot_was_refilled(workspace):
    project = make_project(workspace, 3, raters=1, hold_minutes=0.01)
    absent, other = Tab(project), Tab(project)
    held = absent.deal()
    time.sleep(0.7)
    project.configure(hold_minutes=15)
    Tab(project).deal(leaving=True)
    with project.writing() as (conn, record):
        rounds.open_round(conn, record, {find_item(conn, record, held[0]["compound"]).id: "hand"}, "hand")
    assert compounds(other.work()) == [held[0]["compound"]]
    absent.answer(held[0])
    absent.answer(held[1])
    assert [row.kind for row in stored(project)] == ["regular", "late", "regular"]


def test_lapsed_cards_go_back_to_the_pool(workspace):
    project = make_project(workspace, 1, raters=1, hold_minutes=0.01)
    Tab(project).deal()
    time.sleep(0.7)
    assert compounds(Tab(project).deal()) == ["m0 h0"]


def test_a_card_dealt_twice_to_one_person_gives_one_judgement(workspace):
    project = make_project(workspace, 1)
    first = Tab(project)
    (card,) = first.deal()
    with project.writing() as (conn, record):
        decisions.undo(conn, record, decisions.pause(conn, record, "A001"))
    second = Tab(project, first.token)
    second.answer(second.deal()[0], 2)
    first.answer(card, 3)
    assert [row.answers for row in stored(project, judgements.c.current)] == [{"degree": 3}]


def test_a_skip_hands_the_compound_to_someone_else(workspace):
    project = make_project(workspace, 1, raters=1)
    skipper = Tab(project)
    skipper.answer(skipper.deal()[0], skip="unknown word")
    assert skipper.deal() == [] and len(Tab(project).work()) == 1
    assert [row.skip_reason for row in stored(project)] == ["unknown word", None]


def test_an_excluded_annotators_compounds_are_labelled_again(workspace):
    project = make_project(workspace, 4, raters=1)
    Tab(project).work()
    with project.writing() as (conn, record):
        exclusion = decisions.exclude(conn, record, "A001")
    assert project.tally().finished == 0 and Tab(project).deal()
    with project.writing() as (conn, record):
        decisions.undo(conn, record, exclusion)
    assert project.tally().finished == 4


def test_judgements_asked_for_in_doubt_are_extra(workspace):
    project = make_project(workspace, 1, raters=2)
    for _ in range(2):
        Tab(project).work()
    with project.writing() as (conn, record):
        decisions.ask_for_more(conn, record, find_item(conn, record, "m0 h0").id, 2)
    assert [len(Tab(project).work()) for _ in range(3)] == [1, 1, 0]
    assert [row.kind for row in stored(project)] == ["regular", "regular", "extra", "extra"]


def test_a_corrected_split_is_labelled_afresh(workspace):
    project = make_project(workspace, 1, raters=1)
    tab = Tab(project)
    tab.work()
    with project.writing() as (conn, record):
        assert change_split(conn, record, find_item(conn, record, "m0 h0").id, "h0", "m0")
    assert [card["head"] for card in tab.work()] == ["m0"] and len(stored(project)) == 2


def test_a_round_narrows_the_pool_but_begun_work_is_finished(workspace):
    project = make_project(workspace, 10, raters=2)
    early = Tab(project)
    early.answer(begun := early.deal()[0])
    with project.writing() as (conn, record):
        fresh = [row for row in rounds.candidates(conn, record) if not row.filled_slots][:3]
        rounds.open_round(conn, record, {row.id: "random" for row in fresh}, "random")
    assert set(compounds(Tab(project).work())) == {begun["compound"], *(row.compound for row in fresh)}


def test_a_pilot_stays_out_of_the_dataset(workspace):
    project = make_project(workspace, 6, raters=1)
    with project.writing() as (conn, record):
        chosen = {row.id: "random" for row in rounds.candidates(conn, record)[:2]}
        number = rounds.open_round(conn, record, chosen, "random", pilot=True)
    tab = Tab(project)
    assert len(tab.work()) == 2 and Tab(project).deal() == []
    assert (project.tally().finished, project.tally().judgements) == (0, 0)
    with project.writing() as (conn, record):
        rounds.close_round(conn, record, number)
    assert len(tab.work()) == 6


@pytest.fixture
def checked(workspace):
    """A project with gold items and suggestions, worked through by one annotator."""
    project = make_project(workspace, 200, raters=1, gold_rate=0.1, repeat_rate=0.1)
    gold = [f"g{number} k{number}" for number in range(40)]
    add_compounds(project, gold, in_dataset=False)
    for compound in gold:
        project.set_known_answer(compound, {"degree": 2})
    with project.writing() as (conn, record):
        run = {"project_id": project.id, "model": "rcrl", "seed": 0, "folder": "", "summary": {}}
        run_id = conn.execute(model_runs.insert(), run).inserted_primary_key[0]
        guess = {"run_id": run_id, "answers": {"degree": 4}, "confidence": 0.9}
        conn.execute(
            suggestions.insert(), [guess | {"item_id": i.id} for i in rounds.candidates(conn, record)]
        )
    return Tab(project).work(), stored(project)


def test_gold_and_repeats_come_at_their_rates_and_look_like_other_cards(checked):
    cards, rows = checked
    kinds = Counter(row.kind for row in rows)
    assert kinds["regular"] == 200 and 8 <= kinds["gold"] <= 40 and 6 <= kinds["repeat"] <= 45
    assert len({(tuple(card), len(card["card"]), len(card["sentences"])) for card in cards}) == 1
    bare = Counter(row.kind for card, row in zip(cards, rows, strict=True) if card["suggestion"] is None)
    assert bare["regular"] >= 15  # 40 are expected; the draws are the database's, and cannot be seeded

    last_seen = {}
    for place, (card, row) in enumerate(zip(cards, rows, strict=True)):
        if row.kind == "repeat":
            first_place, first = last_seen[row.compound]
            assert place - first_place > 2 * RECENT and first | {"card": ""} == card | {"card": ""}
        last_seen[row.compound] = place, card


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(st.integers(0, 5), st.sampled_from("daaascp")), max_size=60), st.integers(1, 3))
def test_no_order_of_events_overfills_a_compound(tmp_path_factory, events, raters):
    project = make_project(Workspace(tmp_path_factory.mktemp("home")), 4, raters=raters)
    people = [Tab(project) for _ in range(4)]
    tabs = people + [Tab(project, person.token) for person in people[:2]]
    answered = []
    for place, event in events:
        tab = tabs[place]
        if event == "p":  # their cards are taken back, but stay on their screen
            with project.writing() as (conn, record):
                decisions.undo(conn, record, decisions.pause(conn, record, f"A00{place % 4 + 1}"))
        elif event == "c" and answered:
            owner, card = answered[-1]
            owner.answer(card, 4)
        elif event in "as" and tab.hand:
            card = next(iter(tab.hand.values()))
            tab.answer(card, **({"skip": "wrong split"} if event == "s" else {}))
            answered.append((tab, card))
        else:
            tab.deal()
    for tab in tabs + [Tab(project) for _ in range(raters)]:
        tab.work()
    current = stored(project, judgements.c.current)
    assert len({(row.compound, row.member_id) for row in current}) == len(current)
    filled = Counter(row.compound for row in current if row.answers and row.kind == "regular")
    assert list(filled.values()) == [raters] * 4
    project.db.close()
