"""The compounds' sentences: which have too few, which may have two senses, and swapping one."""

from collections.abc import Callable
from functools import partial

import pandas as pd
import streamlit as st

from nounbench.ui.jobs import job_panel
from nounbench.ui.pages.mining.sentences import show_sentence
from nounbench.ui.widgets import matching, plain, showing_errors
from nounbench.workspace import Project

_MOST_SHOWN = 5000
_COLUMNS = {
    "compound": st.column_config.TextColumn("Compound"),
    "sense": st.column_config.TextColumn("Sense"),
    "sentences": st.column_config.NumberColumn("Sentences"),
    "frequency": st.column_config.NumberColumn("In corpus", help="Sentences of the corpus that have it"),
    "split_senses": st.column_config.TextColumn("Senses"),
}


def render(project: Project) -> None:
    overview = project.example_overview()
    views = {
        "All": overview,
        "Too few sentences": overview[overview["too_few"]],
        "May have two senses": overview[overview["split_senses"]],
    }
    for column, (name, rows) in zip(st.columns(3), views.items(), strict=True):
        column.metric("Compounds" if name == "All" else name, f"{len(rows):,}")
    if project.record.corpus is None:
        st.info("This project has no corpus. Add text on the Corpus page, and sentences are chosen for you.")
    elif overview["too_few"].any() and st.button("Look in the corpus for missing sentences"):
        with showing_errors():
            project.start_job("fill_examples")
    job_panel(project, "fill_examples")
    left, right = st.columns([5, 6], gap="medium")
    with left:
        item = _choose(project, views[st.selectbox("Show", list(views))])
    if item is not None:
        with right:
            _edit(project, item["compound"], item["sense"])


def _choose(project: Project, rows: pd.DataFrame) -> pd.Series | None:
    search = st.text_input("Search", placeholder="part of a compound").strip()
    found = rows[matching(project, rows["compound"], search)]
    if found.empty:
        st.info("No compound matches. Clear the search, or show all.")
        return None
    shown = found.head(_MOST_SHOWN)
    st.caption(f"Showing {len(shown):,} of {len(found):,}. Tick one to see its sentences.")
    table = st.dataframe(
        shown.assign(split_senses=shown["split_senses"].map({True: "two?", False: ""})),
        column_config=_COLUMNS,
        column_order=[name for name in _COLUMNS if name != "sense" or shown["sense"].ne("").any()],
        hide_index=True,
        placeholder="",
        on_select="rerun",
        selection_mode="single-row",
        key=f"examples {hash(tuple(shown.index))}",
    )
    return shown.iloc[next(iter(table["selection"]["rows"]), 0)]


def _edit(project: Project, compound: str, sense: str) -> None:
    st.subheader(plain(f"{compound} ({sense})" if sense else compound), anchor=False)
    shown, other = project.examples(compound, sense)
    for position, example in enumerate(shown, 1):
        text, button = st.columns([4, 1], vertical_alignment="center")
        with text:
            show_sentence(example)
        # The key names the sentence, so a late second click cannot take away the one that replaced it.
        if button.button("Replace", key=f"replace {compound} {sense} {example.text}"):
            _change(partial(project.replace_example, compound, position, sense))
    if not shown:
        st.info("It has no sentences. Write one below, or add text to the corpus.")
    with st.form(f"own {compound} {sense} {hash(tuple(example.text for example in shown))}", border=False):
        sentence = st.text_input("A sentence of your own")
        if st.form_submit_button("Add sentence"):
            _change(partial(project.add_example, compound, sentence, sense))
    if other:
        with st.container(border=True):
            st.markdown("**These uses are about something else. Is the sense different?**")
            for example in other:
                show_sentence(example)
            _settle(project, compound, sense)


def _settle(project: Project, compound: str, sense: str) -> None:
    row = st.container(horizontal=True)
    if row.button("Keep the sentences above", key=f"keep {compound} {sense}"):
        _change(partial(project.keep_sense, compound, sense))
    if row.button("Use these instead", key=f"switch {compound} {sense}"):
        _change(partial(project.switch_sense, compound, sense))
    with st.form(f"sense {compound} {sense}", border=False):
        name = st.text_input("Or label both, with a name for this sense")
        if st.form_submit_button("Add as a second item"):
            _change(partial(project.add_sense, compound, name, sense))


def _change(action: Callable[[], None]) -> None:
    with showing_errors():
        action()
        st.rerun()
