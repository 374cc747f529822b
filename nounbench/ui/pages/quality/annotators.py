"""Each annotator's figures, and pausing or excluding them."""

from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from nounbench.exports.report import sections
from nounbench.ui.pages.quality.shared import current_report, draw, draw_table, has_judgements
from nounbench.ui.widgets import plain, showing_errors
from nounbench.workspace import Project


def render(project: Project) -> None:
    report = current_report(project)
    if not has_judgements(project, report):
        return
    names = {member["annotator"]: member["name"] or member["worker id"] for member in project.team()}
    table = sections.annotator_table(report)
    rows = table.rows.copy()
    rows.insert(1, "Name", rows["Annotator"].map(names).fillna(""))
    draw_table(replace(table, rows=rows))
    draw([sections.annotator_legend(report), *sections.dropped(report)])

    st.subheader("Pause or exclude someone", anchor=False)
    members = report.records.members.set_index("pseudonym")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        who = st.selectbox(
            "Annotator",
            members.index,
            index=None,
            format_func=lambda pseudonym: f"{pseudonym} {names.get(pseudonym) or ''}".strip(),
            width=280,
            key="annotator to act on",
        )
        excluded, paused = members.loc[who, ["excluded", "paused"]] if who else (False, False)
        _button("Pause", project.pause, who, "is paused", offered=not (excluded or paused))
        _button("Exclude", project.exclude, who, "is excluded", offered=not excluded)
        _button("Reinstate", project.reinstate, who, "is back", offered=excluded or paused)
    st.caption(
        "Someone who is paused gets no more cards. Someone who is excluded gets none either: "
        "their judgements stop counting, and their compounds go to others. Reinstating undoes both."
    )


def _button(label: str, action: Callable[[str], None], who: str | None, outcome: str, offered: bool) -> None:
    def act(annotator: str) -> None:
        with showing_errors():
            action(annotator)
            st.toast(plain(f"{annotator} {outcome}."))

    st.button(label, on_click=act, args=(who,), disabled=not (who and offered))
