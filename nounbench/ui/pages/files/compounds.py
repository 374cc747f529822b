"""The project's compounds, where doubtful splits are confirmed or corrected."""

import pandas as pd
import streamlit as st

from nounbench.ui.widgets import matching, showing_errors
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
    state = st.session_state.setdefault(f"compounds {project.id}", {"turn": 0, "saved": None, "unsaved": {}})
    doubtful = int(compounds["doubtful"].sum())
    checks = int(compounds["check"].ne("").sum())
    st.markdown(
        counted(len(compounds), "compound")
        + (f" (gold items and test questions: {checks:,})" if checks else "")
        + f", {doubtful or 'none'} with a doubtful split. To correct a "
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
    found = compounds[matching(project, compounds["compound"], wanted)]
    found = found[found["doubtful"]] if only_doubtful else found
    if found.empty:
        st.info("No compound matches. Try fewer letters.")
    if len(found) > _MAX_SHOWN:
        st.caption(f"Showing the first {_MAX_SHOWN:,} of {len(found):,}. Search to find the others.")
    _edit(project, found.head(_MAX_SHOWN), f"{project.id} {wanted} {only_doubtful}", state)


@st.fragment
def _edit(project: Project, found: pd.DataFrame, view: str, state: dict) -> None:
    if len(found):
        _table(found, f"splits {view} {state['turn']}", state)
    unsaved = state["unsaved"]
    with st.container(horizontal=True, vertical_alignment="center"):
        save = st.button("Save changes", type="primary")
        if unsaved:
            st.write(f"Not saved yet: {counted(len(unsaved), 'split')}.")
    if save:
        with showing_errors():
            reopened = project.correct_splits(unsaved)
            back = f" Back with the annotators: {counted(reopened, 'compound')}." if reopened else ""
            state.update(
                turn=state["turn"] + 1, unsaved={}, saved=f"Saved {counted(len(unsaved), 'split')}.{back}"
            )
            st.rerun()


def _table(found: pd.DataFrame, key: str, state: dict) -> None:
    """Its edits go to `state["unsaved"]`, where they outlast a search or a visit to another page."""
    unsaved = state["unsaved"]
    # Edits are kept by position, so they must meet the rows that were shown, whatever has changed since.
    if key not in st.session_state or not st.session_state[key]["edited_rows"]:
        progress = found["finished"].map({True: "finished", False: "unfinished"})
        stored = found.assign(sure=~found["doubtful"], state=found["check"].map(_CHECKS).fillna(progress))
        stored = stored[[name for name in _COLUMNS if name != "sense" or found["sense"].ne("").any()]]
        state.update(stored=stored, shown=stored.copy())
        for item_id in stored.index.intersection(list(unsaved)):
            state["shown"].loc[item_id, [*_PARTS, "sure"]] = [*unsaved[item_id], True]
    stored = state["stored"]
    edited = st.data_editor(
        state["shown"],
        column_config=_COLUMNS,
        disabled=stored.columns.difference([*_PARTS, "sure"]),
        hide_index=True,
        key=key,
    )
    changed = edited[edited[_PARTS].ne(stored[_PARTS]).any(axis=1) | (edited["sure"] & ~stored["sure"])]
    state["unsaved"] = {item_id: parts for item_id, parts in unsaved.items() if item_id not in stored.index}
    state["unsaved"] |= {
        row.Index: (row.modifier, row.head) for row in changed[_PARTS].fillna("").itertuples()
    }
