"""The project's corpus: what it holds, adding text, and its word vectors."""

import streamlit as st

from nounbench.corpus.summary import Summary
from nounbench.corpus.vectors.settings import PRESETS
from nounbench.languages import get_language
from nounbench.languages.base import ANALYSERS
from nounbench.ui.jobs import job_panel
from nounbench.ui.widgets import keep, plain, showing_errors
from nounbench.workspace import Project

FILES_NAMED = 8
PRESET_NAMES = {
    "rcrl": "RCRL paper: skip-gram, 50 dimensions",
    "lexicon": "Lexicon paper: CBOW, 250 dimensions (for very large corpora)",
}
ANALYSER_NAMES = {"fast": "Fast", "accurate": "Accurate (needs spaCy; much slower)"}


def render(project: Project) -> None:
    record = project.record
    usable = {found.name: found for found in project.workspace.corpora() if found.language == record.language}
    current = usable.get(record.corpus or "")
    if current:
        _describe(current)
    else:
        st.info(
            "This project has no corpus yet. Add text below. A corpus gives compounds their example "
            "sentences, lets you mine new compounds, and gives the model its evidence."
        )
    add, vectors, other = st.tabs(["Add text", "Word vectors", "Use another corpus"])
    with add:
        _add_text(project, current)
    with vectors:
        _vectors(project, current)
    with other:
        _choose(project, [name for name in usable if name != record.corpus])


def _describe(corpus: Summary) -> None:
    st.subheader(plain(corpus.name), anchor=False)
    figures = {
        "Sentences": corpus.sentences,
        "Words": corpus.words,
        "Duplicates left out": corpus.duplicates,
        "Fragments left out": corpus.fragments,
    }
    for column, (label, value) in zip(st.columns(len(figures)), figures.items(), strict=True):
        column.metric(label, f"{value:,}")
    more = f" and {len(corpus.files) - FILES_NAMED:,} more" if len(corpus.files) > FILES_NAMED else ""
    st.caption(plain(f"From {', '.join(corpus.files[:FILES_NAMED])}{more}. Analyser: {corpus.analyser}."))


def _add_text(project: Project, current: Summary | None) -> None:
    with st.form("add text", clear_on_submit=True, border=False):
        files = st.file_uploader(
            "Plain text, WikiExtractor output, JSONL or CoNLL-U; also as .gz, .bz2 or .xz",
            accept_multiple_files=True,
        )
        name = st.text_input(
            "Corpus name",
            current.name if current else project.name,
            help="Keep the name to add to this corpus, or give a new one to start another.",
        )
        encodings = get_language(project.record.language).encodings
        encoding = st.selectbox(
            "Encoding of these files", encodings, None, placeholder="Unicode (UTF-8 or UTF-16)"
        )
        with st.expander("More options"):
            analyser = st.selectbox(
                "Analyser, for a new corpus",
                ANALYSERS,
                None,
                format_func=ANALYSER_NAMES.__getitem__,
                placeholder="Fast",
            )
        submitted = st.form_submit_button("Add to the corpus", type="primary")
    if submitted and not files:
        st.warning("Choose at least one file first.")
    elif submitted:
        with showing_errors():
            token = keep(project, files)
            project.start_job(
                "add_uploaded_text", token=token, name=name.strip(), analyser=analyser, encoding=encoding
            )
    job_panel(project, "add_uploaded_text")
    st.caption("Text too large to upload can be added on the server, with `nounbench corpus add`.")


def _vectors(project: Project, current: Summary | None) -> None:
    if current is None:
        st.write("Add text first. Word vectors are then trained on it.")
        return
    st.write(plain(f"Now: {current.vectors}."))
    st.caption("Replacing them changes the evidence for every project that uses this corpus.")
    train, load = st.columns(2, gap="large")
    with train, showing_errors():
        preset = st.radio("Train again with the settings of", PRESETS, format_func=PRESET_NAMES.__getitem__)
        if st.button("Train vectors"):
            project.start_job("train_vectors", name=current.name, preset=preset)
        job_panel(project, "train_vectors")
    with load, showing_errors():
        file = st.file_uploader("Or use your own word2vec file (text, or binary named .bin)")
        if st.button("Load vectors", disabled=file is None) and file:
            token = keep(project, [file])
            project.start_job("load_uploaded_vectors", token=token, name=current.name)
        job_panel(project, "load_uploaded_vectors")


def _choose(project: Project, others: list[str]) -> None:
    if not others:
        st.write(f"There is no other {get_language(project.record.language).name} corpus in this workspace.")
        return
    name = st.selectbox("Corpus", others)
    if st.button("Use this corpus"):
        with showing_errors(), st.spinner("Choosing example sentences"):
            project.configure(corpus=name)
            st.rerun()
