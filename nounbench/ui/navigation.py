"""The curator's way around: which project, and which page."""

import threading
from functools import partial
from importlib import import_module
from types import ModuleType

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from nounbench.ui.pages import ENTRIES, OPEN_AT_ONCE, PAGES, SECTIONS, Page
from nounbench.ui.pages.setup import backups, new_project
from nounbench.ui.widgets import showing_errors
from nounbench.workspace import Project, Workspace

_STYLE = """<style>
.stMainBlockContainer { padding-top: 3rem }
[data-testid=stSidebarHeader] { height: 2rem; margin-bottom: 0 }
.st-key-sidebar-current a { background: #8883 }
.st-key-sidebar-current p { font-weight: 600 }
.st-key-page-tabs { border-bottom: 1px solid #8884; padding-bottom: .4rem; margin-top: .25rem }
[data-testid=stCaptionContainer] { opacity: .75 }
[data-testid=stHeader] { height: 2.5rem; min-height: 0 }
</style>"""
# Two threads that import one large library at once can each be left with half of it.
_IMPORTING = threading.Lock()


def draw_curator_pages(workspace: Workspace) -> None:
    st.html(_STYLE)
    projects = {project.name: project for project in workspace.projects()}
    create = st.Page(
        partial(_create_or_bring_back, workspace), title="New project", icon=":material/add:", url_path="new"
    )
    if not projects:
        return st.navigation([create], position="hidden").run()

    # The address names the project, so that a reload or a bookmark comes back to it.
    asked = st.session_state.pop(new_project.JUST_CREATED, None)
    if asked or st.session_state.get("project") not in projects:
        wanted = asked or st.query_params.get("project")
        st.session_state["project"] = wanted if wanted in projects else next(iter(projects))
    project = projects[st.session_state["project"]]
    _forget_other_projects(project)

    routes = {page: _route(page, project) for page in PAGES.values()}
    chosen = st.navigation([*routes.values(), create], position="hidden")
    if asked:
        st.switch_page(routes[PAGES["Overview"]])
    current = next((entry for entry in ENTRIES if PAGES.get(chosen.title) in entry.pages), None)
    link = partial(st.page_link, query_params={"project": project.name})
    with st.sidebar:
        st.selectbox("Project", list(projects), key="project", label_visibility="collapsed")
        with st.container(gap="xxsmall"):
            for section, entries in SECTIONS.items():
                if section != "Project":
                    st.space("xxsmall")
                    st.caption(section)
                for entry in entries:
                    with st.container(key="sidebar-current" if entry == current else None):
                        link(routes[entry.pages[0]], icon=entry.icon)
            st.space("xsmall")
            link(create)
    # Always there, so that what follows keeps its place, and the browser need not draw it anew.
    with st.container():
        if current and len(current.pages) > 1:
            with st.container(horizontal=True, key="page-tabs"):
                for page in current.pages:
                    link(routes[page])
    if st.query_params.get("project") != project.name:
        st.query_params["project"] = project.name
    chosen.run()
    _load_the_other_pages()


def link_to(project: Project, title: str, label: str) -> None:
    """A link from one of a project's pages to another."""
    route, address = _route(PAGES[title], project), {"project": project.name}
    st.page_link(route, label=label, icon=":material/arrow_forward:", query_params=address)


def _route(page: Page, project: Project) -> StreamlitPage:
    is_first = page.title == "Overview"
    return st.Page(partial(_draw, page, project), title=page.title, url_path=page.url_path, default=is_first)


def _create_or_bring_back(workspace: Workspace) -> None:
    new_project.render(workspace)
    with showing_errors():
        backups.offer_deleted(workspace)


def _forget_other_projects(project: Project) -> None:
    """What was typed or computed for one project must not show up under another."""
    if st.session_state.setdefault("state_of", project.id) != project.id:
        for key in set(st.session_state) - {"project"}:
            del st.session_state[key]
        st.session_state["state_of"] = project.id


def _draw(page: Page, project: Project) -> None:
    st.header(page.title, anchor=False)
    if project.is_simulated():
        st.caption("**Simulated:** this project holds judgements that a program made, not people.")
    if page not in OPEN_AT_ONCE and not project.has_compounds():
        st.info("This project has no compounds yet.")
        link_to(project, "Import", "**Import** a list of compounds, or ratings that you have")
        link_to(project, "Mine", "**Mine** them from your text")
        return
    with showing_errors():
        _module_of(page).render(project)


def _module_of(page: Page) -> ModuleType:
    with _IMPORTING:
        return import_module(f"nounbench.ui.pages.{page.module}")


@st.cache_resource(show_spinner=False)
def _load_the_other_pages() -> None:
    """While the curator reads the first, which thus need not wait for their libraries."""
    threading.Thread(target=lambda: list(map(_module_of, PAGES.values())), daemon=True).start()
