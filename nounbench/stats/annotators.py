"""How each annotator compares with the others, with known answers, and with themselves."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from nounbench.stats.arrays import Floats, Ints, Mask, crosstab, ratio
from nounbench.stats.filters import Gold
from nounbench.stats.ratings import UNANSWERED, Answers, Ratings
from nounbench.stats.spearman import grouped_spearman

FEWEST_FOR_RHO = 4


@dataclass(frozen=True, eq=False)
class Comparison:
    """For each annotator, on one question. NaN where there is nothing to measure."""

    compounds: Ints  # those that someone else answered too
    agreement: Floats  # scores: rho with the others' mean; categories: the share of the others who agree
    bias: Floats  # how far above the others' mean their answers lie


def compare_with_others(answers: Answers, trusted: Mask) -> Comparison:
    """Compare everyone with the others among the `trusted` annotators."""
    pool = answers.where(trusted[answers.annotator])
    answers = answers.where(pool.n[answers.item] > trusted[answers.annotator])
    in_pool = trusted[answers.annotator]
    n, total = pool.n[answers.item] - in_pool, pool.moments[1][answers.item] - answers.value * in_pool
    if answers.question.is_score:
        agreement = grouped_spearman(answers.annotator, answers.value, total / n, answers.n_annotators)
        agreement[answers.volume < FEWEST_FOR_RHO] = np.nan
    else:
        agreement = answers.per_annotator((pool.counts[answers.item, answers.label] - in_pool) / n)
    return Comparison(answers.volume, agreement, answers.per_annotator(answers.value - total / n))


def share_right(gold: Gold, groups: Ints, n_groups: int) -> Floats:
    """In each group of rows, the share of answers that are within their question's tolerance."""
    right, answered = np.zeros((2, n_groups))
    for answers in gold.given:
        known = gold.right_for(answers)
        close = answers.question.is_right(answers.value, known)
        right += np.bincount(groups[answers.rows], close, n_groups)
        answered += np.bincount(groups[answers.rows], ~np.isnan(known), n_groups)
    return ratio(right, answered)


def pair_repeats(first: Ratings, repeats: Ratings) -> Gold:
    """Each repeat, with the same annotator's first answer about that item in the place of the right one."""
    size = len(first.annotator_ids)
    first = first.where(np.isin(first.item, repeats.item))
    rows = pd.Series(np.arange(len(first)), index=first.item * size + first.annotator)
    found = rows[~rows.index.duplicated()].reindex(repeats.item * size + repeats.annotator)
    labels = first.labels[:, found.dropna().to_numpy(dtype=int)]
    values = [
        np.where(given == UNANSWERED, np.nan, np.array(question.values)[given])
        for question, given in zip(first.questions, labels, strict=True)
    ]
    return Gold(repeats.where(found.notna().to_numpy()), np.array(values))


def repeat_counts(repeats: Gold, question: str) -> Ints:
    """Counts for alpha, in which a unit is one annotator's two answers about one item."""
    again = repeats.given[question]
    units = np.arange(len(again.label))
    second = crosstab(units, again.label, (len(units), len(again.scale)))
    return second + (repeats.right_for(again)[:, None] == again.scale)
