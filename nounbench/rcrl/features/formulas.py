"""From counts to RCRL's nine features (Wang et al. 2019, section III-B)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from heapq import nlargest

from nounbench.errors import NounbenchError
from nounbench.rcrl.features.patterns import MOST_VERBS, PairCounts

LIMITS = {"k": 100_000, "r_a": 100_000, "r_v": MOST_VERBS, "r_c": 100_000, "tau": 200, "p": 200}


@dataclass(frozen=True)
class FeatureSettings:
    """The defaults are the paper's. `parser` takes the verbs from dependency paths, as the paper does."""

    k: int = 500  # sentences retrieved for a query
    r_a: int = 3  # auxiliary patterns that count as sure evidence
    r_v: int = 3  # so many verbs, so many times each
    r_c: int = 20  # sentences with the head alone
    tau: int = 2  # neighbours averaged
    p: int = 16  # neighbours of the modifier; the head has half as many
    parser: bool = False

    def __post_init__(self) -> None:
        for name, most in LIMITS.items():
            value = getattr(self, name)
            if not (isinstance(value, int) and 1 <= value <= most):
                raise NounbenchError(f"{name} is {value}, but must be a whole number from 1 to {most:,}.")


def verb_feature(verb_counts: Iterable[int], r_v: int) -> float:
    """min(1, the summed counts of the r_v commonest verbs / r_v ** 2).

    The paper's text divides by r_v squared and its Table 2 by r_v; only the former fits its reasoning.
    """
    return min(1, sum(nlargest(r_v, verb_counts)) / r_v**2)


def pair_features(counts: PairCounts, settings: FeatureSettings) -> tuple[float, float, float]:
    """f_aux, f_verb and f_head."""
    verb = (
        verb_feature([count for _, count in counts.verbs[: settings.r_v]], settings.r_v)
        if counts.verbs
        else 0
    )
    return min(1, counts.auxiliary / settings.r_a), verb, min(1, counts.head / settings.r_c)


def expanded_feature(values: Iterable[float], tau: int) -> float:
    """The sum of the tau largest values among a noun's neighbours, divided by tau."""
    return sum(nlargest(tau, values)) / tau


def nine_features(
    own: PairCounts, modifiers: Sequence[PairCounts], heads: Sequence[PairCounts], settings: FeatureSettings
) -> list[float]:
    """In the order of the paper's Table 2. The lists hold the counts with each neighbour put in."""
    sides = [[pair_features(counts, settings) for counts in side] for side in (modifiers, heads)]
    expanded = [
        expanded_feature([row[kind] for row in side], settings.tau) for kind in range(3) for side in sides
    ]
    return [*pair_features(own, settings), *expanded]
