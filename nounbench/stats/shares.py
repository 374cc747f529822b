"""Shares of a population, estimated from a random sample, each with its 95% interval."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtri, stdtrit

from nounbench.stats.arrays import Floats, Mask

_UPPER = 0.975
_FEWEST_TO_WEIGH = 30  # labels, below which a fitted weight would flatter the interval


class Estimate(NamedTuple):
    value: Floats
    low: Floats
    high: Floats


def t_interval(samples: Floats) -> Estimate:
    """The mean of shares shaped (samples, classes), plus or minus t * SD / sqrt(samples).

    >>> np.round(t_interval(np.array([[0.48], [0.49], [0.50]])), 4).ravel().tolist()
    [0.49, 0.4652, 0.5148]
    """
    n, mean = len(samples), samples.mean(axis=0)
    half = stdtrit(n - 1, _UPPER) * samples.std(axis=0, ddof=1) / np.sqrt(n)
    return Estimate(mean, (mean - half).clip(0, 1), (mean + half).clip(0, 1))


def wilson(share: ArrayLike, n: ArrayLike) -> Estimate:
    """Wilson's score interval, which stays sound near 0 and 1. `n` may be an effective size.

    >>> np.round(wilson(81 / 263, 263), 4).tolist()
    [0.308, 0.2553, 0.3662]
    """
    p, pull = np.asarray(share, dtype=float), ndtri(_UPPER) ** 2 / np.asarray(n)
    middle = (p + pull / 2) / (1 + pull)
    half = np.sqrt(pull * p * (1 - p) + pull**2 / 4) / (1 + pull)
    return Estimate(p, np.minimum(middle - half, p).clip(0), np.maximum(middle + half, p).clip(max=1))


def prediction_powered(labels: Floats, valid: Mask, predicted: Floats, others: Floats) -> Estimate:
    """The classes' shares by people's labels, made more precise by a model's predictions for many more.

    `labels` and `predicted`, shaped (n, classes), are for a random part of a random sample of N, and
    `others` are the predictions for its rest. Candidates that are not `valid` are no compounds at all.

    share = mean(y) + w * (mean of f over all N - mean of f over the n)

    The second term has mean zero whatever the model, so a bad model adds no bias. The weight w, from 0 to 1,
    is the one that gives the least variance, var(y - w f) * (1/n - 1/N) + var(y) / N. This is the regression
    estimator of two-phase sampling, known for models as prediction-powered inference with power tuning.
    Leaving out the invalid makes mean(y) a ratio, so its linear part stands for y in the variance.
    The interval is Wilson's, for the size of a plain sample that would be as precise.
    """
    n, total = len(labels), len(labels) + len(others)
    plain = labels[valid].mean(axis=0)
    y = np.where(valid[:, None], labels - plain, 0) / valid.mean()
    f = predicted - predicted.mean(axis=0)
    spread = (f**2).sum()
    if valid.sum() < _FEWEST_TO_WEIGH or spread < 1e-9:
        return wilson(plain, valid.sum())
    weight = np.clip((y * f).sum() / spread, 0, 1)
    everywhere = (predicted.sum(axis=0) + others.sum(axis=0)) / total
    share = (plain + weight * (everywhere - predicted.mean(axis=0))).clip(0, 1)
    # Two imagined errors of the model keep a rare class, on which it has not yet erred, from seeming certain.
    residual = (((y - weight * f) ** 2).sum(axis=0) + 2 * weight**2) / (n - 2)
    variance = residual * (1 / n - 1 / total) + y.var(axis=0, ddof=1) / total
    binomial = plain * (1 - plain)
    size = np.divide(binomial, variance, out=np.zeros_like(plain), where=variance > 0)
    return wilson(share, np.where(size > 0, size, valid.sum()))


def slope(x: Floats, y: Floats) -> Estimate | None:
    """The least-squares change in y for a step in x, with an interval that allows unequal variances (HC3).

    None unless x has two values that each occur twice, and y varies.
    """
    if (np.unique(x, return_counts=True)[1] > 1).sum() < 2 or np.ptp(y) == 0:
        return None
    dx, dy = x - x.mean(), y - y.mean()
    value = dx @ dy / (dx @ dx)
    leverage = 1 / len(x) + dx**2 / (dx @ dx)
    error = np.sqrt((dx**2 * ((dy - value * dx) / (1 - leverage)) ** 2).sum()) / (dx @ dx)
    half = stdtrit(len(x) - 2, _UPPER) * error
    return Estimate(value, value - half, value + half)
