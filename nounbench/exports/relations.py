"""The triples that each degree implies, as in section II of Wang et al. (2019)."""

import math
from collections import Counter
from typing import TYPE_CHECKING, Any

import pandas as pd

from nounbench.progress import Progress
from nounbench.schemes import DEGREE

if TYPE_CHECKING:
    from nounbench.corpus.corpus import Corpus

QUESTION = DEGREE.main_question.name
_TRANSPARENT, _PARTLY_OPAQUE, _COMPLETELY_IDIOMATIC = 1, 2, 4
_FEWEST_SENTENCES = 2  # one verb between two nouns may be chance
# A verb in more sentences than both of these, such as "be" or "have", says nothing of the link.
_LIGHT_SHARE, _LIGHT_COUNT = 0.02, 10
_COLUMNS = [
    "subject",
    "sense",
    "relation",
    "object",
    "from_degree",
    "basis",
    "uses",
    "evidence",
    "evidence_source",
]


def relations_table(
    labels: pd.DataFrame, corpus: "Corpus | None", progress: Progress
) -> tuple[pd.DataFrame, str]:
    """The triples, and what to tell the user of them."""
    rows: list[tuple[Any, ...]] = []
    opaque = linked = 0
    for done, item in enumerate(labels.itertuples()):
        progress("Finding relations", done, len(labels))
        degree, subject = int(getattr(item, QUESTION)), (item.compound, item.sense)
        if degree != _COMPLETELY_IDIOMATIC:
            rows.append((*subject, "is-a", item.head, degree, "label", None, "", ""))
        if degree == _TRANSPARENT:
            rows.append((*subject, "has-property", item.modifier, degree, "label", None, "", ""))
        elif degree == _PARTLY_OPAQUE:
            opaque += 1
            if corpus and (found := _linking_verb(corpus, item)):
                rows.append((*subject, found[0], item.modifier, degree, "corpus", *found[1:]))
                linked += 1
    table = pd.DataFrame(rows, columns=_COLUMNS).astype({"uses": "Int64"})
    verbs = (
        f"The corpus gives a linking verb for {linked:,} of the {opaque:,} partly opaque ones; "
        "nobody has checked these."
        if corpus
        else "Linking verbs need a corpus, and the project has none."
    )
    return table, f"They imply {len(table):,} triples. {verbs}"


def _linking_verb(corpus: "Corpus", item: Any) -> tuple[str, int, str, str] | None:
    """The verb that best links the two nouns, in how many sentences it does, and the shortest of them."""
    from nounbench.rcrl.features.evidence import linking_verbs

    found = dict(linking_verbs(corpus, item.compound, item.modifier, item.head))
    verbs_in = Counter(sentence for ids in found.values() for sentence in ids)
    candidates = []
    for verb, sentences in found.items():
        # Where several verbs stand between the nouns, these are in different clauses.
        if len(alone := {one for one in sentences if verbs_in[one] == 1}) >= _FEWEST_SENTENCES:
            everywhere = max(corpus.count(verb), len(alone))
            if everywhere <= max(_LIGHT_SHARE * corpus.n_sentences, _LIGHT_COUNT):
                candidates.append((len(alone) * math.log(1 + corpus.n_sentences / everywhere), verb, alone))
    if not candidates:
        return None
    _, verb, ids = max(candidates)
    shortest = min((corpus.sentences[one] for one in sorted(ids)), key=lambda sentence: len(sentence.text))
    script = corpus.language.script_of([item.compound])
    return corpus.language.in_script(verb, script), len(ids), shortest.text, shortest.source
