"""The project's compounds, where doubtful splits are confirmed or corrected."""

import pandas as pd
import streamlit as st

from nounbench.ui.widgets import showing_errors
from nounbench.wording import counted
from nounbench.workspace import Project

_PARTS = ["modifier", "head"]
_MAX_SHOWN = 5_000
_COLUMNS = {
    "compound": st.column_config.TextColumn("Compound"),
    "sense": st.column_config.TextColumn("Sense"),
    "modifier": st.column_config.TextColumn("Modifier", required=True),
    "head": st.column_config.TextColumn("Head", required=True),
    "sure": st.column_config.CheckboxColumn("Split is right", help="Unticked where the split is doubtful"),
    "sentences": st.column_config.NumberColumn("Sentences"),
    "ratings": st.column_config.NumberColumn("Ratings"),
    "state": st.column_config.TextColumn("State"),
}
_CHECKS = {"gold": "gold item", "test": "test question"}


def render(project: Project) -> None:
    compounds = project.compounds()
    if compounds.empty:
        st.info("This project has no compounds yet. Import a list, or mine them from a corpus.")
        return
    state = st.session_state.setdefault(f"compounds {project.id}", {"turn": 0, "saved": None})
    doubtful = int(compounds["doubtful"].sum())
    st.markdown(
        f"{counted(len(compounds), 'compound')}, {doubtful or 'none'} with a doubtful split. To correct a "
        "split, edit its modifier and head; to confirm it, tick it. If cards have shown the wrong split, "
        "the compound goes back to the annotators."
    )
    if saved := state.pop("saved", None):
        st.success(saved)
    left, right = st.columns([2, 1], vertical_alignment="bottom")
    wanted = left.text_input("Search", placeholder="part of a compound").strip()
    toggled = right.toggle(
        "Only doubtful splits",
        value=doubtful > 0,
        disabled=not doubtful or bool(wanted),
        help="A search looks at all the compounds.",
    )
    only_doubtful = toggled and not wanted
    found = compounds[compounds["compound"].str.contains(wanted, case=False, regex=False)]
    found = found[found["doubtful"]] if only_doubtful else found
    if found.empty:
        st.info("No compound matches. Try fewer letters.")
        return
    if len(found) > _MAX_SHOWN:
        st.caption(f"Showing the first {_MAX_SHOWN:,} of {len(found):,}. Search to find the others.")
    _edit(project, found.head(_MAX_SHOWN), f"{project.id} {wanted} {only_doubtful}", state)


def _edit(project: Project, found: pd.DataFrame, view: str, state: dict) -> None:
    progress = found["finished"].map({True: "finished", False: "unfinished"})
    fresh = found.assign(sure=~found["doubtful"], state=found["check"].map(_CHECKS).fillna(progress))
    fresh = fresh[[name for name in _COLUMNS if name != "sense" or found["sense"].ne("").any()]]
    # Edits are kept by position, so they must meet the rows that were shown, whatever has changed since.
    key = f"splits {view} {state['turn']}"
    if key not in st.session_state or not st.session_state[key]["edited_rows"]:
        state["shown"] = fresh
    shown = state["shown"]
    with st.form("splits", border=False):
        edited = st.data_editor(
            shown,
            column_config=_COLUMNS,
            disabled=shown.columns.difference([*_PARTS, "sure"]),
            hide_index=True,
            key=key,
        )
        save = st.form_submit_button("Save changes", type="primary")
    if not save:
        return
    changed = edited[edited[_PARTS].ne(shown[_PARTS]).any(axis=1) | (edited["sure"] & ~shown["sure"])]
    with showing_errors():
        parts = changed[_PARTS].fillna("")
        reopened = project.correct_splits({row.Index: (row.modifier, row.head) for row in parts.itertuples()})
        back = f" Back with the annotators: {counted(reopened, 'compound')}." if reopened else ""
        state.update(turn=state["turn"] + 1, saved=f"Saved {counted(len(changed), 'split')}.{back}")
        st.rerun()
