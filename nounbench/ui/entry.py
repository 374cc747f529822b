"""What a browser is shown: the annotator's desk, the curator's pages, or how to get in."""

from collections.abc import Callable

import streamlit as st

from nounbench.ui.routes import cookies
from nounbench.ui.widgets import showing_errors
from nounbench.workspace import Workspace

# Drawn here, because Streamlit fetches its own icons from an outside host.
_ICON = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32" fill="#0f6e84" fill-opacity=".7">'
    '<circle cx="11" cy="16" r="10"/><circle cx="21" cy="16" r="10"/></svg>'
)

# The modules are ordinary files, which the browser caches and which need no build step.
_LOAD_THE_CARD = """
export default ({ data }) => {
  import(new URL("card/desk.js", location.href).href).then((card) => card.mount(data.desk));
};
"""


@st.cache_resource(show_spinner=False)
def _card_component() -> Callable[..., object]:
    return st.components.v2.component("nounbench_card", js=_LOAD_THE_CARD)


def draw(workspace: Workspace) -> None:
    st.set_page_config(page_title="nounbench", page_icon=_ICON, layout="wide")
    desk = st.query_params.get("desk", "")
    if desk.isascii() and desk.isdecimal() and len(desk) < 10:
        # This page holds no data: all that the card shows comes from a route that checks the invitation.
        _card_component()(data={"desk": int(desk)}, key="card")
        return
    with showing_errors():
        _draw_for_curator(workspace)


def _draw_for_curator(workspace: Workspace) -> None:
    if workspace.is_curator(st.context.cookies.get(cookies.CURATOR, "")):
        from nounbench.ui.navigation import draw_curator_pages

        draw_curator_pages(workspace)
    else:
        st.title("nounbench")
        st.write("**Annotators:** open the personal link that you were sent.")
        st.write(
            "**Curators:** open the private link that the server printed when it started. "
            "`nounbench curator-link` prints a new one."
        )
