"""One pass over a corpus, counting pairs of words and the company that they keep."""

from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from nounbench.corpus.corpus import Corpus
from nounbench.corpus.executor import Executor
from nounbench.corpus.store import Shard
from nounbench.languages import Language
from nounbench.progress import Progress

# A pair counts toward `spread` once in each stretch of this many words, so one document cannot promote it.
STRETCH = 20_000
# Beyond this many distinct pairs or words, the rarest are forgotten, which bounds memory.
MOST_ROWS = 4_000_000
NOUNLIKE = 0.5
_BOUNDARY = "."
_EVEN_OF_NONE = pc.ScalarAggregateOptions(min_count=0)
_PAIR = ["first", "second"]
_CUES = ("nominal", "verbal", "graded")
_PAIR_COUNTS = ("frequency", "free", "spread", "listed", *_CUES)


class Counts(NamedTuple):
    """Both have `frequency`, and how often that followed each kind of cue: `nominal`, `verbal`, `graded`.

    `pairs` also has `free`, how often no noun or name stood beside it, the `spread` of those uses, and
    `listed`, how often its words were linked by "and" or the like instead.
    """

    pairs: pd.DataFrame  # with the words in `first` and `second`
    words: pd.DataFrame  # indexed by word


class _Marks(NamedTuple):
    """For each word of a shard, what it is."""

    may_lead: NDArray
    may_follow: NDArray
    extends: NDArray  # beside a pair, it would make a longer compound
    nominal: NDArray
    verbal: NDArray
    graded: NDArray
    coordinates: NDArray
    fused: NDArray


@lru_cache(1 << 20)
def _marks_of(language: Language, word: str) -> bytes:
    cues, (first, second) = language.cues, language.noun_odds(word)
    parts = language.fused_words(word)
    fused = parts is not None and language.noun_odds(parts[0])[0] * language.noun_odds(parts[1])[1] > 0
    extends = max(first, second) >= NOUNLIKE or language.extends_compound(word) or fused
    as_cue = [word in words for words in (cues.before_nouns, cues.before_verbs, cues.before_qualities)]
    return bytes(
        [
            first > 0 and not fused,
            second > 0 and not fused,
            extends,
            *as_cue,
            word in cues.coordinators,
            fused,
        ]
    )


def _count_shard(language: Language, shard: Shard) -> tuple[pa.Table, pa.Table]:
    text = f" {_BOUNDARY} ".join([_BOUNDARY, *(words for _, words in shard.words()), _BOUNDARY])
    encoded = pc.split_pattern(pa.array([text]), " ").flatten().dictionary_encode()
    codes, vocabulary = encoded.indices.to_numpy(), encoded.dictionary
    marks = b"".join([_marks_of(language, word) for word in vocabulary.to_pylist()])
    at = _Marks(*np.frombuffer(marks, bool).reshape(len(vocabulary), -1).T.take(codes, axis=1))

    starts = np.flatnonzero(at.may_lead & np.roll(at.may_follow, -1))
    links = np.flatnonzero(np.roll(at.may_lead, 1) & at.coordinates & np.roll(at.may_follow, -1))
    apart = pa.concat_tables([_uses(at, codes, starts, 2), _listings(codes, links)])
    apart = _with_words(_summed(apart, _PAIR), vocabulary)
    fused = _with_words(_summed(_uses(at, codes, np.flatnonzero(at.fused), 1), _PAIR), vocabulary)
    parts = [language.fused_words(word) or () for word in fused["first"].to_pylist()]
    for column, side in enumerate(_PAIR):
        fused = fused.set_column(column, side, pa.array([words[column] for words in parts], pa.string()))

    after_cue = {
        cue: np.bincount(codes[1:][getattr(at, cue)[:-1]], minlength=len(vocabulary)) for cue in _CUES
    }
    words = pa.table({"word": vocabulary, "frequency": np.bincount(codes), **after_cue})
    within = [pa.table({"word": fused[side], "frequency": fused["frequency"]}) for side in _PAIR]
    return pa.concat_tables([apart, fused]), pa.concat_tables([words, *within], promote_options="default")


def _uses(at: _Marks, codes: NDArray, starts: NDArray, length: int) -> pa.Table:
    first, second = codes[starts], codes[starts + length - 1]
    free = ~(at.extends[starts - 1] | at.extends[starts + length])
    is_new = ~pd.DataFrame({0: first, 1: second, 2: starts // STRETCH, 3: free}).duplicated().to_numpy()
    after_cue = {cue: getattr(at, cue)[starts - 1] for cue in _CUES}
    return _rows(first, second, frequency=1, free=free, spread=free & is_new, **after_cue)


def _listings(codes: NDArray, links: NDArray) -> pa.Table:
    return _rows(codes[links - 1], codes[links + 1], listed=1)


def _rows(first: NDArray, second: NDArray, **counts: NDArray | int) -> pa.Table:
    columns = {name: np.full(len(first), counts.get(name, 0), np.int64) for name in _PAIR_COUNTS}
    return pa.table({"first": first, "second": second, **columns})


def _with_words(pairs: pa.Table, vocabulary: pa.Array) -> pa.Table:
    for column, side in enumerate(_PAIR):
        pairs = pairs.set_column(column, side, vocabulary.take(pairs[side]))
    return pairs


def _summed(table: pa.Table, keys: list[str]) -> pa.Table:
    counts = [name for name in table.column_names if name not in keys]
    sums = table.group_by(keys, use_threads=False).aggregate(
        [(name, "sum", _EVEN_OF_NONE) for name in counts]
    )
    return sums.select([*keys, *(f"{name}_sum" for name in counts)]).rename_columns([*keys, *counts])


class _Total:
    """A sum of tables, added up whenever those that wait outweigh the total so far."""

    def __init__(self, keys: list[str]) -> None:
        self._keys = keys
        self._tables: list[pa.Table] = []

    def add(self, table: pa.Table) -> None:
        self._tables.append(table)
        if sum(map(len, self._tables[1:])) > max(len(self._tables[0]), MOST_ROWS // 4):
            total = _summed(pa.concat_tables(self._tables), self._keys)
            if len(total) > MOST_ROWS:
                total = total.sort_by([("frequency", "descending")]).slice(0, MOST_ROWS // 2)
            self._tables = [total]

    def at_least(self, frequency: int) -> pd.DataFrame:
        total = _summed(pa.concat_tables(self._tables), self._keys)
        return total.filter(pc.field("frequency") >= frequency).to_pandas()


def count_pairs(corpus: Corpus, min_frequency: int, executor: Executor, progress: Progress) -> Counts:
    shards = corpus.shards
    pairs, words = _Total(_PAIR), _Total(["word"])
    for done, tables in enumerate(executor.map(partial(_count_shard, corpus.language), shards), 1):
        pairs.add(tables[0])
        words.add(tables[1])
        progress("Counting pairs of words", done, len(shards))
    return Counts(pairs.at_least(min_frequency), words.at_least(1).set_index("word"))
