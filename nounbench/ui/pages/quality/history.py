"""A searchable table of all the compounds, which opens any one's history."""

import streamlit as st

from nounbench.annotate.review.history import search
from nounbench.exports.report.blocks import Table
from nounbench.ui.pages.quality.case import draw_case
from nounbench.ui.pages.quality.shared import (
    choose_filter,
    choose_rule,
    current_comments,
    current_report,
    draw_table,
    has_judgements,
)
from nounbench.workspace import Project

_MOST_ROWS = 20_000
_OPEN = "history of"


def render(project: Project) -> None:
    report = current_report(project)
    if not report.progress["compounds"] and not has_judgements(project, report):
        return
    with st.container(horizontal=True):
        text = st.text_input("Search", placeholder="A compound, or part of one", icon=":material/search:")
        statuses = [status for status, number in report.progress["by_status"].items() if number]
        status = st.selectbox("Status", statuses, index=None, placeholder="Any", width=200)
        choose_filter()
        choose_rule(project)
    found = search(report.dataset, text)
    found = found[found.status == status] if status else found
    if found.empty:
        st.info("No compound matches. Try fewer letters, or another status.")
        return

    titles = {"compound": "Compound", **({"sense": "Sense"} if found.sense.ne("").any() else {})}
    titles |= {"status": "Status", "origin": "Label from", "n": "Judgements"}
    figures = {question.name: question.name.replace("_", " ").capitalize() for question in report.questions}
    figures |= {"confidence": "Confidence"} if found.confidence.notna().any() else {}
    shown = found.iloc[:_MOST_ROWS]
    if (comments := current_comments(project)).item_id.isin(shown.index).any():
        shown = shown.assign(comment=comments.item_id.value_counts().reindex(shown.index, fill_value=0))
        titles["comment"] = "Comments"
    formats = dict.fromkeys(figures.values(), "%.3g")
    key = f"compounds {text} {status}"

    def open_selected() -> None:
        # Kept by id, because a decision may move the compound's row or take it away.
        if cells := st.session_state[key].selection.cells:
            st.session_state[_OPEN] = int(shown.index[cells[0][0]])

    table = Table(shown[[*titles, *figures]].rename(columns=titles | figures), formats)
    height = "auto" if len(shown) < 7 else 260
    draw_table(table, key=key, on_select=open_selected, selection_mode="single-cell", height=height)
    if len(found) > _MOST_ROWS:
        st.caption(f"These are the first {_MOST_ROWS:,} of {len(found):,}. Search to reach the others.")
    if (item_id := int(found.index[0]) if len(found) == 1 else st.session_state.get(_OPEN)) is None:
        st.caption("Click a compound to open its history.")
    else:
        draw_case(project, report.dataset, item_id, "history")
