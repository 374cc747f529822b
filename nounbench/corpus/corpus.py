"""A corpus, opened for reading."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from nounbench.corpus.index import SentenceIndex
from nounbench.corpus.manifest import Manifest
from nounbench.corpus.matching import Matcher
from nounbench.corpus.store import SENTENCE_FILE, Sentence, SentenceFile, Shard
from nounbench.errors import NounbenchError
from nounbench.languages import get_language

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from nounbench.corpus.vectors.stored import WordVectors

OPEN_CORPORA = 8


class Corpus:
    """The corpus as it was when opened. Texts are found in any inflection, case, script or segmentation."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.name = folder.name
        self.manifest = Manifest.read(folder)
        self.language = get_language(self.manifest.language)
        self.n_sentences = self.manifest.sentences
        self.n_words = self.manifest.words
        self.version = self.manifest.version
        self.matcher = Matcher(self.language)
        self.index = SentenceIndex(folder, self.matcher)
        if self.index.size != self.n_sentences:
            raise NounbenchError(
                f'The corpus "{self.name}" is not fully indexed. Wait for the text that is being added or, '
                "if that was interrupted, add the same files again: it carries on where it stopped."
            )
        self.sentences = SentenceFile(folder / SENTENCE_FILE)

    @classmethod
    def open(cls, folder: Path) -> "Corpus":
        """Opening the same corpus again costs nothing until it changes."""
        return _open_version(folder.resolve(), Manifest.read(folder).version)

    def __reduce__(self) -> tuple[Any, ...]:
        return _open_version, (self.folder, self.version)

    @property
    def shards(self) -> list[Shard]:
        return self.manifest.shards(self.folder)

    def count(self, text: str) -> int:
        """How many sentences hold the word or compound, written open, hyphenated or closed."""
        return self.index.find_any(self.matcher.spellings(text), 0).total

    def sentences_with(self, text: str, limit: int) -> list[Sentence]:
        """A stable sample of the sentences that `count` counts. A larger one begins with the smaller."""
        hits = self.index.find_any(self.matcher.spellings(text), limit)
        return [self.sentences[sentence_id] for sentence_id in hits.ids]

    @cached_property
    def vectors(self) -> "WordVectors | None":
        from nounbench.corpus.vectors.stored import WordVectors

        record = self.manifest.vectors
        try:
            return WordVectors.load(self.folder / record["folder"], self.matcher) if record else None
        except FileNotFoundError as error:
            raise _changed(self.folder) from error

    def embed(self, texts: Sequence[str]) -> "tuple[NDArray, NDArray]":
        """A vector for each word or compound, and whether it is missing (its row is then zero).

        A text with no trained vector gets one from the sentences that hold it.
        """
        from nounbench.corpus.vectors.inference import embed

        return embed(self, texts)


@lru_cache(OPEN_CORPORA)
def _open_version(folder: Path, version: str) -> Corpus:
    corpus = Corpus(folder)
    if corpus.version != version:
        raise _changed(folder)
    return corpus


def _changed(folder: Path) -> NounbenchError:
    return NounbenchError(f'The corpus "{folder.name}" changed while it was in use. Run this again.')
