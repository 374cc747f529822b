"""Pieces that the curator's pages share. Streamlit reads labels and alerts as Markdown; these do not."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress

import streamlit as st

from nounbench.annotate.items import cut_at_highlights
from nounbench.errors import NounbenchError
from nounbench.workspace import Project
from nounbench.workspace.jobs import Job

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


def job_panel(project: Project, task: str) -> Job | None:
    """Follow the latest job of a kind, and rerun the page when it ends. Gives that job."""
    job = project.latest_job(task)
    if job is None:
        return None
    if job.state == "running":
        _follow(project, task)
    else:
        {"done": st.success, "cancelled": st.warning, "failed": st.error}[job.state](plain(job.message))
        if job.can_retry and st.button("Try again", key=f"retry {task}"):
            project.retry_job(task)
            st.rerun()
    return job


@st.fragment(run_every=1)
def _follow(project: Project, task: str) -> None:
    job = project.latest_job(task)
    if job is None or job.state != "running":
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="center"):
        st.progress(job.share_done or 0.0, plain(job.step or "Starting"))
        if st.button("Cancel", key=f"cancel {task}"):
            with suppress(NounbenchError):  # it has just ended
                project.cancel_job(task)
            st.rerun()
