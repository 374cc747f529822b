"""Moving the filter's limits, and seeing what they remove."""

import streamlit as st

from nounbench.exports.report import sections
from nounbench.ui.pages.quality.shared import (
    bound_to_view,
    choose_filter,
    current_report,
    draw,
    has_judgements,
)
from nounbench.workspace import Project


def render(project: Project) -> None:
    report = current_report(project)
    if not has_judgements(project, report):
        return
    with st.container(horizontal=True, gap="large"):
        choose_filter()
        if report.scores and report.filter.name != "none":
            st.slider("Largest deviation, in SDs", 0.5, 5.0, step=0.1, **bound_to_view("max_deviation"))
            st.slider("Lowest Spearman's rho", 0.0, 1.0, step=0.05, **bound_to_view("min_spearman"))
    st.caption("A filter never deletes anything. Choose the same one on the Export page to get this dataset.")
    for section in (
        sections.filter_summary,
        sections.filter_trade_off,
        sections.high_sd,
        sections.dropped,
        sections.removed,
    ):
        draw(section(report))
