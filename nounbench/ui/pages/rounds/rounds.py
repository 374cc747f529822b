"""Previewing, opening, following and closing rounds, and what happens by itself."""

from typing import Any

import sqlalchemy as sa
import streamlit as st

from nounbench.learning.strategies import STRATEGIES
from nounbench.ui.jobs import is_running, job_panel
from nounbench.ui.widgets import plain, showing_errors
from nounbench.workspace import Project
from nounbench.workspace.upkeep import NEXT_ROUND, RETRAIN

_REFRESH_SECONDS = 10
_ASKED = "round job"


def render(project: Project) -> None:
    _follow(project)
    new, automatic = st.columns([3, 2], gap="large")
    with new, showing_errors():
        st.subheader("Next round", anchor=False)
        _open(project)
    with automatic, showing_errors():
        st.subheader("By itself", anchor=False)
        _automatic(project)


def _state(row: sa.Row) -> str:
    return "closed" if row.closed_at else "finished" if row.finished == row.size and not row.pilot else "open"


@st.fragment(run_every=_REFRESH_SECONDS)
def _follow(project: Project) -> None:
    if not (rounds := project.rounds()):
        st.info(
            "No round has been opened, so every compound is open for labelling. Open one to choose a batch."
        )
        return
    rows = [
        {
            "Round": row.number,
            "Strategy": f"pilot, {row.strategy}" if row.pilot else row.strategy,
            "State": _state(row),
            "Compounds": row.size,
            "By the model": row.by_model,
            "Finished": None if row.pilot else row.finished,
            "Progress": None if row.pilot or not row.size else row.finished / row.size,
            **({"In doubt": row.in_doubt} if any(other.in_doubt for other in rounds) else {}),
            "Judgements": row.judgements,
        }
        for row in reversed(rounds)
    ]
    progress = st.column_config.ProgressColumn(min_value=0, max_value=1, format="percent")
    st.dataframe(
        rows,
        hide_index=True,
        placeholder="",
        column_config={"Progress": progress},
        height="auto" if len(rows) < 7 else 250,
    )
    st.caption("Compounds that had an answer before the first round are finished too, and not counted here.")
    about = "Compounds in doubt finish as they are. Other unfinished ones can be chosen again."
    with st.container(horizontal=True), showing_errors():
        for row in rounds:
            if _state(row) == "open" and st.button(f"Close round {row.number}", help=about):
                project.close_round(row.number)
                st.rerun()


def _open(project: Project) -> None:
    settings, names = project.record.settings, list(STRATEGIES)
    pilot = st.checkbox("Pilot: try the instructions, and keep the answers out of the dataset")
    captions = [strategy.summary for strategy in STRATEGIES.values()]
    strategy = st.radio(
        "Strategy", names, names.index("random" if pilot else settings.round_strategy), captions=captions
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        size = st.number_input("Size", min_value=1, value=settings.round_size, step=10, width=160)
        asked = {"strategy": strategy, "size": size, "pilot": pilot}
        busy = is_running(project, "open_round") or is_running(project, "preview_round")
        job = project.latest_job("preview_round")
        # A preview holds for as long as the choices above stay as they were.
        previewed = job is not None and st.session_state.get(_ASKED) == (job.id, asked)
        if st.button("Preview", disabled=busy):
            st.session_state[_ASKED] = project.start_job("preview_round", **asked), asked
            st.rerun()
        if st.button("Open round", type="primary", disabled=busy):
            st.session_state.pop(_ASKED, None)
            project.start_job(
                "open_round", **({"preview": job.result} if job and previewed and job.result else asked)
            )
            st.rerun()
    if previewed:
        if (job := job_panel(project, "preview_round")) and job.result:
            _preview(project, job.result)
    elif (job := job_panel(project, "open_round")) and job.result:
        with st.expander("Its compounds"):
            st.dataframe({"Compound": job.result["compounds"]}, hide_index=True)


def _preview(project: Project, preview: dict[str, Any]) -> None:
    question = project.record.scheme.main_question
    table = {
        "Compound": preview["compounds"],
        "Chosen": ["by the model" if how == "model" else "at random" for how in preview["entered"]],
    }
    if any(value is not None for value in preview["expected"]):
        table["The model expects"] = [
            None if value is None else question.name_of(value) for value in preview["expected"]
        ]
        table["Confidence"] = preview["confidence"]
    st.dataframe(
        table,
        hide_index=True,
        placeholder="",
        column_config={"Confidence": st.column_config.NumberColumn(format="%.2f")},
    )


def _automatic(project: Project) -> None:
    now, names = project.record.settings, list(STRATEGIES)
    with st.form("automatic", border=False):
        changes = {
            "retrain": st.checkbox("Retrain the model as compounds finish", now.retrain),
            "budget": st.number_input(
                "Open rounds up to so many judgements (0: never)", 0, 10**9, now.budget, 100
            ),
            "round_strategy": st.selectbox("Their strategy", names, names.index(now.round_strategy)),
            "round_size": st.number_input("Compounds in each", 1, 10**6, now.round_size, 10),
        }
        if st.form_submit_button("Save"):
            project.configure(**changes)
            st.rerun()
    st.caption(f"Judgements spent so far, checks, pilots and imports aside: {project.judgements_spent():,}.")
    runs = project.model_runs(1)
    if runs:
        st.caption(
            plain(f"The model is {runs[0].model}, from {runs[0].labelled:,} labels. {runs[0].verdict}")
        )
    else:
        st.caption("There is no model yet. If one needs a download, train it once on the Model page.")
    for task, title in ((RETRAIN, "Retraining"), (NEXT_ROUND, "Opening the next round")):
        if (
            (job := project.latest_job(task))
            and job.state != "done"
            and (job.state == "running" or not runs or job.alive_at > runs[0].created_at)
        ):
            st.write(f"**{title}**")
            job_panel(project, task)
