"""Corpora and features with the spaCy pipelines."""

import pytest

from nounbench.corpus.corpus import Corpus
from nounbench.corpus.vectors.training import train_vectors
from nounbench.languages import get_language
from nounbench.rcrl.features.evidence import explain, linking_verbs
from nounbench.rcrl.features.extraction import VERB_COLUMNS, extract, profile_of
from nounbench.rcrl.features.formulas import FeatureSettings, expanded_feature, verb_feature
from tests.corpus.corpus_texts import english_sentences, make_corpus


@pytest.mark.parametrize(
    ("language", "sentence", "query", "noun"),
    [
        ("en", "The U.S. doesn't sell ice-creams to children.", "doesn't sell ice cream", "child"),
        ("zh", "他們使用固體燃料來發射火箭。", "用固体燃料", "火箭"),
    ],
)
def test_an_accurately_analysed_corpus_is_searched_alike(tmp_path, language, sentence, query, noun):
    corpus = make_corpus(tmp_path, language, [sentence], analyser="accurate")
    [found] = corpus.sentences_with(query, 5)
    assert corpus.manifest.analyser == "accurate"
    assert dict(zip(found.words, found.tags, strict=True))[noun] == "NOUN"


def test_the_parser_takes_the_verb_on_the_path_not_the_one_in_between(tmp_path):
    corpus = make_corpus(tmp_path, "en", ["The oil that pleased the judges originated from olives."])
    compound = ("olive oil", "olive", "oil")
    for parser, verbs in ((False, ["please", "originate"]), (True, ["originate"])):
        settings = FeatureSettings(parser=parser)
        assert [match.text for match in explain(corpus, *compound, settings).verbs] == verbs
        assert extract(corpus, [compound], settings).patterns[0, 1] == pytest.approx(len(verbs) / 9)


def test_stopping_early_changes_no_value_and_no_sentence_is_parsed_twice(tmp_path, monkeypatch):
    folder = make_corpus(tmp_path, "en", english_sentences(300)).folder
    train_vectors(folder, overrides={"dimensions": 12, "epochs": 10, "sample": 0})
    corpus, compound = Corpus.open(folder), ("apple cream", "apple", "cream")
    parser, parsed = get_language("en").analyser("accurate"), []
    analyse = parser.analyse
    monkeypatch.setattr(
        parser, "analyse", lambda texts, parse: parsed.extend(texts) or analyse(texts, parse=parse)
    )

    def in_full(modifier, head, settings):
        uses = linking_verbs(corpus, f"{modifier} {head}", modifier, head, settings)
        return verb_feature([len(ids) for _, ids in uses], settings.r_v)

    work = []
    for r_v in (1, 5):
        settings = FeatureSettings(parser=True, r_v=r_v, p=6)
        found = extract(corpus, [compound], settings).patterns[0, VERB_COLUMNS]
        work.append(len(parsed))
        profile = profile_of(corpus, compound, settings)
        assert found.tolist() == pytest.approx(
            [
                in_full("apple", "cream", settings),
                expanded_feature([in_full(word, "cream", settings) for word in profile.modifiers], 2),
                expanded_feature([in_full("apple", word, settings) for word in profile.heads], 2),
            ]
        )
    assert 0 < work[0] < work[1] == len(set(parsed)) == len(parsed) < corpus.n_sentences
