"""A curator's own scheme, defined in a TOML file. docs/schemes.md describes the keys."""

import keyword
import re
import tomllib
from collections import Counter
from importlib import resources
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import pydantic

from nounbench.errors import NounbenchError
from nounbench.formats.names import fold, plain_name
from nounbench.languages import Language
from nounbench.schemes import SCHEMES, Level, Question, Scheme

MAX_KILOBYTES = 100
MAX_QUESTIONS = 8

_BUILT_IN = {question.name: question for scheme in SCHEMES.values() for question in scheme.questions}
# A question's name heads a column, beside these, in the library's tables and in exports.
_TAKEN = re.compile(
    r"""(key|id|index|row|source|text|spans|person|kind|current|finished|excluded|round|entered|assisted
    |origin|status|details|edition|skipped|skips|counts?|kept|use|answers?|json|lemma|tagged|equivalents
    |occurrence|second|doubt|doubtful|reasons?|because|explanation|constructor|engine|translation|split
    |pseudonym|shuffle|votes|values?|blind|size|name|mean|min|max|sum|sd|columns|items|loc|empty|only
    |is_rating|in_dataset|suggestion_.*|.*_(id|at|sd|bias|confidence|votes|because|stored|first|tag|lemma|doubtful)
    )""",
    re.VERBOSE,
)
_LEVELS: dict[str, tuple[Level, ...]] = {
    "yes-no": ("nominal",),
    "choice": ("nominal",),
    "ordered": ("nominal", "ordinal"),
    "scale": ("interval",),
}
_KEYS = {"yes-no": set(), "choice": {"choices"}, "ordered": {"choices"}, "scale": {"start", "end"}}

Words = Annotated[
    str,
    pydantic.StringConstraints(strip_whitespace=True, min_length=1, max_length=300, pattern=r"^[^\x00]*$"),
]
_ANY_CASE = pydantic.BeforeValidator(lambda word: word.strip().lower() if isinstance(word, str) else word)
Digit = Annotated[int, pydantic.Field(ge=0, le=9, strict=True)]  # an answer is one key on the desk


class _Question(pydantic.BaseModel, extra="forbid"):
    name: str
    type: Annotated[Literal["yes-no", "choice", "ordered", "scale"] | None, _ANY_CASE] = None
    prompt: Words = ""
    title: Words = ""
    choices: Annotated[list[Words], pydantic.Field(min_length=2, max_length=9)] = []
    start: Digit = 0
    end: Digit = 0
    low: Words = ""
    high: Words = ""

    @pydantic.model_validator(mode="after")
    def _check(self) -> Self:
        given = self.model_fields_set - {"name"}
        if self.name in _BUILT_IN:
            if given:
                raise ValueError(f"{self.name} is built in. Give its name alone, or name yours otherwise")
            return self
        if not re.fullmatch(r"[a-z][a-z0-9_]{0,29}", self.name):
            raise ValueError(
                f'"{self.name}" cannot head a column. Use up to 30 of a-z, 0-9 and _, starting with a letter'
            )
        is_a_column = plain_name(self.name) not in (None, "answer") or _TAKEN.fullmatch(self.name)
        if is_a_column or keyword.iskeyword(self.name):
            raise ValueError(f'"{self.name}" already means something else in tables. Choose another name')
        if self.type is None:
            raise ValueError(f"add a type: {', '.join(_KEYS)}")
        needed = {"type", "prompt", *_KEYS[self.type]}
        if missing := needed - given:
            raise ValueError(f'a question of type "{self.type}" needs {", ".join(sorted(missing))}')
        if stray := given - needed - {"title", *(("low", "high") if self.type == "scale" else ())}:
            raise ValueError(f'a question of type "{self.type}" takes no {", ".join(sorted(stray))}')
        if self.type == "scale" and (self.start >= self.end or bool(self.low) != bool(self.high)):
            raise ValueError("a scale needs a start below its end, and both low and high or neither")
        if len(set(map(fold, self.choices))) < len(self.choices) or any(
            not fold(choice).strip("0123456789") for choice in self.choices
        ):
            raise ValueError("choices need words that tell them apart, since files may give them by name")
        if blank := re.search(r"\{(?!(compound|head|modifier)\})\w*\}", self.prompt):
            raise ValueError(f"a prompt may hold {{compound}}, {{head}} and {{modifier}}, but not {blank[0]}")
        return self

    def as_question(self) -> Question:
        if self.type is None:
            return _BUILT_IN[self.name]
        names = ("no", "yes") if self.type == "yes-no" else tuple(self.choices)
        first = 1 if self.choices else self.start
        values = tuple(range(first, first + len(names) if names else self.end + 1))
        title = self.title or self.name.replace("_", " ").capitalize()
        return Question(self.name, title, values, _LEVELS[self.type], names, self.prompt, self.low, self.high)


class _Scheme(pydantic.BaseModel, extra="forbid"):
    name: Annotated[Words, pydantic.Field(max_length=64)]
    instructions: Annotated[str, pydantic.Field(max_length=20_000, pattern=r"^[^\x00]*$")] = ""
    rule: Annotated[Literal["unanimous", "majority", "mean", "weighted"] | None, _ANY_CASE] = None
    paraphrases: Annotated[int, pydantic.Field(ge=0, le=3, strict=True)] = 0
    question: Annotated[list[_Question], pydantic.Field(min_length=1, max_length=MAX_QUESTIONS)]

    @pydantic.model_validator(mode="after")
    def _check(self) -> Self:
        questions = [question.as_question() for question in self.question]
        if self.name.lower() in SCHEMES:
            raise ValueError(f'"{self.name}" is a built-in scheme. Give yours another name')
        for part in ("name", "title"):
            text, times = Counter(fold(getattr(one, part)) for one in questions).most_common(1)[0]
            if times > 1:
                raise ValueError(f'two questions have the {part} "{text}". Give each its own')
        if self.rule == "mean" and not any(question.is_score for question in questions):
            raise ValueError('the rule "mean" needs a scale. Choose unanimous, majority or weighted')
        return self

    def as_scheme(self) -> Scheme:
        questions = tuple(question.as_question() for question in self.question)
        rule = self.rule or ("mean" if any(question.is_score for question in questions) else "majority")
        prompts = "\n\n".join(re.sub(r"\{(\w+)\}", r"the \1", question.prompt) for question in questions)
        return Scheme(self.name, questions, rule, self.paraphrases, (self.instructions or prompts).strip())


def choose_scheme(given: str | Path | Scheme, language: Language) -> Scheme:
    """A scheme by its name, or from its file."""
    if isinstance(given, Scheme):
        return given
    if isinstance(given, str) and given.lower() in named_schemes():
        return named_schemes()[given.lower()]
    path = Path(given)
    if not path.is_file():
        raise NounbenchError(
            f'There is no scheme or file "{given}". Choose from: {", ".join(named_schemes())}, '
            "or name a TOML file that defines one."
        )
    with path.open("rb") as file:
        return read_scheme(path.name, file.read(MAX_KILOBYTES * 1000 + 1), language)


def named_schemes() -> dict[str, Scheme]:
    """The built-in schemes, and the translation check, which is a file like any curator's."""
    file = resources.files("nounbench.formats") / "translation.toml"
    translation = _parse(file.name, file.read_text(encoding="utf-8"))
    return SCHEMES | {translation.name: translation}


def read_scheme(source: str, data: bytes, language: Language) -> Scheme:
    from nounbench.formats.text import detect_encoding

    if len(data) > MAX_KILOBYTES * 1000:
        raise NounbenchError(f"{source} is too large to be a scheme: the limit is {MAX_KILOBYTES} KB.")
    try:
        return _parse(source, data.decode(detect_encoding(data, language)).removeprefix("\ufeff"))
    except UnicodeError:
        raise NounbenchError(f"{source} cannot be read as text. Save it as UTF-8.") from None


def _parse(source: str, text: str) -> Scheme:
    try:
        return _Scheme.model_validate(tomllib.loads(text)).as_scheme()
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise NounbenchError(
            f'{source} is not valid TOML: {error}. Write each line as key = "text", with straight quotes.'
        ) from None
    except pydantic.ValidationError as error:
        raise NounbenchError("\n".join(_fault(source, fault) for fault in error.errors())) from None


def _fault(source: str, fault: Any) -> str:
    place = "".join(f" {part + 1}" if isinstance(part, int) else f", {part}" for part in fault["loc"])
    plainer = {
        "missing": "this is missing",
        "extra_forbidden": "there is no such key. Check its spelling and its section",
        "list_type": "this must be a list. Start each question with [[question]]",
    }
    return f"{source}{place}: {plainer.get(fault['type'], fault['msg'].removeprefix('Value error, '))}."
