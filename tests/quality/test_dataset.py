import math

import pytest

from nounbench import NounbenchError
from nounbench.annotate import decisions
from nounbench.db.tables import items
from tests.quality.building import add_compounds, import_label, item_id, judge, panel


@pytest.fixture
def degrees(workspace):
    return workspace.create("degrees", "en", "degree")


@pytest.fixture
def scores(workspace):
    return workspace.create("scores", "en", "likert")


def by_compound(dataset, column):
    return dict(zip(dataset.items.compound, dataset.items[column], strict=True))


@pytest.mark.parametrize("rule", ["unanimous", "majority", "weighted"])
@pytest.mark.parametrize("name", ["guarded", "cordeiro", "none"])
@pytest.mark.parametrize("scheme", ["degree", "likert"])
def test_a_project_without_judgements_has_no_labels(workspace, scheme, name, rule):
    project = workspace.create("empty", "en", scheme)
    assert project.dataset(filter=name, rule=rule, paraphrases=True).items.empty
    add_compounds(project, ["oak table"])
    dataset = project.dataset(filter=name, rule=rule)
    assert dataset.left_out() == {"unfinished": 1}
    assert dataset.judgements.empty and dataset.members.empty
    assert dataset.spread(project.record.scheme.columns[0]).empty


def test_rules_for_degrees(degrees):
    panel(degrees, {"oak table": [1, 1, 1], "road hog": [3, 4, 4], "night owl": [2, 3, 4], "tea cup": [1, 1]})
    unanimous = degrees.dataset()
    assert list(unanimous.items.status) == ["labelled", "disputed", "disputed", "unfinished"]
    assert unanimous.labelled.degree.tolist() == [1]
    majority = degrees.dataset(rule="majority")
    assert majority.labelled.degree.tolist() == [1, 4]
    assert majority.labelled.confidence.tolist() == pytest.approx([1, 2 / 3])
    assert majority.left_out() == {"disputed": 1, "unfinished": 1}
    assert unanimous.spread("degree").to_numpy()[1].tolist() == pytest.approx([0, 0, 1 / 3, 2 / 3])
    assert len(unanimous.spread("degree")) == 3


def test_one_judgement_is_unanimity_only_where_one_rater_is_asked_for(degrees):
    panel(degrees, {"oak table": [1]}, kind="imported")
    with degrees.writing() as (conn, _):
        conn.execute(items.update().values(imported_finished=True, finished=True))
    assert degrees.dataset().left_out() == {"single judgement": 1}
    assert degrees.dataset(rule="majority").left_out() == {}
    degrees.configure(raters=1)
    assert degrees.dataset().left_out() == {}


def test_only_some_kinds_count_toward_the_label(scores):
    panel(scores, {"oak table": [0, 0, 0]})
    judge(scores, [("oak table", "late", 1)], kind="late")
    judge(scores, [("oak table", "extra", 4)], kind="extra")
    for kind in ("repeat", "gold", "training", "pilot"):
        judge(scores, [("oak table", "a", 5)], kind=kind)
    judge(scores, [("oak table", "corrected", 5)], current=False)
    judge(scores, [("oak table", "skipper", None)], skip_reason="unknown word")
    dataset = scores.dataset()
    assert dataset.items[["n", "head_score"]].to_numpy().tolist() == [[5, 1.0]]
    assert dataset.items.head_score_sd.item() == pytest.approx(math.sqrt(3))
    assert dataset.judgements.removed_because.tolist() == [""] * 5 + ["only a check"] * 4 + ["skipped"]
    assert dataset.records.toward_agreement.sum() == 4


def test_judgements_of_an_earlier_split_stop_counting(degrees):
    panel(degrees, {"oak table": [1, 1, 1]})
    with degrees.writing() as (conn, _):
        conn.execute(items.update().values(edition=1))
    judge(degrees, [("oak table", name, 2) for name in "abc"], edition=1)
    assert degrees.dataset().labelled[["n", "degree"]].to_numpy().tolist() == [[3, 2]]


def test_decisions_come_last_and_can_be_undone(degrees):
    panel(degrees, {"road hog": [3, 4, 4], "oak table": [1, 1, 1]})
    hog, table = item_id(degrees, "road hog"), item_id(degrees, "oak table")
    with degrees.writing() as (conn, record):
        decisions.decide(conn, record, hog, {"degree": 2})
        second = decisions.decide(conn, record, hog, {"degree": 3})
        decisions.drop(conn, record, table)
    dataset = degrees.dataset()
    assert dataset.labelled[["degree", "origin"]].to_numpy().tolist() == [[3, "curator"]]
    assert dataset.left_out() == {"dropped": 1}
    assert dataset.spread("degree").to_numpy().tolist() == [[0, 0, 1, 0]]
    with degrees.writing() as (conn, record):
        decisions.undo(conn, record, second)
    assert degrees.dataset().labelled.degree.tolist() == [2]


def test_an_excluded_annotator_stops_counting(degrees):
    panel(degrees, {"road hog": [3, 4, 4]})
    with degrees.writing() as (conn, record):
        decisions.exclude(conn, record, "A001")
    assert degrees.dataset().left_out() == {"unfinished": 1}
    judge(degrees, [("road hog", "d", 4)])
    dataset = degrees.dataset()
    assert dataset.labelled.degree.tolist() == [4]
    assert dataset.judgements.removed_because.tolist() == ["annotator excluded", "", "", ""]


def test_imported_labels_keep_their_own_figures(scores):
    details = {"n": 14, "sd": {"compound_score": 1.25}, "paraphrases": {"desk": 3}}
    import_label(scores, "oak table", {"compound_score": 4.25}, details)
    import_label(scores, "road hog", {"compound_score": 0, "head_score": 1})
    dataset = scores.dataset(paraphrases=True)
    assert dataset.labelled[["n", "compound_score"]].to_numpy().tolist() == [[14, 4.25], [0, 0]]
    assert by_compound(dataset, "paraphrases") == {"oak table": {"desk": 3}, "road hog": {}}
    assert dataset.items.compound_score_sd.iloc[0] == 1.25
    assert dataset.spread("compound_score").iloc[0].tolist() == [0, 0, 0, 0, 0.75, 0.25]
    assert len(dataset.spread("head_score")) == 1


def test_paraphrases_are_tidied_and_counted(scores):
    judge(scores, [("road hog", "a", 1)], paraphrases=["A Bad-Driver", "None"])
    judge(scores, [("road hog", "b", 1)], paraphrases=["bad  driver", "a"])
    judge(scores, [("road hog", "a", 1)], paraphrases=["bad driver"], kind="repeat")
    assert scores.dataset(paraphrases=True).items.paraphrases.item() == {"bad driver": 2, "none": 1, "a": 1}


def test_different_people_may_answer_different_questions(scores):
    panel(scores, {"oak table": [{"head_score": 5}, {"head_score": 4}, {"compound_score": 0}]})
    [item] = scores.dataset().labelled.itertuples()
    assert (item.head_score, item.compound_score) == (4.5, 0)
    assert math.isnan(item.modifier_score) and math.isnan(item.compound_score_sd)


def test_cordeiro_can_empty_a_compound_and_guarded_cannot(scores):
    panel(scores, {"oak table": [4, 5]})
    scores.configure(raters=2)
    assert scores.dataset(filter="cordeiro").left_out() == {"emptied by filter": 1}
    assert scores.dataset().labelled.compound_score.tolist() == [4.5]


def test_text_comes_back_unchanged(degrees):
    names = ['say "no"\\n', "NA null", "🦉 <b>night</b>\n\towl", "0 1"]
    add_compounds(degrees, names, details={"note": "雪"})
    add_compounds(degrees, ["gold only"], in_dataset=False)
    dataset = degrees.dataset()
    assert dataset.items.compound.tolist() == names
    assert dataset.items.details.tolist() == [{"note": "雪"}] * 4


@pytest.mark.parametrize(
    ("view", "message"),
    [
        ({"filter": "strict"}, "guarded, cordeiro, none"),
        ({"rule": "median"}, "unanimous, majority, mean, weighted"),
        ({"rule": "mean"}, "categories"),
        ({"max_deviation": 0}, "above 0"),
        ({"max_deviation": math.nan}, "above 0"),
        ({"min_spearman": 60}, "-1 to 1"),
    ],
)
def test_a_view_that_makes_no_sense_is_refused(workspace, view, message):
    with pytest.raises(NounbenchError, match=message):
        workspace.create("degrees", "en", "degree").dataset(**view)
