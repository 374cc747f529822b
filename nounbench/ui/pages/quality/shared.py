"""What the quality pages share: one view of the dataset, its cached report, and the drawing of sections."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import pandas as pd
import streamlit as st

from nounbench.annotate.dataset import Records, View, load_records, view_of
from nounbench.annotate.dataset.view import rules_for
from nounbench.exports.report import Report
from nounbench.exports.report.blocks import EMPTY_CELL, Block, Heading, Plots, Table, Text
from nounbench.stats.filters import FILTERS
from nounbench.ui.navigation import link_to
from nounbench.ui.widgets import plain
from nounbench.workspace import Project

_VIEW = "quality view"


@st.cache_resource(max_entries=2, ttl=900, show_spinner="Reading the judgements")
def _records(identity: tuple, _project: Project) -> Records:
    with _project.reading() as (conn, record):
        return load_records(conn, record)


@st.cache_resource(max_entries=2, ttl=900, show_spinner=False)
def _report(identity: tuple, view: View, leads_with_filtered: bool, _project: Project) -> Report:
    return Report(view_of(_records(identity, _project), view), leads_with_filtered)


@st.cache_resource(max_entries=2, ttl=900, show_spinner=False)
def _comments(identity: tuple, _project: Project) -> pd.DataFrame:
    return _project.comments()


def current_view() -> View:
    return st.session_state.get(_VIEW, View())


def _identity(project: Project) -> tuple:
    return str(project.db.url), project.id, project.name, project.record.revision


def current_report(project: Project, *, leads_with_filtered: bool = False) -> Report:
    return _report(_identity(project), current_view(), leads_with_filtered, project)


def current_comments(project: Project) -> pd.DataFrame:
    return _comments(_identity(project), project)


def bound_to_view(field: str, default: Any = None) -> dict[str, Any]:
    """The arguments that make a widget show and set one field of the view, which all the pages share."""
    key, value = f"{_VIEW} {field}", getattr(current_view(), field)
    st.session_state[key] = default if value is None else value

    def save() -> None:
        st.session_state[_VIEW] = replace(current_view(), **{field: st.session_state[key]})

    return {"key": key, "on_change": save}


def choose_filter() -> None:
    st.selectbox("Filter", list(FILTERS), width=160, **bound_to_view("filter"))


def choose_rule(project: Project) -> None:
    record = project.record
    st.selectbox("Rule", rules_for(record.scheme), width=160, **bound_to_view("rule", record.default_rule))


def has_judgements(project: Project, report: Report) -> bool:
    """If there are none, say what to do next."""
    if report.records.judgements.empty:
        st.info("Nobody has judged a compound yet.")
        link_to(project, "Team", "**Invite** annotators")
        link_to(project, "Import", "**Import** a table of ratings")
    return not report.records.judgements.empty


def draw(blocks: Iterable[Block]) -> None:
    for block in blocks:
        match block:
            case Heading():
                st.subheader(plain(block.text), anchor=False)
            case Text():
                (st.caption if block.aside else st.markdown)(plain(block.text))
            case Table(long=True):
                draw_table(block)
            case Table():
                header, *rows = ([plain(cell) for cell in row] for row in block.as_text())
                st.table(pd.DataFrame(rows, columns=header), hide_index=True, border="horizontal")
            case Plots():
                specs = block.make()
                for column, spec in zip(st.columns(len(specs)), specs, strict=True):
                    column.vega_lite_chart(spec, alt=spec["title"]["text"])


def draw_table(table: Table, **options: Any) -> Any:
    formats = {name: st.column_config.NumberColumn(format=form) for name, form in table.formats.items()}
    return st.dataframe(table.rows, hide_index=True, column_config=formats, placeholder=EMPTY_CELL, **options)
