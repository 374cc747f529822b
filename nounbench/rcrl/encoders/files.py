"""Finds a pretrained encoder's files: in a folder, in the hub's local cache, or by downloading them once."""

import io
import os
from pathlib import Path
from typing import Any

from nounbench.errors import NounbenchError
from nounbench.languages.probes import probes_for
from nounbench.progress import Progress

# Weights come as safetensors only, so that loading them runs no code.
_WEIGHTS = ["model*.safetensors", "model.safetensors.index.json"]
_SMALL_FILES = ["config.json", "tokenizer*", "special_tokens_map.json", "vocab.*", "merges.txt", "*.model"]


def encoder_names(language: str, chosen: str) -> list[str]:
    """Those chosen, with commas between; or else NOUNBENCH_ENCODER's; or else the language's own."""
    names = (chosen or os.environ.get("NOUNBENCH_ENCODER", "")).split(",")
    return [name.strip() for name in names if name.strip()] or list(probes_for(language).encoders)


def is_at_hand(name: str) -> bool:
    """Whether the encoder can be used without a download."""
    return Path(name).expanduser().is_dir() or _cached(name) is not None


def weight_files(folder: Path) -> list[Path]:
    return sorted(folder.glob(_WEIGHTS[0]))


def locate(name: str, progress: Progress) -> Path:
    folder = Path(name).expanduser()
    if not folder.is_dir():
        folder = _cached(name) or _download(name, progress)
    if not weight_files(folder):
        raise NounbenchError(
            f'The encoder "{name}" has no model.safetensors. Choose one that has; '
            "weights in other formats are not loaded, because they can run code."
        )
    return folder.resolve()


def _cached(name: str) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    try:
        found = [try_to_load_from_cache(name, file) for file in ("config.json", "model.safetensors")]
    except ValueError:
        raise NounbenchError(
            f'The encoder "{name}" is neither a folder nor a name on the model hub.'
        ) from None
    return Path(str(found[0])).parent if all(isinstance(path, str) for path in found) else None


def _download(name: str, progress: Progress) -> Path:
    from huggingface_hub import snapshot_download
    from tqdm import tqdm

    class Reporter(tqdm):
        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(*args, **options | {"file": io.StringIO(), "disable": False})

        def update(self, n: float | None = 1) -> None:
            super().update(n)
            if self.unit == "B":
                progress(step, self.n, self.total)

    step = f"Downloading {name}"
    progress(step)
    try:
        # The weights come last, so that a download that has them is whole.
        snapshot_download(name, allow_patterns=_SMALL_FILES, tqdm_class=Reporter)
        return Path(snapshot_download(name, allow_patterns=_WEIGHTS, tqdm_class=Reporter))
    except Exception as error:
        raise NounbenchError(
            f'The encoder "{name}" could not be downloaded ({type(error).__name__}). Check its name and the '
            "network, give a folder that holds it with --encoder, or choose another model, such as rcrl."
        ) from error
