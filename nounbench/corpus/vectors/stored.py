"""Word vectors as they are stored with a corpus. Reading them needs no gensim."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from nounbench.corpus.matching import Matcher

ARRAYS = ("matrix", "counts", "transform")
SIMILARITIES_AT_ONCE = 16_000_000
# A word as frequent as this share of the corpus counts half in a context; commoner ones count less still.
HALF_WEIGHT_SHARE = 1e-3
BLOCK = 64
USUAL_WORDS = 20_000


def unit_rows(matrix: NDArray) -> NDArray:
    """Each row divided by its length. Rows of zeros stay as they are."""
    lengths = np.linalg.norm(matrix, axis=-1, keepdims=True)
    return matrix / np.where(lengths > 0, lengths, 1)


@dataclass(eq=False)
class WordVectors:
    """Words are lemmas, the commonest first. A compound trained as one word has underscores for spaces."""

    matcher: Matcher
    words: list[str]
    matrix: NDArray  # words x dimensions
    counts: NDArray  # how often the corpus has each word
    transform: NDArray  # from the average of a text's context to its vector: see inference.py

    @classmethod
    def load(cls, folder: Path, matcher: Matcher) -> "WordVectors":
        words = (folder / "words.txt").read_bytes().decode().split("\n")
        arrays = [np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r")) for name in ARRAYS]
        return cls(matcher, words, *arrays)

    def save(self, folder: Path) -> None:
        folder.mkdir()
        (folder / "words.txt").write_bytes("\n".join(self.words).encode())
        for name in ARRAYS:
            np.save(folder / f"{name}.npy", getattr(self, name))

    @property
    def dimensions(self) -> int:
        return self.matrix.shape[1]

    @cached_property
    def usual_length(self) -> float:
        return float(np.median(np.linalg.norm(self.matrix[:USUAL_WORDS], axis=1)))

    @cached_property
    def weights(self) -> NDArray:
        """How much each word counts in the average of a context."""
        shares = self.counts / max(1, self.counts.sum())
        return (HALF_WEIGHT_SHARE / (HALF_WEIGHT_SHARE + shares)).astype(np.float32)

    @cached_property
    def rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}

    def row(self, text: str) -> int | None:
        return self.rows.get(self.matcher.token(self.matcher.form(text)))

    def __contains__(self, text: str) -> bool:
        return self.row(text) is not None

    def get(self, text: str) -> NDArray | None:
        row = self.row(text)
        return None if row is None else self.matrix[row]

    def count(self, text: str) -> int:
        row = self.row(text)
        return 0 if row is None else int(self.counts[row])

    def neighbours(self, texts: Sequence[str], n: int) -> list[list[str]]:
        """The `n` words nearest by cosine to each text; none for a text that has no trained vector."""
        rows = [self.row(text) for text in texts]
        known = [row for row in rows if row is not None]
        found = iter(self.nearest(self.matrix[known], [self.words[row] for row in known], n))
        return [[] if row is None else next(found) for row in rows]

    @cached_property
    def _candidates(self) -> NDArray:
        """Only words that the corpus has are of use as neighbours."""
        return unit_rows(self.matrix[: np.count_nonzero(self.counts)])

    def nearest(self, points: NDArray, own_words: Sequence[str], n: int) -> list[list[str]]:
        """The `n` words nearest to each point, other than the point's own word."""
        step = max(1, SIMILARITIES_AT_ONCE // max(1, len(self._candidates)))
        found = [
            _largest(similarities, n + 1)
            for start in range(0, len(points), step)
            for similarities in points[start : start + step] @ self._candidates.T
        ]
        return [
            [self.words[row] for row in rows if self.words[row] != own][:n]
            for rows, own in zip(found, own_words, strict=True)
        ]


def _largest(values: NDArray, n: int) -> NDArray:
    """The positions of the `n` largest values, largest first, without sorting or partitioning them all."""
    columns = len(values) // BLOCK
    floor = -np.inf
    if columns >= n:
        # Each column's maximum is a value, so at least n values reach the n-th largest of them.
        floor = np.partition(values[: columns * BLOCK].reshape(BLOCK, columns).max(axis=0), -n)[-n]
    positions = np.flatnonzero(values >= floor)
    return positions[np.argsort(-values[positions], kind="stable")[:n]]
