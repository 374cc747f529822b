"""Kernel ridge regression over several groups of features, which weighs the groups by the evidence.

The kernel is exp(-|x - x'|^2 / 2), where each group's columns have been scaled to that group's weight.
Weights and noise maximise the marginal likelihood of the training labels, read as a Gaussian process,
under a log-normal prior around the given weights. Leave-one-out estimates come in closed form, so a
later model can be trained on estimates that are as good as a new compound's, and no better.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from nounbench.rcrl.task import Weights

# Above this many labels, a sample of them spans the kernel (Nystroem), so that time grows linearly.
MOST_LANDMARKS = 2000
MOST_FOR_WEIGHING = 600
# The prior's standard deviation, in natural logarithms, and its centre for the signal and the noise.
PRIOR_WIDTH = 0.7
SIGNAL, NOISE = 1.2, 0.4
# Two unrelated compounds lie this far apart, squared and halved, when the weights sum to one.
REACH = 1.5


def _half_squared_distances(a: NDArray, b: NDArray) -> NDArray:
    lengths = np.einsum("ij,ij->i", a, a)[:, None] + np.einsum("ij,ij->i", b, b)
    return (lengths / 2 - a @ b.T).clip(0).astype(float)


def _weigh(groups: Sequence[NDArray], prior: NDArray, targets: NDArray) -> tuple[NDArray, float, float]:
    """Each group's weight, the variance of the signal, and the variance of the noise."""
    from scipy import linalg, optimize

    distances = np.stack([_half_squared_distances(group, group) for group in groups])
    centre = np.log(np.r_[REACH * prior / prior.sum(), SIGNAL, NOISE])
    n, width = targets.shape
    # The columns are far from independent, so together they count as two.
    count = min(width, 2)

    def cost(logs: NDArray) -> tuple[float, NDArray]:
        weights, (signal, noise) = np.exp(logs[:-2]), np.exp(logs[-2:])
        kernel = signal * np.exp(-np.tensordot(weights, distances, 1))
        factor = linalg.cho_factor(kernel + 1 + noise * np.eye(n))
        inverse = linalg.cho_solve(factor, np.eye(n))
        solved = inverse @ targets
        slope = count * (inverse - solved @ solved.T / width) / 2
        by_weight = -weights * np.tensordot(distances, slope * kernel, 2)
        gradient = np.r_[by_weight, (slope * kernel).sum(), noise * np.trace(slope)]
        value = count * ((solved * targets).sum() / width / 2 + np.log(np.diag(factor[0])).sum())
        drift = (logs - centre) / PRIOR_WIDTH
        return value + drift @ drift / 2, gradient + drift / PRIOR_WIDTH

    bounds = np.c_[centre - 5, centre + 5]
    found = np.exp(optimize.minimize(cost, centre, jac=True, bounds=bounds, options={"maxiter": 15}).x)
    return found[:-2], found[-2], found[-1]


def embed(weights: Weights, groups: Sequence[NDArray]) -> NDArray:
    """The points between which the kernel measures distance."""
    scales = np.sqrt(weights["group_weights"]).astype(np.float32)
    return np.hstack([group * scale for group, scale in zip(groups, scales, strict=True)])


def _kernel(weights: Weights, points: NDArray) -> NDArray:
    """The added 1 is an intercept, which is thus left out along with each compound."""
    landmarks = weights["landmarks"].astype(np.float32)
    return weights["signal"] * np.exp(-_half_squared_distances(points, landmarks)) + 1


def fit(groups: Sequence[NDArray], prior: NDArray, targets: NDArray, seed: int) -> tuple[Weights, NDArray]:
    """The fitted model and its leave-one-out estimates. Rows have about unit length in each group."""
    from scipy import linalg

    order = np.random.default_rng(seed).permutation(len(targets))
    centre = targets.mean(axis=0)
    spread = max(float((targets - centre).std()), 1e-3)
    standard = (targets - centre) / spread
    sample = order[:MOST_FOR_WEIGHING]
    group_weights, signal, noise = _weigh([group[sample] for group in groups], prior, standard[sample])

    weights = {"group_weights": group_weights, "signal": np.array(signal), "noise": np.array(noise)}
    points, chosen = embed(weights, groups), order[:MOST_LANDMARKS]
    weights["landmarks"] = points[chosen].astype(np.float16)
    kernel = _kernel(weights, points)
    among_landmarks = kernel[chosen] + 1e-3 * np.eye(len(chosen))
    factor = linalg.cholesky(
        kernel.T @ kernel + noise * (among_landmarks + among_landmarks.T) / 2, lower=True
    )
    whitened = linalg.solve_triangular(factor, kernel.T, lower=True)
    projected = whitened @ standard
    leverage = np.einsum("ij,ij->j", whitened, whitened)[:, None]
    left_out = standard - (standard - whitened.T @ projected) / (1 - leverage)

    weights["coefficients"] = spread * linalg.solve_triangular(factor, projected, lower=True, trans="T")
    weights["centre"] = centre
    return weights, centre + spread * left_out


def predict(weights: Weights, groups: Sequence[NDArray]) -> NDArray:
    return weights["centre"] + _kernel(weights, embed(weights, groups)) @ weights["coefficients"]
