"""Uploading files, seeing what was understood of them, and importing them."""

from typing import Any

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from nounbench.errors import NounbenchError
from nounbench.formats.limits import MAX_MEGABYTES
from nounbench.ui.jobs import own_job_panel, start_own_job
from nounbench.ui.pages.files.columns import choose_columns
from nounbench.ui.widgets import keep, plain, showing_errors
from nounbench.workspace import Project

# Up to this size an import is quicker than starting a job, and is tried out before it is saved.
_QUICK_BYTES = 3_000_000
_USES = {"dataset": "The dataset", "gold": "Gold items", "test": "Test questions"}


def render(project: Project) -> None:
    state = st.session_state.setdefault(f"import {project.id}", {"turn": 0, "done": None})
    files = st.file_uploader(
        "Compounds, sentences, ratings or finished labels: CSV, TSV, XLSX, JSON, Parquet or a plain list",
        accept_multiple_files=True,
        max_upload_size=MAX_MEGABYTES,
        key=f"upload {project.id} {state['turn']}",
    )
    options = _options(f"{project.id} {state['turn']}")
    if files:
        state["done"] = None
        _offer(project, files, options, state)
    elif state["done"]:
        st.success(plain(state["done"]))
    else:
        own_job_panel(project, "import_upload")
    _explain_layouts(project)


def _options(turn: str) -> dict[str, Any]:
    use = st.radio(
        "Import into",
        list(_USES),
        format_func=_USES.__getitem__,
        horizontal=True,
        key=f"use {turn}",
        help="Gold items and test questions are compounds with a known answer, used to check annotators.",
    )
    with st.expander("More options"):
        replace = st.checkbox(
            "Replace: let the files correct answers and splits in the project", key=f"replace {turn}"
        )
        encoding = st.text_input("Encoding", placeholder="detected; or such as gb18030", key=f"codec {turn}")
    return {"use": use, "replace": replace, "encoding": encoding.strip() or None}


def _offer(project: Project, files: list[UploadedFile], options: dict[str, Any], state: dict) -> None:
    upload = " ".join(file.file_id for file in files)
    if state.get("previewed") != (upload, options["encoding"]):
        state["previews"] = project.preview_upload(keep(project, files), encoding=options["encoding"])
        state["previewed"] = upload, options["encoding"]
    options["columns"] = choose_columns(state["previews"], project.record.scheme, upload)
    is_quick = sum(file.size for file in files) <= _QUICK_BYTES
    above, button = st.container(), st.empty()
    if button.button("Import", type="primary", icon=":material/upload:"):
        with showing_errors(), st.spinner("Importing"):
            if is_quick:
                state["done"] = str(project.import_upload(keep(project, files), **options))
            else:
                start_own_job(project, "import_upload", token=keep(project, files), **options)
            state["turn"] += 1
            st.rerun()
    elif is_quick:
        try:
            above.info(plain(project.import_upload(keep(project, files), dry_run=True, **options)))
        except NounbenchError as error:
            above.error(plain(error))
            button.empty()


def _explain_layouts(project: Project) -> None:
    scheme = project.record.scheme
    questions = ", ".join(f"`{name}`" for name in scheme.columns)
    st.subheader("What a file may hold")
    st.markdown(
        f"""
| To import | Use the columns |
|---|---|
| Compounds | `compound`, or just one a line. Optional: `modifier`, `head`, `sentence1`, `sentence2`… |
| Ratings, a row each | `compound`, `annotator`, {questions}. Optional: `paraphrases`, `comment` |
| Ratings, a column for each annotator | `compound`, and such as `{scheme.main_question.name} Ann` |
| Finished labels, gold items, test questions | `compound`, {questions} |

CNC files, MTurk batches, exports of Label Studio and of Potato (with its data file), and the files of the
lexicon and of Reddy et al. are recognised as they are.
If any row has a fault, nothing is imported. Importing a file twice adds nothing.
"""
    )
