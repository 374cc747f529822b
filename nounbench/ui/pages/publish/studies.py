"""The two studies: starting them, and reading what they have found so far."""

import altair as alt
import streamlit as st

from nounbench.annotate.projects import MAX_RATERS
from nounbench.exports.studies.findings import SIMULATED, Findings
from nounbench.exports.studies.idiomaticity import MAX_SIZE, SAMPLE_SIZE, Design
from nounbench.ui.jobs import own_job_panel, start_own_job
from nounbench.ui.pages.view_options import choose_rule
from nounbench.ui.widgets import json_download_button, keep, plain, showing_errors
from nounbench.workspace import Project
from nounbench.workspace.demo.studies import demo_of

_START = "start_idiomaticity_study"
_MAX_MEGABYTES = 20


def render(project: Project) -> None:
    _offer_demo(project)
    corpus, translation = st.tabs(["How idiomatic is a corpus?", "Does idiomaticity hurt translation?"])
    with corpus, showing_errors():
        _idiomaticity(project)
    with translation, showing_errors():
        _translation(project)


def _offer_demo(project: Project) -> None:

    if demo_of(project) and not project.has_translations():
        if st.button("Run both with simulated annotators", icon=":material/play_arrow:"):
            # The paper's own model needs no download.
            model = None if project.model_runs(1) else "rcrl"
            start_own_job(project, "simulate_studies", model=model)
        own_job_panel(project, "simulate_studies")


def _idiomaticity(project: Project) -> None:
    studied = project.studied_corpora()
    if studied:
        corpus = st.selectbox("Corpus studied", studied, width=240) if len(studied) > 1 else studied[0]
        _draw(project.idiomaticity_study(corpus), "Share of the compounds")
    else:
        st.info(
            "The project's model predicts a large random sample of a corpus's compounds, and people annotate "
            "small samples of that. The samples become a project of their own, where no suggestion is shown."
        )
    with st.expander("Draw new samples" if studied else "Draw the samples", expanded=not studied):
        _start(project)
    own_job_panel(project, _START)


def _start(project: Project) -> None:

    record = project.record
    corpora = [one.name for one in project.workspace.corpora() if one.language == record.language]
    if not corpora:
        st.info("There is no corpus in this language. Add one on the Corpus page.")
        return
    with st.form("idiomaticity", border=False):
        cells = iter([*st.columns(4), *st.columns(4)])
        own = corpora.index(record.corpus) if record.corpus in corpora else 0
        options = {
            "corpus": next(cells).selectbox("Corpus", corpora, own),
            "size": next(cells).number_input("Compounds to predict", 1, MAX_SIZE, Design.size),
            "samples": next(cells).number_input("Human samples", 2, 100, Design.samples),
            "sample_size": next(cells).number_input(
                "Compounds in each", 1, value=None, placeholder=f"up to {SAMPLE_SIZE}"
            ),
            "top": next(cells).number_input("Only the best candidates", 1, value=None, placeholder="all"),
            "raters": next(cells).number_input("Annotators per card", 1, MAX_RATERS, record.raters),
            "seed": next(cells).number_input("Seed", 0, 2**31 - 1),
        }
        if st.form_submit_button("Start the study", type="primary"):
            start_own_job(project, _START, **options)


def _translation(project: Project) -> None:
    record, begun = project.record, project.has_translations()
    if added := st.session_state.pop("translations added", None):
        st.success(plain(added))
    if begun:
        rule = choose_rule(record, "Rule for the compounds' labels", width=240)
        _draw(project.translation_study(rule=rule), "Judged right")
    else:
        st.info(
            "Upload translations of this project's compounds, from any engines. They become a project of "
            "their own, where annotators judge each right or wrong without knowing its engine."
        )
    with (
        st.expander("Add translations", expanded=not begun),
        st.form("translations", border=False, clear_on_submit=True),
    ):
        files = st.file_uploader(
            "The columns compound, engine and translation; or compound and a column for each engine",
            accept_multiple_files=True,
            max_upload_size=_MAX_MEGABYTES,
        )
        engine = st.text_input("Engine, for a file that names none", placeholder="the file's name", width=360)
        replace = st.checkbox("Let the files replace an engine's earlier translations")
        if st.form_submit_button("Add", type="primary"):
            token = keep(project, files)
            added = project.add_uploaded_translations(token, engine=engine.strip() or None, replace=replace)
            st.session_state["translations added"] = str(added)
            st.rerun()


def _draw(findings: Findings, measure: str) -> None:
    st.markdown(plain(findings.about))
    if findings.simulated:
        st.warning(SIMULATED)
    table = findings.table
    st.table(table.map(plain).rename(columns=plain), hide_index=True, border="horizontal")
    if len(shares := findings.shares.dropna(subset="share")):
        series, order = findings.series, list(findings.shares[findings.series].unique())
        base = alt.Chart(shares, height=300).encode(
            alt.X("class:N", title=None, sort=list(findings.shares["class"].unique())).axis(
                labelAngle=0, labelLimit=200
            ),
            alt.XOffset(f"{series}:N", sort=order),
        )
        y = alt.Y("share:Q", title=measure).axis(format="%")
        colour = alt.Color(f"{series}:N", sort=order, title=None).legend(orient="top", labelLimit=300)
        tips = [series, "class", "n", *(alt.Tooltip(name, format=".1%") for name in ("share", "low", "high"))]
        whiskers = base.mark_rule(color="gray", strokeWidth=2).encode(alt.Y("low:Q"), alt.Y2("high:Q"))
        st.altair_chart(base.mark_bar(opacity=0.8).encode(y, colour, tooltip=tips) + whiskers)
    for note in findings.notes:
        st.markdown(plain(note))
    json_download_button(findings.to_json(), findings.desk)
