import csv
import itertools
import re
import unicodedata

import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from nounbench import NounbenchError
from nounbench.formats.writing import write_table
from tests.quality.building import judge, panel


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def degrees(workspace):
    project = workspace.create("degrees", "en", "degree")
    panel(
        project,
        {"fig leaf": [4, 4, 4], "sea horse": [3, 3, 4], "stone wall": [1, 1], "bus driver": [2, 2, 2]},
    )
    project.drop("bus driver")
    return project


def test_cnc_keeps_what_all_agree_on_and_says_why_not_the_rest(degrees, tmp_path):
    path = tmp_path / "out.txt"
    report = degrees.export("cnc", path)
    assert path.read_bytes() == b"fig leaf\t4\n"
    assert report.left_out == {"disputed": 1, "unfinished": 1, "dropped": 1}
    assert "Left out 3 compounds" in str(report) and "SIMULATED" not in str(report)
    report = degrees.export("cnc", path, rule="majority", unfinished=True)
    assert path.read_text() == "fig leaf\t4\nsea horse\t3\nstone wall\t1\n" and "provisional: 1" in str(
        report
    )


def test_senses_that_would_be_confused_are_left_out(workspace, write, tmp_path):
    project = workspace.create("p", "en", "degree")
    project.import_files(write("in.csv", "compound,sense,degree\nfig leaf,plant,2\nfig leaf,pretext,4\n"))
    assert project.export("cnc", tmp_path / "out.txt").left_out == {"several senses": 2}


def test_annotators_are_pseudonymous_unless_asked_for(chinese, write, tmp_path):
    chinese.import_files(write("in.csv", "compound,annotator,degree\n办公用品,WORKER7,2\n"))
    path = tmp_path / "out.csv"
    chinese.export("ratings", path)
    assert "WORKER7" not in path.read_text("utf-8") and rows_of(path)[0]["annotator"] == "A001"
    assert path.read_bytes().startswith(b"\xef\xbb\xbf") and "办公用品" in path.read_text("utf-8")
    chinese.export("ratings", path, identify=True)
    assert rows_of(path)[0]["worker_id"] == "WORKER7"


def test_every_kind_of_judgement_survives_a_move_to_another_project(workspace, tmp_path):
    first, second = (workspace.create(name, "en", "degree") for name in ("first", "second"))
    judge(first, [("fig leaf", "a", 1)], current=False)
    panel(first, {"fig leaf": [4, 4, 4, 1], "sea horse": [3, 3]}, shown={"suggestion": None})
    judge(first, [("fig leaf", "a", 3)] * 2, kind="repeat")
    judge(first, [("sea horse", "c", None)], skip_reason="unknown word", comment="Never heard of it")
    judge(first, [("stone wall", "a", 1)], kind="gold")
    first.exclude("A004")
    first.export("ratings", tmp_path / "first.csv")
    assert [row["removed_because"] for row in rows_of(tmp_path / "first.csv")] == [
        *["corrected later", "", "", "", "annotator excluded", "", ""],
        *["only a check", "only a check", "skipped", "only a check"],
    ]
    assert second.import_files(tmp_path / "first.csv").added["rating"] == 11
    second.export("ratings", tmp_path / "second.csv")
    assert rows_of(tmp_path / "second.csv") == rows_of(tmp_path / "first.csv")
    assert second.dataset().items["status"].tolist() == ["labelled", "unfinished"]
    for project in (first, second):
        assert not any(project.import_files(tmp_path / "first.csv").added.values())


def test_another_projects_a001_is_another_person(workspace, degrees, tmp_path):
    other = workspace.create("other", "en", "degree")
    panel(other, {"dark horse": [4, 4]})
    other.export("ratings", tmp_path / "other.csv")
    degrees.import_files(tmp_path / "other.csv")
    assert len(degrees.dataset().members) == 5


def test_the_ratings_say_where_a_suggestion_was_on_screen(workspace, tmp_path):
    project = workspace.create("p", "en", "degree")
    for name, hidden in (("a", False), ("b", True)):
        judge(project, [("fig leaf", name, 4)], shown={"suggestion": {"degree": 4}, "hidden": hidden})
    judge(project, [("fig leaf", "c", 4)], shown={"sentences": []})
    project.export("ratings", tmp_path / "out.csv")
    assert [row["suggestion_shown"] for row in rows_of(tmp_path / "out.csv")] == ["yes", "no", "no"]


def test_a_failed_export_leaves_the_old_file(degrees, tmp_path):
    def interrupt(step, done=0, total=None):
        if step.startswith("Writing"):
            raise KeyboardInterrupt

    folder = tmp_path / "out"
    degrees.export("cnc", folder / "labels.txt")
    with pytest.raises(KeyboardInterrupt):
        degrees.export("ratings", folder / "labels.txt", progress=interrupt)
    assert [path.read_text() for path in folder.iterdir()] == ["fig leaf\t4\n"]
    for path, cause in (
        (folder, "is a folder"),
        (folder / "a.xlsx", "as text"),
        (folder / "labels.txt/a", "written"),
    ):
        with pytest.raises(NounbenchError, match=cause):
            degrees.export("cnc", path)


def test_an_empty_project_exports_its_header(english, tmp_path):
    for name in ("lexicon", "ratings"):
        assert english.export(name, tmp_path / "out.csv").compounds == 0
        assert (tmp_path / "out.csv").read_text("utf-8-sig").startswith("compound")


AWKWARD = [
    "=",
    "+",
    "-",
    "@",
    "＝",
    "'",
    '"',
    ",",
    ";",
    "|",
    "\\",
    "\t",
    "\n",
    "\r",
    " ",
    "(2)",
    "#",
    "<b>",
    "*",
]
WORDS = ["None", "NA", "null", "1", "é", "中文", "😀", "Total"]
texts = (
    st.lists(
        st.sampled_from(AWKWARD + WORDS)
        | st.characters(categories=["L", "P", "S"], exclude_characters="\ufffd"),
        min_size=1,
        max_size=6,
    )
    .map(lambda parts: unicodedata.normalize("NFC", "".join(parts)).strip())
    .filter(bool)
)
words = texts.map(lambda text: re.sub(r"[\s_]", "", text) + "x")
numbers = itertools.count()
in_one_workspace = settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])


@given(st.lists(texts, min_size=1, max_size=5))
def test_no_cell_is_a_formula_whichever_separator_the_spreadsheet_assumes(tmp_path_factory, cells):
    path = tmp_path_factory.mktemp("table") / "table.csv"
    write_table(pd.DataFrame({"first": cells, "second": cells}), path)
    for separator in ",;\t":
        with path.open(encoding="utf-8-sig", newline="") as file:
            assert not any(
                cell.startswith(tuple("=+-@＝"))
                for row in csv.reader(file, delimiter=separator)
                for cell in row
            )


def fresh(workspace, scheme):
    return workspace.create(f"p{next(numbers)}", "en", scheme)


def save(path, header, rows):
    write_table(pd.DataFrame(rows, columns=header), path)
    return path


@in_one_workspace
@given(words, words, st.lists(st.tuples(st.integers(0, 5), texts, texts, texts), min_size=1, max_size=3))
def test_ratings_and_means_import_again_unchanged(workspace, tmp_path, modifier, head, answers):
    compound = f"{modifier} {head}"
    first = fresh(workspace, "likert")
    first.import_files(
        save(tmp_path / "in.csv", ["compound", "modifier", "head"], [[compound, modifier, head]])
    )
    for number, (score, *paraphrases, comment) in enumerate(answers):
        judge(first, [(compound, str(number), score)], paraphrases=paraphrases, comment=comment)
    first.configure(raters=1)
    columns = ["compound", "modifier", "head", "n", "compound_score", "compound_score_sd", "paraphrases"]
    for name in ("ratings", "lexicon"):
        second = fresh(workspace, "likert")
        first.export(name, tmp_path / "first.csv", filter="none")
        second.import_files(tmp_path / "first.csv")
        second.export(name, tmp_path / "second.csv", filter="none")
        assert (tmp_path / "second.csv").read_bytes() == (tmp_path / "first.csv").read_bytes()
        before, after = (
            p.dataset(filter="none", paraphrases=True).labelled[columns] for p in (first, second)
        )
        assert after.iloc[0, :3].tolist() == [compound, modifier, head]
        pd.testing.assert_frame_equal(*(t.reset_index(drop=True) for t in (before, after)), atol=1e-4)


@in_one_workspace
@given(st.lists(st.tuples(words, st.integers(1, 4)), min_size=1, max_size=4))
def test_cnc_imports_again_unchanged(workspace, tmp_path, labels):
    rows = [
        [f"{word} thing{number}", word, f"thing{number}", degree]
        for number, (word, degree) in enumerate(labels)
    ]
    first, second = fresh(workspace, "degree"), fresh(workspace, "degree")
    first.import_files(save(tmp_path / "in.csv", ["compound", "modifier", "head", "degree"], rows))
    first.export("cnc", tmp_path / "out.txt")
    second.import_files(tmp_path / "out.txt")
    assert second.dataset().labelled[["compound", "degree"]].to_numpy().tolist() == [
        [row[0], row[3]] for row in rows
    ]


def test_an_export_replaces_an_earlier_one_but_not_what_was_imported(workspace, tmp_path):
    project, original = workspace.create("study", "en", "degree"), tmp_path / "labels.csv"
    original.write_text(text := "compound,degree,my notes\nivory tower,4,see Smith\n")
    project.import_files(original)
    with pytest.raises(NounbenchError, match='was imported into "study"'):
        project.export("csv", original)
    assert original.read_text() == text

    original.write_text("an earlier export")
    project.export("cnc", original)
    assert original.read_text() == "ivory tower\t4\n"
    if workspace.db.is_sqlite:
        with pytest.raises(NounbenchError, match="workspace's database"):
            project.export("cnc", workspace.home / "nounbench.db")
