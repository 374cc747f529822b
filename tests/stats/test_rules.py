from collections import Counter

import numpy as np
import pytest
from hypothesis import given

from benchmarks import crowd_rules, panels
from benchmarks.honest_annotators import ROUNDS, simulate
from nounbench.schemes import DEGREE
from nounbench.stats import Ratings
from nounbench.stats.rules import aggregate
from tests.stats.tables import CATEGORY, SCORE, ratings_of, tables


def labels_of(table, rule, question):
    return aggregate(ratings_of(table, question), rule)["answer"]


@given(tables())
def test_the_plain_rules_follow_their_definitions(table):
    found = {rule: labels_of(table, rule, SCORE).label for rule in ("unanimous", "majority", "mean")}
    for item, column in enumerate(zip(*table, strict=True)):
        given = [value for value in column if value is not None]
        (top, most), (_, runner_up) = [*Counter(given).most_common(), (np.nan, 0), (np.nan, 0)][:2]
        expected = {
            "unanimous": np.nan if runner_up else top,
            "majority": top if most > runner_up else np.nan,
            "mean": np.mean(given) if given else np.nan,
        }
        assert {rule: labels[item] for rule, labels in found.items()} == pytest.approx(expected, nan_ok=True)


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("question", [SCORE, CATEGORY])
@given(table=tables())
def test_weighted_labels_stay_on_the_scale(question, table):
    labels, answered = labels_of(table, "weighted", question), ratings_of(table).rows_per_item > 0
    assert np.isnan(labels.label[~answered]).all() and np.isnan(labels.confidence[~answered]).all()
    assert ((labels.confidence[answered] > 0) & (labels.confidence[answered] <= 1)).all()
    assert not ((labels.label < 0) | (labels.label > 5)).any()
    assert not (question.is_score and np.isnan(labels.label[answered]).any())


def test_weighted_does_not_break_an_even_tie():
    assert np.isnan(labels_of([[1], [2]], "weighted", CATEGORY).label).all()


@pytest.mark.parametrize("name", ["degrees as in CNCBaike", "degrees I and II only", "nearly all degree I"])
@pytest.mark.parametrize("n_items", [5, 40, 400])
def test_weighted_does_not_overrule_a_unanimous_panel_lightly(name, n_items):
    frame = simulate(*ROUNDS[name], n_items, np.random.default_rng(0))
    ratings = Ratings.from_frame(frame, DEGREE.questions)
    unanimous, weighted = (aggregate(ratings, rule)["degree"].label for rule in ("unanimous", "weighted"))
    agreed = ~np.isnan(unanimous)
    assert np.mean(weighted[agreed] == unanimous[agreed]) >= 0.98


def test_weighted_trusts_the_careful_annotators_over_a_larger_group_of_clickers():
    random = np.random.default_rng(0)
    truth = random.integers(6, size=300)
    table = [
        np.where(random.random(300) < care, truth, random.integers(6, size=300))
        for care in (0.9, 0.9, 0, 0, 0)
    ]
    weighted, majority = (labels_of(table, rule, CATEGORY) for rule in ("weighted", "majority"))
    right = weighted.label == truth
    assert right.mean() > 0.87 > 0.8 > np.mean(majority.label == truth)
    assert weighted.confidence[right].mean() > weighted.confidence[~right].mean() + 0.1


def test_weighted_scores_correct_for_bias_and_noise_with_an_honest_confidence():
    random = np.random.default_rng(0)
    truth = random.uniform(1.5, 3.5, 600)
    habits = [(1, 0.4), (-1, 0.4), (0.5, 0.5), (-0.5, 0.5), (0, 1.2), (0, 1.2)]
    table = np.array(
        [(truth + random.normal(bias, sd, 600)).round().clip(0, 5) for bias, sd in habits], dtype=object
    )
    for item in range(600):
        table[random.choice(6, 3, replace=False), item] = None
    weighted, mean = (labels_of(table.tolist(), rule, SCORE) for rule in ("weighted", "mean"))
    assert np.std(weighted.label - truth) < 0.75 * np.std(mean.label - truth)
    assert np.mean(np.abs(weighted.label - truth) <= 0.5) == pytest.approx(
        weighted.confidence.mean(), abs=0.08
    )


@pytest.mark.parametrize(("name", "accuracy"), [("dog", 0.835), ("web", 0.82)])
def test_weighted_on_real_crowds(shared_data, name, accuracy):
    assert crowd_rules.score(shared_data, name, "weighted")["accuracy"] >= accuracy


def test_small_panels_come_closer_to_held_out_annotators(shared_data):
    rho = panels.compare(shared_data, draws=10, seed=1).groupby(level=["clickers", "panel"]).mean()
    assert (rho.guarded > rho["mean"] - 0.005).all()
    assert (rho.guarded > rho["mean"]).drop("no").all()
    overall = rho.groupby("clickers").mean()
    assert (overall.weighted > overall[["mean", "guarded"]].max(axis=1)).all()
