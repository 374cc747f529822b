"""How well a sentence serves as an example when it stands alone on a card."""

import re

from nounbench.corpus.store import Sentence
from nounbench.languages import Language, Span

# Tokens, punctuation included.
BEST_LENGTHS = (10, 28)
LONGEST = 70

_CLOSED = re.compile(r"[.!?。！？][\s\"'”’»)）」』]*$")
_BAD_START = re.compile(r"[^\w\"'“‘«「『《¿]")
# Punctuation with nothing between is left where a link or a formula was taken out.
_GAP = re.compile(r"[,，、；：;:(（]\s*[,，、。；;.)）]|《》|“”|「」")
# A time to the second is a web page's dateline or player, run into its text.
_DATELINE = re.compile(r"\d:\d\d:\d\d")
_BRACKETS = ("()", "（）", "[]", "【】", "《》", "“”", "«»", "「」", "『』")
_ANY_BRACKET = re.compile(f'["{re.escape("".join(_BRACKETS))}]')
_CLUTTER = re.compile(r"\d+|[(（\[【《:：;；/%=、\"“「«…—]")
_CAPITALISED = re.compile(r"(?<=.)[A-ZÀ-Þ]\w*")


def is_whole(sentence: Sentence) -> bool:
    """It starts and ends as a sentence does, closes what it opens, and fits on a card."""
    text = sentence.text
    if len(sentence.words) > LONGEST or _BAD_START.match(text) or not _CLOSED.search(text[-6:]):
        return False
    if _GAP.search(text) or _DATELINE.search(text):
        return False
    if not _ANY_BRACKET.search(text):
        return True
    return text.count('"') % 2 == 0 and all(text.count(pair[0]) == text.count(pair[1]) for pair in _BRACKETS)


def difficulty(sentence: Sentence, use: Span, language: Language) -> float:
    """0 for a plain sentence of a good length. `use` is the slice of its words that is the compound."""
    words, text = sentence.words, sentence.text
    shortest, longest = BEST_LENGTHS
    cost = max(0, shortest - len(words)) * 0.15 + max(0, len(words) - longest) * 0.04
    cost += 0.12 * (len(_CLUTTER.findall(text)) + sentence.tags.count("PROPN"))
    cost += 0.06 * len(_CAPITALISED.findall(text))
    cost += 0.3 * (words[0] in language.dependent_openers) + 0.5 * text[0].islower()
    # Next to another noun, the compound is likely to be a piece of a longer one.
    beside = sentence.tags[max(0, use[0] - 1) : use[0]] + sentence.tags[use[1] : use[1] + 1]
    return cost + 0.5 * sum(tag in ("NOUN", "PROPN") for tag in beside)


def stands_alone(text: str, span: Span) -> bool:
    """False for a name, by its capitals or title marks, and for "sex marriage" in "same-sex marriage"."""
    start, end = span
    inner = text[max(1, start) : end]
    is_name = inner != inner.lower() or text.count("《", 0, start) > text.count("》", 0, start)
    return not is_name and "-" not in (text[:start][-1:], text[end:][:1])
