"""Making, reading, downloading and comparing releases."""

from datetime import datetime
from functools import partial
from typing import Any

import streamlit as st
from markdown_it import MarkdownIt

from nounbench.exports.releases.storage import Release, read_card
from nounbench.ui.jobs import own_job_panel, start_own_job
from nounbench.ui.pages.view_options import choose_filter, choose_rule
from nounbench.ui.widgets import download_button, plain, showing_errors
from nounbench.workspace import Project

_MOST_CHANGES = 5_000
_CARD_STYLE = """<style>
.dataset-card { max-width: 52rem }
.dataset-card h1 { font-size: 1.6rem }
.dataset-card h2 { font-size: 1.2rem }
.dataset-card table { border-collapse: collapse; margin-bottom: 1rem }
.dataset-card :is(th, td) { border-bottom: 1px solid #8884; padding: .25rem 1rem .25rem 0; text-align: left }
</style>"""


def render(project: Project) -> None:
    releases = project.releases()
    if not releases:
        st.info(
            "A release freezes the labelled compounds under a name, with train, dev and test splits, a "
            "dataset card and checksums. Make the first when some compounds are finished."
        )
    with st.expander("New release", expanded=not releases):
        _make(project, releases)
    own_job_panel(project, "release")
    if releases:
        shown, compared = st.tabs(["Card and download", "Compare"])
        with shown:
            _show(project, releases)
        with compared:
            _compare(project, [release.name for release in releases])


def _make(project: Project, releases: list[Release]) -> None:
    record, last = project.record, releases[-1].facts if releases else {}
    with st.form(f"release {len(releases)}", border=False):
        with st.container(horizontal=True):
            options: dict[str, Any] = {
                "name": st.text_input("Name", f"v{len(releases) + 1}", width=180).strip(),
                "seed": st.number_input("Seed", 0, 2**31 - 1, width=180),
            }
        with st.container(horizontal=True):
            options |= choose_filter(record, last)
            options["rule"] = choose_rule(record, last=last.get("rule"))
        left, right = st.columns([1, 3])
        options["license"] = left.text_input(
            "Licence", last.get("license", ""), placeholder="None, or such as cc-by-4.0"
        )
        options["credit"] = right.text_input(
            "Credit", last.get("credit", ""), placeholder="Who made the data, and whose the sentences are"
        )
        options["disjoint_heads"] = st.checkbox(
            "Keep each head in one split", last.get("disjoint_heads", False)
        )
        if releases:
            options["new_splits"] = st.checkbox(
                "Draw new splits. Scores will not be comparable with earlier ones"
            )
        if st.form_submit_button("Freeze", type="primary"):
            with showing_errors():
                start_own_job(project, "release", **options)


def _show(project: Project, releases: list[Release]) -> None:
    by_name = {release.name: release for release in reversed(releases)}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        release = by_name[st.selectbox("Release", list(by_name), width=200, key=f"shown {len(releases)}")]
        archive = partial(project.release_archive, release.name)
        download_button("Download", archive, f"{project.name}-{release.name}.zip", primary=True)
    st.caption(
        plain(f"Frozen on {datetime.fromtimestamp(release.created_at):%Y-%m-%d at %H:%M}: {release.sizes}.")
    )
    st.html(card_as_html(read_card(project.release_archive(release.name))))


def card_as_html(card: str) -> str:
    """Streamlit's own Markdown would read more into users' words than the card escapes."""
    _, _, body = card.partition("\n---\n")  # after the YAML header
    markdown = MarkdownIt("zero").enable(["heading", "table", "fence", "backticks", "emphasis", "escape"])
    return f'{_CARD_STYLE}<div class="dataset-card">{markdown.render(body)}</div>'


def _compare(project: Project, names: list[str]) -> None:
    if len(names) < 2:
        st.info("Make a second release to see what changed.")
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        old = st.selectbox("From", names, len(names) - 2, width=200)
        new = st.selectbox("To", names, len(names) - 1, width=200)
        if not st.button("Compare"):
            return
    comparison = project.compare_releases(old, new)
    st.markdown(plain(comparison))
    if len(comparison.changes) > _MOST_CHANGES:
        st.caption(
            f"Showing the first {_MOST_CHANGES:,} changes. The command compare-releases lists them all."
        )
    if len(comparison.changes):
        st.dataframe(comparison.changes.head(_MOST_CHANGES), hide_index=True)
