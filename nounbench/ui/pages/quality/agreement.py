"""Progress and agreement, overall and by round, and the report to download."""

import streamlit as st

from nounbench.exports.report import Report, sections
from nounbench.exports.report.agreement import MATRIX_SIZE, Scope
from nounbench.stats.kappa import weights_for
from nounbench.ui.pages.quality.shared import choose_filter, choose_rule, current_report, draw, has_judgements
from nounbench.ui.widgets import download_button, plain
from nounbench.workspace import Project

_FILTERED = "agreement after filtering"


def render(project: Project) -> None:
    report = current_report(project, leads_with_filtered=st.session_state.get(_FILTERED, False))
    draw(sections.progress(report))
    if not has_judgements(project, report):
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        scopes = {scope.title: scope for scope in (report.overall, *report.rounds)}
        scope = scopes[st.selectbox("Round", list(scopes), width=200)] if report.rounds else report.overall
        choose_filter()
        choose_rule(project)
        st.toggle("Agreement after filtering", key=_FILTERED, help="Filtering flatters agreement.")
        download_button("Download the report", report.to_html, f"{project.name}-report.html")
    draw(sections.alpha(report, scope))
    draw(sections.by_round(report))
    draw(sections.suggestions(report))
    _draw_kappa_and_confusion(report, scope)
    draw(sections.filter_summary(report))
    draw(sections.checks(report))
    methods = st.expander("Methods paragraph, for a paper", key="methods", on_change="rerun")
    if methods.open:
        methods.code(report.methods, language=None, wrap_lines=True)


def _draw_kappa_and_confusion(report: Report, scope: Scope) -> None:
    st.subheader("Pairwise kappa", anchor=False)
    question, chosen = report.questions[-1], []
    everyone = report.leading(scope).annotators.tolist()
    with st.container(horizontal=True):
        if len(report.questions) > 1:
            questions = {plain(question.title): question for question in report.questions}
            question = questions[st.radio("Question", list(questions), len(questions) - 1, horizontal=True)]
        weights = st.radio("Weights", weights_for(question), horizontal=True)
        if len(everyone) > MATRIX_SIZE:
            chosen = st.multiselect(
                "Annotators",
                everyone,
                format_func=report.pseudonyms.__getitem__,
                max_selections=MATRIX_SIZE,
                placeholder=f"The {MATRIX_SIZE} busiest",
            )
    draw(sections.kappa(report, scope, question, weights, chosen))
    draw(sections.confusion(report, scope, [question]))
