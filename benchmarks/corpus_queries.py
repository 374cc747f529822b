"""Features, sentences and searches on the two Chinese files, with an empty cache.

python benchmarks/corpus_queries.py DATA_FOLDER [--parser]

Uses the workspace's corpus "zh", and builds it first if need be.
"""

import os
import statistics
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from nounbench import Workspace
from nounbench.corpus.corpus import Corpus
from nounbench.corpus.search import search
from nounbench.rcrl.features.extraction import extract
from nounbench.rcrl.features.formulas import FeatureSettings


def frequent_pairs(corpus: Corpus, n: int) -> list[tuple[str, str, str]]:
    """Pairs of adjacent nouns as they come in the text, so frequent and costly ones are favoured."""
    found: dict[tuple[str, str, str], None] = {}
    for shard in corpus.shards:
        for sentence in shard:
            for i, (first, second) in enumerate(zip(sentence.words, sentence.words[1:], strict=False)):
                if sentence.tags[i : i + 2] == ["NOUN", "NOUN"] and len(first) == len(second) == 2:
                    found[first + second, first, second] = None
            if len(found) >= n:
                return list(found)[:n]
    return list(found)


def published_compounds(data: Path, corpus: Corpus, n: int) -> list[tuple[str, str, str]]:
    """CNCBaike and CNCWeb.dev, topped up from the corpus."""
    files = sorted((data / "cnc").glob("*.txt"))
    names = [line.split()[0] for file in files for line in file.read_text("utf-8").splitlines()]
    compounds = [(name, *corpus.language.split(name)[:2]) for name in names]
    return list(dict.fromkeys(compounds + frequent_pairs(corpus, n)))[:n]


@contextmanager
def timed(what: str) -> Iterator[None]:
    load, cpu, start = os.getloadavg()[0], sum(os.times()[:4]), time.perf_counter()
    yield
    seconds, cpu = time.perf_counter() - start, sum(os.times()[:4]) - cpu
    print(f"{what}: {seconds:.2f} s ({cpu:.2f} s of CPU; load before {load:.1f})", flush=True)


@contextmanager
def without_cache(corpus: Corpus) -> Iterator[Corpus]:
    with TemporaryDirectory() as scratch:
        for part in corpus.folder.iterdir():
            if part.name != "cache":
                Path(scratch, part.name).symlink_to(part)
        yield Corpus.open(Path(scratch))


def chinese_corpus(data: Path) -> Corpus:
    workspace = Workspace()
    if "zh" not in [corpus.name for corpus in workspace.corpora()]:
        workspace.add_corpus("zh", [data / "corpora" / "zh.wiki.xz", data / "corpora" / "zh.news.xz"], "zh")
    return workspace.corpus("zh")


def main(data: Path, parser: bool) -> None:
    with without_cache(chinese_corpus(data)) as corpus:
        print(f"{corpus.n_sentences:,} sentences, {corpus.n_words:,} words")
        compounds = published_compounds(data, corpus, 2000)
        if parser:
            corpus.language.analyser("accurate")
            for r_v, run in ((3, "with the parser"), (2, "again with another r_v, from cached parses")):
                with timed(f"Features of 20 compounds on one core {run}"):
                    extract(corpus, compounds[::100], FeatureSettings(parser=True, r_v=r_v), workers=1)
            return
        for run in ("", " again, from the cache"):
            with timed(f"Features of {len(compounds):,} compounds{run}"):
                extract(corpus, compounds)
        pairs = frequent_pairs(corpus, 10_000)
        with timed(f"50 sentences for each of {len(pairs):,} compounds"):
            for compound, _, _ in pairs:
                corpus.sentences_with(compound, 50)
        with timed("The first search, which loads the tables for converting scripts"):
            search(corpus, "燃料")
        times = []
        for query in [
            "的",
            "，",
            "中國",
            "是一个",
            "的一个重要的",
            *(text for row in compounds[::10] for text in row),
        ]:
            start = time.perf_counter()
            search(corpus, query)
            times.append(1000 * (time.perf_counter() - start))
        print(f"{len(times)} searches: median {statistics.median(times):.1f} ms, slowest {max(times):.1f} ms")


if __name__ == "__main__":
    main(Path(sys.argv[1]), "--parser" in sys.argv)
