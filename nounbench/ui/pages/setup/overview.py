"""Where a project stands, and what to do next."""

import streamlit as st

from nounbench.annotate.team.roster import Tally
from nounbench.languages import get_language
from nounbench.ui.navigation import link_to
from nounbench.ui.pages.setup.new_project import describe
from nounbench.ui.widgets import plain
from nounbench.wording import counted
from nounbench.workspace import Project

_CURATOR = "The curator"


def render(project: Project) -> None:
    record = project.record
    st.subheader(plain(record.name), anchor=False)
    raters = f"{record.raters_in_words} annotator{'s' * (record.raters > 1)} per compound"
    st.caption(plain(f"{get_language(record.language).name} · {raters} · {describe(record.scheme)}"))
    _progress(project)
    if runs := project.model_runs(1):
        shown = (
            "Cards show its suggestions" if record.settings.blind_share < 1 else "Its suggestions are hidden"
        )
        st.caption(f"The model was trained on {counted(runs[0].labelled, 'label')}. {shown}: see Rounds.")
    if project.has_compounds():
        _offer_the_desk(project)


def _offer_the_desk(project: Project) -> None:
    st.caption("To see the cards, join as one more annotator. What you answer counts like anyone's answers.")
    if st.button("Join as an annotator"):
        own = [row["annotator"] for row in project.team() if row["name"] == _CURATOR]
        link = project.reinvite(own[0]) if own else project.invite(names=[_CURATOR])[0]
        st.link_button("Open the desk", link, type="primary")


@st.fragment(run_every=5)
def _progress(project: Project) -> None:
    tally = project.tally()
    figures = {
        "Compounds": tally.compounds,
        "Finished": tally.finished,
        "Judgements": tally.judgements,
        "Cards left to answer": tally.cards_left,
        "In the team": tally.annotators,
    }
    with st.container(horizontal=True):
        for label, figure in figures.items():
            st.metric(label, f"{figure:,}", border=True)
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
    skips = f", and look at {counted(tally.skipped, 'skipped compound')}" if tally.skipped else ""
    # A skipped compound may wait for ever for someone who has not seen it.
    is_waiting = tally.cards_left <= tally.skipped < tally.compounds - tally.finished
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
        (tally.judgements, "Quality", "see how well the annotators agree"),
        (tally.judgements or tally.skipped, "Review", f"settle their disputes{skips}"),
        (
            tally.finished and unfinished and not project.model_runs(1),
            "Model",
            "train one, to suggest labels and choose what to label next",
        ),
        (is_waiting, "Rounds", "open the next batch"),
        (tally.finished, "Export", "download the dataset"),
    ]
    return [(title, step) for applies, title, step in steps if applies]
