"""Trying strategies on labels that the project already has."""

import streamlit as st

from nounbench.exports import curves
from nounbench.learning.simulation import Simulation
from nounbench.learning.strategies import STRATEGIES
from nounbench.rcrl.models import MODELS
from nounbench.ui.jobs import is_running, job_panel
from nounbench.ui.widgets import json_download_button, plain, showing_errors
from nounbench.workspace import Project

_ANSWERS = ("Always right", "Noisy", "This project's own judgements")


def render(project: Project) -> None:

    st.caption(
        "Replays this project's finished labels through rounds and training. The project is not changed."
    )
    with showing_errors():
        _start(project)
    job = project.latest_job("simulate")
    if job is None or job.state != "done":
        job_panel(project, "simulate")
        return
    found = Simulation(**job.result)
    st.write(plain(found.description))
    for column, chart in zip(st.columns(2, gap="large"), curves.simulated(found), strict=False):
        column.altair_chart(chart)
    st.dataframe(found.summary(), hide_index=True, placeholder="")
    json_download_button(job.result, f"{project.name}-simulation")


def _start(project: Project) -> None:
    record, runs = project.record, project.model_runs(1)
    what, who, how_long = st.columns(3, gap="large")
    strategies = what.multiselect(
        "Strategies", list(STRATEGIES), list(dict.fromkeys([record.settings.round_strategy, "random"]))
    )
    models = what.multiselect("Models", [*MODELS, "tfidf"], runs[0].model if runs else next(iter(MODELS)))
    answers = who.selectbox("Answers", _ANSWERS)
    right = who.slider("Share right", 0.3, 1.0, 0.8, format="percent") if answers == "Noisy" else 1.0
    raters = [""]
    if answers != _ANSWERS[0]:
        raters = who.multiselect("Raters a compound", ["adaptive", "1", "2", "3", "5"], ["adaptive", "3"])
    size = how_long.number_input("Round size", 1, 10**6, record.settings.round_size, 10)
    labels = how_long.number_input("Stop after so many labels", 1, value=None, step=50, placeholder="All")
    seeds = how_long.number_input("Seeds", 1, 100, 5)
    plans = [f"{strategy}:{count}:{model}" for strategy in strategies for count in raters for model in models]
    if st.button("Simulate", type="primary", disabled=not plans or is_running(project, "simulate")):
        options = {
            "raters_right": right,
            "recorded": answers == _ANSWERS[2],
            "size": size,
            "labels": labels,
            "seeds": seeds,
        }
        project.start_job("simulate", plans=plans, **options)
