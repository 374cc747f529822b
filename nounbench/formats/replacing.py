"""Writing a file whole or not at all."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from nounbench.errors import NounbenchError


@contextmanager
def replacing(path: str | Path) -> Iterator[Path]:
    """Yield a temporary path to write to. It replaces `path` only if the block ends well."""
    target = Path(path).resolve()
    if target.exists() and not target.is_file():
        raise NounbenchError(f"{path} is a folder or a device. Give the name of a file to write.")
    draft = target.with_name(f".{secrets.token_hex(8)}.part")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(target)
    except OSError as error:
        raise NounbenchError(
            f"{path} cannot be written: {error.strerror}. "
            "Close it if it is open in another program, or choose another place."
        ) from None
    finally:
        if draft.exists():
            draft.unlink()
