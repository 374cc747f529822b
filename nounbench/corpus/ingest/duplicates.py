"""Remembers which sentences have been seen, in eight bytes each."""

import numpy as np
from numpy.typing import NDArray

Digests = NDArray[np.uint64]


class SeenSentences:
    """Sorted runs of digests. Runs of like size are merged, so there are only ever a few."""

    def __init__(self, digests: Digests) -> None:
        self._runs = [np.sort(digests)] if len(digests) else []

    def admit(self, digests: Digests) -> NDArray[np.intp]:
        """The positions, in order, of the digests met for the first time. They are seen from now on."""
        new, positions = np.unique(digests, return_index=True)
        for run in self._runs:
            unseen = run[np.searchsorted(run, new).clip(max=len(run) - 1)] != new
            new, positions = new[unseen], positions[unseen]
        if len(new):
            while self._runs and len(self._runs[-1]) <= len(new):
                new = np.concatenate([self._runs.pop(), new])
                new.sort(kind="stable")
            self._runs.append(new)
        return np.sort(positions)
