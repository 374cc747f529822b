"""Finding candidate compounds in a corpus.

score = log2(1 + spread) * sqrt(association) * fitness

`spread` is in how many stretches of the corpus the pair stands free of other nouns. `association` is
normalised pointwise mutual information: 0 for words that meet by chance, 1 for words that never part.
`fitness`, from 0 to 1, is how much the two words look and behave like a noun compound.
"""

from functools import partial

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from nounbench.chunks import in_chunks
from nounbench.corpus.corpus import Corpus
from nounbench.corpus.executor import Executor
from nounbench.corpus.mining.counts import Counts, count_pairs
from nounbench.corpus.mining.tagging import Verdict, check_pairs
from nounbench.errors import NounbenchError
from nounbench.languages import Language
from nounbench.progress import Progress, silent

COLUMNS = ["key", "compound", "modifier", "head", "frequency", "association", "score"]
PAIRS_TAGGED = 15_000
PAIRS_PER_TASK = 500
SMALLEST_FREE_SHARE = 0.1
FEWEST_FREE_USES = 3
NOMINAL_SHARE = 0.08
LOWEST_FITNESS = 0.03
POINTING_FITNESS = 0.25
# A word that is graded in this share of its uses is half as fit.
GRADED_SHARE = 0.03
# So is a pair whose words are linked by "and" this often, for each time that they meet.
LISTED_SHARE = 0.2


def default_min_frequency(corpus: Corpus) -> int:
    return 5 if corpus.n_words >= 100_000_000 else 3 if corpus.n_words >= 3_000_000 else 2


def mine_corpus(
    corpus: Corpus,
    executor: Executor,
    min_frequency: int | None = None,
    pairs_tagged: int | None = None,
    progress: Progress = silent,
) -> pd.DataFrame:
    """A row for each candidate, the best first, with the COLUMNS. Words are in their normalised script."""
    language = corpus.language
    min_frequency = default_min_frequency(corpus) if min_frequency is None else min_frequency
    pairs_tagged = PAIRS_TAGGED if pairs_tagged is None else pairs_tagged
    if min(min_frequency, pairs_tagged) < 1:
        raise NounbenchError("The least frequency and the number of pairs to tag must be 1 or more.")
    if language.spaced:
        language.require_model()
    pairs = _scored(count_pairs(corpus, min_frequency, executor, progress), language, corpus.n_words)
    if not language.spaced:
        return best_first(_as_joined(pairs, language), language)
    # Many idioms look like free phrases ("last word"), so fitness counts less toward being tagged at all.
    promising = pairs.assign(promise=pairs["score"] / pairs["fitness"] ** 0.75)
    best = promising.sort_values(["promise", "first", "second"], ascending=False).head(pairs_tagged)
    return best_first(_tagged(corpus, best, executor, progress), language)


def best_first(found: pd.DataFrame, language: Language) -> pd.DataFrame:
    found = found.assign(key=[language.key(compound) for compound in found["compound"]])
    ranked = found.sort_values(["score", "key"], ascending=[False, True])
    return ranked.drop_duplicates("key")[COLUMNS].reset_index(drop=True)


def association(together: NDArray, first: NDArray, second: NDArray, total: int) -> NDArray:
    """Normalised pointwise mutual information, from the counts of two words and of their pair."""
    return np.log(together * float(total) / first / second) / np.log((total + 1) / together)


def _scored(counts: Counts, language: Language, total: int) -> pd.DataFrame:
    pairs = counts.pairs[counts.pairs["first"] != counts.pairs["second"]]
    first, second = (
        counts.words.reindex(pairs[side], fill_value=0).set_axis(pairs.index) for side in ("first", "second")
    )
    # In a huge corpus, a rare word's own count may have been forgotten.
    sizes = [np.maximum(word["frequency"], pairs["frequency"]) for word in (first, second)]
    pairs["association"] = association(pairs["frequency"], sizes[0], sizes[1], total)
    pairs["fitness"] = _noun_share(pairs) / (1 + pairs["listed"] / pairs["frequency"] / LISTED_SHARE)
    pairs["fitness"] *= np.array(list(map(language.pair_odds, pairs["first"], pairs["second"])))
    for position, (side, word) in enumerate([("first", first), ("second", second)]):
        pairs["fitness"] *= np.array([language.noun_odds(lemma)[position] for lemma in pairs[side]])
        pairs["fitness"] *= np.where(pairs[side].isin(language.cues.pointing), POINTING_FITNESS, 1)
        pairs["fitness"] /= 1 + word["graded"] / (word["frequency"] + 1) / GRADED_SHARE
        if not language.spaced:  # elsewhere a tagger has the last word
            pairs["fitness"] *= _noun_share(word)
    pairs["score"] = (
        np.log2(1 + pairs["spread"].clip(lower=0.5))
        * pairs["association"].clip(0, 1) ** 0.5
        * pairs["fitness"]
    )
    return pairs[pairs["association"] > 0]


def _noun_share(counts: pd.DataFrame) -> pd.Series:
    """Of the uses that follow a cue, the share that follow a noun's."""
    return (counts["nominal"] + 1) / (counts["nominal"] + counts["verbal"] + counts["graded"] + 1)


def _as_joined(pairs: pd.DataFrame, language: Language) -> pd.DataFrame:
    """Without a tagger, the counts alone tell which pairs are pieces of something longer."""
    free_share = pairs["free"] / pairs["frequency"]
    stands_alone = (free_share >= SMALLEST_FREE_SHARE) | (pairs["free"] >= FEWEST_FREE_USES)
    # Common nouns follow 的 and measure words now and then. Names and bylines do not, however frequent.
    as_common = np.minimum(1, (pairs["nominal"] + 1) / (NOMINAL_SHARE * pairs["frequency"] + 1.5))
    pairs = pairs.assign(score=pairs["score"] * (free_share * as_common) ** 0.5)
    kept = pairs[stands_alone & (pairs["fitness"] >= LOWEST_FITNESS)]
    kept = kept.rename(columns={"first": "modifier", "second": "head"})
    return kept.assign(compound=list(map(language.join, kept["modifier"], kept["head"])))


def _tagged(corpus: Corpus, pairs: pd.DataFrame, executor: Executor, progress: Progress) -> pd.DataFrame:
    lemmas = list(zip(pairs["first"], pairs["second"], strict=True))
    tasks = in_chunks(lemmas, PAIRS_PER_TASK)
    verdicts: list[Verdict | None] = []
    for done in executor.map(partial(check_pairs, corpus), tasks):
        verdicts += done
        progress("Tagging sample sentences", len(verdicts), len(lemmas))
    kept = pairs.loc[np.array([verdict is not None for verdict in verdicts], bool)]
    found = kept.join(pd.DataFrame(filter(None, verdicts), index=kept.index, columns=Verdict._fields))
    return found.assign(score=found["score"] * found["share"])
