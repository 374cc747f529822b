"""The sentences behind a compound's pattern features, for a person to check."""

from dataclasses import dataclass

from nounbench.corpus.cache import PARSES, Cache
from nounbench.corpus.corpus import Corpus
from nounbench.corpus.search import Line, marked_lines
from nounbench.rcrl.features.extraction import profile_of
from nounbench.rcrl.features.formulas import FeatureSettings
from nounbench.rcrl.features.parsing import PathVerbs
from nounbench.rcrl.features.patterns import (
    Pair,
    auxiliary_forms,
    has_head_alone,
    sentences_apart,
    verbs_standing_between,
)

SHOWN = 5


@dataclass(frozen=True)
class Match:
    """A pattern or a verb, how often it was found, and a few of the sentences."""

    text: str
    count: int
    lines: list[Line]


@dataclass(frozen=True)
class Evidence:
    """Each list holds only what was found, the commonest first."""

    sentences: int  # how many hold the compound
    patterns: list[Match]  # the auxiliary patterns
    verbs: list[Match]  # the verbs that link the two nouns
    head_alone: list[Match]  # the head, where it stands beside the compound in a sentence
    similar_patterns: list[Match]  # auxiliary patterns with a neighbour in place of one noun


def explain(
    corpus: Corpus,
    compound: str,
    modifier: str,
    head: str,
    settings: FeatureSettings | None = None,
    examples: int = 3,
) -> Evidence:
    """Sentences are given in the compound's script, `examples` at most for each match."""
    settings = settings or FeatureSettings()
    matcher, language = corpus.matcher, corpus.language
    script = language.script_of([compound])
    pair = Pair.of(matcher, compound, modifier, head)
    profile = profile_of(corpus, (compound, modifier, head), settings)

    def match(text: str, count: int, ids: list[int], forms: list[str]) -> Match:
        return Match(
            language.in_script(text, script), count, marked_lines(corpus, ids[:examples], forms, script)
        )

    def patterns(nouns: Pair, modifier: str, head: str) -> list[Match]:
        return [
            match(pattern.format(modifier=modifier, head=head), *corpus.index.find([form], examples), [form])
            for form, pattern in auxiliary_forms(matcher, nouns).items()
        ]

    other_modifiers, other_heads = profile.expansions(corpus, pair)
    similar = [
        *(
            patterns(other, word, head)
            for word, other in zip(profile.modifiers, other_modifiers, strict=True)
        ),
        *(patterns(other, modifier, word) for word, other in zip(profile.heads, other_heads, strict=True)),
    ]
    verbs = [
        match(
            verb, len(ids), list(dict.fromkeys(ids)), [pair.modifier, pair.head, matcher.form_of_token(verb)]
        )
        for verb, ids in linking_verbs(corpus, compound, modifier, head, settings)[:SHOWN]
    ]
    whole = corpus.index.find_any(pair.spellings, settings.k)
    alone = [sentence_id for sentence_id in whole.ids if has_head_alone(corpus, sentence_id, pair)]
    return Evidence(
        whole.total,
        _commonest(patterns(pair, modifier, head)),
        verbs,
        _commonest([match(head, len(alone), alone, [*pair.spellings, pair.head])]),
        _commonest([found for matches in similar for found in matches])[:SHOWN],
    )


def linking_verbs(
    corpus: Corpus, compound: str, modifier: str, head: str, settings: FeatureSettings | None = None
) -> list[tuple[str, list[int]]]:
    """The verbs that link the two nouns, the commonest first, each with the sentence of each of its uses."""
    settings = settings or FeatureSettings()
    pair = Pair.of(corpus.matcher, compound, modifier, head)
    ids = sentences_apart(corpus, pair, settings.k).ids
    if settings.parser:
        paths = PathVerbs(corpus)
        found = list(paths.in_sentences(ids, pair))
        Cache(corpus.folder, PARSES).write(paths.new_parses)
    else:
        found = [verbs_standing_between(corpus, sentence_id, pair) for sentence_id in ids]
    uses: dict[str, list[int]] = {}
    for sentence_id, verbs in zip(ids, found, strict=True):
        for verb in verbs:
            uses.setdefault(verb, []).append(sentence_id)
    return sorted(uses.items(), key=lambda use: -len(use[1]))


def _commonest(matches: list[Match]) -> list[Match]:
    return sorted((match for match in matches if match.count), key=lambda match: -match.count)
