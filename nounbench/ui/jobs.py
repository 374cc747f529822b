"""Starting background jobs from a page, and following them."""

from contextlib import suppress
from typing import Any

import streamlit as st

from nounbench.errors import NounbenchError
from nounbench.ui.widgets import plain
from nounbench.workspace import Project
from nounbench.workspace.jobs import Job


def is_running(project: Project, task: str) -> bool:
    return (job := project.latest_job(task)) is not None and job.state == "running"


def start_own_job(project: Project, task: str, **arguments: Any) -> None:
    st.session_state[f"own job {task}"] = project.start_job(task, **arguments)


def own_job_panel(project: Project, task: str) -> Job | None:
    """For a job whose outcome soon goes stale: it is shown only to those who started it or saw it run."""
    if (job := project.latest_job(task)) and job.state == "running":
        st.session_state[f"own job {task}"] = job.id
    return job_panel(project, task) if job and job.id == st.session_state.get(f"own job {task}") else None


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
