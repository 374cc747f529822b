"""An encoder's views of compounds: in the probes, in their own sentences, and beside their parts alone."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nounbench.languages import Language
from nounbench.languages.probes import Probes, probes_for
from nounbench.rcrl.encoders.encoder import MASK, MIDDLE, TOP, Encoder, Marked
from nounbench.rcrl.task import Compound, Context

_ALONE = {"compound": "[{compound}]", "modifier": "[{modifier}]", "head": "[{head}]"}
# A literal compound fits its sentence as its parts would; a figurative one stands where they would not.
COMPARED = (
    *((around, part) for around in ("gap", "rest") for part in ("compound", "modifier", "head")),
    ("gap", "in sentence"),
    ("compound", "in sentence"),
    ("modifier in sentence", "modifier"),
    ("head in sentence", "head"),
    ("modifier in sentence", "head in sentence"),
    ("modifier", "head"),
)


class Views(NamedTuple):
    """Each array has a row per compound, which is NaN if it needs a sentence and the compound has none."""

    probes: NDArray  # compounds x probes x dimensions
    named: dict[str, NDArray]  # compounds x 2 x dimensions, by the names in COMPARED; empty if not asked for


def _filled(probe: str, compound: Compound) -> Marked:
    words = {"compound": compound.text, "modifier": compound.modifier, "head": compound.head}
    return Marked(*(piece.replace("_", MASK).format(**words) for piece in re.split(r"[\[\]]", probe)))


def _in_sentence(context: Context, compound: Compound, reach: int) -> dict[str, Marked]:
    before, whole, after = context.before[-reach:], context.compound, context.after[:reach]
    text = compound.text.casefold()
    head_first = text.startswith(compound.head.casefold()) and not text.startswith(
        compound.modifier.casefold()
    )
    cut = min(len(compound.head if head_first else compound.modifier), len(whole) - 1)
    if gap := re.search(r"[\s-]", whole[cut:]):  # the first word may be inflected
        cut += gap.start()
    first, second = (
        Marked(before, whole[:cut], whole[cut:] + after),
        Marked(before + whole[:cut], whole[cut:], after),
    )
    return {
        "in sentence": Marked(before, whole, after),
        "head in sentence": first if head_first else second,
        "modifier in sentence": second if head_first else first,
        "gap": Marked(before, MASK, after),
        "rest": Marked("", before + MASK + after, ""),
    }


def _as_encoders_know_it(compound: Compound, language: Language) -> Compound:
    """Case and script say nothing of meaning, but would change every token."""
    text, modifier, head = map(language.normalise, compound[:3])
    return Compound(text, modifier, head, compound.contexts)


def read_views(encoder: Encoder, language: Language, compounds: Sequence[Compound]) -> Views:
    probes = probes_for(language.code)
    compounds = [_as_encoders_know_it(compound, language) for compound in compounds]
    shifted = [text for pair in probes.shifts for text in pair]
    wanted = [*probes.texts, *shifted, *(_ALONE.values() if probes.sentences else ())]
    states = encoder.states([_filled(probe, compound) for compound in compounds for probe in wanted])
    by_probe = dict(
        zip(wanted, states.reshape(len(compounds), len(wanted), 2, -1).swapaxes(0, 1), strict=True)
    )
    columns = [by_probe[text][:, MIDDLE].astype(np.float32) for text in probes.texts]
    columns += [
        np.subtract(by_probe[a][:, MIDDLE], by_probe[b][:, MIDDLE], dtype=np.float32)
        for a, b in probes.shifts
    ]
    if not probes.sentences:
        return Views(np.stack(columns, axis=1), {})
    named = {name: by_probe[text].astype(np.float32) for name, text in _ALONE.items()}
    return Views(
        np.stack(columns, axis=1), named | _sentence_views(encoder, probes, compounds, states.shape[2])
    )


def _sentence_views(
    encoder: Encoder, probes: Probes, compounds: Sequence[Compound], width: int
) -> dict[str, NDArray]:
    """Each view's mean over the compound's sentences."""
    marked = [
        (row, name, text)
        for row, compound in enumerate(compounds)
        for context in compound.contexts[: probes.sentences]
        for name, text in _in_sentence(context, compound, probes.reach).items()
    ]
    names = {name for pair in COMPARED for name in pair} - _ALONE.keys()
    sums = {name: np.zeros((len(compounds), TOP + 1, width), np.float32) for name in names}
    if marked:
        for (row, name, _), state in zip(marked, encoder.states([text for *_, text in marked]), strict=True):
            sums[name][row] += state
    counts = np.array(
        [len(compound.contexts[: probes.sentences]) or np.nan for compound in compounds], np.float32
    )
    return {name: total / counts[:, None, None] for name, total in sums.items()}
