"""Training the project's model, and asking it about compounds."""

import html
from datetime import UTC, datetime
from typing import Any

import streamlit as st

from nounbench.formats.limits import MAX_COMPOUND_LENGTH, MAX_MEGABYTES
from nounbench.learning.predicting import label_text
from nounbench.learning.runs import Run
from nounbench.rcrl.models import MODELS
from nounbench.ui.jobs import is_running, job_panel, own_job_panel, start_own_job
from nounbench.ui.pages.models import charts
from nounbench.ui.pages.models.hyperparameters import choose_hyperparameters
from nounbench.ui.widgets import (
    download_button,
    highlighted,
    keep,
    plain,
    showing_errors,
)
from nounbench.workspace import Project
from nounbench.workspace.upkeep import RETRAIN

_RUNS_SHOWN = 20


def render(project: Project) -> None:
    runs = project.model_runs(_RUNS_SHOWN)
    _train(project, runs[0].model if runs else None)
    if not runs:
        st.info(
            "There is no model yet. Once some compounds are finished, train one: "
            "its suggestions appear on the cards, and it can choose the next round."
        )
        return
    one, file, history = st.tabs(["Ask about a compound", "Score a file", "Trainings"])
    with one, showing_errors():
        _explain(project)
    with file, showing_errors():
        _score_file(project)
    with history:
        _history(runs)


def _train(project: Project, current: str | None) -> None:
    name = st.selectbox(
        "Model", list(MODELS), list(MODELS).index(current) if current in MODELS else 0, width=300
    )
    download = " Its first training downloads the encoder." if MODELS[name].uses_encoder else ""
    st.caption(plain(f"{MODELS[name].summary}.{download}"))
    options = choose_hyperparameters("train")
    with showing_errors():
        if st.button("Train", type="primary", disabled=is_running(project, "train")):
            project.start_job("train", model=name, **options)
    job_panel(project, "train")
    if is_running(project, RETRAIN):
        st.write("**Retraining by itself**, as more compounds have finished")
        job_panel(project, RETRAIN)


def _history(runs: list[Run]) -> None:
    rows = [
        {
            "Trained (UTC)": datetime.fromtimestamp(run.created_at, UTC).strftime("%Y-%m-%d %H:%M"),
            "Model": run.model,
            "Labels": run.labelled,
            "Scored": run.suggested,
            "Corpus": run.corpus or "",
            "Seed": run.seed,
            "Settings": ", ".join(f"{name}={value}" for name, value in run.settings.items()),
        }
        for run in runs
    ]
    st.caption("The first is the project's model. To measure how good it is, run an Evaluation.")
    st.dataframe(rows, hide_index=True)
    if runs[0].curve:
        charts.curves(runs[0].curve)


def _explain(project: Project) -> None:
    with st.form("explain", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        compound = st.text_input("Compound", max_chars=MAX_COMPOUND_LENGTH, width=300)
        asked = st.form_submit_button("Explain")
    if asked:
        start_own_job(project, "explain", compound=compound)
    # An explanation from an earlier visit may be an earlier model's.
    if (job := own_job_panel(project, "explain")) and job.result:
        _explanation(job.result)


def _explanation(found: dict[str, Any]) -> None:

    left, right = st.columns([1, 2])
    if found["probabilities"]:
        left.dataframe(
            [{"Degree": value, "Probability": share} for value, share in found["probabilities"].items()],
            column_config={
                "Probability": st.column_config.ProgressColumn(min_value=0, max_value=1, format="%.2f")
            },
            hide_index=True,
        )
    if found["nearest"]:
        rows = [
            {"Nearest labelled": near["compound"], "Label": label_text(near["label"])}
            for near in found["nearest"]
        ]
        left.dataframe(rows, hide_index=True)
    if not any(found["matches"].values()):
        right.caption("No corpus has given any pattern or linking verb for this compound.")
    for kind, matches in found["matches"].items():
        if matches:
            right.markdown(f"**{kind.capitalize()}**")
        for match in matches:
            lines = "".join(f"<li>{highlighted(text, spans)}</li>" for text, spans, _ in match["lines"])
            title = f"{html.escape(match['text'])} ({match['count']:,})"
            right.html(f"<details><summary>{title}</summary><ul>{lines}</ul></details>")


def _score_file(project: Project) -> None:
    file = st.file_uploader("A list or table of compounds, seen before or not", max_upload_size=MAX_MEGABYTES)
    evidence = st.checkbox("Add each prediction's evidence")
    if st.button("Score", disabled=file is None or is_running(project, "predict_upload")) and file:
        token = keep(project, [file])
        start_own_job(project, "predict_upload", token=token, evidence=evidence)
    if (job := own_job_panel(project, "predict_upload")) and job.state == "done":
        download_button("Download", project.predictions_file.read_bytes, f"{project.name}-predictions.csv")
