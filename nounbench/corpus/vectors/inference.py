"""Vectors for words and compounds that were not trained, inferred from the sentences that hold them.

A text's vector is taken to be a linear function of the average vector of the words around it. The
function is fitted on the trained words, whose contexts and vectors are both known. The idea is known
as "a la carte" embedding. Nothing is trained again, so a compound may be added at any time.
"""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from nounbench.corpus.store import Shard
from nounbench.corpus.vectors.stored import WordVectors, unit_rows

if TYPE_CHECKING:
    from nounbench.corpus.corpus import Corpus

WINDOW = 5
MOST_SENTENCES = 500
FITTED_WORDS = 20_000
RIDGE = 1e-3


def fit_transform(vectors: WordVectors, shards: Iterable[Shard]) -> NDArray:
    """The least-squares map from a word's average context to its vector, as (dimensions + 1) x dimensions."""
    from scipy import sparse

    fitted = min(FITTED_WORDS, len(vectors.words))
    weights = vectors.weights
    sums = np.zeros((fitted, vectors.dimensions))
    totals = np.zeros(fitted)
    for shard in shards:
        gap = [""] * WINDOW  # keeps a window within its sentence
        words = chain.from_iterable(words.split(" ") + gap for _, words in shard.words())
        rows = np.array([vectors.rows.get(word, -1) for word in words])
        places = np.flatnonzero((rows >= 0) & (rows < fitted))
        around = rows[places[:, None] + np.r_[-WINDOW:0, 1 : WINDOW + 1]]
        known = around >= 0
        centres = np.broadcast_to(rows[places, None], around.shape)[known]
        pairs = sparse.coo_array((weights[around[known]], (centres, around[known])), (fitted, len(weights)))
        sums += pairs @ vectors.matrix
        totals += pairs.sum(axis=1)
    seen = totals > 0
    contexts = np.c_[sums[seen] / totals[seen, None], np.ones(seen.sum())]
    # The average is noisy for a word that was seen little, so such a word counts less.
    trusted = contexts * np.minimum(totals[seen], MOST_SENTENCES)[:, None]
    gram = trusted.T @ contexts
    gram += np.diag(RIDGE * np.r_[np.diag(gram)[:-1], 0] + 1e-9)
    return np.linalg.solve(gram, trusted.T @ unit_rows(vectors.matrix[:fitted][seen])).astype(np.float32)


def embed(corpus: "Corpus", texts: Sequence[str], *, compounds: bool = False) -> tuple[NDArray, NDArray]:
    """The texts' vectors and missing flags.

    A segmenter or a writer makes a compound now one word, now two, so a vector that it has by chance
    rests on only some of its uses. `compounds` are therefore inferred unless they were joined for training.
    """
    vectors = corpus.vectors
    matrix = np.zeros((len(texts), vectors.dimensions if vectors else 0), np.float32)
    if vectors is None:
        return matrix, np.ones(len(texts), bool)
    weights = vectors.weights
    joined = set((corpus.manifest.vectors or {})["joined"])
    for position, text in enumerate(texts):
        row = vectors.row(text)
        if row is not None and (not compounds or vectors.words[row] in joined or "_" in vectors.words[row]):
            matrix[position] = vectors.matrix[row]
        elif rows := _context_rows(corpus, vectors, text):
            context = weights[rows] @ vectors.matrix[rows] / weights[rows].sum()
            matrix[position] = unit_rows(np.r_[context, 1] @ vectors.transform) * vectors.usual_length
    return matrix, np.count_nonzero(matrix, axis=1) == 0


def _context_rows(corpus: "Corpus", vectors: WordVectors, text: str) -> list[int]:
    forms = corpus.matcher.spellings(text)
    around = []
    for sentence_id in corpus.index.find_any(forms, MOST_SENTENCES).ids:
        words = corpus.sentences.words(sentence_id).split(" ")
        for first, last in chain(*corpus.matcher.word_spans_of_each(forms, words)):
            around += words[max(0, first - WINDOW) : first] + words[last : last + WINDOW]
    return [row for row in map(vectors.rows.get, around) if row is not None]
