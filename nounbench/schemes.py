"""Questions and their scales, as data. Nothing else branches on a scheme's name."""

import json
from dataclasses import asdict, dataclass
from functools import lru_cache
from typing import Any, Literal

from nounbench.errors import unknown

Level = Literal["nominal", "ordinal", "interval"]


@dataclass(frozen=True)
class Question:
    name: str  # the column's name in plain tables
    title: str
    values: tuple[int, ...]
    levels: tuple[Level, ...]  # the levels of measurement at which agreement is reported
    value_names: tuple[str, ...] = ()
    # What a card says. The desk words the built-in questions itself, in the annotator's language.
    prompt: str = ""
    low: str = ""  # what the two ends of a scale mean
    high: str = ""

    @property
    def is_score(self) -> bool:
        """Whether answers may be averaged, or are categories."""
        return "interval" in self.levels

    @property
    def tolerance(self) -> int:
        """How far an answer may lie from a gold answer and still be right."""
        return 1 if self.is_score else 0

    def is_right(self, given: Any, known: Any) -> Any:
        """Of two numbers, or of two arrays."""
        return abs(given - known) <= self.tolerance

    def name_of(self, value: int) -> str:
        return self.value_names[self.values.index(value)] if self.value_names else str(value)

    @property
    def numbered_names(self) -> list[str]:
        """Such as "2 partly opaque"; the number alone where values have no names."""
        return [f"{v} {self.name_of(v)}" if self.value_names else str(v) for v in self.values]

    @property
    def thirds(self) -> list[float]:
        """The four edges of the scale's thirds, by which the lexicon was balanced."""
        low, high = self.values[0], self.values[-1]
        return [low + (high - low) * part / 3 for part in range(4)]


@dataclass(frozen=True)
class Scheme:
    name: str
    questions: tuple[Question, ...]
    default_rule: str
    min_paraphrases: int = 0
    instructions: str = ""  # with which a project's guide starts, unless there is a built-in one

    @property
    def columns(self) -> list[str]:
        return [question.name for question in self.questions]

    @property
    def main_question(self) -> Question:
        """The question about the compound as a whole, which comes last."""
        return self.questions[-1]


def _score(part: str) -> Question:
    return Question(f"{part}_score", part.capitalize(), tuple(range(6)), ("interval",))


DEGREE = Scheme(
    "degree",
    (
        Question(
            "degree",
            "Degree",
            (1, 2, 3, 4),
            ("nominal", "ordinal"),
            ("transparent", "partly opaque", "partly idiomatic", "completely idiomatic"),
        ),
    ),
    default_rule="unanimous",
)
LIKERT = Scheme(
    "likert", (_score("head"), _score("modifier"), _score("compound")), default_rule="mean", min_paraphrases=2
)
SCHEMES = {scheme.name: scheme for scheme in (DEGREE, LIKERT)}


def get_scheme(name: str) -> Scheme:
    try:
        return SCHEMES[name.lower()]
    except KeyError:
        raise unknown("scheme", name, SCHEMES) from None


def scheme_as_text(scheme: Scheme) -> str:
    """What a project keeps: a built-in scheme's name, or the whole of any other."""
    return scheme.name if scheme in SCHEMES.values() else json.dumps(asdict(scheme), ensure_ascii=False)


@lru_cache(maxsize=256)
def stored_scheme(text: str) -> Scheme:
    if text in SCHEMES:
        return SCHEMES[text]
    stored = json.loads(text)
    questions = tuple(
        Question(**{name: tuple(part) if isinstance(part, list) else part for name, part in question.items()})  # type: ignore[arg-type]
        for question in stored.pop("questions")
    )
    return Scheme(questions=questions, **stored)
