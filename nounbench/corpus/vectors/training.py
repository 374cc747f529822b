"""Gives a corpus its word vectors: trained with gensim, or loaded from a word2vec file."""

import random
import shutil
import uuid
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nounbench.corpus.cache import CACHE_FOLDER, forget_counts
from nounbench.corpus.corpus import Corpus
from nounbench.corpus.executor import worker_count
from nounbench.corpus.manifest import Manifest, changing
from nounbench.corpus.store import Shard
from nounbench.corpus.vectors.inference import fit_transform
from nounbench.corpus.vectors.settings import DEFAULT_PRESET, SMALL_CORPUS, VectorSettings, choose_settings
from nounbench.corpus.vectors.stored import WordVectors
from nounbench.errors import NounbenchError
from nounbench.progress import Progress, silent

SHARDS_TO_FIT_INFERENCE = 20
GROWTH_TO_RETRAIN = 1.1
# Past this many different words, the rarest are forgotten while counting, as word2vec itself does.
MOST_WORDS_COUNTED = 10_000_000


def train_vectors(
    folder: Path,
    preset: str = DEFAULT_PRESET,
    overrides: Mapping[str, Any] | None = None,
    *,
    compounds: Sequence[str] = (),
    workers: int | None = None,
    progress: Progress = silent,
) -> None:
    """Train vectors and make them the corpus's own. `overrides` are fields of `VectorSettings`."""
    with changing(folder):
        corpus = Corpus.open(folder)
        settings = choose_settings(preset, corpus.n_words, **(overrides or {}))
        trained = fit_word2vec(corpus, settings, compounds=compounds, workers=workers, progress=progress)
        counts = [trained.get_vecattr(word, "count") for word in trained.index_to_key]
        joined = sorted({corpus.matcher.token(corpus.matcher.form(compound)) for compound in compounds})
        record = {"preset": preset, "overrides": overrides, "settings": asdict(settings), "joined": joined}
        _install(corpus, trained.index_to_key, trained.vectors, counts, record, progress)


def refresh_vectors(folder: Path, *, workers: int | None = None, progress: Progress = silent) -> None:
    """Train vectors if there are none, or again in the same way if the corpus has outgrown them."""
    manifest = Manifest.read(folder)
    record = manifest.vectors
    if record is None:
        train_vectors(folder, workers=workers, progress=progress)
    elif "preset" in record and manifest.sentences > record["sentences"] * GROWTH_TO_RETRAIN:
        preset, overrides, joined = record["preset"], record["overrides"], record["joined"]
        train_vectors(folder, preset, overrides, compounds=joined, workers=workers, progress=progress)


def fit_word2vec(
    corpus: Corpus,
    settings: VectorSettings,
    *,
    compounds: Sequence[str] = (),
    workers: int | None = None,
    progress: Progress = silent,
) -> Any:
    """gensim's KeyedVectors, leaving the corpus as it is. With one worker, a seed fixes the result.

    `compounds` are trained as single words, each named `matcher.token(matcher.form(compound))`.
    """
    join = _joiner(corpus, compounds)
    counts: Counter[str] = Counter()
    (corpus.folder / CACHE_FOLDER).mkdir(exist_ok=True)
    with TemporaryDirectory(dir=corpus.folder / CACHE_FOLDER) as scratch:
        # From a file, gensim's threads do not wait for Python.
        text = Path(scratch) / "training.txt"
        with text.open("w", encoding="utf-8", newline="\n") as file:
            for shard in _counting(_shuffled_shards(corpus), counts, progress):
                lines = "".join(" ".join(filter(_is_word, join(*line))) + "\n" for line in shard.words())
                counts.update(lines.split())
                file.write(lines)
        if max(counts.values(), default=0) < settings.min_count:
            raise NounbenchError(f"No word occurs {settings.min_count} times. Lower the minimum count.")
        threads = 1 if corpus.n_words < SMALL_CORPUS else worker_count(workers)
        return _word2vec(text, counts, settings, threads, progress)


def load_vectors(folder: Path, path: Path, *, progress: Progress = silent) -> None:
    """Use the vectors in a word2vec file. Their words are reduced to lemmas, like the corpus's own."""
    with changing(folder):
        corpus = Corpus.open(folder)
        progress("Reading vectors")
        loaded = _read_word2vec(path)
        rows: dict[str, int] = {}
        for row, word in enumerate(loaded.index_to_key):
            token = corpus.matcher.token(corpus.matcher.form(word or ""))
            # Of several forms of one lemma, the lemma itself is best, or else the first.
            if token and _is_word(token) and (word == token or token not in rows):
                rows[token] = row
        counts: Counter[str] = Counter()
        for shard in _counting(corpus.shards, counts, progress):
            counts.update(" ".join(words for _, words in shard.words()).split(" "))
        if not any(token in counts for token in rows):
            raise NounbenchError(f"No word of {path.name} is in the corpus. Are they in the same language?")
        record = {"file": path.name, "joined": []}
        matrix = loaded.vectors[list(rows.values())]
        _install(corpus, list(rows), matrix, [counts[token] for token in rows], record, progress)


def _is_word(token: str) -> bool:
    return token[0].isalnum()


def _shuffled_shards(corpus: Corpus) -> list[Shard]:
    """Otherwise the file added last would have the last word in every epoch."""
    return random.Random(0).sample(corpus.shards, len(corpus.shards))


def _counting(shards: list[Shard], counts: Counter[str], progress: Progress) -> Iterable[Shard]:
    rare = 0
    for done, shard in enumerate(shards):
        progress("Counting words", done, len(shards))
        yield shard
        if len(counts) > MOST_WORDS_COUNTED:
            rare += 1
            for word in [word for word, count in counts.items() if count <= rare]:
                del counts[word]


def _joiner(corpus: Corpus, compounds: Sequence[str]) -> Callable[[int, str], list[str]]:
    """A function from a stored sentence to its words, with each compound made one word."""
    matcher = corpus.matcher
    token_of = {
        form: matcher.token(matcher.form(text)) for text in compounds for form in matcher.spellings(text)
    }
    forms_in: dict[int, list[str]] = {}
    for form in sorted(token_of, key=lambda form: (-len(form), form)):
        for sentence_id in corpus.index.find([form], corpus.index.find([form], 0).total).ids:
            forms_in.setdefault(sentence_id, []).append(form)

    def join(sentence_id: int, line: str) -> list[str]:
        words = line.split(" ")
        for form in forms_in.get(sentence_id, ()):
            for first, last in reversed(matcher.word_spans(form, words)):
                # A match that starts or ends inside a word is left alone.
                if matcher.form_of_words(" ".join(words[first:last])) == form:
                    words[first:last] = [token_of[form]]
        return words

    return join


def _word2vec(
    text: Path, counts: Counter[str], settings: VectorSettings, threads: int, progress: Progress
) -> Any:
    from gensim.models import Word2Vec
    from gensim.models.callbacks import CallbackAny2Vec

    epochs = iter(range(settings.epochs))

    class Report(CallbackAny2Vec):
        def on_epoch_begin(self, model: Word2Vec) -> None:
            progress("Training word vectors", next(epochs), settings.epochs)

    cbow = settings.method == "cbow"
    model = Word2Vec(
        sg=int(not cbow),
        alpha=0.05 if cbow else 0.025,  # word2vec's own rates; gensim has one for both methods
        vector_size=settings.dimensions,
        window=settings.window,
        negative=settings.negative,
        sample=settings.sample,
        min_count=settings.min_count,
        seed=settings.seed,
        workers=threads,
    )
    model.build_vocab_from_freq(counts)
    model.train(
        corpus_file=str(text), total_words=counts.total(), epochs=settings.epochs, callbacks=[Report()]
    )
    return model.wv


def _read_word2vec(path: Path) -> Any:
    from gensim.models import KeyedVectors

    try:
        with path.open("rb"):  # gensim would also take an address, and download it
            loaded = KeyedVectors.load_word2vec_format(path.resolve(), binary=".bin" in path.suffixes)
        if not np.isfinite(loaded.vectors).all():
            raise ValueError("some of its numbers are not finite")
    except (OSError, ValueError, EOFError, MemoryError) as error:
        raise NounbenchError(
            f"{path.name} could not be read as word2vec vectors ({error}). Its first line must give "
            "the numbers of words and dimensions, and a binary file's name must have .bin in it."
        ) from error
    return loaded


def _install(
    corpus: Corpus,
    words: list[str],
    matrix: NDArray,
    counts: list[int],
    record: dict[str, Any],
    progress: Progress,
) -> None:
    progress("Preparing vectors for compounds")
    frequencies = np.array(counts)
    order = np.argsort(-frequencies, kind="stable")
    vectors = WordVectors(
        corpus.matcher, [words[row] for row in order], matrix[order], frequencies[order], np.empty(0)
    )
    vectors.transform = fit_transform(vectors, _shuffled_shards(corpus)[:SHARDS_TO_FIT_INFERENCE])
    name = f"vectors-{uuid.uuid4().hex[:12]}"
    vectors.save(corpus.folder / name)
    facts = {
        "folder": name,
        "words": len(words),
        "dimensions": vectors.dimensions,
        "sentences": corpus.n_sentences,
    }
    replace(corpus.manifest, vectors=record | facts).write(corpus.folder)
    forget_counts(corpus.folder)
    for other in corpus.folder.glob("vectors-*"):
        if other.name != name:
            shutil.rmtree(other, ignore_errors=True)
