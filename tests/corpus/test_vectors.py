import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nounbench import NounbenchError
from nounbench.corpus.corpus import Corpus
from nounbench.corpus.ingest.adding import add_text
from nounbench.corpus.matching import Matcher
from nounbench.corpus.vectors.inference import embed
from nounbench.corpus.vectors.settings import VectorSettings, choose_settings
from nounbench.corpus.vectors.stored import WordVectors, unit_rows
from nounbench.corpus.vectors.training import load_vectors, refresh_vectors, train_vectors
from nounbench.languages import get_language
from tests.corpus.corpus_texts import FOOD, TOOLS, english_sentences, make_corpus, write_lines

QUICK = {"dimensions": 12, "epochs": 10, "sample": 0}


@pytest.fixture
def folder(tmp_path):
    return make_corpus(tmp_path, "en", english_sentences(600)).folder


@pytest.mark.parametrize("preset", ["rcrl", "lexicon"])
def test_words_of_a_topic_are_neighbours(folder, preset):
    train_vectors(folder, preset, QUICK)
    food, tools, unknown = Corpus.open(folder).vectors.neighbours(["Apples", "steel", "unheard"], 4)
    assert set(food) < set(FOOD) - {"apple"} and set(tools) < set(TOOLS) and len(food) == 4
    assert unknown == []


def test_a_seed_fixes_the_vectors_and_old_ones_are_cleared_away(folder):
    matrices = []
    for seed in (1, 1, 2):
        train_vectors(folder, overrides=QUICK | {"seed": seed})
        matrices.append(Corpus.open(folder).vectors.matrix.tolist())
    assert matrices[0] == matrices[1] != matrices[2]
    assert len(list(folder.glob("vectors-*"))) == 1


def test_a_compound_met_after_training_gets_a_vector_from_its_sentences(folder, tmp_path):
    train_vectors(folder, overrides=QUICK)
    later = [f"The {first} cold turkey contains the {second}." for first in TOOLS[:4] for second in TOOLS[4:]]
    add_text(folder, [write_lines(tmp_path / "later.txt", later)])
    corpus = Corpus.open(folder)
    matrix, missing = corpus.embed(["cold turkey", "hot potato"])
    assert missing.tolist() == [False, True] and not matrix[1].any()
    assert "turkey" not in corpus.vectors
    assert set(corpus.vectors.nearest(matrix[:1], [""], 3)[0]) < set(TOOLS)


def test_joined_compounds_keep_their_trained_vector_as_the_corpus_grows(folder, tmp_path):
    train_vectors(folder, "lexicon", QUICK, compounds=["Apple-creams"])
    for added, retrained in ((10, False), (300, True)):
        before = Corpus.open(folder).manifest.vectors
        add_text(folder, [write_lines(tmp_path / "more.txt", english_sentences(added, seed=added))])
        refresh_vectors(folder)
        corpus = Corpus.open(folder)
        assert (corpus.manifest.vectors["folder"] != before["folder"]) == retrained
        assert corpus.manifest.vectors["settings"] == before["settings"]
    assert (embed(corpus, ["apple cream"], compounds=True)[0][0] == corpus.vectors.get("apple cream")).all()


def test_a_word2vec_file_is_matched_to_the_corpus_and_never_retrained(folder, tmp_path):
    rows = ["5 2", "Apples 9 9", "apple 1 0", "Lemons 0.9 0.1", "zebra 1 0.01", "steel 0 1"]
    load_vectors(folder, write_lines(tmp_path / "own.vec", rows))
    add_text(folder, [write_lines(tmp_path / "more.txt", english_sentences(300, seed=1))])
    refresh_vectors(folder)
    vectors = Corpus.open(folder).vectors
    assert vectors.get("apple").tolist() == [1, 0] and "zebra" in vectors
    assert vectors.neighbours(["apple"], 2) == [["lemon", "steel"]], "the corpus has no zebra"


def test_a_binary_word2vec_file(folder, tmp_path):
    path = tmp_path / "own.bin"
    path.write_bytes(b"1 2\napple " + np.array([3, 4], "<f4").tobytes())
    load_vectors(folder, path)
    assert Corpus.open(folder).vectors.get("apples").tolist() == [3, 4]


@pytest.mark.parametrize(
    "rows", [["apple 1 0"], ["2 2", "apple 1 0"], ["1 2", "apple nan 0"], ["1 1", "zebra 1"]]
)
def test_a_bad_vector_file_changes_nothing(folder, tmp_path, rows):
    with pytest.raises(NounbenchError, match=r"own\.vec"):
        load_vectors(folder, write_lines(tmp_path / "own.vec", rows))
    assert Corpus.open(folder).vectors is None


def test_a_corpus_of_one_sentence_has_vectors(tmp_path):
    folder = make_corpus(tmp_path, "zh", ["固体燃料非常可靠。"]).folder
    refresh_vectors(folder)
    matrix, missing = Corpus.open(folder).embed(["燃料"])
    assert np.isfinite(matrix).all() and not missing.any()


def test_presets_are_the_papers_settings():
    assert choose_settings("rcrl", 10**9) == VectorSettings("skip-gram", 50)
    assert choose_settings("lexicon", 10**9, dimensions=500) == VectorSettings(
        "cbow", 500, 8, 15, 25, 1e-6, 5
    )
    for wrong in ({"dimensions": 0}, {"method": "glove"}, {"size": 5}):
        with pytest.raises(NounbenchError):
            choose_settings("rcrl", 10**9, **wrong)


@given(st.integers(1, 3000), st.integers(1, 20), st.integers(0, 99))
def test_nearest_words_are_those_of_a_full_sort(size, n, seed):
    matrix = np.random.default_rng(seed).normal(size=(size, 5))
    words = list(map(str, range(size)))
    vectors = WordVectors(Matcher(get_language("en")), words, matrix, np.ones(size), np.empty(0))
    expected = np.argsort(-unit_rows(matrix) @ matrix[0])[1 : n + 1]
    assert vectors.nearest(matrix[:1], ["0"], n) == [list(map(str, expected))]
