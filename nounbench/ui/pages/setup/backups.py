"""Backing the workspace up, and deleting and bringing back projects."""

import streamlit as st

from nounbench.ui.jobs import job_panel
from nounbench.ui.pages.setup.new_project import JUST_CREATED
from nounbench.ui.widgets import download_button, plain, showing_errors
from nounbench.workspace import Project, Workspace


def render(project: Project) -> None:
    st.write(
        "A backup holds every project, with its models and releases. People may go on annotating while it is "
        "made. `nounbench restore` loads it."
    )
    corpora = st.checkbox("Include the corpora, which are large")
    if st.button("Make a backup", type="primary"):
        with showing_errors():
            project.start_job("backup", corpora=corpora)
    job = job_panel(project, "backup")
    if job and job.state == "done" and (file := project.workspace.backups / job.result["file"]).exists():
        download_button("Download it", file.read_bytes, file.name)

    st.subheader("Delete this project", anchor=False)
    st.write("Its links stop working. Nothing is erased: **New project** offers to bring it back.")
    with st.popover("Delete"):
        st.write(plain(f'Delete "{project.name}"?'))
        if st.button("Yes, delete it", type="primary"):
            project.delete()
            st.rerun()


def offer_deleted(workspace: Workspace) -> None:
    if not (names := workspace.deleted_projects()):
        return
    st.subheader("Bring back a deleted project", anchor=False)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.selectbox("Deleted project", names, width=240)
        new_name = st.text_input("Under another name", placeholder="Only if its own is taken", width=240)
        bring_back = st.button("Bring it back")
    if bring_back:
        st.session_state[JUST_CREATED] = workspace.undelete(name, new_name.strip() or None).name
        st.rerun()
