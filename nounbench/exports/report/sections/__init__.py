"""The report's sections, and the order in which they are read."""

from collections.abc import Iterator

from nounbench.exports.report.blocks import Block, Heading, Text
from nounbench.exports.report.figures import Figures
from nounbench.exports.report.methods import methods_paragraph
from nounbench.exports.report.sections.agreement import alpha, by_round, confusion, kappa, kappas
from nounbench.exports.report.sections.analyses import balance, high_sd, parts_and_whole, spreads
from nounbench.exports.report.sections.assistance import suggestions
from nounbench.exports.report.sections.filters import dropped, filter_summary, filter_trade_off, removed
from nounbench.exports.report.sections.people import annotator_legend, annotator_table, annotators, checks
from nounbench.wording import counted

__all__ = [
    "alpha",
    "annotator_legend",
    "annotator_table",
    "balance",
    "by_round",
    "checks",
    "confusion",
    "dropped",
    "everything",
    "filter_summary",
    "filter_trade_off",
    "high_sd",
    "kappa",
    "parts_and_whole",
    "progress",
    "removed",
    "spreads",
    "suggestions",
    "summary",
]


def progress(figures: Figures) -> Iterator[Block]:
    done = figures.progress
    statuses = ", ".join(f"{number:,} {status}" for status, number in done["by_status"].items() if number)
    yield Heading("Progress")
    yield Text(
        f"{done['finished']:,} of {counted(done['compounds'], 'compound')} finished, with "
        f"{counted(done['judgements'], 'judgement')} from {counted(done['annotators'], 'annotator')} and "
        f"{counted(done['skips'], 'skip')}."
        + (f" Under the {figures.dataset.rule} rule: {statuses}." if statuses else "")
        + (
            f" Excluded, and not counted: {counted(n, 'annotator')}."
            if (n := done["annotators_excluded"])
            else ""
        )
    )


def methods(figures: Figures) -> Iterator[Block]:
    yield Heading("Methods paragraph")
    yield Text(methods_paragraph(figures))


def summary(figures: Figures) -> Iterator[Block]:
    """What fits a terminal."""
    yield from progress(figures)
    yield from alpha(figures, figures.overall)
    for section in (by_round, suggestions, kappas, high_sd, balance, filter_summary, dropped, checks):
        yield from section(figures)


def everything(figures: Figures) -> Iterator[Block]:
    yield from progress(figures)
    yield from methods(figures)
    yield from alpha(figures, figures.overall)
    yield from by_round(figures)
    yield from suggestions(figures)
    yield from kappas(figures)
    yield from confusion(figures, figures.overall, figures.questions)
    for section in (high_sd, spreads, parts_and_whole, balance):
        yield from section(figures)
    for section in (filter_summary, filter_trade_off, dropped, removed, annotators, checks):
        yield from section(figures)
