import pytest

from nounbench import NounbenchError
from nounbench.annotate.review.history import search
from tests.annotate.desks import Tab, make_project
from tests.quality.building import add_compounds, judge, panel


@pytest.fixture
def degrees(workspace):
    project = workspace.create("degrees", "en", "degree")
    answers = {"oak table": [1, 1, 1], "tea cup": [1, 1, 2], "night owl": [2, 3, 4], "road hog": [1, 4, 4]}
    panel(project, answers)
    return project


def waiting(project, **view):
    return project.review_queue(project.dataset(**view)).compound.tolist()


def test_the_most_doubtful_come_first_and_decisions_take_them_off(degrees):
    assert waiting(degrees) == ["night owl", "road hog", "tea cup"]
    assert waiting(degrees, rule="majority") == ["night owl"]
    degrees.decide("Night-Owls", 3, "a person, not a bird")
    degrees.drop("road hog")
    assert waiting(degrees) == ["tea cup"]
    with pytest.raises(NounbenchError, match="Undo that first"):
        degrees.decide("road hog", 4)
    assert degrees.undo("night owl") == "label"
    assert waiting(degrees) == ["night owl", "tea cup"]
    [decision] = degrees.history("night owl").decisions
    assert (decision.answers, decision.note, decision.stands) == (
        {"degree": 3},
        "a person, not a bird",
        False,
    )
    with pytest.raises(NounbenchError, match="no decision"):
        degrees.undo("night owl")


def test_scores_are_reviewed_when_their_sd_is_high(workspace):
    project = workspace.create("scores", "en", "likert")
    panel(project, {"oak table": [4, 5, 5], "tea cup": [1, 3, 5], "road hog": [0, 0, 5], "night owl": [0, 5]})
    assert waiting(project) == ["road hog", "tea cup"]
    assert "high SD on head score" in project.review_queue().why.iloc[0]


def test_asking_for_more_sends_a_compound_back_until_it_is_answered(workspace):
    project = make_project(workspace, count=1, raters=2)
    Tab(project).work(1), Tab(project).work(2)
    project.ask_for_more("m0 h0")
    assert waiting(project) == []
    assert len(Tab(project).work(2)) == 1
    assert waiting(project) == ["m0 h0"]
    assert [judgement.kind for judgement in project.history("m0 h0").judgements] == ["regular"] * 2 + [
        "extra"
    ]
    assert project.dataset(rule="majority").labelled.degree.tolist() == [2]


def skip(project, reason):
    tab = Tab(project)
    tab.answer(tab.deal()[0], answers=None, skip=reason, comment="see the second")


def test_a_skip_waits_until_its_cause_is_put_right(workspace):
    project = make_project(workspace, count=1)
    skip(project, "bad sentences")
    skip(project, "wrong split")
    assert project.review_queue().why.tolist() == ["skipped: bad sentences; skipped: wrong split"]
    history = project.history("m0 h0")
    assert (history.judgements[0].skip_reason, history.judgements[0].comment) == (
        "bad sentences",
        "see the second",
    )

    with pytest.raises(NounbenchError, match="does not have"):
        project.swap_sentence("m0 h0", history.sentences[1].id, "Nothing to see.")
    assert project.history("m0 h0").sentences == history.sentences
    project.swap_sentence("m0 h0", history.sentences[1].id, "A better m0 h0.")
    assert [sentence.retired for sentence in project.history("m0 h0").sentences] == [
        False,
        True,
        False,
        False,
    ]
    assert project.review_queue().why.tolist() == ["skipped: wrong split"]
    project.correct_splits({"m0 h0": ("h0", "m0")})
    assert waiting(project) == []


def test_the_history_keeps_corrected_judgements(degrees):
    judge(
        degrees, [("oak table", "a", 4)], current=False, shown={"suggestion": {"degree": 4}, "hidden": False}
    )
    history = degrees.history("oak table")
    assert (history.status, history.label, history.confidence) == ("labelled", {"degree": 1}, 1)
    assert [judgement.not_counted_because for judgement in history.judgements] == ["", "", "", "corrected"]
    assert history.judgements[-1].suggested == {"degree": 4}


def test_only_a_labelled_compound_becomes_a_check(degrees):
    with pytest.raises(NounbenchError, match="Decide it first"):
        degrees.mark_check("road hog", "gold")
    degrees.mark_check("oak table", "test")
    assert degrees.known_answers() == [{"compound": "oak table", "use": "test", "degree": 1}]
    degrees.mark_check("oak table", None)
    assert degrees.known_answers() == []


def test_an_excluded_annotators_compounds_go_to_others_and_a_paused_ones_do_not(workspace):
    project = make_project(workspace, count=3, raters=1)
    first, second = Tab(project), Tab(project)
    first.work(4)
    project.pause("A001")
    assert second.deal() == [] and project.dataset().labelled.degree.tolist() == [4] * 3
    project.exclude("A001")
    assert len(second.work(2)) == 3 and project.dataset().labelled.degree.tolist() == [2] * 3
    project.reinstate("A001")
    assert project.report().annotators.status.tolist() == ["active"] * 2
    assert project.dataset().left_out() == {"disputed": 3}
    with pytest.raises(NounbenchError, match="neither paused nor excluded"):
        project.reinstate("A001")


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("OWL", ["night owl"]),
        ("night-owls", ["night owl"]),
        ("(", ["a (b"]),
        (".*", []),
        (" ", ["night owl", "a (b"]),
    ],
)
def test_search_takes_text_as_text(workspace, text, found):
    project = workspace.create("words", "en", "degree")
    add_compounds(project, ["night owl", "a (b"])
    assert search(project.dataset(), text).compound.tolist() == found


def test_the_commands_do_a_whole_review(workspace, cli):
    project = workspace.create("degrees", "en", "degree")
    panel(project, {"night owl": [2, 3, 4], "road hog": [1, 4, 4]}, comment="[red]odd")
    assert "night owl\t\tdisputed\t1.0\tdisputed" in cli("review", "degrees").stdout
    assert "Give 1-4" in cli("decide", "degrees", "night owl", 2.5, ok=False).stderr
    cli("decide", "degrees", "night owl", 3, "--note", "settled")
    cli("mark", "degrees", "night owl", "gold")
    history = cli("history", "degrees", "night owl").stdout
    assert "labelled. 3 (partly idiomatic)" in history and "[red]odd" in history and "settled" in history
    for command in ("drop", "undo", "ask"):
        cli(command, "degrees", "road hog")
    for command, annotator in (("pause", "A001"), ("exclude", "A002"), ("reinstate", "A001")):
        cli(command, "degrees", annotator)
    rows = [line.split("\t")[:2] for line in cli("annotators", "degrees").stdout.splitlines()[1:]]
    assert rows == [["A001", "active"], ["A002", "excluded"], ["A003", "active"]]
    assert project.dataset().items.status.tolist() == ["labelled", "unfinished"]


def test_a_label_can_be_given_by_name(workspace, cli):
    project = workspace.create("named", "en", "degree")
    panel(project, {"night owl": [2, 3, 4]})
    for given, degree in (("Partly idiomatic", 3), ("IV", 4), ("2", 2)):
        cli("decide", "named", "night owl", given)
        assert project.history("night owl").label == {"degree": degree}
    project.decide("night owl", "transparent")
    assert project.history("night owl").label == {"degree": 1}
    for wrong in ("slang", "2.5", "nan"):
        assert "or a name (transparent," in cli("decide", "named", "night owl", wrong, ok=False).stderr
    with pytest.raises(NounbenchError, match="min_spearman cannot be '0"):
        project.dataset(min_spearman="0.5")


def test_comments_are_listed_whether_or_not_their_compound_is_disputed(degrees):
    assert degrees.comments().empty
    judge(degrees, [("oak table", "d", 1)], comment="*a brand*, too")
    listed = degrees.comments().drop(columns="item_id").to_numpy().tolist()
    assert listed == [["oak table", "A004", "*a brand*, too"]] and "oak table" not in waiting(degrees)
