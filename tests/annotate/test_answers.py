import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.annotate.desks import SCORES, Tab, make_project, stored


def test_a_resend_is_harmless_even_after_a_correction(workspace):
    project = make_project(workspace)
    tab = Tab(project)
    card = tab.deal()[0]
    first, second = tab.answer(card, 1), tab.answer(card, 2)
    assert tab.visit(answers=[first, second, first])["refused"] == [None] * 3
    earlier, later = stored(project)
    assert (earlier.current, later.current, later.supersedes_id) == (False, True, earlier.id)
    assert later.answers == {"degree": 2}


def test_an_answer_and_its_correction_may_arrive_together(workspace):
    project = make_project(workspace)
    tab = Tab(project)
    card = tab.deal()[0]["card"]
    sent = [{"key": f"k{degree}", "card": card, "answers": {"degree": degree}} for degree in (1, 1, 3)]
    tab.visit(answers=sent)
    assert [(row.answers["degree"], row.current) for row in stored(project)] == [(1, False), (3, True)]


def test_a_judgement_records_what_was_on_screen(workspace):
    project = make_project(workspace, scheme="likert")
    tab = Tab(project)
    tab.answer(tab.deal()[0], answers=SCORES, paraphrases=["one", " two ", ""], comment="odd", seconds=4.5)
    (row,) = stored(project)
    assert (row.answers, row.paraphrases, row.comment, row.seconds) == (SCORES, ["one", "two"], "odd", 4.5)
    assert len(row.shown["sentences"]) == 3


@pytest.mark.parametrize(
    "fault",
    [
        {"answers": SCORES | {"head_score": 6}},
        {"answers": SCORES | {"head_score": True}},
        {"answers": {"head_score": 1}},
        {"answers": None},
        {"paraphrases": ["same", "same "]},
        {"skip": "bored"},
        {"card": "unknown"},
        {"seconds": float("nan")},
    ],
)
def test_a_bad_answer_is_refused_without_holding_up_the_next(workspace, fault):
    project = make_project(workspace, scheme="likert")
    tab = Tab(project)
    good = [{"key": "k", "card": c["card"], "answers": SCORES, "paraphrases": ["a", "b"]} for c in tab.deal()]
    refusal, accepted = tab.visit(answers=[good[0] | fault, good[1]])["refused"]
    assert refusal and accepted is None and len(stored(project)) == 1


def test_nobody_can_answer_or_see_anothers_cards(workspace):
    project = make_project(workspace)
    owner, other = Tab(project), Tab(project)
    answer = owner.answer(owner.deal()[0])
    assert other.visit(answers=[answer | {"key": "other"}])["refused"] != [None]
    assert other.visit(describe=True)["desk"]["recent"] == []
    assert len(owner.visit(describe=True)["desk"]["recent"]) == 1
    assert Tab(project, "made-up").visit(describe=True) is None


def test_any_text_is_stored(workspace):
    project = make_project(workspace)
    tab = Tab(project)
    card = tab.deal()[0]

    @settings(max_examples=20, suppress_health_check=list(HealthCheck))
    @given(st.text(st.characters(exclude_categories=["Cs", "Cc"]), max_size=30))
    def check(text):
        tab.answer(card, comment=text)
        assert stored(project)[-1].comment == text.strip()

    check()
    tab.answer(card, comment="half\ud83d\0 an emoji")
    assert stored(project)[-1].comment == "half? an emoji"
