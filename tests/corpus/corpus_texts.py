"""Small made-up corpora."""

import random
from pathlib import Path

from nounbench.corpus.corpus import Corpus
from nounbench.corpus.ingest.adding import add_text

# Words of one topic keep each other company, and never meet those of the other.
FOOD = ["apple", "cream", "sugar", "bread", "honey", "lemon", "butter", "cheese"]
TOOLS = ["steel", "hammer", "wheel", "engine", "copper", "pipe", "motor", "cable"]
FRAMES = [
    "The {} {} contains the {} and the {}.",
    "They describe the {} of {} from the {} {}.",
    "The {} requires the {} but the {} creates the {}.",
    "Some {} {} resembles the {} of the {}.",
]


def english_sentences(n, seed=0):
    rng = random.Random(seed)
    return [rng.choice(FRAMES).format(*rng.choices(rng.choice([FOOD, TOOLS]), k=4)) for _ in range(n)]


def write_lines(path: Path, lines) -> Path:
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return path


def make_corpus(folder: Path, language, lines, **options) -> Corpus:
    add_text(folder / "corpus", [write_lines(folder / "text.txt", lines)], language, workers=1, **options)
    return Corpus.open(folder / "corpus")


def texts(corpus: Corpus):
    return [sentence.text for shard in corpus.shards for sentence in shard]
