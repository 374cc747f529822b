import re
from collections import Counter
from itertools import permutations

import numpy as np
import pytest

from nounbench import NounbenchError
from nounbench.corpus.corpus import Corpus
from nounbench.corpus.ingest.adding import add_text
from nounbench.corpus.vectors.training import load_vectors, train_vectors
from nounbench.rcrl.features import extraction as features
from nounbench.rcrl.features.evidence import explain
from nounbench.rcrl.features.extraction import COUNT_NAMES, FEATURE_NAMES, extract
from nounbench.rcrl.features.formulas import FeatureSettings
from tests.corpus.corpus_texts import FOOD, english_sentences, make_corpus, texts, write_lines

FUEL = ("固体燃料", "固体", "燃料")
CHINESE = [
    "这是固体的燃料。",
    "他們買了固體的燃料。",
    "燃料变成了固体。",
    "固体也会变成燃料。",
    "固体燃料是一种燃料。",
    "火箭需要固体燃料。",
    "那是液体的燃料。",
    "液体燃料也是燃料。",
    "我们没有固体的能源。",
]
VECTORS = ["5 2", "固体 1 0", "液体 0.9 0.1", "燃料 0 1", "能源 0.1 0.9", "火箭 -1 -1"]


@pytest.fixture
def chinese(tmp_path):
    folder = make_corpus(tmp_path, "zh", CHINESE).folder
    load_vectors(folder, write_lines(tmp_path / "own.vec", VECTORS))
    return Corpus.open(folder)


def test_features_worked_out_by_hand(chinese):
    found = extract(chinese, [FUEL], FeatureSettings(p=2))
    assert dict(zip(FEATURE_NAMES, found.patterns[0], strict=True)) == pytest.approx(
        {
            "auxiliary": 2 / 3,
            "verb": 3 / 9,  # 变成 twice, 会 once
            "head": 1 / 20,
            "auxiliary_modifier_expanded": 1 / 3 / 2,  # 液体的燃料
            "auxiliary_head_expanded": 1 / 3 / 2,  # 固体的能源
            "verb_modifier_expanded": 0,
            "verb_head_expanded": 0,
            "head_modifier_expanded": 1 / 20 / 2,  # 液体燃料 beside 燃料
            "head_head_expanded": 0,
        }
    )
    expected = {"compound": 2, "modifier": 7, "head": 8, "apart": 4, "auxiliary": 2, "head_alone": 1}
    assert dict(zip(COUNT_NAMES, found.counts[0], strict=True)) == expected


def test_the_cosine_is_the_papers_and_what_is_missing_is_flagged(chinese):
    found = extract(chinese, [FUEL, ("固体能源", "固体", "能源"), ("麒麟燃料", "麒麟", "燃料"), FUEL])
    vector = found.compound_vectors[0]
    assert found.cosine[0] == pytest.approx(vector.sum() / np.linalg.norm(vector) / 2**0.5, abs=1e-6)
    assert found.missing.tolist()[:3] == [[False] * 3, [False, False, True], [True, False, True]]
    assert np.isnan(found.cosine).tolist() == [False, True, True, False]
    assert (found.patterns[0] == found.patterns[3]).all()


def test_no_vectors_and_no_compounds(tmp_path):
    corpus = make_corpus(tmp_path, "zh", CHINESE)
    found = extract(corpus, [FUEL])
    assert found.patterns[0, :3].all() and not found.patterns[0, 3:].any() and found.missing.all()
    assert extract(corpus, []).patterns.shape == (0, 9)


def scan(sentences, first, second):
    """The paper's three definitions, applied to every sentence without an index."""
    auxiliary = sum(bool(re.search(f"{second} of (the )?{first}", text)) for text in sentences)
    compound = f"{first} {second}"
    head = sum(compound in text and second in text.replace(compound, "") for text in sentences)
    verbs = Counter()
    for text in sentences:
        if first in text and second in text and compound not in text:
            gaps = re.findall(f"(?=(?:{first}(.*?){second}|{second}(.*?){first}))", text)
            nearest = min(map("".join, gaps), key=lambda gap: len(gap.split()))
            verbs.update(re.findall("contains|requires|creates|resembles", nearest))
    return min(1, auxiliary / 9), min(1, sum(n for _, n in verbs.most_common(4)) / 16), min(1, head / 5)


def test_features_equal_a_scan_of_the_whole_corpus(tmp_path):
    folder = make_corpus(
        tmp_path, "en", [t for t in english_sentences(500) if all(t.count(w) < 3 for w in FOOD)]
    ).folder
    train_vectors(folder, overrides={"dimensions": 12, "epochs": 10, "sample": 0})
    corpus = Corpus.open(folder)
    sentences, pairs = texts(corpus), list(permutations(FOOD[:4], 2))
    settings = FeatureSettings(r_a=9, r_v=4, r_c=5, p=4)
    found = extract(corpus, [(f"{a} {b}", a, b) for a, b in pairs], settings)
    for (modifier, head), row in zip(pairs, found.patterns, strict=True):
        modifiers, heads = corpus.vectors.neighbours([modifier, head], 4)
        sides = (
            [scan(sentences, other, head) for other in modifiers if other != head],
            [scan(sentences, modifier, other) for other in heads[:2] if other != modifier],
        )
        expanded = [sum(sorted(v[kind] for v in side)[-2:]) / 2 for kind in range(3) for side in sides]
        assert row.tolist() == pytest.approx([*scan(sentences, modifier, head), *expanded])
    assert (found.patterns.std(axis=0) > 0).all(), "the check would be empty on constant features"


def test_k_limits_the_sentences_retrieved(chinese):
    assert extract(chinese, [FUEL], FeatureSettings(k=1)).patterns[0, 0] == pytest.approx(1 / 3)


def test_a_head_that_comes_first_and_a_compound_written_as_one_word(tmp_path):
    lines = ["Les services publics sont des services.", "Ce service est public depuis un an."]
    corpus = make_corpus(tmp_path, "fr", [*lines, "Il mange des pommes de terre."])
    french = extract(corpus, [("service public", "public", "service"), ("pomme de terre", "terre", "pomme")])
    assert french.counts.tolist() == [[1, 2, 2, 1, 1, 1], [1, 1, 1, 0, 0, 0]]
    (tmp_path / "en").mkdir()
    lines = ["The snowman is not a man.", "A snow man stood there.", "He is a man of snow."]
    english = extract(make_corpus(tmp_path / "en", "en", lines), [("snowman", "snow", "man")])
    assert english.counts.tolist() == [[2, 2, 3, 1, 1, 1]]


def test_counts_are_cached_until_the_corpus_changes(chinese, tmp_path, monkeypatch):
    extract(chinese, [FUEL])
    with monkeypatch.context() as patched:
        patched.delattr(features, "count_pair")
        assert extract(chinese, [FUEL], FeatureSettings(r_a=4)).patterns[0, 0] == 2 / 4
    add_text(chinese.folder, [write_lines(tmp_path / "more.txt", ["煤是固体的燃料。"])])
    assert extract(Corpus.open(chinese.folder), [FUEL], FeatureSettings(r_a=4)).patterns[0, 0] == 3 / 4


def test_evidence_shows_what_was_counted_in_the_compounds_script(chinese):
    found = explain(chinese, "固體燃料", "固體", "燃料", FeatureSettings(p=2))
    counts = [
        {match.text: match.count for match in matches}
        for matches in (found.patterns, found.verbs, found.head_alone, found.similar_patterns)
    ]
    assert counts == [
        {"固體的燃料": 2},
        {"變成": 2, "會": 1},
        {"燃料": 1},
        {"液體的燃料": 1, "固體的能源": 1},
    ]
    assert found.head_alone[0].lines == [("固體燃料是一種燃料。", [(0, 4), (7, 9)], "text.txt, line 5")]


@pytest.mark.parametrize("wrong", [{"k": 0}, {"r_v": 99}, {"tau": 1.5}])
def test_settings_out_of_range(wrong):
    with pytest.raises(NounbenchError, match="whole number"):
        FeatureSettings(**wrong)
