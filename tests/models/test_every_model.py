"""What holds for all models alike."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import spearmanr

from nounbench.errors import NounbenchError
from nounbench.languages import get_language
from nounbench.rcrl.evaluation.scoring import Trial
from nounbench.rcrl.evaluation.splits import make_folds
from nounbench.rcrl.features.extraction import FEATURE_NAMES
from nounbench.rcrl.inputs import Inputs, Sources
from nounbench.rcrl.models import MODELS, Lesson
from nounbench.rcrl.settings import Settings
from nounbench.rcrl.task import Compound, Context, Task
from nounbench.rcrl.trained import Trained
from nounbench.schemes import DEGREE, LIKERT
from tests.models.world import ENTRIES, QUICK

DEGREES = np.array([[entry.degree] for entry in ENTRIES], float)
ANSWERS = {DEGREE: DEGREES, LIKERT: np.array([[entry.score] * 3 for entry in ENTRIES])}

every_model = pytest.mark.parametrize("model", MODELS.values(), ids=list(MODELS))
both_schemes = pytest.mark.parametrize("scheme", ANSWERS, ids=[scheme.name for scheme in ANSWERS])


@pytest.fixture(scope="module")
def inputs(corpus, encoder, tmp_path_factory):
    settings = Settings.given(QUICK | {"encoder": str(encoder)})
    sources = Sources(get_language("en"), corpus, tmp_path_factory.mktemp("cache"), settings)
    return Inputs([Compound(entry.compound, entry.modifier, entry.head) for entry in ENTRIES], sources)


def held_out_score(model, scheme, inputs, answers, split="cv"):
    """Accuracy, or rho."""
    task = Task(scheme.questions)
    targets = task.targets(answers)
    folds = make_folds(split, task, inputs, targets, 2, seed=0)
    held = Trial(task, inputs, targets, folds, seed=0).hold_out(model)
    predicted, truth = (
        held.prediction.answers[:, -1],
        answers[np.concatenate([fold.test for fold in folds]), -1],
    )
    if not task.is_score:
        return (predicted == truth).mean()
    return 0 if held.constant else spearmanr(predicted, truth).statistic


def fit(model, scheme, inputs, rows, answers=None, seed=0):
    task = Task(scheme.questions)
    targets = task.targets(ANSWERS[scheme][rows] if answers is None else answers)
    return Trained.fit(model, Lesson(task, inputs.take(rows), targets, inputs.take(range(100, 120)), seed))


@every_model
@both_schemes
def test_true_labels_are_learned_and_shuffled_ones_score_at_chance(model, scheme, inputs):
    chance, margin = (0, 0.24) if scheme is LIKERT else (0.25, 0.105)  # three standard errors
    shuffled = np.random.default_rng(1).permutation(ANSWERS[scheme])
    assert held_out_score(model, scheme, inputs, shuffled) == pytest.approx(chance, abs=margin)
    if model.name != "majority":
        assert held_out_score(model, scheme, inputs, ANSWERS[scheme]) > chance + margin


@every_model
@both_schemes
def test_a_model_is_the_same_when_trained_again_or_reloaded_or_asked_alone(model, scheme, inputs, tmp_path):
    trained, new = fit(model, scheme, inputs, np.arange(40)), inputs.take(range(110, 160))
    expected = trained.predict(new)
    trained.save(tmp_path / "model")
    assert {path.name for path in (tmp_path / "model").iterdir()} == {"model.json", "weights.safetensors"}
    for other in (fit(model, scheme, inputs, np.arange(40)), Trained.load(tmp_path / "model", scheme)):
        np.testing.assert_equal(vars(other.predict(new)), vars(expected))
    alone = trained.predict(inputs.take([159]))
    np.testing.assert_allclose(alone.answers[0], expected.answers[-1], atol=1e-4)
    np.testing.assert_allclose(alone.confidence[0], expected.confidence[-1], atol=1e-4)


@every_model
@both_schemes
def test_three_equal_labels_and_unknown_words_give_a_humble_answer(model, scheme, inputs):
    strangers = [Compound(f"xq{letter} zzyx", f"xq{letter}", "zzyx") for letter in "abcd"]
    mixed = Inputs([*strangers[:3], *inputs.compounds], inputs.sources)
    trained = fit(model, scheme, mixed, np.arange(3), np.full((3, len(scheme.questions)), 2.0))
    prediction = trained.predict(Inputs([strangers[3], inputs.compounds[0]], inputs.sources))
    assert ((prediction.confidence > 0) & (prediction.confidence < 0.99)).all()
    assert prediction.answers[0] == pytest.approx(2, abs=0.5)
    assert np.isfinite(prediction.answers).all()


def test_the_walks_alone_carry_the_cosine_to_new_compounds(inputs):
    """With the patterns and the direct inputs blanked, only the compositional representation is left."""

    class WalksOnly(type(MODELS["rcrl"])):
        def batch(self, weights, inputs):
            batch = super().batch(weights, inputs)
            return batch._replace(patterns=batch.patterns * 0, direct=batch.direct * 0)

    assert held_out_score(WalksOnly(), DEGREE, inputs, DEGREES) > 0.5


def test_the_walk_loss_falls_only_when_it_has_weight(inputs):
    def last_walk_loss(weight):
        settings = Settings.given({"walk_weight": weight, "steps": 100, "walks": 1000})
        varied = Inputs(inputs.compounds, replace(inputs.sources, settings=settings))
        return fit(MODELS["rcrl"], DEGREE, varied, np.arange(100)).curve[-1]["walk_loss"]

    # With 5 negative samples, embeddings that say nothing of their neighbours cannot get under 2.70.
    assert last_walk_loss(0.1) < 2.5 < last_walk_loss(0)


def test_the_seed_matters(inputs):
    first, second = (fit(MODELS["rcrl"], DEGREE, inputs, np.arange(40), seed=seed) for seed in (0, 1))
    assert (first.predict(inputs).confidence != second.predict(inputs).confidence).any()


def test_splitting_by_heads_exposes_memorised_words(inputs):
    """With no corpus, an untrained encoder can tell the degrees only by remembering the heads."""
    bare = Inputs(inputs.compounds, replace(inputs.sources, corpus=None))
    assert held_out_score(MODELS["rcrl-plus"], DEGREE, bare, DEGREES) > 0.7
    assert held_out_score(MODELS["rcrl-plus"], DEGREE, bare, DEGREES, "heads") < 0.5


@pytest.mark.parametrize("name", ["rcrl-plus", "rcrl", "concat", "cordeiro"])
def test_probabilities_match_how_often_noisy_labels_agree(name, inputs):
    rng, task = np.random.default_rng(0), Task(DEGREE.questions)
    noisy = np.where(rng.random(DEGREES.shape) < 0.5, rng.integers(1, 5, DEGREES.shape), DEGREES)
    folds = make_folds("cv", task, inputs, task.targets(noisy), 4, seed=0)
    prediction = Trial(task, inputs, task.targets(noisy), folds, 0).hold_out(MODELS[name]).prediction
    right = prediction.answers == noisy[np.concatenate([fold.test for fold in folds])]
    np.testing.assert_allclose(prediction.probabilities.sum(axis=1), 1)
    assert prediction.confidence.mean() == pytest.approx(right.mean(), abs=0.1)


def test_a_damaged_model_says_to_train_again(inputs, tmp_path):
    fit(MODELS["majority"], DEGREE, inputs, np.arange(9)).save(tmp_path / "model")
    (tmp_path / "model" / "weights.safetensors").write_bytes(b"\x80\x04 not safetensors")
    with pytest.raises(NounbenchError, match="Train it again"):
        Trained.load(tmp_path / "model", DEGREE)


def test_the_parser_setting_reaches_the_verb_features(inputs):
    opaque = [
        compound for compound, entry in zip(inputs.compounds, ENTRIES, strict=True) if entry.degree == 2
    ][:3]
    steps = []
    settings = Settings.given({"parser": "true", "p": 1})
    sources = replace(inputs.sources, settings=settings, progress=lambda step, *_: steps.append(step))
    assert Inputs(opaque, sources).features.patterns[:, FEATURE_NAMES.index("verb")].any()
    assert "Parsing sentences" in steps


def test_a_compound_without_sentences_is_scored_as_if_training_had_none(inputs):
    told = [one._replace(contexts=[Context("a ", one.text, " is real")]) for one in inputs.compounds]
    mixed = Inputs([*told[:121], inputs.compounds[121], told[122]], inputs.sources)
    with_sentences, without = (
        fit(MODELS["rcrl-plus"], LIKERT, some, np.arange(40)) for some in (mixed, inputs)
    )
    found, expected = (
        with_sentences.predict(mixed.take([120, 121, 122])),
        without.predict(inputs.take([120, 121, 122])),
    )
    assert np.isclose(found.answers, expected.answers).all(axis=1).tolist() == [False, True, False]
    assert found.confidence[1] == pytest.approx(expected.confidence[1])
