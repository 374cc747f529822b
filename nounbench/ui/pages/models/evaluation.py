"""How good the models are on labels that they were not trained on."""

from typing import Any

import streamlit as st

from nounbench.formats.limits import MAX_MEGABYTES
from nounbench.rcrl.evaluation.results import TITLES
from nounbench.rcrl.evaluation.sweeps import USUAL_VALUES
from nounbench.rcrl.models import MODELS
from nounbench.ui.jobs import is_running, job_panel
from nounbench.ui.pages.models import charts
from nounbench.ui.pages.models.hyperparameters import choose_hyperparameters
from nounbench.ui.widgets import json_download_button, keep, plain, showing_errors
from nounbench.workspace import Project

_FILE = "file"
_SPLITS = {
    "cv": "Cross-validation",
    "paper": "70/10/20 split",
    "heads": "No shared heads",
    _FILE: "Test file",
}
_KINDS = {
    "missed metaphor": "Missed metaphors: taken as more literal than they are",
    "missing pattern": "Missing patterns: taken as more idiomatic than they are",
}


def render(project: Project) -> None:
    compare, sweep = st.tabs(["Compare models", "Sweep hyperparameters"])
    with compare, showing_errors():
        _compare(project)
    with sweep, showing_errors():
        _sweep(project)


def _compare(project: Project) -> None:
    models = list(MODELS)
    names = st.multiselect("Models", models, models[:1], help="The majority baseline is always added.")
    split = st.radio("Test on", list(_SPLITS), format_func=_SPLITS.__getitem__, horizontal=True)
    file = None
    if split == _FILE:
        file = st.file_uploader("Compounds with finished labels", max_upload_size=MAX_MEGABYTES)
    options = choose_hyperparameters("evaluate")
    ready = names and (file or split != _FILE) and not is_running(project, "evaluate_upload")
    if st.button("Evaluate", type="primary", disabled=not ready):
        token = keep(project, [file]) if file else None
        project.start_job(
            "evaluate_upload", token=token, models=names, split=None if file else split, **options
        )
    if (job := job_panel(project, "evaluate_upload")) is None:
        st.info(
            "Choose models and evaluate them on the finished compounds. The project's model is not changed."
        )
    elif job.result:
        _results(project, job.result)


def _results(project: Project, found: dict[str, Any]) -> None:
    settings = "".join(f", {name}={value}" for name, value in found["settings"].items())
    st.caption(plain(" ".join([f"With 95% intervals. Seed {found['seed']}{settings}.", *found["notes"]])))
    st.dataframe(found["table"], hide_index=True, height="content")
    json_download_button(found, f"{project.name}-evaluation")

    result = found["models"][st.selectbox("Look into", list(found["models"]), width=300)]
    question, (left, right) = project.record.scheme.main_question, st.columns(2)
    with left:
        st.subheader("Calibration", anchor=False)
        if question.is_score:
            st.caption(f"A score is right if it lies within {question.tolerance} of the label.")
        charts.reliability(result["reliability"])
    if result["confusion"]:
        with right:
            st.subheader("Confusion matrix", anchor=False)
            charts.confusion(result["confusion"], question.values)
    if result["curve"]:
        st.subheader("Training, in the first fold", anchor=False)
        charts.curves(result["curve"])
    st.subheader("Errors", anchor=False)
    for column, (kind, title) in zip(st.columns(2), _KINDS.items(), strict=True):
        mistakes = [mistake for mistake in result["mistakes"] if mistake["kind"] == kind]
        column.caption(f"{title} ({len(mistakes):,})")
        if mistakes:
            numbers = {name: st.column_config.NumberColumn(format="%.3g") for name in ("label", "predicted")}
            numbers["confidence"] = st.column_config.NumberColumn(format="%.2f")
            column.dataframe(
                mistakes, column_order=["compound", *numbers], column_config=numbers, hide_index=True
            )


def _sweep(project: Project) -> None:

    names = st.multiselect("Vary, one at a time", list(USUAL_VALUES), list(USUAL_VALUES))
    model = st.radio("On", ["rcrl", "rcrl-plus"], horizontal=True)
    if st.button("Sweep", disabled=not names or is_running(project, "sweep")):
        project.start_job("sweep", values={name: [] for name in names}, model=model)
    st.caption(
        "Each value is cross-validated without the test part of the 70/10/20 split. Bands are 95% intervals."
    )
    if (job := job_panel(project, "sweep")) and job.result:
        charts.sweep(job.result["points"], TITLES[job.result["measure"]])
