"""Checking a pair of words in sample sentences, where only a tagger can tell nouns from the rest."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from nounbench.corpus.corpus import Corpus
from nounbench.corpus.examples.readability import stands_alone
from nounbench.languages import Span, Token

SENTENCES_READ = 10
SENTENCES_TAGGED = 4
WINDOW = 40  # characters on either side: a tagger looks only a few words away
NAME_SHARE = 0.5
FIXED_NEIGHBOUR_SHARE = 0.8
USUAL_SPELLING_SHARE = 0.25


class Verdict(NamedTuple):
    compound: str  # as the corpus usually spells it
    modifier: str
    head: str
    share: float  # of the uses in which it is a compound, whole, and not a name


class _Sample(NamedTuple):
    spelling: str
    share: float
    snippets: list[tuple[str, Span]]


def check_pairs(corpus: Corpus, pairs: Sequence[tuple[str, str]]) -> list[Verdict | None]:
    """For each pair of lemmas, None if it is a name, a piece of something longer, or no noun phrase."""
    samples = [_sample(corpus, pair) for pair in pairs]
    snippets = [text for sample in samples if sample for text, _ in sample.snippets]
    tagged = corpus.language.analyser("accurate").analyse(snippets)
    return [
        sample
        and _verdict(corpus, sample, [_head(corpus, next(tagged), span) for _, span in sample.snippets])
        for sample in samples
    ]


def _sample(corpus: Corpus, pair: tuple[str, str]) -> _Sample | None:
    form = corpus.matcher.form_of_words(" ".join(pair))
    sentences = [corpus.sentences[found] for found in corpus.index.find([form], SENTENCES_READ).ids]
    neighbours: Counter[tuple[int, str]] = Counter()
    uses = []
    for sentence in sentences:
        first, last = corpus.matcher.word_spans(form, sentence.words)[0]
        neighbours.update([(0, word) for word in sentence.words[max(0, first - 1) : first]])
        neighbours.update([(1, word) for word in sentence.words[last : last + 1]])
        spans = corpus.matcher.text_spans(form, sentence.text)
        if spans and stands_alone(sentence.text, spans[0]):
            uses.append((sentence.text, spans[0]))
    if len(uses) <= NAME_SHARE * len(sentences):
        return None
    for (_, word), count in neighbours.items():
        if count >= max(2, FIXED_NEIGHBOUR_SHARE * len(sentences)) and any(corpus.language.noun_odds(word)):
            return None
    spellings = Counter(text[start:end].lower() for text, (start, end) in uses)
    usual = [text for text, count in spellings.most_common() if count >= USUAL_SPELLING_SHARE * len(uses)]
    spelling = min(usual or spellings, key=len)  # the singular, unless it is rare
    return _Sample(spelling, len(uses) / len(sentences), [_snippet(*use) for use in uses[:SENTENCES_TAGGED]])


def _snippet(text: str, span: Span) -> tuple[str, Span]:
    start = text.rfind(" ", 0, max(0, span[0] - WINDOW)) + 1
    end = text.find(" ", span[1] + WINDOW)
    return text[start : end if end > 0 else None], (span[0] - start, span[1] - start)


def _head(corpus: Corpus, tokens: list[Token], span: Span) -> int | None:
    """Which of the two words is the head, if here they are a compound and no noun makes it longer."""
    inside = [index for index, token in enumerate(tokens) if span[0] <= token.start < span[1]]
    if len(inside) != 2:
        return None
    first, second = inside
    if any(
        token.tag == "NOUN" for token in tokens[max(0, first - 1) : first] + tokens[second + 1 : second + 2]
    ):
        return None
    return corpus.language.cues.shapes.get((tokens[first].tag, tokens[second].tag))


def _verdict(corpus: Corpus, sample: _Sample, heads: list[int | None]) -> Verdict | None:
    votes = Counter(head for head in heads if head is not None)
    words = [token.text for token in corpus.language.analyser().tokens(sample.spelling)]
    if 2 * votes.total() < len(heads) or len(words) != 2:
        return None
    head = votes.most_common(1)[0][0]
    return Verdict(sample.spelling, words[1 - head], words[head], sample.share * votes.total() / len(heads))
