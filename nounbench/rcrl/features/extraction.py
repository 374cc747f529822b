"""All that RCRL takes from a corpus: the nine pattern features, word vectors and the compositionality c."""

import json
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nounbench.chunks import in_chunks
from nounbench.corpus.cache import PARSES, Cache
from nounbench.corpus.corpus import Corpus
from nounbench.corpus.executor import Executor, open_executor
from nounbench.corpus.vectors.inference import embed
from nounbench.corpus.vectors.stored import unit_rows
from nounbench.progress import Progress, silent
from nounbench.rcrl.features.formulas import FeatureSettings, nine_features
from nounbench.rcrl.features.parsing import PathVerbs
from nounbench.rcrl.features.patterns import Pair, PairCounts, count_pair

FEATURE_NAMES = (
    "auxiliary",
    "verb",
    "head",
    "auxiliary_modifier_expanded",
    "auxiliary_head_expanded",
    "verb_modifier_expanded",
    "verb_head_expanded",
    "head_modifier_expanded",
    "head_head_expanded",
)
VERB_COLUMNS = [column for column, name in enumerate(FEATURE_NAMES) if name.startswith("verb")]
# Numbers of sentences with: the compound, each noun, the nouns apart, an auxiliary pattern, the head alone.
COUNT_NAMES = ("compound", "modifier", "head", "apart", "auxiliary", "head_alone")

BATCH = 100
BATCH_TO_PARSE = 10
# In a corpus smaller than this, starting worker processes takes longer than the counting.
SMALL_CORPUS = 20_000

Compound = tuple[str, str, str]  # compound, modifier, head


@dataclass(frozen=True)
class Features:
    """A row for each compound."""

    patterns: NDArray  # n x 9, in the order of FEATURE_NAMES
    counts: NDArray  # n x 6, in the order of COUNT_NAMES
    cosine: NDArray  # NaN where a vector is missing
    modifier_vectors: NDArray  # n x dimensions; zero where `missing` says so
    head_vectors: NDArray
    compound_vectors: NDArray
    missing: NDArray  # n x 3: modifier, head, compound


class Profile(NamedTuple):
    """What the corpus says of a compound, before r_a, r_v, r_c and tau are applied."""

    own: PairCounts
    modifiers: dict[str, PairCounts]  # by the neighbour that replaced the modifier; those never seen left out
    heads: dict[str, PairCounts]
    noun_counts: list[int]
    vectors: str  # of the modifier, the head and the compound, as base 64

    @classmethod
    def from_json(cls, row: list[Any]) -> "Profile":
        modifiers, heads = ({word: PairCounts(*counts) for word, counts in side.items()} for side in row[1:3])
        return cls(PairCounts(*row[0]), modifiers, heads, row[3], row[4])

    def expansions(self, corpus: Corpus, pair: Pair) -> tuple[list[Pair], list[Pair]]:
        form = corpus.matcher.form_of_token
        return (
            [pair.with_modifier(form(word)) for word in self.modifiers],
            [pair.with_head(form(word)) for word in self.heads],
        )


def extract(
    corpus: Corpus,
    compounds: Sequence[Compound],
    settings: FeatureSettings | None = None,
    *,
    scheduler: str | None = None,
    workers: int | None = None,
    progress: Progress = silent,
) -> Features:
    """The features of each (compound, modifier, head). What the corpus has been asked before is cached.

    c = cos(v(N1N2), v(N1) / |v(N1)| + v(N2) / |v(N2)|), as in section III-C of Wang et al. (2019).
    """
    settings = settings or FeatureSettings()
    if settings.parser:
        corpus.language.analyser("accurate")  # a missing model is reported before any work is done
    patterns = np.zeros((len(compounds), len(FEATURE_NAMES)), np.float32)
    counts = np.zeros((len(compounds), len(COUNT_NAMES)), np.int64)
    vectors = np.zeros((len(compounds), 3, corpus.vectors.dimensions if corpus.vectors else 0), np.float32)
    with open_executor(scheduler, workers or (1 if corpus.n_sentences < SMALL_CORPUS else None)) as executor:
        for rows, profile in profiles(corpus, compounds, settings, executor, progress):
            own = profile.own
            patterns[rows] = nine_features(
                own, [*profile.modifiers.values()], [*profile.heads.values()], settings
            )
            counts[rows] = own.compound, *profile.noun_counts, own.apart, own.auxiliary, own.head
            vectors[rows] = np.frombuffer(b64decode(profile.vectors), "<f4").reshape(vectors.shape[1:])
        if settings.parser:
            for rows, values in _parsed_verb_features(corpus, compounds, settings, executor, progress):
                patterns[np.ix_(rows, VERB_COLUMNS)] = values
    missing = np.count_nonzero(vectors, axis=2) == 0
    modifier, head, compound = unit_rows(vectors).swapaxes(0, 1)
    cosine = np.where(missing.any(axis=1), np.nan, (unit_rows(modifier + head) * compound).sum(axis=1))
    return Features(patterns, counts, cosine, vectors[:, 0], vectors[:, 1], vectors[:, 2], missing)


def profiles(
    corpus: Corpus,
    compounds: Sequence[Compound],
    settings: FeatureSettings,
    executor: Executor,
    progress: Progress,
) -> Iterator[tuple[list[int], Profile]]:
    """Each different compound's positions in the list, and its profile."""
    work = partial(_profile_batch, corpus, settings)
    store = Cache(corpus.folder, f"patterns-{corpus.version}-k{settings.k}-p{settings.p}")
    found = _cached(
        store, compounds, BATCH, partial(executor.map, work), partial(progress, "Counting patterns")
    )
    return ((rows, Profile.from_json(row)) for rows, row in found)


def profile_of(corpus: Corpus, compound: Compound, settings: FeatureSettings) -> Profile:
    with open_executor(workers=1) as executor:
        [(_, profile)] = profiles(corpus, [compound], settings, executor, silent)
    return profile


def _cached(
    store: Cache,
    compounds: Sequence[Compound],
    batch_size: int,
    compute: Callable[[list[Sequence[Compound]]], Iterator[list[Any]]],
    report: Callable[[int, int], None],
) -> Iterator[tuple[list[int], Any]]:
    """Saves batch by batch, so an interrupted run loses little, and memory does not grow with the list."""
    rows_of: dict[Compound, list[int]] = {}
    for row, (whole, modifier, head) in enumerate(compounds):
        rows_of.setdefault((whole, modifier, head), []).append(row)
    unknown = []
    # Compounds with the same head go together, because they share many pairs.
    for batch in in_chunks(sorted(rows_of, key=lambda compound: compound[::-1]), 10 * BATCH):
        keys = [json.dumps(compound) for compound in batch]
        known = store.read(keys)
        for compound, key in zip(batch, keys, strict=True):
            if key in known:
                yield rows_of[compound], known[key]
            else:
                unknown.append(compound)
    batches = in_chunks(unknown, batch_size)
    results = compute(batches)
    for done, batch in enumerate(batches):
        report(done, len(batches))
        values = next(results)
        store.write(dict(zip(map(json.dumps, batch), values, strict=True)))
        yield from zip(map(rows_of.__getitem__, batch), values, strict=True)


def _profile_batch(corpus: Corpus, settings: FeatureSettings, batch: Sequence[Compound]) -> list[Profile]:
    matcher = corpus.matcher
    nouns = list(dict.fromkeys(noun for _, *parts in batch for noun in parts))
    noun_vectors, missing = embed(corpus, nouns)
    vector_of = dict(zip(nouns, noun_vectors, strict=True))
    neighbours: dict[str, list[str]] = {noun: [] for noun in nouns}
    if corpus.vectors:
        known = [noun for noun, lacking in zip(nouns, missing, strict=True) if not lacking]
        own_words = [matcher.token(matcher.form(noun)) for noun in known]
        neighbours |= zip(
            known, corpus.vectors.nearest(noun_vectors[~missing], own_words, settings.p), strict=True
        )
    count = cache(partial(count_pair, corpus, k=settings.k))

    def expand(words: list[str], replaced: Callable[[str], Pair]) -> dict[str, PairCounts]:
        pairs = {word: replaced(matcher.form_of_token(word)) for word in words}
        # A noun's neighbour is often the other noun, and a word forms no compound with itself.
        counted = {word: count(pair) for word, pair in pairs.items() if pair.modifier != pair.head}
        return {word: counts for word, counts in counted.items() if counts.compound or counts.apart}

    found = []
    compound_vectors, _ = embed(corpus, [compound for compound, _, _ in batch], compounds=True)
    for (compound, modifier, head), vector in zip(batch, compound_vectors, strict=True):
        pair = Pair.of(matcher, compound, modifier, head)
        found.append(
            Profile(
                count(pair),
                expand(neighbours[modifier], pair.with_modifier),
                expand(neighbours[head][: settings.p // 2], pair.with_head),
                [corpus.count(modifier), corpus.count(head)],
                b64encode(np.array([vector_of[modifier], vector_of[head], vector], "<f4").tobytes()).decode(),
            )
        )
    return found


def _parsed_verb_features(
    corpus: Corpus,
    compounds: Sequence[Compound],
    settings: FeatureSettings,
    executor: Executor,
    progress: Progress,
) -> Iterator[tuple[list[int], list[float]]]:
    def compute(batches: list[Sequence[Compound]]) -> Iterator[list[list[float]]]:
        tasks = (
            [(compound, profile_of(corpus, compound, settings)) for compound in batch] for batch in batches
        )
        for values, parses in executor.map(partial(_parse_batch, corpus, settings), tasks):
            # Only this process writes, which matters where the folder is shared over a network.
            Cache(corpus.folder, PARSES).write(parses)
            yield values

    name = f"paths-{corpus.version}-k{settings.k}-p{settings.p}-r{settings.r_v}-t{settings.tau}"
    report = partial(progress, "Parsing sentences")
    return _cached(Cache(corpus.folder, name), compounds, BATCH_TO_PARSE, compute, report)


def _parse_batch(
    corpus: Corpus, settings: FeatureSettings, batch: list[tuple[Compound, Profile]]
) -> tuple[list[list[float]], dict[str, Any]]:
    verbs = PathVerbs(corpus)
    values = []
    for compound, profile in batch:
        pair = Pair.of(corpus.matcher, *compound)
        expanded = [verbs.expanded(side, settings) for side in profile.expansions(corpus, pair)]
        values.append([verbs.feature(pair, settings), *expanded])
    return values, verbs.new_parses
