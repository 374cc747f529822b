"""Faults are named by file and row, all at once, with their fix."""

import contextlib
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nounbench import NounbenchError
from nounbench.formats import limits
from tests.files.reading import Read, save_workbook


def refusal(path, *arguments, **options):
    with pytest.raises(NounbenchError) as caught:
        Read(path, *arguments, **options)
    return str(caught.value)


def test_every_fault_of_every_file_is_reported_and_nothing_is_saved(english, write):
    ratings = write(
        "ratings.csv",
        "Pilot study\n\ncompound,annotator,compound_score\nfig leaf,ann,1\nfig leaf,bo,6\nzzqx,ann,2\n"
        "Fig-leaves,Ann,3\n,ann,2\ndark horse,,2\ndark horse,bo,2.5\ndark horse,cy,2,5\n",
    )
    labels = write("labels.csv", "compound,compound_score\nsea horse,1.5\nsea horses,2\n")
    with pytest.raises(NounbenchError) as caught:
        english.import_files([ratings, write("empty.csv", ""), labels])
    for fault in (
        'ratings.csv, row 5: "fig leaf" has the compound_score "6" from "bo".',
        'ratings.csv, row 6: "zzqx" cannot be split',
        'row 7: "Fig-leaves" has compound_score 3 from "Ann", but compound_score 1 in ratings.csv, row 4.',
        "ratings.csv, row 8: there is no compound.",
        'ratings.csv, row 9: "dark horse" has an answer but no annotator.',
        'ratings.csv, row 10: "dark horse" has the compound_score "2.5" from "bo".',
        "ratings.csv, row 11: there are more cells than the header has names.",
        "give a whole number in the range 0-5",
        "empty.csv holds no compounds",
        'labels.csv, row 3: "sea horses" has compound_score 2, but compound_score 1.5 in labels.csv, row 2.',
        "Nothing was imported.",
    ):
        assert fault in str(caught.value)
    assert english.compounds().empty and english.dataset().members.empty


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("办公用品\t2\n空中楼阁\t5\n温室花朵\t4\n", 'row 2: "空中楼阁" has the degree "5".'),
        ("办公用品\t0\n空中楼阁\t10\n", 'row 2: "空中楼阁" has the degree "10".'),
        ("compound,compound_score\n办公用品,2\n", "this project's scheme, degree, asks for degree"),
        ("compound,degree,confidence\n办公用品,2,0.9\n", "must not pass for people's labels"),
        ("compound,annotator,verdict\n办公用品,ann,2\n", "no column for their answers"),
        ("compound,degree,Degree\n办公用品,2,3\n", 'two columns are named "Degree"'),
        ("名字,谁,多少\n办公用品,ann,2\n", "has no column named compound"),
        ('compound,sentence\n办公用品,"好\n空中楼阁,不好\n', "row 2: a cell starts with a quotation mark"),
        ('{"compound": "办公用品"}\n{"compound": \n', "row 2: this is not valid JSON"),
        (
            "compound,modifier,head\n办公用品,办公,用品\n办公用品,办,公用品\n",
            'row 3: "办公用品" has the modifier "办"',
        ),
        ("compound,head\n办公用品,楼阁\n", '"楼阁" is not a part of "办公用品"'),
        ("compound\n" + "长" * 101, "too long to be a compound"),
        ("compound,sentence\n办公用品," + "长" * 40_000, "row 2: a cell is too long"),
        ("PK\x03\x04 and no more", "cannot be opened as a spreadsheet"),
    ],
    ids=lambda value: value[:24],
)
def test_the_message_names_the_cause(write, text, message):
    assert message in refusal(write("given.txt", text))


def test_a_workbooks_rows_are_numbered_as_on_screen(tmp_path):
    rows = [[], [], ["compound", "degree"], ["办公用品", 2], [], ["空中楼阁", "#DIV/0!"]]
    save_workbook(tmp_path / "labels.xlsx", Sheet=rows)
    assert 'labels.xlsx, row 6: "空中楼阁" has the degree "#DIV/0!"' in refusal(tmp_path / "labels.xlsx")


def test_files_that_cannot_be_opened(write, tmp_path):
    assert "missing.csv cannot be read" in refusal(tmp_path / "missing.csv")
    assert "cannot be read" in refusal(tmp_path)
    path = write("list.txt", "办公用品\n", "gb18030")
    assert "cannot be read as UTF-8 text" in refusal(path, encoding="utf-8")
    assert 'no encoding "klingon"' in refusal(path, encoding="klingon")


def test_a_flood_of_one_fault_is_counted_and_hides_no_other(write):
    message = refusal(write("labels.csv", "compound,degree\n" + "办公用品,9\n" * 250 + ",1\n"))
    assert "and 150 more like these" in message and "row 252: there is no compound" in message


def test_limits(write, tmp_path):
    with (tmp_path / "huge.csv").open("wb") as sparse:
        sparse.truncate(limits.MAX_MEGABYTES * 10**6 + 1)
    assert "the limit is 500 MB" in refusal(tmp_path / "huge.csv")
    assert "2,000,000 rows" in refusal(write("long.txt", "a b\n" * (limits.MAX_ROWS + 1)))
    assert "2,000 columns" in refusal(write("wide.csv", "compound" + ",x" * limits.MAX_COLUMNS))
    with zipfile.ZipFile(tmp_path / "packed.xlsx", "w") as book:
        book.writestr("sheet.xml", "")
        book.filelist[0].file_size = 10**9
    assert "MB, unpacked" in refusal(tmp_path / "packed.xlsx")


def test_a_stray_cell_far_from_the_table_is_refused_before_it_fills_the_memory(tmp_path):
    book = save_workbook(tmp_path / "stray.xlsx", Sheet=[["compound"], ["办公用品"]])
    book["Sheet"]["XFD1048576"] = "x"
    book.save(tmp_path / "stray.xlsx")
    assert "stray.xlsx" in refusal(tmp_path / "stray.xlsx")


PIECES = [
    *["compound", "degree", "annotator", "modifier", "head", "sentence1", "order", "n", "kind", "current"],
    *[
        "Ann",
        "办公用品",
        "fig leaf",
        "Total",
        "NA",
        "1",
        "4",
        "2,5",
        "",
        "#",
        '"',
        "{",
        "[",
        "\0",
        "'=",
        "<b>",
    ],
]


@settings(max_examples=200)
@given(
    st.sampled_from(
        ["", "compound,", "compound,annotator,kind,current,degree,", "#word\t", "modifier,head\n"]
    ),
    st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from(",,,\t;\n\n ")), max_size=25),
    st.sampled_from([("zh", "degree"), ("en", "likert")]),
)
def test_a_jumble_is_read_or_refused_but_never_crashes(tmp_path_factory, start, pieces, project):
    path = tmp_path_factory.mktemp("jumble") / "jumble.csv"
    path.write_text(start + "".join(map("".join, pieces)), encoding="utf-8")
    with contextlib.suppress(NounbenchError):
        assert Read(path, *project).compounds
