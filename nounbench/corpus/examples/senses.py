"""Which uses of a compound are alike, judged by the words around them."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from nounbench.corpus.vectors.stored import WordVectors, unit_rows

FEWEST_USES = 12
SMALLEST_SENSE = 0.2
# Two groups are two senses when uses in different groups are at most this alike, next to uses in one.
SEPARATION = 0.35


def word_overlap(contexts: Sequence[Sequence[str]]) -> NDArray:
    """The cosine between each two contexts as sets of words (n x n)."""
    columns = {word: column for column, word in enumerate(dict.fromkeys(chain.from_iterable(contexts)))}
    present = np.zeros((len(contexts), len(columns)), np.float32)
    rows = np.repeat(np.arange(len(contexts)), list(map(len, contexts)))
    present[rows, list(map(columns.__getitem__, chain.from_iterable(contexts)))] = 1
    present = unit_rows(present)
    return present @ present.T


def topic_similarity(contexts: Sequence[Sequence[str]], vectors: WordVectors) -> NDArray:
    """The cosine between each two contexts' average word vectors (n x n); about 0 for unrelated ones."""
    rows = np.array([vectors.rows.get(word, -1) for context in contexts for word in context], int)
    owners = np.repeat(np.arange(len(contexts)), list(map(len, contexts)))[rows >= 0]
    rows = rows[rows >= 0]
    weights = np.zeros((len(contexts), len(rows)), np.float32)
    weights[owners, np.arange(len(rows))] = vectors.weights[rows]
    points = unit_rows(weights @ (vectors.matrix[rows] - _usual_context(vectors)))
    return points @ points.T


@lru_cache(4)
def _usual_context(vectors: WordVectors) -> NDArray:
    shares = (vectors.weights * vectors.counts).astype(np.float32)
    return shares @ vectors.matrix / max(shares.sum(), 1e-9)


def second_sense(similarity: NDArray) -> NDArray | None:
    """A mask of the uses in the rarer of two senses; None if they seem to have one sense.

    The uses are cut in two along the direction in which they differ most. That always gives two
    groups, so they count as senses only if both are sizeable and they have little in common.
    """
    size = len(similarity)
    if size < FEWEST_USES:
        return None
    centred = similarity - similarity.mean(0) - similarity.mean(1)[:, None] + similarity.mean()
    side = np.linalg.eigh(centred)[1][:, -1] > 0
    rarer = side if side.sum() * 2 < size else ~side
    if rarer.sum() < SMALLEST_SENSE * size:
        return None
    within = min(_mean_among(similarity, rarer), _mean_among(similarity, ~rarer))
    between = similarity[rarer][:, ~rarer].mean()
    return rarer if between < SEPARATION * within else None


def _mean_among(similarity: NDArray, group: NDArray) -> float:
    block = similarity[group][:, group]
    return float(block.sum() - block.trace()) / (len(block) * (len(block) - 1))
