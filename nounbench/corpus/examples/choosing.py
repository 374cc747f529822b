"""Choosing a compound's example sentences: whole, readable, varied, and in one sense."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import chain, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from nounbench.chunks import in_chunks
from nounbench.corpus.corpus import Corpus
from nounbench.corpus.examples.readability import difficulty, is_whole, stands_alone
from nounbench.corpus.examples.senses import second_sense, topic_similarity, word_overlap
from nounbench.corpus.executor import open_executor
from nounbench.corpus.store import Sentence
from nounbench.languages import Span
from nounbench.progress import Progress, silent

USES_COMPARED = 40
SENTENCES_READ = 400
COMPOUNDS_PER_TASK = 400
NEAR_DUPLICATE = 0.75  # word overlap
# What each of these is worth, in units of `difficulty`.
TYPICALITY = 2.0
REPETITION = 2.0
SAME_SOURCE = 0.3
AS_NAME_OR_PIECE = 1.0


@dataclass(frozen=True)
class Request:
    compound: str
    wanted: int
    shown: Sequence[str] = ()  # its sentences so far, which fix the sense
    refused: Sequence[str] = ()
    gloss: str = ""  # a description of the sense


class Found(NamedTuple):
    text: str
    spans: list[Span]
    source: str


class Choice(NamedTuple):
    frequency: int
    examples: list[Found]
    other_sense: list[Found]  # empty unless the uses seem to split into senses


class Use(NamedTuple):
    sentence: Sentence
    span: Span  # a slice of the sentence's words
    context: list[str]


def choose_examples(
    corpus: Corpus, requests: Sequence[Request], script: str | None = None, progress: Progress = silent
) -> list[Choice]:
    """A choice for each request, with its sentences converted to `script`."""
    tasks = in_chunks(requests, COMPOUNDS_PER_TASK)
    choices: list[Choice] = []
    with open_executor() as executor:
        for done in executor.map(partial(_choose_each, corpus, script), tasks):
            choices += done
            progress("Choosing examples", len(choices), len(requests))
    return choices


@lru_cache(8)
def usual_script(corpus: Corpus) -> str | None:
    shards = corpus.shards if corpus.language.scripts else []
    sample = (islice(shard, SENTENCES_READ) for shard in shards[:: 1 + len(shards) // 8])
    return corpus.language.script_of(sentence.text for sentence in chain.from_iterable(sample))


def _choose_each(corpus: Corpus, script: str | None, requests: Sequence[Request]) -> list[Choice]:
    # On matrices this small, more threads only wait for one another.
    with threadpool_limits(1):
        return [_Chooser(corpus, request, script).choose() for request in requests]


def find_uses(corpus: Corpus, compound: str) -> tuple[int, list[Use]]:
    """How many sentences have the compound, and a sample of the whole ones that have it as whole words."""
    form = corpus.matcher.form(compound)
    hits = corpus.index.find([form], SENTENCES_READ)
    uses = []
    for sentence_id in hits.ids:
        sentence = corpus.sentences[sentence_id]
        if is_whole(sentence) and (span := _whole_words(corpus, form, sentence.words)):
            around = sentence.words[: span[0]] + sentence.words[span[1] :]
            own = sentence.words[span[0] : span[1]]
            uses.append(Use(sentence, span, _topic_words(corpus, around, own)))
            if len(uses) == USES_COMPARED:
                break
    return hits.total, uses


def _whole_words(corpus: Corpus, form: str, words: list[str]) -> Span | None:
    for first, last in corpus.matcher.word_spans(form, words):
        if corpus.matcher.form_of_words(" ".join(words[first:last])) == form:
            return first, last
    return None


def _topic_words(corpus: Corpus, words: list[str], own: list[str]) -> list[str]:
    skipped = corpus.language.function_words
    return [word for word in words if word not in skipped and word.isalpha() and word not in own]


def compare(corpus: Corpus, contexts: Sequence[Sequence[str]]) -> tuple[NDArray, NDArray]:
    """How many words each two contexts share, and how alike they are in topic."""
    overlap = word_overlap(contexts)
    return overlap, topic_similarity(contexts, corpus.vectors) if corpus.vectors else overlap


class _Chooser:
    def __init__(self, corpus: Corpus, request: Request, script: str | None) -> None:
        self.request, self.script, self.language = request, script, corpus.language
        self.frequency, self.uses = find_uses(corpus, request.compound)
        lemmas = self.language.analyser().lemmas
        anchors = [text for text in (*request.shown, request.gloss) if text]
        given = [_topic_words(corpus, lemmas(text), lemmas(request.compound)) for text in anchors]
        # The uses come first in both matrices, then what fixes the sense.
        self.overlap, self.similarity = compare(corpus, [use.context for use in self.uses] + given)
        self.anchors = np.arange(len(given)) + len(self.uses)
        self.costs = np.array([difficulty(use.sentence, use.span, self.language) for use in self.uses])

    def choose(self) -> Choice:
        distinct = self._distinct_uses()
        rarer = second_sense(self.similarity[np.ix_(distinct, distinct)])
        if rarer is None:
            return Choice(self.frequency, self._pick(distinct, self.anchors, self.request.wanted), [])
        main, other = distinct[~rarer], distinct[rarer]
        if (
            len(self.anchors)
            and self._likeness(other, self.anchors).mean() > self._likeness(main, self.anchors).mean()
        ):
            main, other = other, main
        examples = self._pick(main, self.anchors, self.request.wanted)
        return Choice(self.frequency, examples, self._pick(other, self.anchors[:0], self.request.wanted))

    def _distinct_uses(self) -> NDArray:
        """Of uses that are nearly the same sentence, only the easiest."""
        alike = self.overlap > NEAR_DUPLICATE
        covered = alike[self.anchors].sum(axis=0) > 0
        kept = []
        for index in np.argsort(self.costs, kind="stable").tolist():
            if not covered[index]:
                kept.append(index)
                covered |= alike[index]
        return np.array(kept, int)

    def _likeness(self, uses: NDArray, others: NDArray) -> NDArray:
        """Each use's mean similarity to the others."""
        return self.similarity[np.ix_(uses, others)].sum(axis=1) / max(1, len(others))

    def _pick(self, pool: NDArray, anchors: NDArray, wanted: int) -> list[Found]:
        return list(islice(self._best_first(pool, anchors), wanted))

    def _best_first(self, pool: NDArray, anchors: NDArray) -> Iterator[Found]:
        """Each in turn is the most readable and typical, and the least like those before it in wording."""
        worth = TYPICALITY * self._likeness(pool, anchors if len(anchors) else pool) - self.costs[pool]
        repeats = self.overlap[np.ix_(pool, anchors)].max(axis=1, initial=0)
        sources = np.array([self.uses[index].sentence.source for index in pool])
        seen: dict[int, Found | None] = {}
        while np.isfinite(worth).any():
            best = int(np.argmax(worth - REPETITION * repeats))
            # Finding the compound in the text is slow, so it waits until a sentence is in the lead.
            if best not in seen:
                found = seen[best] = self._as_shown(self.uses[pool[best]].sentence)
                worth[best] -= np.inf if found is None else AS_NAME_OR_PIECE * self._is_misused(found)
            elif found := seen[best]:
                yield found
                worth[best] = -np.inf
                worth -= SAME_SOURCE * (sources == found.source)
                repeats = np.maximum(repeats, self.overlap[pool, pool[best]])

    def _is_misused(self, found: Found) -> bool:
        compound = self.request.compound
        return compound == compound.lower() and not stands_alone(found.text, found.spans[0])

    def _as_shown(self, sentence: Sentence) -> Found | None:
        """None where the lemmas matched but the words do not, as "park lot" and "parking lot"."""
        language, compound = self.language, self.request.compound
        text = language.in_script(sentence.text, self.script)
        key = language.key(compound)
        spans = [(i, j) for i, j in language.find(compound, text) if language.key(text[i:j]) == key]
        if not spans or text in self.request.refused or text in self.request.shown:
            return None
        return Found(text, spans, sentence.source)
