import bz2
import gzip
import io
import lzma

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nounbench import NounbenchError
from nounbench.corpus.ingest import documents
from nounbench.corpus.ingest.documents import Passage, list_files, read_passages
from nounbench.languages import get_language


def read(content, name="a.txt", encoding=None, language="en"):
    data = content.encode() if isinstance(content, str) else content
    return list(read_passages(io.BytesIO(data), name, get_language(language), encoding))


def conllu(*rows):
    return "".join(f"{number}\t{form}\t" + "_\t" * 7 + f"{misc}\n" for number, form, misc in rows)


@pytest.mark.parametrize(
    ("ending", "compress"),
    [("", bytes), (".gz", gzip.compress), (".BZ2", bz2.compress), (".xz", lzma.compress)],
)
def test_plain_text_is_credited_by_line(ending, compress):
    assert read(compress(b"One line.\n\n2\tAnother line."), f"a{ending}") == [
        Passage("One line.", f"a{ending}, line 1"),
        Passage("Another line.", f"a{ending}, line 3"),
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_files_saved_by_windows_and_old_macs(encoding, newline):
    found = read(f"这是第一句。{newline}這是第二句。{newline}".encode(encoding), language="zh")
    assert [passage.text for passage in found] == ["这是第一句。", "這是第二句。"]


def test_an_older_encoding_must_be_named():
    data = "Plain ASCII.\n这是第一句。\n".encode("gb18030")
    with pytest.raises(NounbenchError, match=r"a\.txt, line 2: .*--encoding.*gb18030"):
        read(data, language="zh")
    assert read(data, encoding="gb18030", language="zh")[1].text == "这是第一句。"


def test_wrapped_sentences_are_joined_and_others_are_not():
    lines = "The sentence runs on\nto the next line,\nLondon and all.\nA Heading\nThe next one.\n"
    assert [passage.text for passage in read(lines)] == [
        "The sentence runs on to the next line, London and all.",
        "A Heading",
        "The next one.",
    ]
    assert len(read("no capitals here\nand no stops either\n")) == 2


def test_wikiextractor_titles_and_headings_are_not_text():
    page = '<doc id="1" url="https://example.org/1" title="R&amp;D">\nR&D\n\n'
    page += "Early years.\nIt began at home too.\n</doc>"
    assert read(page) == [Passage("It began at home too.", "R&D (https://example.org/1)")]


def test_jsonl_is_told_from_its_first_line():
    lines = '{"title": "T", "url": "u", "text": "One.\\n\\nTwo."}\n\n{"Content": "Three."}\n{"text": null}'
    assert read(lines, "wiki_00") == [("One.", "T (u)"), ("Two.", "T (u)"), ("Three.", "wiki_00, line 3")]


def test_conllu_gives_the_text_as_written():
    with_text = "# sent_id = s1\n# text = Il dort.\n" + conllu((1, "Il", "_"))
    rows = [(1, "Va", "_"), ("2-3", "au", "_"), (2, "à", "_"), (3, "le", "_"), ("3.1", "x", "_")]
    without = conllu(*rows, (4, "lit", "SpaceAfter=No"), (5, ".", "_"))
    assert read(f"{with_text}\n{without}", "t") == [
        ("Il dort.", "t, sentence s1"),
        ("Va au lit.", "t, line 5"),
    ]


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        ('{"text": "One."}\n{"text": ', "a.jsonl", "line 2: this is not a JSON object"),
        ('[{"text": "One."}]', "a.json", "line 1: this is not a JSON object"),
        ('{"words": "One."}', "a.jsonl", "line 1: no text was found"),
        ("1\tOne\n", "a.conllu", "line 1: a CoNLL-U line has ten fields"),
        (b"PK\x03\x04\x00\x00\x00\xff", "a.docx", "not text"),
        (lzma.compress(b"One line.\n" * 99)[:-20], "a.xz", "cut short"),
        (b"One line.", "a.gz", "not compressed as its name says"),
    ],
)
def test_bad_files_are_named_with_the_cause(content, name, message):
    with pytest.raises(NounbenchError, match=f"^{name}.*{message}"):
        read(content, name)


def test_an_endless_line_is_refused(monkeypatch):
    monkeypatch.setattr(documents, "LONGEST_LINE", 100)
    with pytest.raises(NounbenchError, match="line 2: a line may hold 100"):
        read("Short.\n" + "long " * 99)


@given(st.binary() | st.text().map(str.encode), st.sampled_from(["a", "a.jsonl", "a.conllu", "a.gz", "a.xz"]))
def test_any_bytes_are_read_or_refused(content, name):
    try:
        found = read(content, name)
    except NounbenchError as error:
        assert name in str(error)
    else:
        assert all(passage.text and passage.source for passage in found)


def test_folders_are_read_in_order_without_hidden_files(tmp_path):
    for name in ("b/2", "a/1", "a/.DS_Store", ".git/HEAD"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert list_files([tmp_path]) == [tmp_path / "a/1", tmp_path / "b/2"]
    with pytest.raises(NounbenchError, match="no file or folder"):
        list_files([tmp_path / "c"])
