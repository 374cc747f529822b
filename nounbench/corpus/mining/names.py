"""Taking compounds from lists of names, such as an encyclopedia's entries and categories."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

import pandas as pd

from nounbench.corpus.corpus import Corpus
from nounbench.corpus.mining.ranking import best_first
from nounbench.errors import NounbenchError
from nounbench.formats.opening import open_grids
from nounbench.formats.problems import Problems
from nounbench.languages import Language, Token
from nounbench.progress import Progress

LONGEST_NAME = 120
LOWEST_ODDS = 0.15  # keeps out two verbs, or two adjectives
_NAMES_PER_REPORT = 1000
# "Category:" before a name, and "(film)" after it.
_DECORATION = re.compile(r"^\w+[:：](?=\S)|[(（][^()（）]*[)）]$")
_NOUN_PHRASE_TAGS = ("NOUN", "ADJ", "PROPN")

Found = tuple[str, str, str]  # compound, modifier, head


def read_names(
    paths: Sequence[Path], language: Language, encoding: str | None, progress: Progress
) -> Counter[str]:
    """Every cell of the files, with how often it occurs."""
    problems = Problems()
    names: Counter[str] = Counter()
    for path in paths:
        for grid in open_grids(path, language, encoding, lambda _: 0, problems, progress):
            for column in grid.cells:
                cells = grid.cells[column].dropna()
                names.update(_bare(cell, language) for cell in cells if 0 < len(cell) <= LONGEST_NAME)
    problems.raise_if_any()
    if not names:
        raise NounbenchError("No names were found. Give a file with a name on each line, or in each cell.")
    return names


def _bare(name: str, language: Language) -> str:
    return _DECORATION.sub("", language.display(name)).strip()


def compounds_in_names(
    names: Counter[str], language: Language, corpus: Corpus | None, progress: Progress
) -> pd.DataFrame:
    """Candidates ranked by how often they are listed, and how often the corpus has them."""
    listed: Counter[str] = Counter()
    spellings: dict[str, Found] = {}
    found = _by_tagger(list(names), language) if language.spaced else _by_dictionary(list(names), language)
    for done, (times, compounds) in enumerate(zip(names.values(), found, strict=True)):
        if done % _NAMES_PER_REPORT == 0:
            progress("Looking for compounds in the names", done, len(names))
        for compound in compounds:
            key = language.key(compound[0])
            listed[key] += times
            spellings[key] = min(spellings.get(key, compound), compound, key=lambda spelt: len(spelt[0]))
    frame = pd.DataFrame(spellings.values(), columns=["compound", "modifier", "head"])
    frequencies = [corpus.count(compound) if corpus else 0 for compound in frame["compound"]]
    scores = [math.log2((1 + n) * (1 + times)) for n, times in zip(frequencies, listed.values(), strict=True)]
    return best_first(frame.assign(frequency=frequencies, association=math.nan, score=scores), language)


def _by_tagger(names: list[str], language: Language) -> Iterator[list[Found]]:
    # Every name in such a list has a first capital; only the later ones mark proper names.
    texts = [name[:1].lower() + name[1:] if name[1:2].islower() else name for name in names]
    for text, tokens in zip(texts, language.analyser("accurate").analyse(texts), strict=True):
        runs = (
            list(run) for nominal, run in groupby(tokens, lambda t: t.tag in _NOUN_PHRASE_TAGS) if nominal
        )
        yield [found for run in runs if len(run) == 2 and (found := _tagged_pair(text, run, language))]


def _tagged_pair(text: str, pair: list[Token], language: Language) -> Found | None:
    head = language.cues.shapes.get((pair[0].tag, pair[1].tag))
    compound = text[pair[0].start : pair[1].start + len(pair[1].text)]
    if (
        head is None
        or not compound.islower()
        or not all(language.noun_odds(token.lemma)[0] for token in pair)
    ):
        return None
    return compound, pair[1 - head].text, pair[head].text


def _by_dictionary(names: list[str], language: Language) -> Iterator[list[Found]]:
    """The name itself, or what follows the proper names at its start: 中国电影导演 gives 电影导演."""
    for name in names:
        words = language.analyser().lemmas(name)
        while len(words) > 1 and not _as_pair("".join(words), language) and language.is_name(words[0]):
            del words[0]
        found = _as_pair("".join(words), language)
        yield [found] if found else []


def _as_pair(text: str, language: Language) -> Found | None:
    if (parts := language.fused_words(text)) is None:
        return None
    odds = language.noun_odds(parts[0])[0] * language.noun_odds(parts[1])[1] * language.pair_odds(*parts)
    return (text, *parts) if odds >= LOWEST_ODDS else None
