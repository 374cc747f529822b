"""Adds text to a corpus in three steps, each of which can be interrupted and run again.

1. Chunks of text are analysed on all workers. Each result is saved under its chunk's digest.
2. Their sentences, less duplicates, are appended to the sentence file, and the manifest is replaced.
3. The index catches up with the manifest.
"""

import hashlib
import json
import os
import shutil
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from nounbench.corpus.cache import forget_counts
from nounbench.corpus.executor import Executor, open_executor, worker_count
from nounbench.corpus.index import update_index
from nounbench.corpus.ingest.analysis import analyse_chunk
from nounbench.corpus.ingest.documents import Passage, check_encoding, list_files, read_passages
from nounbench.corpus.ingest.duplicates import SeenSentences
from nounbench.corpus.manifest import Manifest, changing, is_corpus, write_whole
from nounbench.corpus.matching import Matcher
from nounbench.corpus.store import SENTENCE_FILE
from nounbench.errors import NounbenchError
from nounbench.languages import LANGUAGES, Language, get_language
from nounbench.progress import Progress, silent
from nounbench.wording import counted

INCOMING_FOLDER = "incoming"
DIGEST_FILE = "digests.bin"
CHUNK_BYTES = 2_000_000


@dataclass(frozen=True)
class Added:
    """What one call added, and what it left out."""

    files: int = 0
    files_known: int = 0
    sentences: int = 0
    words: int = 0
    duplicates: int = 0
    fragments: int = 0
    total: int = 0  # sentences in the corpus afterwards

    def __str__(self) -> str:
        added = (
            f"Added {self.sentences:,} sentences ({self.words:,} words) from {counted(self.files, 'file')}."
        )
        left_out = f" Left out {self.duplicates:,} duplicates and {self.fragments:,} fragments."
        known = f" {counted(self.files_known, 'file')} had been added before." if self.files_known else ""
        total = f" The corpus has {self.total:,} sentences."
        return (added + left_out + known + total) if self.files else (known + total).lstrip()


def add_text(
    folder: Path,
    paths: Sequence[Path],
    language: str | None = None,
    *,
    analyser: str | None = None,
    encoding: str | None = None,
    scheduler: str | None = None,
    workers: int | None = None,
    progress: Progress = silent,
) -> Added:
    """Make the corpus in `folder`, or add to it. If any file is bad, nothing is added."""
    files = list_files(paths)
    check_encoding(encoding)
    threads = worker_count(workers)
    with changing(folder):
        manifest = _manifest_for(folder, language, analyser)
        new_files = _new_files(files, manifest, progress)
        added = Added(files_known=len(files))
        if new_files:
            (folder / INCOMING_FOLDER).mkdir(parents=True, exist_ok=True)
            with open_executor(scheduler, workers) as executor:
                chunks = _chunks(
                    list(new_files.values()), get_language(manifest.language), encoding, progress
                )
                results = _analyse(chunks, folder, manifest, executor)
            counts = _append(results, folder, manifest, progress)
            added = Added(len(new_files), len(files) - len(new_files), *counts)
            if not added.sentences + added.duplicates:
                shutil.rmtree(folder / INCOMING_FOLDER if is_corpus(folder) else folder)
                raise NounbenchError(
                    f"No whole sentence was found in {', '.join(file.name for file in files[:5])}. "
                    "A corpus needs punctuated text in its language, not a list of words. Nothing was added."
                )
            manifest.files |= {digest: path.name for digest, path in new_files.items()}
            manifest.write(folder)
            shutil.rmtree(folder / INCOMING_FOLDER)
            forget_counts(folder)
        update_index(folder, manifest, Matcher(get_language(manifest.language)), threads, progress)
    return replace(added, total=manifest.sentences)


def _manifest_for(folder: Path, language: str | None, analyser: str | None) -> Manifest:
    if is_corpus(folder):
        manifest = Manifest.read(folder)
    elif language is None:
        raise NounbenchError(
            f"A new corpus needs a language (--language). Choose from: {', '.join(LANGUAGES)}."
        )
    else:
        manifest = Manifest(get_language(language).code, analyser or "fast")
    for setting, given, kept in (
        ("language", language, manifest.language),
        ("analyser", analyser, manifest.analyser),
    ):
        if given not in (None, kept):
            raise NounbenchError(
                f'The corpus "{folder.name}" has the {setting} {kept}, not {given}. '
                "Leave that setting out, or start a corpus with another name."
            )
    # Loaded now, so that a missing model is reported before any work is done.
    get_language(manifest.language).analyser(manifest.analyser)
    return manifest


def _new_files(files: list[Path], manifest: Manifest, progress: Progress) -> dict[str, Path]:
    new: dict[str, Path] = {}
    for done, path in enumerate(files):
        progress("Checking files", done, len(files))
        with path.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
        if digest not in manifest.files:
            new.setdefault(digest, path)
    return new


def _chunks(
    files: list[Path], language: Language, encoding: str | None, progress: Progress
) -> Iterator[list[Passage]]:
    total, before = sum(path.stat().st_size for path in files), 0
    chunk: list[Passage] = []
    size = 0
    for path in files:
        with path.open("rb") as raw:
            for passage in read_passages(raw, path.name, language, encoding):
                chunk.append(passage)
                size += len(passage.text.encode(errors="replace"))
                if size >= CHUNK_BYTES:
                    progress("Analysing text", before + raw.tell(), total)
                    yield chunk
                    chunk, size = [], 0
        before += path.stat().st_size
    if chunk:
        yield chunk


def _analyse(
    chunks: Iterable[list[Passage]], folder: Path, manifest: Manifest, executor: Executor
) -> list[Path]:
    """The files that hold the chunks' results. Those left by an interrupted run are not made again."""
    results: list[Path] = []
    awaited: deque[Path] = deque()

    def not_yet_analysed() -> Iterator[list[Passage]]:
        for chunk in chunks:
            digest = hashlib.sha256(json.dumps([manifest.language, manifest.analyser, chunk]).encode())
            results.append(folder / INCOMING_FOLDER / f"{digest.hexdigest()}.tsv")
            if not results[-1].exists():
                awaited.append(results[-1])
                yield chunk

    for result in executor.map(
        partial(analyse_chunk, manifest.language, manifest.analyser), not_yet_analysed()
    ):
        write_whole(awaited.popleft(), result)
    return results


def _append(
    results: list[Path], folder: Path, manifest: Manifest, progress: Progress
) -> tuple[int, int, int, int]:
    """Updates the manifest in memory. Returns the sentences, words, duplicates and fragments met."""
    sentences = words = duplicates = fragments = 0
    with (folder / SENTENCE_FILE).open("ab") as store, (folder / DIGEST_FILE).open("ab") as digest_file:
        store.truncate(manifest.size)
        digest_file.truncate(manifest.sentences * 8)
        seen = SeenSentences(np.fromfile(folder / DIGEST_FILE, "<u8"))
        for done, result in enumerate(results):
            progress("Dropping duplicates", done, len(results))
            dropped, *lines = result.read_bytes().splitlines(keepends=True)
            rows = [line.split(b"\t", 2) for line in lines]
            digests = np.array([int(row[0], 16) for row in rows], "<u8")
            new = seen.admit(digests)
            fragments += int(dropped)
            duplicates += len(rows) - len(new)
            if len(new):
                digest_file.write(digests[new].tobytes())
                size = store.write(b"".join(rows[position][2] for position in new))
                sentences += len(new)
                words += sum(int(rows[position][1]) for position in new)
                manifest.shard_ends.append([manifest.size + size, manifest.sentences + sentences])
        for file in (store, digest_file):
            file.flush()
            os.fsync(file.fileno())
    manifest.sentences += sentences
    manifest.words += words
    manifest.duplicates += duplicates
    manifest.fragments += fragments
    return sentences, words, duplicates, fragments
