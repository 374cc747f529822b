"""Our index against Whoosh's, on the same sentences and terms, with RCRL's three pattern queries.

python benchmarks/corpus_whoosh.py DATA_FOLDER [SENTENCES]

Each gets one indexing thread and the same memory, and must find the same number of sentences for every
query. Whoosh is timed twice: searching for the top k, as RCRL asks, and only listing matches, unranked.
"""

import sys
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from corpus_queries import chinese_corpus, published_compounds
from whoosh import analysis, fields, query
from whoosh.index import create_in
from whoosh.searching import Searcher

from nounbench.corpus import index
from nounbench.corpus.corpus import Corpus
from nounbench.corpus.store import SENTENCE_FILE
from nounbench.progress import silent
from nounbench.rcrl.features.formulas import FeatureSettings
from nounbench.rcrl.features.patterns import Pair, auxiliary_forms

COMPOUNDS = 200
SETTINGS = FeatureSettings()


def pairs_to_query(data: Path, corpus: Corpus) -> list[Pair]:
    """Every tenth compound, with its 16 + 8 expansions."""
    pairs = []
    for compound, modifier, head in published_compounds(data, corpus, 10 * COMPOUNDS)[::10]:
        pair = Pair.of(corpus.matcher, compound, modifier, head)
        modifiers, heads = corpus.vectors.neighbours([modifier, head], SETTINGS.p)
        pairs += [pair, *map(pair.with_modifier, modifiers), *map(pair.with_head, heads[: SETTINGS.p // 2])]
    return pairs


def whoosh_phrase(form: str) -> query.Query:
    terms = index.terms(form, spaced=False)
    if len(terms) > 1:
        return query.Phrase("terms", terms)
    return query.Term("terms", form) if terms else query.Term("characters", form)


def compare(what: str, ours: Callable[[], object], theirs: Callable[[], object]) -> None:
    results, wall, cpu = [], [], []
    for run in (ours, theirs):
        start = time.perf_counter(), time.process_time()
        results.append(run())
        wall.append(time.perf_counter() - start[0])
        cpu.append(time.process_time() - start[1])
    assert results[0] == results[1], "the two disagree"
    for kind, (first, second) in (("elapsed", wall), ("CPU", cpu)):
        print(f"{what}, {kind}: {first:.2f} s against {second:.1f} s: {second / first:.0f}x", flush=True)


def main(data: Path, size: int, scratch: Path) -> None:
    corpus = chinese_corpus(data)
    matcher, pairs = corpus.matcher, pairs_to_query(data, corpus)
    ends = [end for end in corpus.manifest.shard_ends if end[1] <= size]
    manifest = replace(corpus.manifest, shard_ends=ends, sentences=ends[-1][1])
    (scratch / SENTENCE_FILE).symlink_to(corpus.folder / SENTENCE_FILE)
    schema = fields.Schema(
        terms=fields.TEXT(analysis.SpaceSeparatedTokenizer()),
        characters=fields.KEYWORD(analyzer=analysis.NgramTokenizer(1)),
    )
    whoosh = create_in(str(scratch), schema)

    def index_with_whoosh() -> None:
        with whoosh.writer(limitmb=index.WRITER_BYTES // 2**20) as writer:
            for shard in manifest.shards(scratch):
                for _, words in shard.words():
                    form = matcher.form_of_words(words)
                    writer.add_document(terms=" ".join(index.terms(form, spaced=False)), characters=form)

    def query_ours() -> list[int]:
        ours, counts = index.SentenceIndex(scratch, matcher), []
        for pair in pairs:
            counts.append(ours.find_any(auxiliary_forms(matcher, pair), SETTINGS.k).total)
            counts.append(ours.find(pair[:2], SETTINGS.k, without=pair.spellings).total)
            counts.append(ours.find_any(pair.spellings, SETTINGS.k).total)
        return counts

    def query_whoosh(count: Callable[[Searcher, query.Query], int]) -> list[int]:
        counts = []
        with whoosh.searcher() as searcher:
            for pair in pairs:
                whole = query.Or([whoosh_phrase(form) for form in pair.spellings])
                auxiliary = query.Or([whoosh_phrase(form) for form in auxiliary_forms(matcher, pair)])
                apart = query.AndNot(query.And([whoosh_phrase(form) for form in pair[:2]]), whole)
                counts += [count(searcher, each) for each in (auxiliary, apart, whole)]
        return counts

    compare(
        f"Indexing {manifest.sentences:,} sentences",
        lambda: index.update_index(scratch, manifest, matcher, 1, silent),
        index_with_whoosh,
    )
    routes = {
        "top k": lambda searcher, each: len(searcher.search(each, limit=SETTINGS.k)),
        "Whoosh unranked": lambda searcher, each: len(list(searcher.docs_for_query(each))),
    }
    for name, count in routes.items():
        compare(f"{3 * len(pairs):,} pattern queries ({name})", query_ours, partial(query_whoosh, count))


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 200_000, Path(folder))
