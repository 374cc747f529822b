"""Invitations, the crowd link, and who has joined."""

import streamlit as st

from nounbench.annotate.team.members import MAX_INVITATIONS
from nounbench.ui.widgets import plain, showing_errors
from nounbench.workspace import Project

_PROLIFIC_PARAMETERS = "?PROLIFIC_PID={{%PROLIFIC_PID%}}&STUDY_ID={{%STUDY_ID%}}&SESSION_ID={{%SESSION_ID%}}"


def render(project: Project) -> None:
    personal, crowd = st.tabs(["Personal links", "Crowd link"])
    with personal, showing_errors():
        _invitations(project)
    with crowd, showing_errors():
        _crowd(project)
    if "//127.0.0.1" in project.workspace.address:
        st.warning(
            "These links work on this computer only. For others to reach it, start the server with "
            "`--host 0.0.0.0`, or put it behind a web server and set `NOUNBENCH_URL`."
        )
    _members(project)


def _invitations(project: Project) -> None:
    with st.form("invite"):
        left, right = st.columns([1, 2])
        count = left.number_input("How many links", 1, MAX_INVITATIONS, project.record.raters)
        typed = right.text_area("Or a link for each of these names, one a line", height=80)
        submitted = st.form_submit_button("Make links", type="primary")
    if submitted:
        names = [name.strip() for name in typed.splitlines() if name.strip()]
        links = project.invite(count, names)
        st.info("Send each person one link. Copy them now: they cannot be shown again, only replaced.")
        lines = [f"{name}\t{link}" for name, link in zip(names, links, strict=True)] if names else links
        st.code("\n".join(lines), language=None)


def _crowd(project: Project) -> None:
    now = project.crowd() or {"open": False, "max_workers": 20, "max_cards": 50, "completion_code": ""}
    with st.form("crowd"):
        first, second, third = st.columns(3)
        workers = first.number_input("Most workers", 1, 100_000, now["max_workers"])
        cards = second.number_input("Most cards for each", 1, 100_000, now["max_cards"])
        code = third.text_input("Completion code", now["completion_code"], placeholder="A random one")
        with st.container(horizontal=True):
            save = st.form_submit_button("Save, and open the link", type="primary")
            renew = st.form_submit_button("Replace the link")
            close = st.form_submit_button("Close the link")
    if close:
        project.close_crowd()
    elif (save or renew) and (link := project.open_crowd(workers, cards, code, new_link=renew)):
        st.info("Copy the link now: it cannot be shown again, only replaced.")
        st.write("For Prolific, as the study's URL:")
        st.code(link + _PROLIFIC_PARAMETERS, language=None)
        st.write("For Mechanical Turk, as the external URL:")
        st.code(link, language=None)
    if crowd := project.crowd():
        state = "open" if crowd["open"] else "closed to new workers"
        st.text(f"The link is {state}. Completion code: {crowd['completion_code']}")


def _members(project: Project) -> None:
    st.subheader("Annotators", anchor=False)
    table = st.container()
    if not (team := project.team()):
        st.write("Nobody has been invited yet. Make some links above.")
        return
    names = {row["annotator"]: row["name"] or row["worker id"] or "" for row in team}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        who = st.selectbox("Annotator", list(names), format_func=lambda one: f"{one} {names[one]}", width=260)
        replace = st.button("Give them a new link", help="Their old one, if any, stops working.")
        revoke = st.button("Close their link")
        admit = st.button("Let them in", help="Past the form and the qualifying test.")
        with st.popover("Erase their data"):
            st.write(
                "Their name, worker id, form answers and comments are erased for good. Their answers stay."
            )
            erase = st.button("Erase", type="primary")
    if erase:
        project.erase(who)
        st.success(plain(f"Erased. Earlier backups and exports still hold the data of {who}: replace them."))
    elif replace:
        st.code(project.reinvite(who), language=None)
    elif revoke:
        project.revoke(who)
        st.success(plain(f"The link of {who} no longer works. Their judgements stay."))
    elif admit:
        project.admit(who)
        st.success(plain(f"{who} now gets cards."))
    table.dataframe(project.team() if replace or revoke or admit or erase else team, placeholder="")
