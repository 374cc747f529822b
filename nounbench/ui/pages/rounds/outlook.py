"""Knowing when to stop."""

import streamlit as st

from nounbench.exports import curves
from nounbench.ui.widgets import plain
from nounbench.workspace import Project


def render(project: Project) -> None:

    size = st.number_input(
        "Compounds in another round", 1, 10**6, project.record.settings.round_size, 10, width=240
    )
    found = project.outlook(size)
    if not found.labels:
        st.info("No compound is finished yet. Once some are, this page shows what more labels would bring.")
        return
    with st.container(horizontal=True, gap="large"):
        st.metric("Labels so far", f"{found.labels:,}")
        st.metric(f"Held-out {found.measure}", f"{found.scores[-1]['score']:.2f}" if found.scores else "–")
        st.metric("Likely gain", f"{found.gain['likely']:+.3f}" if found.gain else "–")
        st.metric("Hours of work", "–" if found.hours is None else f"{found.hours:,.1f}")
    st.write(plain(found.forecast))

    scores, balance = st.columns([3, 2], gap="large")
    scores.subheader("Score against labels", anchor=False)
    if found.scores:
        scores.altair_chart(curves.scores_so_far(found))
        scores.caption(
            "Each point is a training, scored on held-out labels that no model chose; the band is "
            "its 95% interval. The dashed line is the baseline, and the diamond is where another round is "
            "likely to lead."
        )
    else:
        scores.info("No model has been tested on held-out labels yet. Train one on the Model page.")
    balance.subheader("Balance", anchor=False)
    balance.altair_chart(curves.balance(found))
    balance.caption("The strategies idiomatic and balanced look for what is rare.")

    st.subheader("Labels that the model strongly doubts", anchor=False)
    if found.doubts:
        st.caption(
            "Each was predicted without its own label. The model may be wrong: check them under History."
        )
        st.dataframe(
            [{name.capitalize(): value for name, value in doubt.items()} for doubt in found.doubts],
            hide_index=True,
            column_config={"Confidence": st.column_config.NumberColumn(format="%.2f")},
        )
    else:
        st.caption("None. Only a model that beats the baseline is asked.")
