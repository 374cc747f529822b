"""Finding candidates, and accepting or rejecting them."""

import math
from collections.abc import Callable

import streamlit as st

from nounbench.annotate.candidates import STATUSES
from nounbench.annotate.items import Example
from nounbench.corpus.mining.ranking import PAIRS_TAGGED
from nounbench.languages import get_language
from nounbench.ui.jobs import job_panel
from nounbench.ui.pages.mining.sentences import show_sentence
from nounbench.ui.widgets import keep, plain, showing_errors
from nounbench.workspace import Project

_ROWS_A_PAGE = 100
_MOST_PREVIEWED = 3
_ORIGINS = {"corpus": "From the corpus", "names": "From a list of names"}
_COLUMNS = {
    "compound": st.column_config.TextColumn("Compound"),
    "modifier": st.column_config.TextColumn("Modifier"),
    "head": st.column_config.TextColumn("Head"),
    "frequency": st.column_config.NumberColumn("Frequency", format="localized"),
    "association": st.column_config.NumberColumn(
        "Association", format="%.2f", help="0 for words that meet by chance, 1 for words that never part"
    ),
    "sentence": st.column_config.TextColumn("Example", width="large"),
}


def render(project: Project) -> None:
    origin = st.radio("Source", list(_ORIGINS), format_func=_ORIGINS.__getitem__, horizontal=True)
    is_mined = not project.candidates(1, origin=origin, status=None).empty
    with st.expander("Mine again") if is_mined else st.container():
        (_corpus_form if origin == "corpus" else _names_form)(project)
    job_panel(project, "mine" if origin == "corpus" else "mine_uploaded_names")
    if is_mined:
        _review(project, origin)
        _sample_form(project, origin)


def _corpus_form(project: Project) -> None:
    if project.record.corpus is None:
        st.info("This project has no corpus. Add text on the Corpus page, or mine a list of names.")
        return
    st.markdown("Finds pairs of words that behave as noun compounds. Nothing is added until you accept it.")
    with st.form("mine", border=False):
        least = st.number_input("Least frequency", 1, value=None, placeholder="by corpus size", width=240)
        tagged = None
        if get_language(project.record.language).spaced:
            reason = "More pairs give more candidates, and take longer"
            tagged = st.number_input(
                "Pairs to check", 1, value=PAIRS_TAGGED, step=5000, help=reason, width=240
            )
        if st.form_submit_button("Find candidates", type="primary"):
            with showing_errors():
                project.start_job("mine", min_frequency=least, pairs_tagged=tagged)


def _names_form(project: Project) -> None:
    with st.form("names", border=False, clear_on_submit=True):
        label = "Names of entries and categories, one on each line or in each cell (text, CSV or XLSX)"
        files = st.file_uploader(label, accept_multiple_files=True)
        if st.form_submit_button("Find candidates", type="primary"):
            with showing_errors():
                token = keep(project, files)
                project.start_job("mine_uploaded_names", token=token)


def _review(project: Project, origin: str) -> None:
    left, middle, right = st.columns([3, 2, 1], vertical_alignment="bottom")
    search = left.text_input("Search", placeholder="part of a compound").strip()
    status = middle.selectbox("Show", STATUSES, format_func=str.capitalize)
    total = project.count_candidates(origin=origin, status=status, search=search)
    if message := st.session_state.pop("mining outcome", None):
        st.success(plain(message))
    if not total:
        st.info("No candidate matches. Clear the search, or show other candidates.")
        return
    view = f"{project.id} {origin} {status} {search}"
    pages = math.ceil(total / _ROWS_A_PAGE)
    page = min(pages, right.number_input("Page", 1, key=f"page {view}"))
    found = project.candidates(
        _ROWS_A_PAGE, origin=origin, status=status, search=search, offset=(page - 1) * _ROWS_A_PAGE
    )
    compounds = found["compound"].tolist()
    corpus = project.load_corpus()
    previews = _previews(project, compounds, corpus.version if corpus else None, project.script())
    st.caption(
        f"{total:,} {status}, the best first. Page {page:,} of {pages:,}. Tick rows to see their sentences."
    )
    table = st.dataframe(
        found.assign(sentence=[examples[0].text if examples else "" for examples in previews]),
        column_config=_COLUMNS,
        column_order=[name for name in _COLUMNS if name != "association" or origin == "corpus"],
        hide_index=True,
        on_select="rerun",
        # Ticks are kept by position, so they must not outlive the rows that they were made on.
        key=f"candidates {view} {hash(tuple(compounds))}",
    )
    rows = table["selection"]["rows"]
    _decide(project, status, [compounds[row] for row in rows])
    for row in rows[::-1][:_MOST_PREVIEWED]:
        with st.container(border=True):
            st.markdown(f"**{plain(compounds[row])}**")
            for example in previews[row]:
                show_sentence(example)
            if not previews[row]:
                st.caption("The corpus has no whole sentence with it.")


@st.cache_data(max_entries=20, show_spinner=False)
def _previews(
    _project: Project, compounds: list[str], corpus_version: str | None, script: str | None
) -> list[list[Example]]:
    """Ticking a row runs the page again. The last two arguments only key the cache."""
    return _project.preview_examples(compounds)


def _decide(project: Project, status: str, ticked: list[str]) -> None:
    actions: dict[str, tuple[Callable[[list[str]], object], str]] = {}
    if status != "accepted":
        actions["Accept"] = project.accept, ""
    if status == "open":
        actions["Reject"] = project.reject, f"Rejected: {len(ticked)}."
    if status == "rejected":
        actions["Reopen"] = project.reopen_candidates, f"Reopened: {len(ticked)}."
    row = st.container(horizontal=True)
    for label, (act, message) in actions.items():
        if row.button(label, type="primary" if label == "Accept" else "secondary", disabled=not ticked):
            with showing_errors():
                st.session_state["mining outcome"] = str(act(ticked) or message)
                st.rerun()


def _sample_form(project: Project, origin: str) -> None:
    st.subheader("Take a random sample")
    with st.form("sample", border=False):
        left, middle, right = st.columns(3)
        size = left.number_input("Compounds", 1, value=100)
        top = middle.number_input("Among the best", 1, value=2000, help="Counting open candidates only")
        seed = right.number_input("Seed", 0, help="The same seed draws the same sample")
        if st.form_submit_button("Accept the sample"):
            with showing_errors():
                project.start_job("accept_sample", size=size, seed=seed, top=top, origin=origin)
    job_panel(project, "accept_sample")
