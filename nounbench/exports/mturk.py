"""An input batch for Amazon Mechanical Turk, which pastes each cell into a page's HTML as it is."""

import html
import re
from pathlib import Path

import pandas as pd
import sqlalchemy as sa

from nounbench.annotate.items import SENTENCES_PER_CARD, cut_at_highlights, sentences_of
from nounbench.formats.replacing import replacing

# What a spreadsheet would run, and what MTurk refuses: line breaks, and characters past the basic plane.
_TO_ENCODE = re.compile(r"[=+@＝＋－＠\x00-\x1f\U00010000-\U0010ffff]|(?<![a-zA-Z0-9])-")


def write_batch(conn: sa.Connection, items: pd.DataFrame, path: Path) -> None:
    names = ["compound", *(["sense"] if items["sense"].ne("").any() else []), "modifier", "head"]
    table = items[names].map(_as_html)
    sentences = sentences_of(conn, items.index)
    for at in range(SENTENCES_PER_CARD):
        shown = (sentences.get(item_id, [])[at : at + 1] for item_id in items.index)
        table[f"sentence{at + 1}"] = [_highlighted(own[0]) if own else "" for own in shown]
    with replacing(path) as draft:  # without a byte-order mark, which would become part of the first name
        table.to_csv(draft, index=False, encoding="utf-8", lineterminator="\r\n")


def _as_html(text: str) -> str:
    return _TO_ENCODE.sub(lambda found: f"&#{ord(found[0])};", html.escape(text))


def _highlighted(sentence: sa.Row) -> str:
    pieces = map(_as_html, cut_at_highlights(sentence.text, sentence.spans))
    return "".join(f"<strong>{piece}</strong>" if at % 2 else piece for at, piece in enumerate(pieces))
