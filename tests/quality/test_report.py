import json
import re

import altair
import krippendorff
import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from benchmarks.honest_annotators import ROUNDS, simulate
from nounbench.annotate import rounds
from nounbench.exports.report import charts, sections
from nounbench.exports.report.blocks import Plots
from tests.quality.building import add_compounds, import_label, item_id, judge, judge_frame, panel

DEGREES = {"oak table": [1, 1, 1], "road hog": [3, 4, 4], "night owl": [3, 3, 2], "tea cup": [2, 1, 2]}


@pytest.fixture
def degrees(workspace):
    project = workspace.create("degrees", "en", "degree")
    panel(project, DEGREES)
    return project


@pytest.fixture
def with_clicker(workspace):
    project = workspace.create("scores", "en", "likert")
    random = np.random.default_rng(0)
    frame = simulate(
        *ROUNDS["scores across the scale"], 60, random, annotators=12, raters=10, clicker="random"
    )
    judge_frame(project, frame.sort_values("annotator"))
    return project


def alpha_in(report, level="nominal", question="degree"):
    return report["questions"][question]["alpha"][level]["value"]


def every_form(report):
    """Nothing that a reader sees may be NaN, whatever the data."""
    text, data = str(report), json.loads(json.dumps(report.to_json(), allow_nan=False))
    page = report.to_html().partition("<script>")[0]
    assert not re.search(r"\b(nan|NaN|inf|Infinity|None)\b|<NA>", text + data["methods"] + page)
    return text, data


def test_the_command_prints_alpha_in_the_fixed_shape(degrees, cli):
    report = json.loads(cli("report", "degrees", "--json").stdout)
    for level in ("nominal", "ordinal"):
        figure = report["questions"]["degree"]["alpha"][level]
        expected = krippendorff.alpha(np.array(list(DEGREES.values())).T, level_of_measurement=level)
        assert figure["value"] == pytest.approx(expected)
        assert figure["low"] < figure["value"] < figure["high"] and figure["undefined_because"] is None
    assert report["progress"]["by_status"]["disputed"] == 3
    assert f"{alpha_in(report):.2f} (" in cli("report", "degrees").stdout
    assert "guarded, cordeiro, none" in cli("report", "degrees", "--filter", "strict", ok=False).stderr


@pytest.mark.parametrize(
    ("answers", "reason"),
    [
        ({}, "no compound has answers from two"),
        ({"oak table": [1], "road hog": [4]}, "no compound has answers from two"),
        ({"oak table": [1, 1], "road hog": [1, 1]}, "every answer is the same"),
        ({"oak table": [1, 2]}, "only one compound"),
    ],
)
@pytest.mark.parametrize("scheme", ["degree", "likert"])
def test_an_undefined_figure_gives_its_reason(workspace, scheme, answers, reason):
    project = workspace.create("thin", "en", scheme)
    if answers:
        panel(project, answers)
    text, data = every_form(project.report())
    assert f"undefined: {reason}" in text
    for question in data["questions"].values():
        for figure in question["alpha"].values():
            assert figure["value"] is None and reason in figure["undefined_because"]
    for annotator in data["annotators"]:
        assert {name for name, value in annotator.items() if value is None} == set(
            annotator["undefined_because"]
        )


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from(["degree", "likert"]),
    st.fixed_dictionaries(
        {
            "filter": st.sampled_from([None, "cordeiro"]),
            "rule": st.sampled_from([None, "majority", "weighted"]),
        }
    ),
    st.data(),
)
def test_any_mixture_of_judgements_can_be_reported_and_reviewed(workspace, scheme, view, data):
    project = workspace.create(f"p{len(workspace.projects())}", "en", scheme, raters=2)
    partial = st.dictionaries(st.sampled_from(project.record.scheme.columns), st.integers(1, 4), min_size=1)
    row = st.tuples(
        st.sampled_from(list(DEGREES)), st.sampled_from("abc"), st.integers(1, 4) | partial | st.none()
    )
    for kind in ("regular", "repeat", "pilot"):
        if rows := data.draw(st.lists(row, max_size=12, unique_by=lambda row: row[:2])):
            judge(project, rows, kind=kind)
    report = project.report(**view)
    every_form(report)
    for item in project.review_queue(report.dataset).index:
        assert project.history(item, report.dataset).judgements


def test_checks_repeats_and_extra_judgements_are_reported_apart(degrees):
    before = alpha_in(degrees.report().to_json())
    add_compounds(degrees, ["gold bar", "test tube"], in_dataset=False)
    degrees.set_known_answer("gold bar", {"degree": 1})
    degrees.set_known_answer("test tube", {"degree": 2}, "test")
    judge(degrees, [("gold bar", "a", 1), ("gold bar", "b", 3), ("gold bar", "c", None)], kind="gold")
    judge(degrees, [("test tube", "b", 2)], kind="training")
    judge(degrees, [("oak table", "a", 1), ("road hog", "a", 4), ("road hog", "b", 4)], kind="repeat")
    judge(degrees, [("road hog", "d", 1)], kind="extra")
    _, report = every_form(degrees.report())
    assert alpha_in(report) == before
    assert report["checks"] == [
        {"compound": "gold bar", "use": "gold", "answers": 2, "skips": 1, "accuracy": 0.5},
        {"compound": "test tube", "use": "test", "answers": 1, "skips": 0, "accuracy": 1},
    ]
    with_repeats = krippendorff.alpha([[1, 3, 4], [1, 4, 4]], level_of_measurement="nominal")
    assert report["questions"]["degree"]["self_agreement"]["nominal"]["value"] == pytest.approx(with_repeats)
    first, second, third, _ = report["annotators"]
    assert (first["gold_accuracy"], first["self_agreement"], first["test_accuracy"]) == (1, 0.5, None)
    assert (second["gold_accuracy"], second["self_agreement"], second["test_accuracy"]) == (0, 1, 1)
    assert (third["skips"], third["undefined_because"]["gold_accuracy"]) == (1, "no gold item answered")


def test_each_round_and_pilot_has_its_own_figures(workspace):
    project = workspace.create("rounds", "en", "degree", raters=2)
    steps = [
        (True, {"oak table": [1, 4], "road hog": [4, 1]}),
        (False, {"oak table": [1, 1], "road hog": [4, 4]}),
        (False, {"tea cup": [1, 2], "night owl": [3, 3]}),
    ]
    for pilot, answers in steps:
        ids = add_compounds(project, answers)
        with project.writing() as (conn, record):
            rounds.open_round(conn, record, dict.fromkeys(ids, "hand"), "random", pilot=pilot)
            round_id = rounds.list_rounds(conn, record)[-1].id
        panel(project, answers, kind="pilot" if pilot else "regular", round_id=round_id)
    text, report = every_form(project.report())
    assert [(scope["round"], alpha_in(scope)) for scope in report["pilots"]] == [(1, pytest.approx(-0.5))]
    assert [alpha_in(scope) for scope in report["rounds"]] == pytest.approx([1, 0.4])
    assert report["rounds"][0]["questions"]["degree"]["kappa"][0]["linear"]["value"] == 1
    assert report["progress"]["judgements"] == 8 and "Round 1, a pilot" in text


def test_annotators_are_compared_with_those_who_are_not_excluded(degrees):
    judge(degrees, [("new word", "a", 1)], seconds=4.0)
    first, _, third = degrees.report().annotators.itertuples()
    assert (first.judgements, first.shared, first.seconds) == (5, 4, 4)
    assert first.agreement == pytest.approx((1 + 0 + 0.5 + 0.5) / 4)
    assert first.degree_bias == pytest.approx((0 - 1 + 0.5 + 0.5) / 4)
    degrees.exclude("A003")
    first, _, third = degrees.report().annotators.itertuples()
    assert (first.agreement, third.status, third.agreement) == (0.5, "excluded", 0.5)


def test_agreement_is_unfiltered_unless_a_filter_is_named(with_clicker):
    _, plain = every_form(with_clicker.report())
    _, filtered = every_form(with_clicker.report(filter="guarded"))
    question = plain["questions"]["head_score"]
    assert question["alpha"] == question["alpha_unfiltered"]
    assert filtered["questions"]["head_score"]["alpha"] == question["alpha_filtered"]
    assert alpha_in(filtered, "interval", "head_score") > alpha_in(plain, "interval", "head_score")
    assert plain["methods"] == filtered["methods"]
    assert "600 judgements of 60 English compounds from 12 annotators (10 per compound)" in plain["methods"]


@pytest.mark.parametrize("name", ["guarded", "cordeiro"])
def test_every_removal_is_listed_with_its_reason(with_clicker, name):
    report = with_clicker.report(filter=name)
    summary = report.to_json()["filter"]
    assert summary["dropped_annotators"][0]["annotator"] == "A001"
    assert all("rho" in dropped["reason"] for dropped in summary["dropped_annotators"])
    assert len(summary["removed_judgements"]) == 600 - summary["kept"] == 600 - report.dataset.items.n.sum()
    outliers = [row for row in summary["removed_judgements"] if "_score" in row["reason"]]
    assert len(outliers) == summary["outliers"] > 0
    assert summary["after"]["mean_sd"] < summary["before"]["mean_sd"]


def test_the_papers_analyses_work_on_imported_means(workspace):
    project = workspace.create("means", "en", "likert")
    for name, scores, sd in [
        ("oak table", (4, 5, 5), 1.5),
        ("road hog", (0, 4, 1), 1.51),
        ("tea cup", (1, 4, 2), 2),
    ]:
        answers = dict(zip(project.record.scheme.columns, scores, strict=True))
        import_label(project, name, answers, {"n": 10, "sd": {"compound_score": sd}})
    report = project.report()
    assert report.means_of_parts[["arithmetic", "geometric"]].to_numpy()[1:].tolist() == [[2, 0], [2.5, 2]]
    question = every_form(report)[1]["questions"]["compound_score"]
    assert (question["high_sd"]["unfiltered"], question["high_sd"]["of_unfiltered"]) == (2, 3)
    assert list(question["balance"].values()) == [0, 1, 1, 0, 1]
    project.drop(item_id(project, "tea cup"))
    assert project.report().high_sd["compound_score"]["unfiltered"] == 1


@pytest.mark.parametrize("rule", ["unanimous", "mean", "weighted"])
def test_a_curators_own_scheme_needs_no_special_case(workspace, tmp_path, rule):
    (tmp_path / "own.toml").write_text(
        """name = "own"
        question = [
            {name = "familiar", type = "yes-no", prompt = "Do you know it?"},
            {name = "vivid", type = "scale", start = 1, end = 7, prompt = "How vivid is it?"},
        ]"""
    )
    project = workspace.create("own", "en", tmp_path / "own.toml", raters=2)
    given = {"oak table": [(1, 1), (1, 2)], "road hog": [(0, 7), (1, 3)], "night owl": [(0, 6), (0, 6)]}
    panel(project, {name: [{"familiar": a, "vivid": b} for a, b in row] for name, row in given.items()})
    _, report = every_form(project.report(rule=rule))
    [pair] = report["questions"]["familiar"]["kappa"]
    assert pair["unweighted"]["value"] == pytest.approx(0.4)
    assert report["questions"]["vivid"]["high_sd"]["unfiltered"] == 1
    assert report["compound_against_parts"] is None
    assert project.review_queue(project.dataset(rule=rule)).compound.iloc[0] == "road hog"


def test_the_plots_are_valid_vega_lite(with_clicker):
    blocks = [block for block in sections.everything(with_clicker.report()) if isinstance(block, Plots)]
    assert len(blocks) == 8
    for block in blocks:
        spec = block.make()[0]
        altair.LayerChart.validate(spec | {"data": {"values": spec["data"]["values"][:2]}})


def test_simulated_judgements_are_marked_in_every_form(workspace):
    project = workspace.create("made up", "en", "degree")
    panel(project, DEGREES, source="simulated")
    report = project.report()
    assert report.to_json()["simulated"]
    assert all("simulated" in form for form in (str(report), report.methods, report.to_html()[:4000]))


def test_the_english_batch_gives_the_papers_counts(workspace, shared_data, cli):
    workspace.create("batch", "en", "likert").import_files([shared_data / "lexicon" / "en.mturk-batch.csv"])
    limits = "--filter", "cordeiro", "--max-deviation", 2.2, "--min-spearman", 0.5
    questions = json.loads(cli("report", "batch", "--json", *limits).stdout)["questions"]
    high = [questions[f"{part}_score"]["high_sd"] for part in ("compound", "head", "modifier")]
    assert [counts["unfiltered"] for counts in high] == [17, 15, 25]
    assert [counts["filtered"] for counts in high] == [3, 9, 13]


def test_labels_of_neighbouring_limits_do_not_overprint():
    rows = [
        {"kept": kept, "mean_sd": sd, "limit": limit}
        for kept, sd, limit in ((1, 1.2, "0.2 to 0.7"), (0.995, 1.199, "0.8"), (0.7, 0.8, "0.9"))
    ]
    charts._label_apart(rows, width=0.32)
    assert [row["label"] for row in rows] == ["0.2 to 0.7", "", "0.9"]


def test_an_imported_label_does_not_hide_the_spread_of_the_ratings(workspace):
    project = workspace.create("both", "en", "likert")
    panel(project, {"fig leaf": [0, 5, 5]})
    for compound in ("fig leaf", "stone wall"):
        import_label(project, compound, {"head_score": 5}, {"n": 2, "sd": {"head_score": 0}})
    counts = project.report(filter="none").high_sd["head_score"]
    assert counts == {"unfiltered": 1, "of_unfiltered": 2, "filtered": 1, "of_filtered": 2}
