"""Pieces that the curator's pages share. Streamlit reads labels and alerts as Markdown; these do not."""

import html
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Literal

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from nounbench.annotate.items import cut_at_highlights
from nounbench.errors import NounbenchError
from nounbench.languages import get_language
from nounbench.wording import readable_json
from nounbench.workspace import Project
from nounbench.workspace.uploads import keep_upload

if TYPE_CHECKING:
    import pandas as pd

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
_STILL_MARKUP = re.compile(r"\\:(?=\S)|\\@|www(?=\\\.)|\\[<>~-](?=\\[=>-](?:\s|\\>))")


def plain(text: object) -> str:
    """Text for a place that reads Markdown, such as a label, a heading or an alert."""
    escaped = _PUNCTUATION.sub(r"\\\g<0>", str(text))
    # Emoji codes, icons, arrows and links are found after escapes are read. A word joiner hides them.
    return _STILL_MARKUP.sub("\\g<0>\u2060", escaped).replace("\n", "  \n")


def highlighted(text: str, spans: Iterable[Sequence[int]]) -> str:
    """A sentence as HTML for `st.html`, with its spans marked."""
    pieces = map(html.escape, cut_at_highlights(text, list(spans)))
    return "".join(f"<mark>{piece}</mark>" if place % 2 else piece for place, piece in enumerate(pieces))


@contextmanager
def showing_errors() -> Iterator[None]:
    """Show a user's mistake where it was made, and go on with the page."""
    try:
        yield
    except NounbenchError as error:
        st.error(plain(error))


def keep(project: Project, files: Iterable[UploadedFile]) -> str:
    """Save uploads where a job can read them, and give their token."""
    return keep_upload(project.home, ((file.name, file) for file in files))


def download_button(
    label: str, data: str | bytes | Callable[[], str | bytes], name: str, *, primary: bool = False
) -> None:
    kind: Literal["primary", "secondary"] = "primary" if primary else "secondary"
    st.download_button(label, data, name, on_click="ignore", type=kind, icon=":material/download:")


def json_download_button(data: object, name: str) -> None:
    download_button("Download as JSON", lambda: readable_json(data), f"{name}.json")


def matching(project: Project, compounds: "pd.Series", wanted: str) -> "pd.Series":
    """Which compounds hold the text, in any letter case or script."""
    language = get_language(project.record.language)
    forms = {language.in_script(wanted, script) for script in (None, *language.scripts)}
    return reduce(or_, (compounds.str.contains(form, case=False, regex=False) for form in forms))
