"""Working through a long list a piece at a time."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


def in_chunks(values: Sequence[T], size: int = 5000) -> list[Sequence[T]]:
    """By default, as many as one SQL statement may have for parameters."""
    return [values[start : start + size] for start in range(0, len(values), size)]
