"""The work done on each chunk of raw text: cleaning, cutting into sentences and analysing."""

from bisect import bisect_right
from collections.abc import Iterator
from hashlib import blake2b

from nounbench.corpus.cleaning import is_prose, is_whole, plain_line, strip_markup
from nounbench.corpus.ingest.documents import Passage
from nounbench.corpus.store import encode_line
from nounbench.languages import Language, get_language

LONGEST_SOURCE = 300


def analyse_chunk(language_code: str, analyser: str, passages: list[Passage]) -> bytes:
    """A line with the number of fragments, then each whole sentence's digest, length and stored line."""
    language = get_language(language_code)
    found = [
        (sentence, source)
        for passage in passages
        for source in [plain_line(passage.source)[:LONGEST_SOURCE]]
        for sentence in language.sentences(strip_markup(passage.text))
    ]
    prose = [pair for pair in found if is_prose(pair[0])]
    analysed = _words_and_tags(language, analyser, [sentence.replace("_", " ") for sentence, _ in prose])
    lines = []
    for (sentence, source), (words, tags) in zip(prose, analysed, strict=True):
        if is_whole(sentence, words):
            digest = blake2b(sentence.lower().replace(" ", "").encode(), digest_size=8).hexdigest()
            length = sum(map(str.isalnum, words))
            lines.append(f"{digest}\t{length}\t".encode() + encode_line(words, tags, source, sentence))
    return b"%d\n" % (len(found) - len(lines)) + b"".join(lines)


def _words_and_tags(
    language: Language, analyser: str, texts: list[str]
) -> Iterator[tuple[list[str], list[str]]]:
    """A query has no context to disambiguate it, so lemmas always come from the context-free dictionary."""
    chosen, dictionary = language.analyser(analyser), language.analyser()
    for text, tokens in zip(texts, chosen.analyse(texts), strict=True):
        if chosen is dictionary or not language.spaced:
            words, tags = [token.lemma for token in tokens], [token.tag for token in tokens]
        else:
            starts = [token.start for token in tokens]
            plain = dictionary.tokens(text)
            words = [token.lemma for token in plain]
            tags = [tokens[bisect_right(starts, token.start) - 1].tag for token in plain]
        if " " in "".join(words):  # normalising turns a few symbols into several words
            tags = [tag for word, tag in zip(words, tags, strict=True) for _ in word.split()]
            words = " ".join(words).split()
        yield words, tags
