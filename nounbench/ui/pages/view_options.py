"""The widgets that choose a view of the dataset to be written."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from nounbench.annotate.dataset.view import View, rules_for
from nounbench.annotate.projects import ProjectRecord
from nounbench.stats.filters import FILTERS


def choose_rule(record: ProjectRecord, label: str = "Rule", last: str | None = None, width: int = 180) -> str:
    rules = rules_for(record.scheme)
    return st.selectbox(label, rules, rules.index(last or record.default_rule), width=width)


def choose_filter(record: ProjectRecord, last: Mapping[str, Any]) -> dict[str, Any]:
    """The filter and its limits, starting from those in `last`."""
    names, start = list(FILTERS), vars(View()) | dict(last)
    chosen: dict[str, Any] = {
        "filter": st.selectbox("Filter", names, names.index(start["filter"]), width=180)
    }
    if record.scheme.main_question.is_score:
        chosen["max_deviation"] = st.number_input(
            "Largest deviation, in SDs", 0.0, value=float(start["max_deviation"]), step=0.1, width=180
        )
        chosen["min_spearman"] = st.number_input(
            "Lowest Spearman's rho", -1.0, 1.0, float(start["min_spearman"]), step=0.05, width=180
        )
    return chosen
