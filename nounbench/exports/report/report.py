"""The report, in the forms that it leaves the library in."""

import textwrap
from collections.abc import Iterable, Iterator
from datetime import date
from importlib.metadata import version
from pathlib import Path
from typing import Any

from nounbench.exports.report import sections, wording
from nounbench.exports.report.as_json import as_json
from nounbench.exports.report.blocks import Block, Heading, Table, Text
from nounbench.exports.report.figures import Figures
from nounbench.exports.report.methods import methods_paragraph
from nounbench.exports.vega import start_bundling
from nounbench.formats.replacing import replacing
from nounbench.languages import get_language
from nounbench.wording import aligned

_TEXT_WIDTH = 100
_MOST_HTML_ROWS = 2000


class Report(Figures):
    def __str__(self) -> str:
        return "\n".join([*self._preamble(), *_as_text(sections.summary(self))])

    def __repr__(self) -> str:
        return f"<Report on {self.records.project.name}>"

    @property
    def methods(self) -> str:
        return methods_paragraph(self)

    def to_json(self) -> dict[str, Any]:
        return as_json(self)

    def to_html(self) -> str:
        """One page that holds its plots and the code that draws them, and so opens with no network."""
        import jinja2

        templates = jinja2.Environment(loader=jinja2.PackageLoader(__package__, "."), autoescape=True)
        return templates.get_template("report.html").render(
            vega=start_bundling(),
            project=self.records.project.name,
            preamble=self._preamble(),
            blocks=[(type(block).__name__, block) for block in sections.everything(self)],
            most_rows=_MOST_HTML_ROWS,
            made=f"Made on {date.today()} by nounbench {version('nounbench')}.",
        )

    def write_html(self, path: str | Path) -> None:
        page = self.to_html()
        with replacing(path) as draft:
            draft.write_text(page, encoding="utf-8")

    def _preamble(self) -> list[str]:
        project = self.records.project
        about = f"{project.name}: {get_language(project.language).name}, the {project.scheme.name} scheme."
        return [about, wording.SIMULATED] if self.records.simulated else [about]


def _as_text(blocks: Iterable[Block]) -> Iterator[str]:
    for block in blocks:
        if isinstance(block, Heading):
            yield f"\n{block.text}"
        elif isinstance(block, Text) and not block.aside:
            yield textwrap.fill(block.text, _TEXT_WIDTH, initial_indent="  ", subsequent_indent="  ")
        elif isinstance(block, Table) and not block.long:
            yield from (f"  {line}" for line in aligned(block.as_text()))
