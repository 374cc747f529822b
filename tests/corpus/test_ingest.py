import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nounbench import NounbenchError
from nounbench.corpus import index
from nounbench.corpus.corpus import Corpus
from nounbench.corpus.ingest import adding as ingest
from nounbench.corpus.ingest.adding import add_text
from nounbench.corpus.ingest.duplicates import SeenSentences
from nounbench.corpus.manifest import changing
from tests.corpus.corpus_texts import english_sentences, make_corpus, texts, write_lines


@pytest.fixture
def small_chunks(monkeypatch):
    monkeypatch.setattr(ingest, "CHUNK_BYTES", 2000)
    monkeypatch.setattr(index, "SENTENCES_PER_COMMIT", 100)


def test_duplicates_fragments_and_markup_are_dropped(tmp_path):
    lines = [
        "Early life",
        "The <b>cat</b> sat down. The dog ran off.",
        "THE CAT  sat down.",
        "12 34 56 78 90 21 a b c.",
    ]
    added = add_text(
        tmp_path / "c", [write_lines(tmp_path / "a.txt", [*lines, "It is formula_1 here."])], "en"
    )
    assert (added.sentences, added.words, added.duplicates, added.fragments) == (2, 8, 1, 3)
    [cat] = Corpus.open(tmp_path / "c").sentences_with("cat", 9)
    assert (cat.text, cat.source, cat.words[1]) == ("The cat sat down.", "a.txt, line 2", "cat")


def test_text_added_later_joins_the_rest_and_a_file_counts_once(tmp_path):
    before = make_corpus(tmp_path, "en", ["The cat sat down.", "The dog ran off."])
    more = write_lines(tmp_path / "more.txt", ["The dog ran off.", "Two cats came back."])
    added = add_text(before.folder, [tmp_path / "text.txt", more, more])
    assert (added.files, added.files_known, added.sentences, added.duplicates) == (1, 2, 1, 1)
    after = Corpus.open(before.folder)
    assert (before.count("cat"), after.count("cat")) == (1, 2)
    assert after.version != before.version
    assert add_text(before.folder, [more]).sentences == 0


@pytest.mark.usefixtures("small_chunks")
def test_one_bad_file_adds_nothing(tmp_path):
    corpus = make_corpus(tmp_path, "en", ["The cat sat down."])
    good = write_lines(tmp_path / "good.txt", english_sentences(200))
    with pytest.raises(NounbenchError, match=r"bad\.jsonl, line 1"):
        add_text(corpus.folder, [good, write_lines(tmp_path / "bad.jsonl", ["{"])], workers=1)
    assert texts(Corpus.open(corpus.folder)) == ["The cat sat down."]


@pytest.mark.usefixtures("small_chunks")
@pytest.mark.parametrize("step", ["Analysing text", "Dropping duplicates", "Indexing"])
def test_an_interrupted_ingest_resumes(tmp_path, monkeypatch, step):
    whole = make_corpus(tmp_path, "en", english_sentences(500))
    analysed, analyse, reports = [], ingest.analyse_chunk, []
    monkeypatch.setattr(ingest, "analyse_chunk", lambda *task: analysed.append(task) or analyse(*task))

    def interrupt(name, done=0, total=None):
        reports.append(name)
        if reports.count(step) == 6:
            raise KeyboardInterrupt

    folder, files = tmp_path / "resumed", [tmp_path / "text.txt"]
    with pytest.raises(KeyboardInterrupt):
        add_text(folder, files, "en", workers=1, progress=interrupt)
    with pytest.raises(NounbenchError, match=r"no text yet|not fully indexed"):
        Corpus.open(folder)
    add_text(folder, files, "en", workers=1)
    resumed = Corpus.open(folder)
    assert len(analysed) == len(whole.shards), "no chunk was analysed twice"
    assert texts(resumed) == texts(whole)
    assert resumed.sentences_with("the", 999) == whole.sentences_with("the", 999)


@pytest.mark.usefixtures("small_chunks")
def test_worker_processes_give_the_same_corpus(tmp_path):
    alone = make_corpus(tmp_path, "en", english_sentences(300))
    add_text(tmp_path / "two", [tmp_path / "text.txt"], "en", workers=2)
    assert Corpus.open(tmp_path / "two").sentences_with("the", 999) == alone.sentences_with("the", 999)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"language": "fr"}, "has the language en, not fr"),
        ({"analyser": "accurate"}, "has the analyser fast"),
        ({"encoding": "rot13"}, "no encoding"),
        ({"workers": 0}, "from 1 to"),
        ({}, "No whole sentence"),
    ],
)
def test_mistakes_are_explained(tmp_path, options, message):
    corpus = make_corpus(tmp_path, "en", ["The cat sat down."])
    with pytest.raises(NounbenchError, match=message):
        add_text(corpus.folder, [write_lines(tmp_path / "list.txt", ["Ice cream", "Hot dog"])], **options)


def test_one_change_at_a_time_while_readers_carry_on(tmp_path):
    corpus = make_corpus(tmp_path, "en", ["The cat sat down."])
    with changing(corpus.folder):
        assert Corpus(corpus.folder).count("cat") == 1
        with pytest.raises(NounbenchError, match="being changed"):
            add_text(corpus.folder, [tmp_path / "text.txt"])


@given(st.lists(st.lists(st.integers(0, 30) | st.just(2**64 - 1))))
def test_each_digest_is_admitted_once_at_its_first_place(batches):
    seen, admitted = SeenSentences(np.array([3], np.uint64)), []
    for batch in batches:
        admitted += [batch[position] for position in seen.admit(np.array(batch, np.uint64))]
    assert admitted == list(dict.fromkeys(digest for batch in batches for digest in batch if digest != 3))


@pytest.mark.parametrize("share", [0.1, 0.9], ids=["while analysing", "while appending"])
def test_a_full_disk_leaves_the_corpus_as_it_was(tmp_path, monkeypatch, share):
    resource = pytest.importorskip("resource")
    monkeypatch.setattr(ingest, "CHUNK_BYTES", 5000)
    corpus = make_corpus(tmp_path, "en", ["The cat sat down."])
    more = write_lines(tmp_path / "more.txt", english_sentences(500))
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (int(more.stat().st_size * share), limits[1]))
    try:
        with pytest.raises(NounbenchError, match="could not be changed"):
            add_text(corpus.folder, [more], workers=1)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert texts(Corpus(corpus.folder)) == ["The cat sat down."]
    add_text(corpus.folder, [more], workers=1)
    assert texts(Corpus(corpus.folder)) == ["The cat sat down.", *dict.fromkeys(english_sentences(500))]
