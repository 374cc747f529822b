"""Numbers, lists, tables and users' own text, as messages and reports write them."""

import json
from collections.abc import Sequence


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(parts: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def quoted(text: str, limit: int = 60) -> str:
    """A user's text in a message: short, on one line, and harmless in a terminal."""
    shown = "".join(c if c.isprintable() else " " for c in text[:limit])
    return f'"{shown}…"' if len(text) > limit else f'"{shown}"'


def aligned(rows: Sequence[Sequence[object]]) -> list[str]:
    """A table for a terminal, where a Chinese character is two columns wide."""
    from rich.cells import cell_len, set_cell_size

    cells = [list(map(str, row)) for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    return ["  ".join(map(set_cell_size, row, widths)).rstrip() for row in cells]


def readable_json(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, indent=2)
