"""Where a project stands, and what to do next."""

import streamlit as st

from nounbench.annotate.team.roster import Tally
from nounbench.languages import get_language
from nounbench.ui.pages.setup.new_project import describe
from nounbench.ui.widgets import plain
from nounbench.workspace import Project


def render(project: Project) -> None:
    record = project.record
    st.subheader(plain(record.name), anchor=False)
    raters = f"{record.raters_in_words} annotator{'s' * (record.raters > 1)} per compound"
    st.caption(plain(f"{get_language(record.language).name} · {raters} · {describe(record.scheme)}"))
    _progress(project)
    st.caption("To see the cards, join as one more annotator. What you answer counts like anyone's answers.")
    if st.button("Join as an annotator"):
        st.link_button("Open the desk", project.invite(names=["The curator"])[0], type="primary")


@st.fragment(run_every=5)
def _progress(project: Project) -> None:
    tally = project.tally()
    figures = {
        "Compounds": tally.compounds,
        "Finished": tally.finished,
        "Judgements": tally.judgements,
        "Cards left to answer": tally.cards_left,
        "Annotators": tally.annotators,
    }
    for column, (label, figure) in zip(st.columns(len(figures)), figures.items(), strict=True):
        column.metric(label, f"{figure:,}", border=True)
    if tally.compounds:
        st.progress(tally.finished / tally.compounds, f"{tally.finished / tally.compounds:.0%} finished")
    st.subheader("What to do next", anchor=False)
    st.markdown("\n".join(f"- {step}" for step in _next_steps(project, tally)))


def _next_steps(project: Project, tally: Tally) -> list[str]:
    if not tally.compounds and project.record.corpus:
        return ["Find compounds in your corpus under **Mine**, or upload a list of them under **Import**."]
    if not tally.compounds:
        return ["Upload a list of compounds under **Import**, or add text under **Corpus** and mine it."]
    steps = [
        (
            tally.doubtful_splits,
            f"Check the doubtful splits ({tally.doubtful_splits:,}) under **Compounds**.",
        ),
        (
            tally.without_sentences,
            f"Unfinished compounds have no sentences ({tally.without_sentences:,}). Add text under "
            "**Corpus**, or type some under **Examples**.",
        ),
        (
            tally.skipped,
            f"Skipped compounds ({tally.skipped:,}) need one more person, or a decision under **Review**.",
        ),
        (tally.cards_left and not tally.invited, "Invite annotators under **Team**."),
        (
            tally.cards_left > tally.skipped and tally.invited,
            "Annotators have cards to answer. Invite more under **Team**.",
        ),
        (
            tally.judgements,
            "See how well they agree under **Quality**, and settle disputes under **Review**.",
        ),
        (
            0 < tally.finished < tally.compounds and not project.model_runs(1),
            "Train a model under **Model**, to suggest labels and choose what to label next.",
        ),
        (tally.finished < tally.compounds and not tally.cards_left, "Open the next batch under **Rounds**."),
        (tally.finished, "Download the dataset under **Export**."),
    ]
    return [step for applies, step in steps if applies]
