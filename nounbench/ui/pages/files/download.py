"""Choosing a view of the dataset, seeing what it leaves out, and downloading it."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import streamlit as st

from nounbench.annotate.projects import ProjectRecord
from nounbench.exports.datasets import Format
from nounbench.ui.jobs import job_panel
from nounbench.ui.pages.view_options import choose_filter, choose_rule
from nounbench.ui.widgets import download_button, plain, showing_errors
from nounbench.workspace import Project

# Up to this many compounds and ratings, the file is made at once; beyond it, by a job.
_QUICK_ROWS = 50_000


def render(project: Project) -> None:
    tally = project.tally()
    formats = project.export_formats()
    name = st.radio("Format", list(formats), horizontal=True)
    st.caption(formats[name].description)
    options = {"format": name, **_options(project.record, formats[name])}
    with showing_errors():
        if tally.compounds + tally.judgements <= _QUICK_ROWS:
            _make_at_once(project, options)
        else:
            _make_by_job(project, options)


def _options(record: ProjectRecord, layout: Format) -> dict[str, Any]:
    options: dict[str, Any] = {}
    with st.container(horizontal=True):
        if "filter" in layout.options:
            options |= choose_filter(record, {})
        if "rule" in layout.options:
            options["rule"] = choose_rule(record)
    if "unfinished" in layout.options:
        options["unfinished"] = st.checkbox("Add the labels that unfinished compounds have so far")
    if "identify" in layout.options:
        options["identify"] = st.checkbox(
            "Add annotators' names and worker ids. Otherwise they are pseudonymous"
        )
    return options


def _make_at_once(project: Project, options: dict[str, Any]) -> None:
    with TemporaryDirectory() as folder:
        report = project.export(output=Path(folder, project.export_name(options["format"])), **options)
        data = report.path.read_bytes()
    summary = report.summary(f"The file holds {report.contents}.")
    (st.warning if report.simulated or not report.compounds else st.info)(plain(summary))
    if report.compounds:
        download_button("Download", data, report.path.name, primary=True)


def _make_by_job(project: Project, options: dict[str, Any]) -> None:
    output = project.home / "exports" / str(project.id) / project.export_name(options["format"])
    made = st.session_state.setdefault(f"export {project.id}", {})
    if st.button("Prepare the file"):
        made.update(options=options, job=project.start_job("export", output=str(output), **options))
    if made.get("options") == options:
        job = job_panel(project, "export")
        if job and job.id == made["job"] and job.state == "done":
            download_button("Download", output.read_bytes, output.name, primary=True)
