"""The three queries behind RCRL's pattern features, for one pair of nouns."""

from collections import Counter
from functools import cache
from typing import NamedTuple

from nounbench.corpus.corpus import Corpus
from nounbench.corpus.index import Hits
from nounbench.corpus.matching import Matcher, closest
from nounbench.corpus.store import LETTERS
from nounbench.languages import Language

# Stand-ins that no analyser changes, so that each pattern is analysed only once.
MODIFIER, HEAD = "zzmodifierzz", "zzheadzz"
MOST_VERBS = 20
VERB = LETTERS["VERB"]


class Pair(NamedTuple):
    """The forms (see `Matcher`) of two nouns, and of each way of writing their compound."""

    modifier: str
    head: str
    spellings: tuple[str, ...]

    @classmethod
    def of(cls, matcher: Matcher, compound: str, modifier: str, head: str) -> "Pair":
        parts = matcher.form(modifier), matcher.form(head)
        spellings = matcher.spellings(compound)
        if not all(part in spellings[0] for part in parts):  # written as one word
            spellings.insert(0, matcher.form(matcher.language.join(modifier, head)))
        return cls(*parts, tuple(dict.fromkeys(spellings)))

    def with_modifier(self, other: str) -> "Pair":
        return Pair(other, self.head, (self.spellings[0].replace(self.modifier, other, 1),))

    def with_head(self, other: str) -> "Pair":
        before, _, after = self.spellings[0].rpartition(self.head)
        return Pair(self.modifier, other, (before + other + after,))


class PairCounts(NamedTuple):
    compound: int  # sentences with the compound
    apart: int  # sentences with both nouns but not the compound
    auxiliary: int  # sentences with an auxiliary pattern, k at most
    head: int  # of k sentences with the compound, those that also have the head alone
    verbs: list[tuple[str, int]]  # the commonest verbs between the nouns, in k sentences that have them apart


@cache
def _templates(language: Language) -> dict[str, str]:
    """Patterns that differ only by inflection have one form; the first of them names it."""
    matcher = Matcher(language)
    return {matcher.form(name.format(modifier=MODIFIER, head=HEAD)): name for name in language.patterns[::-1]}


def auxiliary_forms(matcher: Matcher, pair: Pair) -> dict[str, str]:
    """The language's patterns, such as "N1的N2" or "N2 of N1", by the form that each takes for this pair.

    A compound that is itself such a pattern ("pomme de terre") is no evidence about itself.
    """
    modifier, head = matcher.form_of_words(MODIFIER), matcher.form_of_words(HEAD)
    return {
        form: name
        for template, name in _templates(matcher.language).items()
        if (form := template.replace(modifier, pair.modifier).replace(head, pair.head)) not in pair.spellings
    }


def sentences_apart(corpus: Corpus, pair: Pair, k: int) -> Hits:
    """The paper's query "(N1 AND N2) NOT N1N2"."""
    return corpus.index.find([pair.modifier, pair.head], k, without=pair.spellings)


def has_head_alone(corpus: Corpus, sentence_id: int, pair: Pair) -> bool:
    sentence = corpus.matcher.form_of_words(corpus.sentences.words(sentence_id))
    for spelling in pair.spellings:
        sentence = sentence.replace(spelling, "\t")
    return pair.head in sentence


def verbs_standing_between(corpus: Corpus, sentence_id: int, pair: Pair) -> list[str]:
    """The verbs between the two nouns, where these are nearest to each other."""
    words = corpus.sentences.words(sentence_id).split(" ")
    nouns = closest(*corpus.matcher.word_spans_of_each(pair[:2], words))
    if nouns is None:
        return []
    (_, first), (last, _) = nouns
    letters = corpus.sentences.letters(sentence_id)[first:last]
    return [word for word, letter in zip(words[first:last], letters, strict=True) if letter == VERB]


def count_pair(corpus: Corpus, pair: Pair, k: int) -> PairCounts:
    apart = sentences_apart(corpus, pair, k)
    whole = corpus.index.find_any(pair.spellings, k)
    if not apart.total + whole.total:
        return PairCounts(0, 0, 0, 0, [])
    auxiliary = corpus.index.find_any(auxiliary_forms(corpus.matcher, pair), 0).total
    verbs = Counter([verb for found in apart.ids for verb in verbs_standing_between(corpus, found, pair)])
    head = sum(has_head_alone(corpus, found, pair) for found in whole.ids)
    return PairCounts(whole.total, apart.total, min(k, auxiliary), head, verbs.most_common(MOST_VERBS))
