"""Dealing compounds into train, dev and test, so that each keeps its split in later releases."""

from collections import Counter
from collections.abc import Mapping, Sequence
from hashlib import blake2b
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from nounbench.formats.entries import Entry
from nounbench.schemes import Question

SHARES = {"train": 0.7, "dev": 0.1, "test": 0.2}
SPLITS = tuple(SHARES)
WITHHELD = "withheld"  # belongs by its history or its head to a split that it may not enter
NO_LABEL = -1  # the stratum of a label that leaves the main question unanswered

Places = dict[str, list[str]]  # by compound key, its split and the key of its head


class Member(NamedTuple):
    key: str
    head: str  # as a key
    stratum: int
    is_fair: bool  # neither picked nor prompted by a model, and so fit for scoring one


def stratum_of(entry: Entry, question: Question) -> int:
    """The label, or the value nearest to a mean."""
    return NO_LABEL if entry[question.name] is None else int(entry[question.name] + 0.5)


def deal(
    members: Sequence[Member], earlier: Mapping[str, Sequence[str]], *, disjoint_heads: bool, seed: int
) -> tuple[list[str], Places]:
    """Each member's split, and the places of all the compounds released so far.

    The senses of a compound stay together, and with `disjoint_heads` so do the compounds of a head.
    """
    groups = _groups(members, earlier, disjoint_heads)
    pinned = _pinned(groups, earlier)
    rows = pd.DataFrame(members)
    rows["group"] = rows["key"].map(groups)
    strata = pd.factorize(rows["stratum"], sort=True)[0]
    is_fair = rows["is_fair"].to_numpy()
    is_free = ~rows["group"].isin(pinned).to_numpy()
    all_fair = rows.groupby("group")["is_fair"].transform("all").to_numpy()

    split = np.array([pinned.get(group, "train") for group in rows["group"].tolist()], dtype=object)
    own = np.array([earlier[key][0] if key in earlier else "" for key in rows["key"].tolist()], dtype=object)
    split[((own != "") & (own != split)) | (~is_fair & (split != "train"))] = WITHHELD

    # A last column counts all strata together, which keeps the totals right where strata are tiny.
    counts = np.c_[np.eye(strata.max() + 1)[strata], np.ones(len(rows))]
    to_deal = is_free & all_fair
    lacking = _targets(counts, is_fair) - [counts[~to_deal & (split == name)].sum(axis=0) for name in SPLITS]
    sizes = pd.DataFrame(counts[to_deal]).groupby(rows["group"].to_numpy()[to_deal]).sum()
    chosen = _fill(dict(zip(sizes.index, sizes.to_numpy(), strict=True)), lacking, seed)
    split[to_deal] = [chosen[group] for group in rows["group"][to_deal].tolist()]

    places = {key: list(place) for key, place in earlier.items()}
    places |= {m.key: [name, m.head] for m, name in zip(members, split, strict=True) if name != WITHHELD}
    return split.tolist(), places


def shared_heads(places: Mapping[str, Sequence[str]]) -> list[str]:
    """The heads that stand in more than one split."""
    times = Counter(head for _, head in set(map(tuple, places.values())))
    return sorted(head for head, count in times.items() if count > 1)


def _groups(members: Sequence[Member], earlier: Mapping[str, Sequence[str]], by_head: bool) -> dict[str, str]:
    """For each compound key, the first key of those that must share its split."""
    current = {member.key for member in members}
    pairs = [member[:2] for member in members]
    pairs += [(key, head) for key, (_, head) in earlier.items() if key not in current]
    if not by_head:
        return {key: key for key, _ in pairs}
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    (compounds, keys), (heads, names) = (
        pd.factorize(np.array(side, dtype=object), sort=True) for side in zip(*pairs, strict=True)
    )
    size = len(keys) + len(names)
    links = coo_array((np.ones(len(pairs)), (compounds, len(keys) + heads)), shape=(size, size))
    component = connected_components(links, directed=False)[1][: len(keys)]
    first = pd.Series(keys).groupby(component).transform("first")
    return dict(zip(keys, first.tolist(), strict=True))


def _pinned(groups: Mapping[str, str], earlier: Mapping[str, Sequence[str]]) -> dict[str, str]:
    """The split of each group that has been released. Where a corrected head joins two, the larger wins."""
    votes = Counter((groups[key], split) for key, (split, _) in sorted(earlier.items()))
    return {group: split for (group, split), _ in reversed(votes.most_common())}


def _targets(counts: NDArray, is_fair: NDArray) -> NDArray:
    """Dev and test mirror the fair compounds, and are as large as those allow. Train has the rest."""
    everything, fair = counts.sum(axis=0), counts[is_fair].sum(axis=0)
    scale = min(everything[-1] / max(fair[-1], 1), 1 / (SHARES["dev"] + SHARES["test"]))
    dev, test = (SHARES[name] * scale * fair for name in ("dev", "test"))
    return np.array([everything - dev - test, dev, test])


def _fill(groups: Mapping[str, NDArray], lacking: NDArray, seed: int) -> dict[str, str]:
    """Largest first, each group goes where it most lessens the squared shortfall over the share."""
    shares = np.array(list(SHARES.values()))

    def order(group: str) -> tuple[float, bytes]:
        return -groups[group][-1], blake2b(f"{seed} {group}".encode(), digest_size=8).digest()

    chosen = {}
    for group in sorted(groups, key=order):
        size = groups[group]
        # Rounded, so that a tie falls the same way on every machine.
        best = int(((size @ size - 2 * lacking @ size) / shares).round(6).argmin())
        lacking[best] -= size
        chosen[group] = SPLITS[best]
    return chosen
