"""A methods paragraph for a paper."""

import math

from nounbench.annotate.dataset import Status
from nounbench.annotate.kinds import Kind
from nounbench.exports.report.agreement import Agreement
from nounbench.exports.report.analyses import HIGH_SD
from nounbench.exports.report.figures import Figures
from nounbench.exports.report.wording import ends_of
from nounbench.languages import get_language
from nounbench.schemes import Question
from nounbench.stats.filters import guarded
from nounbench.wording import counted, listed


def methods_paragraph(figures: Figures) -> str:
    if not figures.progress["judgements"]:
        return "There are no judgements yet, so there is no method to describe."
    parts = [
        "The judgements include simulated ones." if figures.records.simulated else "",
        *_collection(figures),
        _agreement(figures),
        *_savings(figures),
        *_filtering(figures),
        *_labelling(figures),
    ]
    return " ".join(filter(None, parts))


def _collection(figures: Figures) -> list[str]:
    progress, records = figures.progress, figures.records
    rated = records.ratings.rows_per_item
    rated = rated[rated > 0]
    each = (
        f"{rated.min()}"
        if rated.min() == rated.max()
        else f"{rated.min()} to {rated.max()}, on average {rated.mean():.1f},"
    )
    by_scale: dict[str, list[str]] = {}
    for question in figures.questions:
        low, high = (f"{end} ({meaning})" if meaning else end for end, meaning in ends_of(question))
        ends = f"on a scale from {low} to {high}"
        names = ", ".join(map(question.name_of, question.values))
        categories = f"as one of {len(question.values)} categories ({names})"
        by_scale.setdefault(ends if question.is_score else categories, []).append(_name(question))
    asked = listed([f"the {listed(names)} {scale}" for scale, names in by_scale.items()])
    imported = int((records.toward_label & records.answered([Kind.IMPORTED])).sum())
    all_imported = imported == progress["judgements"]
    verb = "imported" if all_imported else "used" if imported else "collected"
    sentences = [
        f"We {verb} {counted(progress['judgements'], 'judgement')} of "
        f"{counted(len(rated), f'{get_language(records.project.language).name} compound')} from "
        f"{counted(progress['annotators'], 'annotator')} ({each} per compound).",
    ]
    if imported:
        sentences.append(
            ("" if all_imported else f"Of these, we imported {imported:,} and collected the rest. ")
            + "Work that was discarded before or at import, such as any crowdsourcing assignment that had "
            "not been approved, is not counted."
        )
    sentences.append(f"Annotators gave {asked}.")
    if records.paraphrased:
        sentences.append("They also wrote paraphrases of the compounds.")
    gold = figures.checks[figures.checks.use == "gold"]
    if answers := int(gold.answers.sum()):
        accuracy = (gold.accuracy * gold.answers).sum() / answers
        within = " to within one point" if figures.scores else ""
        sentences.append(
            f"On {counted(answers, 'gold check')} they were right{within} {accuracy:.0%} of the time."
        )
    if excluded := progress["annotators_excluded"]:
        sentences.append(
            f"These counts leave out {counted(excluded, 'annotator')} whom the curator excluded."
        )
    return sentences


def _name(question: Question) -> str:
    return question.name.replace("_", " ")


def _alphas(agreement: Agreement, questions: tuple[Question, ...]) -> str:
    by_level: dict[str, list[str]] = {}
    for question in questions:
        for level, figure in agreement.alpha[question.name].items():
            value = figure if figure.value is not None else f"undefined ({figure.undefined_because})"
            by_level.setdefault(level, []).append(f"{value} for the {_name(question)}")
    return ", and ".join(
        f"{listed(values)} with the {level} distance metric" for level, values in by_level.items()
    )


def _agreement(figures: Figures) -> str:
    return (
        "Before any filtering, Krippendorff's alpha, with its 95% bootstrap interval over compounds, was "
        f"{_alphas(figures.overall.unfiltered, figures.questions)}."
    )


def _savings(figures: Figures) -> list[str]:
    records, sentences = figures.records, []
    if extra := int((records.toward_label & ~records.toward_agreement).sum()):
        sentences.append(f"That leaves out {counted(extra, 'judgement')} asked for because of doubt.")
    if by_model := int(((records.items.entered == "model") & (records.ratings.rows_per_item > 0)).sum()):
        sentences.append(f"A model chose {by_model:,} of the compounds, so they are not a random sample.")
    if (found := figures.assistance) and (shown := len(found.by_compound["assisted"])):
        sentences.append(f"Annotators saw a model's suggestion for {counted(shown, 'compound')}.")
        if found.anchoring.value is not None:
            sentences.append(
                f"It was hidden for another {len(found.by_compound['blind']):,}, drawn at random, on which "
                f"alpha was {_alphas(found.agreement['blind'], figures.questions)}. Showing it changed the "
                f"share of answers that equal it by {found.anchoring}."
            )
    return sentences


def _filtering(figures: Figures) -> list[str]:
    summary = figures.filter
    if summary.name == "none" or (summary.name == "cordeiro" and not figures.scores):
        return ["No judgement was filtered out."]
    if not summary.annotators_tested and not summary.judgements_tested and summary.kept == summary.judgements:
        return ["No judgement was filtered out, as there were too few to test any annotator or answer."]
    if not figures.scores:
        method = "We removed annotators whose answers were clearly no better than chance"
    elif summary.name == "cordeiro":
        method = (
            "Following Cordeiro et al. (2016), we removed judgements more than "
            f"{summary.max_deviation:g} SDs from the mean of the others, and annotators whose Spearman "
            f"correlation with that mean was under {summary.min_spearman:g}"
        )
    else:
        method = (
            "Adapting Cordeiro et al. (2016), we removed annotators whose Spearman correlation with the "
            f"mean of the others had its whole 90% interval under {summary.min_spearman:g} (a limit lowered "
            f"for small panels), and, in compounds with {guarded.FEWEST_RATINGS} ratings or more, judgements "
            f"whose studentised deviation from that mean had a two-sided p under "
            f"{math.erfc(summary.max_deviation / math.sqrt(2)):.2g} (that of z = {summary.max_deviation:g})"
        )
    annotators = (
        f"This dropped {summary.annotators_dropped:,} of the "
        f"{counted(summary.annotators_tested, 'annotator')} who could be tested, and"
        if summary.annotators_tested
        else "No annotator had enough answers to be tested, and the filter"
    )
    sentences = [
        f"{method}. {annotators} kept "
        f"{counted(summary.kept, 'judgement')} ({summary.kept / summary.judgements:.1%})."
    ]
    if summary.kept < summary.judgements:
        sentences.append(
            f"After filtering, alpha was {_alphas(figures.overall.filtered, figures.questions)}."
        )
    return sentences


def _labelling(figures: Figures) -> list[str]:
    progress = figures.progress
    choices = listed([f"the {_name(question)}" for question in figures.questions if not question.is_score])
    of_scores, of_choices = "a bias and a precision for each annotator", "the model of Dawid and Skene (1979)"
    model = of_scores if figures.scores else of_choices
    if figures.scores and choices:
        model = f"{of_scores} for the scores, and with {of_choices} for {choices}"
    by_votes = "the answer with the most votes; ties count as disputed."
    remaining = "remaining " if figures.filter.annotators_dropped else ""
    rule = {
        "unanimous": f"We kept the compounds on which all {remaining}annotators agreed.",
        "majority": f"A compound's label is {by_votes}",
        "mean": "A compound's score is the mean of its ratings."
        + (f" For {choices}, its label is {by_votes}" if choices else ""),
        "weighted": f"Labels were estimated from the judgements with {model}.",
    }
    sentences = [rule[figures.dataset.rule]]
    dropped = progress["by_status"][Status.DROPPED]
    decisions = {"adjudicated": progress["decided_by_curator"] - dropped, "dropped": dropped}
    if done := [f"{verb} {counted(number, 'compound')}" for verb, number in decisions.items() if number]:
        sentences.append(f"A curator {listed(done)}.")
    if imported := progress["imported_labels"]:
        sentences.append(f"For {counted(imported, 'compound')} the label was imported as finished.")
    left_out = listed([f"{number:,} {status}" for status, number in figures.dataset.left_out().items()])
    sentences.append(
        f"The dataset holds {counted(progress['by_status'][Status.LABELLED], 'labelled compound')}"
        + (f" (left out: {left_out})." if left_out else ".")
    )
    if figures.scores:
        high = [f"{figures.high_sd[q.name]['filtered']:,} for the {_name(q)}" for q in figures.scores]
        which = "The" if figures.filter.name == "none" else "After filtering, the"
        sentences.append(f"{which} compounds with an SD above {HIGH_SD} number {listed(high)}.")
    return sentences
