"""How quick mining is, how many known compounds it finds, and a sheet for judging its candidates blind.

python benchmarks/mining.py DATA_FOLDER LANGUAGE SHEET.tsv    mine, and write the sheet
python benchmarks/mining.py DATA_FOLDER LANGUAGE SHEET.tsv    again, once it is filled in: score it

The sheet mixes 200 of the best 2,000 candidates with 100 of the 2,000 most frequent pairs of content
words. After each, put a tab and 2 for a compound, 1 for a free noun phrase or 0 for anything else.
Uses the workspace's corpus named LANGUAGE, and builds it first if need be.
"""

import json
import os
import random
import sys
import time
from collections import Counter
from itertools import pairwise
from pathlib import Path

import pandas as pd

from nounbench import Workspace
from nounbench.corpus.corpus import Corpus
from nounbench.corpus.executor import open_executor
from nounbench.corpus.mining.ranking import mine_corpus

BEST, CANDIDATES, CONTROLS = 2000, 200, 100
SHARDS_FOR_CONTROLS = 12
SEED = 1  # the sample of seed 0 was used to revise the rules


def open_corpus(data: Path, code: str) -> Corpus:
    workspace = Workspace()
    if not workspace.corpus_folder(code).exists():
        workspace.add_corpus(code, sorted((data / "corpora").glob(f"{code}.*.xz")), code)
    return workspace.corpus(code)


def frequent_pairs(corpus: Corpus) -> list[str]:
    """Spelt as in the text, like the candidates, so that nothing gives them away."""
    pairs: Counter[tuple[str, str]] = Counter()
    for shard in corpus.shards[:: 1 + len(corpus.shards) // SHARDS_FOR_CONTROLS]:
        for _, words in shard.words():
            pairs.update(pairwise(words.split(" ")))
    skipped = corpus.language.function_words
    plain = (
        pair
        for pair, _ in pairs.most_common()
        if all(len(w) > 1 and w.isalpha() and w not in skipped for w in pair)
    )
    spelt = []
    for pair in random.Random(SEED).sample([next(plain) for _ in range(BEST)], CONTROLS):
        form = corpus.matcher.form_of_words(" ".join(pair))
        text = corpus.sentences[corpus.index.find([form], 1).ids[0]].text
        start, end = corpus.matcher.text_spans(form, text)[0]
        spelt.append(
            corpus.language.in_script(text[start:end].lower(), next(iter(corpus.language.scripts), None))
        )
    return spelt


def report_recall(data: Path, corpus: Corpus, found: pd.DataFrame) -> None:
    listed = (data / "cnc" / "CNCBaike.txt").read_text("utf-8").split()[::2]
    keys = [corpus.language.key(compound) for compound in listed if corpus.count(compound) >= 5]
    for top in (len(found), 50_000, 10_000):
        hits = found["key"].head(top).isin(keys).sum()
        print(f"CNCBaike, seen 5 times, in the best {top:,}: {hits} of {len(keys)} = {hits / len(keys):.1%}")


def mine(data: Path, code: str, sheet: Path) -> None:
    corpus = open_corpus(data, code)
    load, cpu, start = os.getloadavg()[0], sum(os.times()[:4]), time.perf_counter()
    with open_executor() as executor:
        found = mine_corpus(corpus, executor)
    seconds, cpu = time.perf_counter() - start, sum(os.times()[:4]) - cpu
    print(
        f"{corpus.n_words:,} words, {len(found):,} found, {seconds:.0f} s (CPU {cpu:.0f} s, load {load:.1f})"
    )
    if code == "zh":
        report_recall(data, corpus, found)
    drawn = {
        "candidates": random.Random(SEED).sample(found["compound"].head(BEST).tolist(), CANDIDATES),
        "frequent pairs": frequent_pairs(corpus),
    }
    mixed = sorted({text for texts in drawn.values() for text in texts})
    random.Random(SEED).shuffle(mixed)
    sheet.write_text("".join(f"{text}\n" for text in mixed), "utf-8")
    sheet.with_suffix(".key.json").write_text(json.dumps(drawn))


def score(sheet: Path) -> None:
    labels = dict(line.split("\t") for line in sheet.read_text("utf-8").splitlines())
    for name, texts in json.loads(sheet.with_suffix(".key.json").read_text()).items():
        shares = [
            sum(labels[text] in wanted for text in texts) / len(texts) for wanted in (["2"], ["1", "2"])
        ]
        print(f"{name}: {shares[0]:.1%} compounds, {shares[1]:.1%} compounds or free noun phrases")


if __name__ == "__main__":
    path = Path(sys.argv[3])
    if path.exists():
        score(path)
    else:
        mine(Path(sys.argv[1]), sys.argv[2], path)
