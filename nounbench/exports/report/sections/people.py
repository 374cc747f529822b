"""The annotators, and the checks that they answered."""

from collections.abc import Iterator

import pandas as pd

from nounbench.exports.report.blocks import EMPTY_CELL, Block, Heading, Table, Text
from nounbench.exports.report.figures import Figures
from nounbench.wording import counted


def annotator_table(figures: Figures) -> Table:
    """Gold, test and repeat columns appear once somebody has such answers."""
    table = figures.annotators
    percent = "%.0f%%"
    columns = {
        "annotator": ("Annotator", None),
        "status": ("Status", None),
        "judgements": ("Judgements", None),
        "skips": ("Skips", None),
        "seconds": ("Seconds", "%.1f"),
        "agreement": ("Rho", "%.2f") if figures.scores else ("Agreement", percent),
        **{
            f"{q.name}_bias": (f"{q.title} bias", "%+.2f")
            for q in figures.questions
            if f"{q.name}_bias" in table
        },
    }
    for count, share, titles in (
        ("gold_answers", "gold_accuracy", ("Gold", "Gold right")),
        ("test_answers", "test_accuracy", ("Test", "Test right")),
        ("repeat_answers", "self_agreement", ("Repeats", "Self-agreement")),
    ):
        if table[count].any():
            columns |= {count: (titles[0], None), share: (titles[1], percent)}
    shown = pd.DataFrame(
        {
            title: table[name] * 100 if form == percent else table[name]
            for name, (title, form) in columns.items()
        }
    )
    notes = [
        "; ".join(dict.fromkeys(filter(None, [because, *(reasons.get(name) for name in columns)])))
        for because, reasons in zip(table.dropped_because, table.undefined_because, strict=True)
    ]
    return Table(
        shown.assign(Notes=notes), {title: form for title, form in columns.values() if form}, long=True
    )


def annotator_legend(figures: Figures) -> Text:
    agreement = (
        "Rho is Spearman's, with the others' mean, averaged over the questions."
        if figures.scores
        else "Agreement is the share of the others' answers that are the same as theirs."
    )
    within = ", to within one point" if figures.scores else ""
    return Text(
        f"Seconds is the median for a card. {agreement} Bias is how far their answers lie above the others'. "
        f"Self-agreement is the share of repeats answered as before{within}. "
        f"The notes explain each {EMPTY_CELL}.",
        aside=True,
    )


def annotators(figures: Figures) -> Iterator[Block]:
    if not figures.annotators.empty:
        yield from (Heading("Annotators"), annotator_table(figures), annotator_legend(figures))


def checks(figures: Figures) -> Iterator[Block]:
    table = figures.checks
    if table.empty:
        return
    yield Heading("Gold items and test questions")
    for use, of_use in table.groupby("use"):
        noun, answers = "gold item" if use == "gold" else "test question", int(of_use.answers.sum())
        right = f", {(of_use.accuracy * of_use.answers).sum() / answers:.0%} right" if answers else ""
        yield Text(f"{counted(len(of_use), noun)}: {counted(answers, 'answer')}{right}.")
    shown = table.assign(accuracy=table.accuracy * 100).rename(columns=str.capitalize)
    yield Table(shown, {"Accuracy": "%.0f%%"}, long=True)
    within = "A score within one point of the known one is right. " if figures.scores else ""
    yield Text(f"{within}An item that many people miss may itself be wrong.", aside=True)
