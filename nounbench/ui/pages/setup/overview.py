"""Where a project stands, and what to do next."""

import streamlit as st

from nounbench.annotate.team.roster import Tally
from nounbench.languages import get_language
from nounbench.ui.navigation import link_to
from nounbench.ui.pages.setup.new_project import describe
from nounbench.ui.widgets import plain
from nounbench.wording import counted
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
    with st.container(gap="xxsmall"):
        for title, step in _next_steps(project, tally):
            link_to(project, title, f"**{title}:** {step}")


def _next_steps(project: Project, tally: Tally) -> list[tuple[str, str]]:
    """Each with the title of its page."""
    is_empty, unfinished = not tally.compounds, tally.finished < tally.compounds
    has_corpus = project.record.corpus is not None
    steps = [
        (is_empty, "Import", "upload a list of compounds, or ratings that you have"),
        (is_empty and has_corpus, "Mine", "find compounds in your corpus"),
        (is_empty and not has_corpus, "Corpus", "add text, in which to find compounds and sentences"),
        (tally.doubtful_splits, "Compounds", f"check {counted(tally.doubtful_splits, 'doubtful split')}"),
        (
            tally.without_sentences,
            "Examples" if has_corpus else "Corpus",
            f"add sentences for {counted(tally.without_sentences, 'compound')} with none",
        ),
        (tally.cards_left and not tally.invited, "Team", "invite annotators"),
        (tally.cards_left > tally.skipped and tally.invited, "Team", "follow the annotators, or invite more"),
        (tally.skipped, "Review", f"look at {counted(tally.skipped, 'skipped compound')}"),
        (tally.judgements, "Quality", "see how well the annotators agree"),
        (tally.judgements and not tally.skipped, "Review", "settle their disputes"),
        (
            tally.finished and unfinished and not project.model_runs(1),
            "Model",
            "train one, to suggest labels and choose what to label next",
        ),
        (unfinished and not tally.cards_left, "Rounds", "open the next batch"),
        (tally.finished, "Export", "download the dataset"),
    ]
    return [(title, step) for applies, title, step in steps if applies]
