"""Widgets for a model's hyperparameters."""

from typing import Any, get_args

import streamlit as st

from nounbench.rcrl.settings import Settings

_COLUMNS = 4


def choose_hyperparameters(key: str) -> dict[str, Any]:
    """The seed and the changed settings. The encoder is left out, since it may be a path on the server."""
    changed = {}
    with st.expander("Hyperparameters"):
        columns = st.columns(_COLUMNS)
        seed = columns[0].number_input("seed", 0, 2**31 - 1, key=f"{key} seed")
        fields = ((name, field) for name, field in Settings.model_fields.items() if name != "encoder")
        for place, (name, field) in enumerate(fields, 1):
            column = columns[place % _COLUMNS]
            about: dict[str, Any] = {"help": field.description, "key": f"{key} {name}"}
            if options := (False, True) if field.annotation is bool else get_args(field.annotation):
                value = column.selectbox(name, options, options.index(field.default), **about)
            else:
                value = column.number_input(name, value=field.default, **about)
            if value != field.default:
                changed[name] = value
    return {"seed": seed, "settings": changed}
