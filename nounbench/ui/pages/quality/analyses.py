"""The lexicon paper's analyses, on the project's own data."""

import streamlit as st

from nounbench.exports.report import sections
from nounbench.ui.pages.quality.shared import choose_filter, choose_rule, current_report, draw, has_judgements
from nounbench.workspace import Project


def render(project: Project) -> None:
    report = current_report(project)
    if not report.progress["imported_labels"] and not has_judgements(project, report):
        return
    with st.container(horizontal=True):
        choose_filter()
        choose_rule(project)
    analyses = {
        "Disagreement": [*sections.high_sd(report), *sections.spreads(report)],
        "The compound and its parts": [*sections.parts_and_whole(report)],
        "Balance": [*sections.balance(report)],
    }
    analyses = {title: blocks for title, blocks in analyses.items() if blocks}
    if not analyses:
        st.info("No compound has a label yet. Wait for more judgements, or decide some on the Review page.")
        return
    # Only the open tab is drawn: a browser takes some 50 ms over each plot.
    for tab, blocks in zip(st.tabs(list(analyses), on_change="rerun"), analyses.values(), strict=True):
        if tab.open:
            with tab:
                draw(blocks)
