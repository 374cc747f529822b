import pytest

from nounbench import NounbenchError
from nounbench.annotate.team.crowds import CrowdRefusal
from nounbench.languages import LANGUAGES
from nounbench.schemes import SCHEMES
from tests.annotate.desks import Tab, add_compounds, make_project, stored


def complete(tab, native="English"):
    guide = tab.reply["desk"]["guide"]
    form = {question["label"]: question["choices"][0] for question in guide["form"]}
    form[guide["form"][0]["label"]] = native
    tab.deal(completed={"stage": tab.reply["stage"], "guide": guide["version"], "form": form})
    return tab.reply["stage"]


def joined(project, **form):
    tab = Tab(project)
    tab.deal()
    stages = [tab.reply["stage"]]
    while stages[-1] in ("instructions", "joining", "examples"):
        assert not tab.hand
        stages.append(complete(tab, **form))
    return tab, stages


def test_the_stages_come_in_order_and_before_any_card(workspace):
    project = make_project(workspace, intro=True)
    tab, stages = joined(project)
    assert stages == ["instructions", "joining", "examples", "working"] and tab.hand
    assert project.team()[0]["form: What is your native language?"] == "English"


def test_stages_can_be_switched_off(workspace):
    project = make_project(workspace, intro=True, form=False)
    project.edit_guide(examples=[])
    assert joined(project)[1] == ["instructions", "working"]


def test_only_native_speakers_are_admitted_if_the_curator_says_so(workspace):
    project = make_project(workspace, intro=True, native_only=True)
    tab, stages = joined(project, native="Français")
    assert stages[-1] == "not native" and not tab.hand
    assert "native" not in str(tab.visit(describe=True)["desk"]["guide"]["form"][0].keys())
    assert joined(project)[1][-1] == "working"
    project.admit("A001")
    assert tab.deal()


def test_an_edited_guide_is_a_new_version_that_is_read_before_more_cards(workspace):
    project = make_project(workspace, 40, intro=True)
    tab, _ = joined(project)
    assert project.edit_guide(instructions="Be brief.") == 2 == project.edit_guide(instructions="Be brief.")
    before = len(tab.work())
    assert tab.reply["stage"] == "instructions" and complete(tab) == "working"
    tab.answer(next(iter(tab.hand.values())))
    assert [row.shown["guide"] for row in stored(project)] == [1] * before + [2]
    assert project.guide(1)["instructions"] != project.guide()["instructions"]


@pytest.mark.parametrize(
    ("degrees", "outcome"), [([2], "working"), ([1, 2], "working"), ([1, 1], "failed the test")]
)
def test_the_qualifying_test_allows_two_attempts(workspace, degrees, outcome):
    project = make_project(workspace, test=True)
    add_compounds(project, questions := ["q1 t1", "q2 t2", "q3 t3"], in_dataset=False)
    for compound in questions:
        project.set_known_answer(compound, {"degree": 2}, use="test")
    tab = Tab(project)
    for degree in degrees:
        cards = tab.deal()
        assert sorted(card["compound"] for card in cards) == questions
        for card in cards:
            tab.answer(card, degree)
    assert bool(tab.deal()) == (outcome == "working") and tab.reply["stage"] == outcome
    assert {row.kind for row in stored(project)} == {"training"} and project.tally().judgements == 0


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("scheme", SCHEMES)
def test_every_default_guide_highlights_its_examples(workspace, language, scheme):
    guide = Tab(workspace.create("p", language, scheme)).visit(describe=True)["desk"]["guide"]
    assert len(guide["examples"]) >= 3
    assert all(example["sentences"][0][1] == example["compound"] for example in guide["examples"])


def test_a_faulty_guide_is_refused_with_its_place(workspace):
    project = make_project(workspace)
    with pytest.raises(NounbenchError, match=r'form, row 1: "x" marks a native speaker'):
        project.edit_guide(form=[{"label": "Language?", "choices": ["y"], "native": ["x"]}])
    assert list(project.guide_versions()) == [1]


def test_a_crowd_is_capped_and_ends_with_its_code(workspace):
    project = make_project(workspace, 30)
    token = project.open_crowd(2, 7, "CODE42").rpartition("/")[2]
    first = workspace.admit_worker(token, {"PROLIFIC_PID": "p1", "STUDY_ID": "s"}, {})
    workspace.admit_worker(token, {"workerId": "W2", "assignmentId": "a"}, {})
    with pytest.raises(CrowdRefusal, match="crowd_full"):
        workspace.admit_worker(token, {"workerId": "W3"}, {})

    tab, second_tab = Tab(project, first.token), Tab(project, first.token)
    tab.deal()
    assert "code" not in tab.reply and second_tab.work() == [] and "code" not in second_tab.reply
    assert len(tab.work()) == 7 and (tab.reply["stage"], tab.reply["code"]) == ("completed", "CODE42")


@pytest.mark.parametrize(
    ("parameters", "reason"),
    [
        ({"PROLIFIC_PID": "p1"}, "crowd_id_taken"),
        ({"PROLIFIC_PID": "{{%PROLIFIC_PID%}}"}, "crowd_no_id"),
        ({"hitId": "h", "assignmentId": "ASSIGNMENT_ID_NOT_AVAILABLE"}, "crowd_preview"),
    ],
)
def test_a_workers_id_alone_opens_nothing(workspace, parameters, reason):
    token = make_project(workspace).open_crowd(5, 5).rpartition("/")[2]
    owner = workspace.admit_worker(token, {"PROLIFIC_PID": "p1"}, {})
    with pytest.raises(CrowdRefusal, match=reason):
        workspace.admit_worker(token, parameters, {owner.member_id: "guess"})
    assert workspace.admit_worker(token, {"PROLIFIC_PID": "p1"}, {owner.member_id: owner.token}) == owner


def test_a_replaced_or_revoked_link_stops_working(workspace):
    project = make_project(workspace)
    old = Tab(project)
    new = Tab(project, project.reinvite("a001").rpartition("/")[2])
    assert old.visit(describe=True) is None and new.deal()
    project.revoke("A001")
    assert new.visit(describe=True) is None
    assert old.token.encode() not in b"".join(path.read_bytes() for path in workspace.home.glob("*.db*"))


def test_an_annotator_is_found_by_name(workspace):
    project = make_project(workspace)
    project.invite(names=["Ana", "Li"])
    project.revoke("Ana")
    assert [row["state"] for row in project.team()] == ["no link", "joining"]
    with pytest.raises(NounbenchError, match="Use a pseudonym"):
        project.revoke("Lee")


def test_chinese_parts_must_make_up_their_compound(workspace, tmp_path):
    project = workspace.create("zh", "zh", "degree")
    (tmp_path / "list.txt").write_text("白皮书\n", encoding="utf-8")
    project.import_files([tmp_path / "list.txt"])
    with pytest.raises(NounbenchError, match="do not make up"):
        project.correct_splits({"白皮书": ("白", "书")})
    project.correct_splits({"白皮书": ("白", "皮书")})
    assert list(project.compounds()["head"]) == ["皮书"]
