"""The queue of disputed and skipped compounds, one at a time."""

import streamlit as st

from nounbench.exports.report.blocks import Table
from nounbench.ui.pages.quality.case import Place, draw_case, last_step, shown_item
from nounbench.ui.pages.quality.shared import (
    choose_filter,
    choose_rule,
    current_comments,
    current_report,
    draw_table,
    has_judgements,
)
from nounbench.workspace import Project

_KEY = "review"
_MOST_COMMENTS = 2000


def render(project: Project) -> None:
    report = current_report(project)
    if not has_judgements(project, report):
        return
    queue = project.review_queue(report.dataset)
    with st.container(horizontal=True):
        choose_filter()
        choose_rule(project)
        reasons = sorted({reason for why in queue.why.unique() for reason in why.split("; ")})
        if reason := st.selectbox(
            "Only", reasons, None, placeholder="Every reason", width=280, key="review only"
        ):
            queue = queue[queue.why.str.contains(reason, regex=False)]
    item_id = shown_item(_KEY, queue.index)
    if item_id is not None:
        at = queue.index.get_loc(item_id)
        neighbours = (int(queue.index[(at + step) % len(queue)]) for step in (-1, 1))
        place = Place(f"{at + 1:,} of {len(queue):,}: {queue.why[item_id]}", *neighbours)
        draw_case(project, report.dataset, item_id, _KEY, place)
    else:
        st.success("Nothing is waiting for review. The History page opens any compound.")
        if last_step(_KEY):
            draw_case(project, report.dataset, None, _KEY)
    if len(comments := current_comments(project)):
        with st.expander(f"Annotators' comments, on any compound ({len(comments):,})", expanded=True):
            draw_table(
                Table(comments.drop(columns="item_id").head(_MOST_COMMENTS).rename(columns=str.capitalize))
            )
            if len(comments) > _MOST_COMMENTS:
                st.caption(f"These are the newest {_MOST_COMMENTS:,}. The ratings export holds them all.")
