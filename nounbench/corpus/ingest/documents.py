"""Streams passages and their sources from corpus files: plain text, WikiExtractor, JSONL and CoNLL-U."""

import bz2
import gzip
import html
import io
import json
import lzma
import re
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any, NamedTuple

import chardet

from nounbench.errors import NounbenchError
from nounbench.formats.text import UNICODE_ENCODINGS
from nounbench.languages import Language

DECOMPRESSORS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
LONGEST_LINE = 20_000_000
BYTES_TO_TELL_ENCODING = 4000
LINES_TO_TELL_LAYOUT = 50
TEXT_FIELDS = ("text", "content", "sentence", "body")

WIKI_ATTRIBUTE = re.compile(r'(url|title)="([^"]*)"')
# WikiExtractor writes a section's heading as a few words with a full stop added.
WIKI_HEADING = re.compile(r"(?:[^ .,，。]{1,20} ){0,3}[^ .,，。]{1,20}\.")
# The Leipzig corpora, among others, number their sentences.
LINE_NUMBER = re.compile(r"^\d+\t")
CONLLU_WORD = re.compile(r"\d+(?:[-.]\d+)?(?:\t[^\t]*){9}")
CONLLU_COMMENT = re.compile(r"#\s*([\w ]+?)\s*=\s*(.*)")

Lines = Iterable[tuple[int, str]]


class Passage(NamedTuple):
    """A paragraph or a sentence, and where it came from."""

    text: str
    source: str


def list_files(paths: Sequence[Path]) -> list[Path]:
    """The files named, and those anywhere under the folders named, hidden ones aside."""
    if not paths:
        raise NounbenchError("No file was given. Name the files or folders that hold the text.")
    files = []
    for path in paths:
        if not path.exists():
            raise NounbenchError(f"There is no file or folder {path}. Check the path.")
        found = sorted(_visible_files(path)) if path.is_dir() else [path]
        if not found:
            raise NounbenchError(f"The folder {path} holds no files.")
        files += found
    return files


def _visible_files(folder: Path) -> Iterator[Path]:
    for path in folder.rglob("*"):
        if path.is_file() and not any(part.startswith(".") for part in path.relative_to(folder).parts):
            yield path


def check_encoding(encoding: str | None) -> None:
    try:
        "a".encode(encoding or "utf-8")
    except (LookupError, ValueError) as error:
        raise NounbenchError(
            f'There is no encoding "{encoding}". Try utf-8, gb18030, big5 or cp1252.'
        ) from error


def read_passages(raw: IO[bytes], name: str, language: Language, encoding: str | None) -> Iterator[Passage]:
    """The passages of an open file. Its name tells the compression, and its first lines the layout."""
    lines = _read_lines(raw, name, language, encoding)
    opening = list(islice(lines, LINES_TO_TELL_LAYOUT))
    read = _reader_for([line for _, line in opening if line], name)
    return read(chain(opening, lines), name)


def _unicode_encoding(opening: bytes) -> str:
    """Older encodings are never guessed: one stray byte would turn a whole UTF-8 corpus into nonsense."""
    found = chardet.detect(
        opening, include_encodings=UNICODE_ENCODINGS, no_match_encoding=None, compat_names=False
    )
    return found["encoding"] or "utf-8"


def _read_lines(
    raw: IO[bytes], name: str, language: Language, encoding: str | None
) -> Iterator[tuple[int, str]]:
    decompress = DECOMPRESSORS.get(Path(name).suffix.lower())
    data = decompress(raw) if decompress else raw
    number = 0
    try:
        encoding = encoding or _unicode_encoding(data.read(BYTES_TO_TELL_ENCODING))
        data.seek(0)
        # Bad bytes are let through as surrogates, so that the message can name their line.
        stream = io.TextIOWrapper(data, encoding, errors="surrogateescape")
        for number, line in enumerate(iter(lambda: stream.readline(LONGEST_LINE), ""), 1):
            if len(line) == LONGEST_LINE:
                raise NounbenchError(
                    f"{name}, line {number}: a line may hold {LONGEST_LINE:,} characters. Break it up."
                )
            if b"\0" in line.encode():
                raise UnicodeError
            yield number, line.lstrip("\ufeff").strip()
        stream.detach()  # or it would close the caller's file
    except UnicodeError as error:
        raise NounbenchError(
            f"{name}, line {max(number, 1)}: this is not text in the encoding {encoding}. "
            f"Save it as UTF-8, or name its encoding (Encoding, or --encoding): "
            f"{language.name} files are often in "
            f"{' or '.join(language.encodings)}. "
            "Add files of different encodings separately. "
            "If it is compressed, its name must end in .gz, .bz2 or .xz."
        ) from error
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        raise NounbenchError(
            f"{name} could not be read past line {number} ({error}). "
            "It may be cut short, or not compressed as its name says. Copy or download it again."
        ) from error


def _reader_for(opening: list[str], name: str) -> Callable[[Lines, str], Iterator[Passage]]:
    first = next((line for line in opening if not line.startswith("#")), "")
    if first.startswith("<doc "):
        return _read_wiki
    if re.match(r'\[?\s*\{\s*"', first) or {".jsonl", ".json"} & set(Path(name.lower()).suffixes):
        return _read_jsonl
    if CONLLU_WORD.fullmatch(first) or ".conllu" in Path(name.lower()).suffixes:
        return _read_conllu
    return _read_plain


def _credit(title: object, address: object) -> str:
    return f"{title} ({address})" if title and address else str(title or address or "")


def _read_plain(lines: Lines, name: str) -> Iterator[Passage]:
    """A passage a line, but a sentence that was wrapped onto the next line is put together again."""
    start, size = 0, 0
    parts: list[str] = []
    for number, line in chain(lines, [(0, "")]):
        if parts and not (_continues(parts[-1], line) and size < LONGEST_LINE):
            yield Passage(" ".join(parts), f"{name}, line {start}")
            parts, size = [], 0
        if line:
            start = start if parts else number
            parts.append(LINE_NUMBER.sub("", line))
            size += len(line)


def _continues(previous: str, line: str) -> bool:
    open_ended = previous[-1].isalnum() or previous[-1] in ",;"
    # Text that has no capitals or full stops at all must not become one endless sentence.
    punctuated = not previous.islower() or any(mark in previous + line for mark in ".,?!")
    return open_ended and punctuated and (line[:1].islower() or (bool(line) and previous[-1] == ","))


def _read_wiki(lines: Lines, name: str) -> Iterator[Passage]:
    source, title = name, None
    for _, line in lines:
        if line.startswith("<doc "):
            attributes = {key: html.unescape(value) for key, value in WIKI_ATTRIBUTE.findall(line)}
            title = attributes.get("title")
            source = _credit(title, attributes.get("url")) or name
        elif line and line not in ("</doc>", title) and not WIKI_HEADING.fullmatch(line):
            yield Passage(line, source)


def _read_jsonl(lines: Lines, name: str) -> Iterator[Passage]:
    for number, line in lines:
        if not line:
            continue
        try:
            record = {key.lower(): value for key, value in json.loads(line).items()}
        except (ValueError, AttributeError, RecursionError) as error:
            raise NounbenchError(
                f"{name}, line {number}: this is not a JSON object. "
                'Give one on each line, such as {"text": "..."}.'
            ) from error
        field = next((field for field in TEXT_FIELDS if field in record), None)
        if field is None or not isinstance(record[field], str | None):
            raise NounbenchError(
                f"{name}, line {number}: no text was found. "
                f"Put it, as a string, in a field with one of these names: {', '.join(TEXT_FIELDS)}."
            )
        source = _credit(record.get("title"), record.get("url") or record.get("source"))
        for paragraph in (record[field] or "").splitlines():
            if paragraph.strip():
                yield Passage(paragraph.strip(), source or f"{name}, line {number}")


def _read_conllu(lines: Lines, name: str) -> Iterator[Passage]:
    """Only the text is taken: a corpus has one analyser, so that all its sentences match alike."""
    comments: dict[str, str] = {}
    rows: list[list[str]] = []
    start = 0
    for number, line in chain(lines, [(0, "")]):
        if line.startswith("#"):
            comments.update(CONLLU_COMMENT.findall(line))
        elif CONLLU_WORD.fullmatch(line):
            start = start if rows else number
            rows.append(line.split("\t"))
        elif line:
            raise NounbenchError(
                f"{name}, line {number}: a CoNLL-U line has ten fields separated by tabs, the first a number."
            )
        elif rows:
            place = f"sentence {comments['sent_id']}" if "sent_id" in comments else f"line {start}"
            yield Passage(comments.get("text") or _surface_text(rows), f"{name}, {place}")
            comments, rows = {}, []


def _surface_text(rows: list[list[str]]) -> str:
    """A contraction's row (3-4) stands for the rows it spans, and an empty node (3.1) for nothing."""
    pieces, covered = [], 0
    for position, form, *_, misc in rows:
        if "." in position or int(position.partition("-")[0]) <= covered:
            continue
        covered = int(position.rpartition("-")[2])
        pieces.append(form if "SpaceAfter=No" in misc else form + " ")
    return "".join(pieces).strip()
