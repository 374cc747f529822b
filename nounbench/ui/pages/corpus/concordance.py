"""Searching the project's corpus."""

import html
import math

import streamlit as st

from nounbench.corpus.search import Line
from nounbench.ui.widgets import highlighted, showing_errors
from nounbench.workspace import Project

PAGE_SIZE = 25
STYLE = """<style>
.concordance { width: 100%; border-collapse: collapse; table-layout: fixed }
.concordance td { padding: .4rem .3rem; border-bottom: 1px solid #8883; overflow-wrap: anywhere }
.concordance small { display: block; opacity: .65 }
.aligned td { white-space: nowrap; overflow: hidden }
.aligned .before div { display: flex; justify-content: flex-end; white-space: pre }
.aligned .after { white-space: pre; text-overflow: ellipsis; padding-left: 0 }
.aligned .before { padding-right: 0; width: 45% }
</style>"""


def render(project: Project) -> None:
    if project.record.corpus is None:
        st.info("This project has no corpus to search. Add text on the Corpus page.")
        return
    query = st.text_input("Word or phrase", key="concordance query")
    if not query.strip():
        st.caption(
            "Whatever you type is searched as text. Case, inflection and Chinese script do not matter."
        )
        return
    with showing_errors():
        total = project.search(query, limit=0).total
        if not total:
            st.info("No sentence of the corpus has that. Try fewer words.")
            return
        count, view, paging = st.columns([2, 2, 1], vertical_alignment="bottom")
        count.metric("Sentences", f"{total:,}")
        aligned = view.toggle("Line up the matches")
        pages = math.ceil(total / PAGE_SIZE)
        page = paging.number_input(f"Page, of {pages:,}", 1, pages, key=f"concordance page {query}")
        lines = project.search(query, limit=PAGE_SIZE, offset=(page - 1) * PAGE_SIZE).lines
        rows = "".join(map(_aligned_row if aligned else _whole_row, lines))
        classes = "concordance aligned" if aligned else "concordance"
        st.html(f'{STYLE}<table class="{classes}" lang="{project.record.language}">{rows}</table>')


def _whole_row(line: Line) -> str:
    return f"<tr><td>{highlighted(line.text, line.spans)}<small>{html.escape(line.source)}</small></td></tr>"


def _aligned_row(line: Line) -> str:
    cut = line.spans[0][0] if line.spans else 0
    after = highlighted(line.text[cut:], [(start - cut, end - cut) for start, end in line.spans])
    return (
        f'<tr title="{html.escape(line.source)}">'
        f'<td class="before"><div>{html.escape(line.text[:cut])}</div></td>'
        f'<td class="after">{after}</td></tr>'
    )
