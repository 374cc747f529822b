"""The figures in words: what they mean for the dataset."""

import math
import statistics

from nounbench.exports.report.agreement import MATRIX_SIZE, Agreement
from nounbench.exports.report.figures import Figures
from nounbench.schemes import LIKERT, Question
from nounbench.stats.filters import guarded
from nounbench.stats.kappa import Pair, Weights
from nounbench.wording import counted

SIMULATED = "This project holds simulated judgements. Its figures show how the tool works, and nothing else."

# Krippendorff's conventions for alpha, and a level at which agreement is little better than chance.
RELIABLE, TENTATIVE, POOR = 0.8, 0.667, 0.2
FEW_COMPOUNDS = 30
FEWEST_IN_COMMON = 10


def ends_of(question: Question) -> list[tuple[int, str]]:
    """The two ends of a scale, each with its meaning if that is known."""
    literality = ("not literal at all", "entirely literal")
    low, high = literality if question in LIKERT.questions else (question.low, question.high)
    return [(question.values[0], low), (question.values[-1], high)]


def meaning_of_alpha(agreement: Agreement, question: Question) -> str:
    figure = agreement.alpha[question.name][question.levels[0]]
    if figure.value is None:
        return f"Agreement cannot be measured: {figure.undefined_because}."
    if figure.value >= RELIABLE:
        meaning = "Annotators agree reliably: other people would give much the same labels"
    elif figure.value >= TENTATIVE:
        meaning = "Annotators agree well enough for tentative conclusions from a single answer"
    elif figure.value >= POOR:
        meaning = "Annotators differ too often for a single answer to be trusted"
    else:
        meaning = (
            "Annotators agree little more than chance would, so check the instructions and the annotators"
        )
    if question.is_score and POOR <= figure.value < RELIABLE:
        size = agreement.panel_size(question.name)
        harmonic = "" if math.isclose(size, round(size)) else ", the harmonic mean"
        of_mean = size * figure.value / (1 + (size - 1) * figure.value)
        meaning += (
            f"; a compound's mean has a reliability of about {of_mean:.2f} "
            f"(Spearman-Brown, for {size:.3g} ratings{harmonic})"
        )
    elif POOR <= figure.value < TENTATIVE:
        meaning += ", so keep the unanimous compounds or review the disputed ones"
    if figure.n_items < FEW_COMPOUNDS:
        return f"{meaning}. This rests on only {counted(figure.n_items, 'compound')}, and may well change."
    return f"{meaning}."


def meaning_of_kappa(pairs: list[Pair], weights: Weights, annotators: int) -> str:
    if not pairs:
        return "Kappa is undefined: no two of these annotators have a compound in common."
    figures = [pair.kappa[weights] for pair in pairs]
    values = [f.value for f in figures if f.value is not None and f.n_items >= FEWEST_IN_COMMON]
    among = f" of the {MATRIX_SIZE} busiest annotators" if annotators > MATRIX_SIZE else ""
    if not values:
        return f"No pair{among} has a kappa over {FEWEST_IN_COMMON} compounds or more yet."
    name = "Unweighted kappa" if weights == "unweighted" else f"Kappa with {weights} weights"
    if len(values) == 1:
        return (
            f"{name} is {values[0]:z.2f} for the only pair{among} with {FEWEST_IN_COMMON} compounds or more "
            "in common. 0 is chance and 1 is full agreement."
        )
    return (
        f"{name} runs from {min(values):z.2f} to {max(values):z.2f} "
        f"(median {statistics.median(values):z.2f}) over the {counted(len(values), 'pair')}{among} "
        f"with {FEWEST_IN_COMMON} compounds or more in common. 0 is chance and 1 is full agreement."
    )


def what_the_filter_did(figures: Figures) -> list[str]:
    summary = figures.filter
    if summary.name == "none":
        return ["No filter is applied."]
    if not summary.judgements:
        return ["There are no judgements to filter. Imported labels are taken as they are."]
    if summary.name == "cordeiro" and not figures.scores:
        return ["The cordeiro filter tests scores only, so it removes nothing here."]
    sentences = [
        f"The {summary.name} filter keeps {summary.kept:,} of {counted(summary.judgements, 'judgement')}."
    ]
    if figures.scores and summary.name == "guarded" and not summary.judgements_tested:
        sentences.append(
            f"The deviation test is not applied: no compound has {guarded.FEWEST_RATINGS} ratings."
        )
    elif figures.scores:
        sentences.append(
            f"The deviation test (limit {summary.max_deviation:g}) could be applied to "
            f"{summary.judgements_tested:,} of them, and removes {summary.outliers:,}."
        )
    test = f"Spearman test (limit {summary.min_spearman:g})" if figures.scores else "test against chance"
    sentences.append(
        f"The {test} could be applied to {summary.annotators_tested:,} of "
        f"{counted(summary.annotators, 'annotator')}, and drops {summary.annotators_dropped:,}"
        + (
            f", with {counted(summary.removed_with_annotators, 'judgement')}."
            if summary.annotators_dropped
            else "."
        )
    )
    if summary.spared:
        sentences.append(
            f"It spares {counted(summary.spared, 'judgement')}, to leave no compound without one."
        )
    if summary.compounds_emptied:
        sentences.append(f"It leaves {counted(summary.compounds_emptied, 'compound')} with no judgement.")
    if summary.before.mean_sd is not None and summary.after.mean_sd is not None:
        sentences.append(
            f"The mean SD goes from {summary.before.mean_sd:.2f} to {summary.after.mean_sd:.2f}."
        )
    return sentences
