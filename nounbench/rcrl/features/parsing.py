"""The verb features from dependency paths. Only retrieved sentences are parsed, and each only once."""

from collections import Counter
from collections.abc import Iterator, Sequence

from nounbench.chunks import in_chunks
from nounbench.corpus.cache import PARSES, Cache
from nounbench.corpus.corpus import Corpus
from nounbench.corpus.matching import closest
from nounbench.languages import Span, Token, verbs_between
from nounbench.rcrl.features.formulas import FeatureSettings, expanded_feature, verb_feature
from nounbench.rcrl.features.patterns import Pair, sentences_apart

PARSED_AT_ONCE = 12


class PathVerbs:
    """Finds the verbs on the path between two nouns. `new_parses` is for the caller to save."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._cache = Cache(corpus.folder, PARSES)
        self.new_parses: dict[str, list[Token]] = {}

    def _parses(self, ids: Sequence[int]) -> list[list[Token]]:
        known = self._cache.read(map(str, ids))
        if unknown := [key for key in map(str, ids) if key not in known and key not in self.new_parses]:
            texts = [self._corpus.sentences[int(key)].text for key in unknown]
            parses = self._corpus.language.analyser("accurate").analyse(texts, parse=True)
            self.new_parses.update(zip(unknown, parses, strict=True))
        return [[Token(*token) for token in known.get(key) or self.new_parses[key]] for key in map(str, ids)]

    def in_sentences(self, ids: Sequence[int], pair: Pair) -> Iterator[list[str]]:
        """The verbs of each sentence. Parsing goes only as far as the caller reads."""
        for batch in in_chunks(ids, PARSED_AT_ONCE):
            for sentence_id, tokens in zip(batch, self._parses(batch), strict=True):
                text = self._corpus.sentences[sentence_id].text
                nouns = closest(*(self._corpus.matcher.text_spans(form, text) for form in pair[:2]))
                yield verbs_between(tokens, *(_governor(tokens, span) for span in nouns)) if nouns else []

    def feature(self, pair: Pair, settings: FeatureSettings) -> float:
        """Once the feature has reached 1, no further sentence can change it."""
        counts: Counter[str] = Counter()
        for verbs in self.in_sentences(sentences_apart(self._corpus, pair, settings.k).ids, pair):
            counts.update(verbs)
            if verb_feature(counts.values(), settings.r_v) == 1:
                break
        return verb_feature(counts.values(), settings.r_v)

    def expanded(self, pairs: Sequence[Pair], settings: FeatureSettings) -> float:
        """Likewise once tau neighbours have reached 1, so those with the most sentences are tried first."""
        values: list[float] = []
        for pair in sorted(pairs, key=lambda pair: -sentences_apart(self._corpus, pair, 0).total):
            if values.count(1) < settings.tau:
                values.append(self.feature(pair, settings))
        return expanded_feature(values, settings.tau)


def _governor(tokens: Sequence[Token], span: Span) -> int:
    """The token that stands for a noun, which the parser may have cut up or made part of a longer word."""
    inside = [
        i
        for i, token in enumerate(tokens)
        if token.start < span[1] and span[0] < token.start + len(token.text)
    ]
    return next(i for i in reversed(inside) if tokens[i].head not in inside)
