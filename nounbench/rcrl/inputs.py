"""A list of compounds, with whatever a model may ask about them, worked out when it is first asked for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from nounbench.corpus.corpus import Corpus
from nounbench.languages import Language
from nounbench.progress import Progress, silent
from nounbench.rcrl.encoders.encoder import Encoder
from nounbench.rcrl.encoders.files import encoder_names
from nounbench.rcrl.encoders.views import Views, read_views
from nounbench.rcrl.features.extraction import COUNT_NAMES, FEATURE_NAMES, Features, extract
from nounbench.rcrl.settings import Settings
from nounbench.rcrl.task import Compound

COMPOUNDS_AT_ONCE = 1000
MOST_REMEMBERED = 2000


@dataclass
class Sources:
    """Where the evidence about compounds comes from."""

    language: Language
    corpus: Corpus | None
    cache_folder: Path
    settings: Settings
    progress: Progress = silent
    scheduler: str | None = None  # a Dask cluster on which to count patterns
    _rows: dict[tuple, int] = field(default_factory=dict, init=False)
    _views: list[Views] = field(default_factory=list, init=False)

    @cached_property
    def encoders(self) -> list[Encoder]:
        names = encoder_names(self.language.code, self.settings.encoder)
        return [Encoder(name, self.cache_folder, self.progress) for name in names]

    def remember(self, compounds: Sequence[Compound]) -> None:
        """Keep the views of compounds that will be asked for again and again, if they fit in memory."""
        if not self._rows and 0 < len(compounds) <= MOST_REMEMBERED:
            self._views = self.views(compounds)
            self._rows = {(*one[:3], *one.contexts): row for row, one in enumerate(compounds)}

    def views(self, compounds: Sequence[Compound]) -> list[Views]:
        rows = np.array([self._rows.get((*one[:3], *one.contexts), -1) for one in compounds], int)
        if not self._rows or (rows < 0).any():
            return [read_views(encoder, self.language, compounds) for encoder in self.encoders]
        return [
            Views(kept.probes[rows], {name: states[rows] for name, states in kept.named.items()})
            for kept in self._views
        ]


class Inputs:
    def __init__(self, compounds: Sequence[Compound], sources: Sources) -> None:
        self.compounds, self.sources = compounds, sources
        self._part_of: tuple[Inputs, np.ndarray] | None = None

    def __len__(self) -> int:
        return len(self.compounds)

    def take(self, rows: ArrayLike) -> "Inputs":
        """Some of the compounds, by position. All parts of one list share its corpus features."""
        rows = np.asarray(rows, int)
        part = Inputs([self.compounds[row] for row in rows], self.sources)
        part._part_of = self, rows
        return part

    def without_sentences(self) -> "Inputs":
        bare = self.take(range(len(self)))
        bare.compounds = [compound._replace(contexts=()) for compound in self.compounds]
        return bare

    def in_parts(self) -> Iterator["Inputs"]:
        """Views are large, so a long list is not given them all at once."""
        if len(self) <= COMPOUNDS_AT_ONCE:
            return iter([self])
        return map(self.take, np.array_split(np.arange(len(self)), -(-len(self) // COMPOUNDS_AT_ONCE)))

    @cached_property
    def features(self) -> Features:
        """Without a corpus, every count is zero and every vector is missing."""
        if self._part_of:
            whole, rows = self._part_of
            return Features(**{name: column[rows] for name, column in vars(whole.features).items()})
        sources, n = self.sources, len(self)
        if sources.corpus is None:
            patterns, counts, none = (np.zeros((n, len(names))) for names in (FEATURE_NAMES, COUNT_NAMES, ()))
            return Features(patterns, counts, np.full(n, np.nan), none, none, none, np.ones((n, 3), bool))
        splits = [compound[:3] for compound in self.compounds]
        return extract(
            sources.corpus,
            splits,
            sources.settings.features(),
            scheduler=sources.scheduler,
            progress=sources.progress,
        )

    @cached_property
    def views(self) -> list[Views]:
        """One for each encoder."""
        return self.sources.views(self.compounds)
