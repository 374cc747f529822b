"""Reads a frozen encoder's hidden states at marked parts of texts, and keeps them on disk."""

import hashlib
import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nounbench.chunks import in_chunks
from nounbench.errors import NounbenchError
from nounbench.progress import Progress
from nounbench.rcrl.encoders.files import locate, weight_files

MASK = "\ue000"  # stands for the encoder's own mask token, so that cached texts need no tokenizer
MIDDLE, TOP = 0, 1
MOST_TOKENS = 256
TOKENS_AT_ONCE = 1024
WAIT_SECONDS = 60


class Marked(NamedTuple):
    before: str
    part: str
    after: str


class Encoder:
    def __init__(self, name: str, cache_folder: Path, progress: Progress) -> None:
        self.name, self._progress = name, progress
        self._folder = locate(name, progress)
        self.address = str(self._folder) if Path(name).expanduser().is_dir() else name
        self.identity = _fingerprint(self._folder)
        self._cache = cache_folder / f"{self.identity}.sqlite"

    def states(self, texts: Sequence[Marked]) -> NDArray:
        """texts x 2 x dimensions: the marked tokens' mean state in the MIDDLE layers, and in the TOP one."""
        keys = {text: json.dumps(text) for text in texts}
        self._cache.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(self._cache, timeout=WAIT_SECONDS)) as cache:
            cache.execute("CREATE TABLE IF NOT EXISTS states (text TEXT PRIMARY KEY, state BLOB)")
            query = "SELECT text, state FROM states WHERE text IN (SELECT value FROM json_each(?))"
            found = dict(cache.execute(query, [json.dumps(list(keys.values()))]))
            for batch in self._encode([text for text, key in keys.items() if key not in found]):
                rows = {keys[text]: state.tobytes() for text, state in batch}
                with cache:
                    cache.executemany("INSERT OR REPLACE INTO states VALUES (?, ?)", rows.items())
                found |= rows
        return np.frombuffer(b"".join(found[keys[text]] for text in texts), "<f2").reshape(len(texts), 2, -1)

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        self._progress(f"Loading {self.name}")
        from transformers import AutoModel, AutoTokenizer, logging

        logging.set_verbosity_error()
        logging.disable_progress_bar()
        device, dtype = _hardware()
        safely = {"local_files_only": True, "trust_remote_code": False}
        try:
            tokenizer = AutoTokenizer.from_pretrained(self._folder, **safely)
            model = AutoModel.from_pretrained(self._folder, use_safetensors=True, dtype=dtype, **safely)
        except Exception as error:
            cause = str(error).partition("\n")[0]
            raise NounbenchError(f'The encoder "{self.name}" could not be loaded: {cause}') from error
        if tokenizer.mask_token is None or len(tokenizer) <= len(tokenizer.all_special_tokens):
            raise NounbenchError(
                f'The encoder "{self.name}" has no tokenizer with a mask token. Choose one like BERT.'
            )
        return tokenizer, model.to(device).eval()

    def _encode(self, texts: Sequence[Marked]) -> Iterator[list[tuple[Marked, NDArray]]]:
        """A text marked in several places is read once. Unpadded, a batch cannot affect a result."""
        if not texts:
            return
        tokenizer, model = self._loaded
        marks: dict[str, list[tuple[Marked, int, int]]] = defaultdict(list)
        for text in texts:
            before, part, after = (piece.replace(MASK, tokenizer.mask_token) for piece in text)
            marks[before + part + after].append((text, len(before), len(before + part)))
        limit = min(MOST_TOKENS, model.config.max_position_embeddings - 2)
        encoded = tokenizer(list(marks), return_offsets_mapping=True, truncation=True, max_length=limit)
        by_length = defaultdict(list)
        for row in zip(encoded["input_ids"], encoded["offset_mapping"], marks.values(), strict=True):
            by_length[len(row[0])].append(row)
        done, total = 0, sum(map(len, encoded["input_ids"]))
        for length, rows in by_length.items():
            for batch in in_chunks(rows, max(1, TOKENS_AT_ONCE // length)):
                self._progress(f"Reading compounds with {self.name}", done, total)
                ids, offsets, marked = zip(*batch, strict=True)
                yield [
                    (text, _mean_within(states, np.array(places), first, last))
                    for states, places, its_marks in zip(
                        _token_states(model, ids), offsets, marked, strict=True
                    )
                    for text, first, last in its_marks
                ]
                done += length * len(ids)


def _fingerprint(folder: Path) -> str:
    """Tells encoders apart without reading all their weights, and is the same wherever they are copied."""
    digest = hashlib.sha256()
    for path in weight_files(folder):
        size = path.stat().st_size
        with path.open("rb") as file:
            for start in range(0, size, size // 256 + 1):
                file.seek(start)
                digest.update(file.read(4096))
    return digest.hexdigest()[:16]


def _hardware() -> tuple[str, Any]:
    import torch

    if accelerator := torch.accelerator.current_accelerator(check_available=True):
        return accelerator.type, torch.float32
    # Processors that multiply 16-bit numbers themselves do it three times as fast.
    native = any(torch.cpu.get_capabilities().get(name) for name in ("avx512_bf16", "amx_bf16"))
    return "cpu", torch.bfloat16 if native else torch.float32


def _token_states(model: Any, ids: Sequence[list[int]]) -> NDArray:
    """texts x tokens x 2 x dimensions. The middle layers, 6 to 10 of 12, say most about meaning."""
    import torch

    with torch.inference_mode():
        layers = model(
            input_ids=torch.tensor(ids, device=model.device), output_hidden_states=True
        ).hidden_states
        depth = len(layers) - 1
        middle = torch.stack(layers[depth // 2 : depth * 5 // 6 + 1]).float().mean(dim=0)
        return torch.stack([middle, layers[-1].float()], dim=2).cpu().numpy()


def _mean_within(states: NDArray, offsets: NDArray, first: int, last: int) -> NDArray:
    inside = (offsets[:, 0] < last) & (offsets[:, 1] > first)
    # A tokenizer may drop every character of the part, and then the whole text must stand for it.
    return (states[inside] if inside.any() else states).mean(axis=0).astype("<f2")
