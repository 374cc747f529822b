"""Adaptive raters, at the real desk."""

import pytest

from nounbench.errors import NounbenchError
from tests.annotate.desks import Tab, make_project, stored


def one_by_one(project, answers, team=12, **parts):
    """Each annotator in turn gives their answer, if they are dealt the card. Gives how many were."""
    tabs = [Tab(project, link.rpartition("/")[2]) for link in project.invite(team)]
    for number, (tab, answer) in enumerate(zip(tabs, answers, strict=False)):
        if not (cards := tab.deal()):
            return number
        given = (
            {"answers": answer, "paraphrases": ["a", "b"]} if isinstance(answer, dict) else {"degree": answer}
        )
        tab.answer(cards[0], **given, **parts)
    return min(len(answers), team)


def statuses(project):
    return project.dataset().items.status.tolist()


@pytest.mark.parametrize(
    ("answers", "settings", "asked"),
    [
        ([1, 1, 1], {}, 2),
        ([1, 2, 1, 1, 1], {}, 4),
        ([1, 2, 3, 2, 1, 2, 2, 2], {"mean_raters": 10}, 7),
        ([1, 2, 3, 2, 1, 2, 2, 2], {"mean_raters": 2}, 4),
        ([1, 2, 1, 2, 1], {"max_raters": 3}, 3),
    ],
)
def test_a_degree_is_asked_for_until_one_answer_leads_clearly(workspace, answers, settings, asked):
    project = make_project(workspace, 1, adaptive=True, **settings)
    assert one_by_one(project, answers) == asked
    assert [row.kind for row in stored(project)] == ["regular"] * 2 + ["extra"] * (asked - 2)
    assert statuses(project) == ["labelled"]


@pytest.mark.parametrize(("scores", "asked"), [([4] * 5, 2), ([3, 4, 4, 4, 4], 3), ([0, 5] * 6, 10)])
def test_a_score_is_asked_for_until_its_mean_is_precise(workspace, scores, asked):
    project = make_project(workspace, 1, "likert", adaptive=True)
    answers = [{"head_score": score, "modifier_score": 0, "compound_score": 5} for score in scores]
    assert one_by_one(project, answers) == asked


def test_nothing_waits_for_an_annotator_who_does_not_exist(workspace):
    project = make_project(workspace, 1, adaptive=True)
    assert one_by_one(project, [1, 2, 1], team=3) == 3
    assert project.dataset().items[["status", "degree"]].to_numpy().tolist() == [["labelled", 1]]


def test_agreement_rests_on_the_first_two_even_when_an_extra_comes_late(workspace):
    project = make_project(workspace, 12, adaptive=True)
    first, second, slow, *others = (Tab(project) for _ in range(6))
    first.work(1)
    while cards := second.deal():
        for card in cards:
            second.answer(card, 1 + int(card["compound"][1:3]) % 2)
    before = project.report().to_json()["questions"]["degree"]["alpha"]
    held = slow.deal()
    project.pause("A003")
    project.reinstate("A003")
    for tab in others:
        tab.work(2)
    slow.answer(held[0], 2)
    assert len(stored(project)) == 24 + 12 + 1 and statuses(project) == ["labelled"] * 12
    assert project.report().to_json()["questions"]["degree"]["alpha"] == before


@pytest.mark.parametrize(
    "end", [lambda project: project.close_round(1), lambda project: project.configure(max_raters=2)]
)
def test_closing_the_round_or_lowering_the_limit_finishes_what_is_in_doubt(workspace, end):
    project = make_project(workspace, 1, adaptive=True)
    project.open_round()
    one_by_one(project, [1, 2])
    assert (statuses(project), project.rounds()[0].in_doubt) == (["unfinished"], 1)
    end(project)
    assert statuses(project) != ["unfinished"] and not Tab(project).deal()


def test_a_correction_can_end_the_doubt(workspace):
    project = make_project(workspace, 1, adaptive=True)
    Tab(project).work(1)
    tab = Tab(project)
    [card] = tab.work(2)
    tab.answer(card, 1)
    assert statuses(project) == ["labelled"] and not Tab(project).deal()


def test_switching_on_and_off_keeps_the_work_and_the_set_number(workspace):
    project = make_project(workspace, 1, raters=4)
    one_by_one(project, [1, 2])
    project.configure(adaptive=True)
    assert (project.record.raters, statuses(project)) == (2, ["unfinished"])
    with pytest.raises(NounbenchError, match="Set max_raters"):
        project.configure(raters=5)
    project.configure(adaptive=False)
    assert project.record.raters == 4 and one_by_one(project, [1, 1, 1]) == 2


@pytest.mark.parametrize(
    "change", [{"max_raters": 1}, {"round_size": 2.5}, {"blind_share": 2}, {"round_strategy": "best"}]
)
def test_bad_settings_are_refused(workspace, change):
    with pytest.raises(NounbenchError):
        make_project(workspace, 1, **change)
