"""The general formats, and the other exports that are made for one purpose."""

import html
import json
import re

import openpyxl
import pandas as pd
import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from nounbench import NounbenchError
from nounbench.annotate.items import Example, NewItem, add_items, add_sentences
from nounbench.annotate.rounds import open_round
from nounbench.annotate.slots import recount
from nounbench.annotate.team.members import ensure_members
from nounbench.db.tables import judgements
from nounbench.languages import get_language
from tests.files.test_exporting import fresh, in_one_workspace, rows_of, texts, words
from tests.quality.building import judge, panel

FORMATS = ("csv", "xlsx", "jsonl", "parquet")
traps = st.sampled_from(
    ["'=1", "''+x", "_x000D_", "a\x01b", "2020-01-01", "007", "1e5", "TRUE", "<b>x</b>", "{}", "a\u2028b"]
)
awkward = texts | traps
one_item = st.fixed_dictionaries(
    {
        "modifier": words,
        "head": words,
        "sense": st.just("") | awkward,
        "doubtful": st.booleans(),
        "entered": st.sampled_from(["", "random", "model"]),
        "sentences": st.lists(st.tuples(awkward, st.just("") | awkward, st.booleans()), max_size=4),
        "answers": st.lists(st.tuples(st.integers(1, 4), awkward, st.booleans()), min_size=1, max_size=3),
    }
)


def build(project, described):
    key = get_language("en").key
    for number, item in enumerate(described):
        head = f"{item['head']}{number}"
        compound = f"{item['modifier']} {head}"
        new = NewItem(key(compound), compound, item["modifier"], head, item["doubtful"], item["sense"])
        with project.writing() as (conn, record):
            [item_id], _ = add_items(conn, record, [new])
            examples = [
                Example(text, [(0, 1)] * marked, source) for text, source, marked in item["sentences"]
            ]
            add_sentences(conn, {item_id: examples})
            if item["entered"]:
                open_round(conn, record, {item_id: item["entered"]}, "any")
            members = ensure_members(conn, record, "abc")
            for member, (value, paraphrase, prompted) in zip(members.values(), item["answers"], strict=False):
                answers = dict.fromkeys(record.scheme.columns, value)
                row = {"item_id": item_id, "member_id": member, "key": str(item_id), "kind": "regular"}
                shown = {"suggestion": answers} if prompted else None
                given = {"answers": answers, "paraphrases": [paraphrase], "shown": shown}
                conn.execute(judgements.insert(), {"project_id": record.id, **row, **given})
            recount(conn, record)
    project.configure(raters=1)


# An import costs the same for one compound as for many, so each example has many.
few_but_large = settings(
    in_one_workspace, max_examples=3, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
)
descriptions = st.lists(one_item, min_size=10, max_size=14)


@pytest.mark.parametrize("format", FORMATS)
@few_but_large
@given(scheme=st.sampled_from(["degree", "likert"]), described=descriptions)
def test_every_general_format_imports_again_with_nothing_changed(
    workspace, tmp_path, format, scheme, described
):
    first, second = fresh(workspace, scheme), fresh(workspace, scheme)
    build(first, described)
    first.decide(int(first.compounds().index[0]), dict.fromkeys(first.record.scheme.columns, 2))
    file = first.export(format, tmp_path / f"out.{format}").path
    second.import_files(file)
    assert not any(first.import_files(file).added.values())
    before, after = (one.export("jsonl", tmp_path / "all.jsonl").path.read_bytes() for one in (first, second))
    assert after.splitlines() == before.splitlines()
    if format == "xlsx":
        assert not any(cell.data_type == "f" for row in openpyxl.load_workbook(file).active for cell in row)


@pytest.mark.parametrize("suffix", FORMATS)
@few_but_large
@given(described=descriptions)
def test_ratings_import_again_from_every_kind_of_file(workspace, tmp_path, suffix, described):
    first, second = fresh(workspace, "likert"), fresh(workspace, "likert")
    build(first, described)
    second.import_files(first.export("ratings", tmp_path / f"out.{suffix}").path)
    before, after = (rows_of(one.export("ratings", tmp_path / "all.csv").path) for one in (first, second))
    assert after == [row | {"round": ""} for row in before]


@pytest.fixture
def project(workspace):
    made = workspace.create("set", "en", "degree")
    panel(made, {"fig leaf": [4] * 3, "sea horse": [3, 3, 4], "stone wall": [1] * 3, "bread knife": [2] * 3})
    panel(made, {"price war": [3] * 3, "dark horse": [4]})
    made.add_example("fig leaf", "一片 fig leaf 而已")
    return made


def test_an_entry_has_its_votes_sentences_and_provenance(project, tmp_path):
    report = project.export("jsonl", tmp_path / "out.jsonl", rule="majority")
    lines = (tmp_path / "out.jsonl").read_text("utf-8").splitlines()
    assert report.compounds == len(lines) == 5 and "一片" in lines[0]
    leaf, horse = map(json.loads, lines[:2])
    assert leaf["sentences"][0]["spans"] == [[3, 11]] and leaf["origin"] == "judgements"
    assert (horse["degree"], horse["degree_confidence"], horse["n"]) == (3, 0.666667, 3)
    assert horse["degree_votes"] == {"1": 0, "2": 0, "3": 2, "4": 1}
    project.export("parquet", tmp_path / "out.parquet", rule="majority")
    assert pd.read_parquet(tmp_path / "out.parquet")["degree"].tolist() == [4, 3, 1, 2, 3]
    with pytest.raises(NounbenchError, match=r"End the name in \.xlsx"):
        project.export("xlsx", tmp_path / "out.csv")


@pytest.mark.parametrize("format", [*FORMATS, "disputed", "mturk", "relations"])
def test_an_empty_project_exports_no_rows(workspace, tmp_path, format):
    empty = workspace.create("empty", "zh", "degree")
    assert empty.export(format, tmp_path / empty.export_name(format)).compounds == 0


def test_the_disputed_can_be_decided_in_a_spreadsheet(project, tmp_path):
    file = tmp_path / "disputed.xlsx"
    assert project.export("disputed", file).compounds == 1
    assert not any(project.import_files(file).added.values())
    book = openpyxl.load_workbook(file)
    row = {name.value: cell for name, cell in zip(*book.active.rows, strict=True)}
    assert [row[name].value for name in ("compound", "degree", "degree_votes_3")] == ["sea horse", None, 2]
    row["degree"].value = "III"
    book.save(file)
    project.import_files(file)
    assert project.dataset().labelled.set_index("compound").loc["sea horse", "degree"] == 3


def test_an_mturk_batch_is_safe_as_html_and_its_results_come_back(project, tmp_path):
    judge(project, [("cat's paw", "a", None)], skip_reason="unknown word")
    sentence = '=A1 <script>😀</script>, -1 "cat\'s paw"'
    project.add_example("cat's paw", sentence)
    project.export("mturk", tmp_path / "batch.csv")
    assert (tmp_path / "batch.csv").read_bytes().startswith(b"compound,modifier,head,sentence1")
    rows = rows_of(tmp_path / "batch.csv")
    assert [html.unescape(row["compound"]) for row in rows] == ["dark horse", "cat's paw"]
    cell = rows[1]["sentence1"]
    assert re.findall("<[^>]*>", cell) == ["<strong>", "</strong>"] and cell.isascii() and "=" not in cell
    assert html.unescape(re.sub("</?strong>", "", cell)) == sentence

    results = pd.DataFrame(rows).add_prefix("Input.").assign(WorkerId="W1", AssignmentStatus="Approved")
    results.assign(**{"Answer.degree": 4}).to_csv(tmp_path / "results.csv", index=False)
    added = project.import_files(tmp_path / "results.csv").added
    assert (added["compound"], added["sentence"], added["rating"]) == (0, 0, 2)


def test_each_degree_implies_its_triples(project, workspace, tmp_path):
    text = "A sharp knife cuts the bread well.\nThat knife cuts our bread badly.\n"
    (tmp_path / "text.txt").write_text(text)
    assert "need a corpus" in str(project.export("relations", tmp_path / "out.csv"))
    workspace.add_corpus("text", [tmp_path / "text.txt"], "en", vectors=False, workers=1)
    project.configure(corpus="text")
    project.export("relations", tmp_path / "out.csv")
    rows = rows_of(tmp_path / "out.csv")
    assert [(row["subject"], row["relation"], row["object"]) for row in rows] == [
        ("stone wall", "is-a", "wall"),
        ("stone wall", "has-property", "stone"),
        ("bread knife", "is-a", "knife"),
        ("bread knife", "cut", "bread"),
        ("price war", "is-a", "war"),
    ]
    assert (rows[3]["uses"], rows[3]["evidence"]) == ("2", "That knife cuts our bread badly.")


def test_no_export_names_an_annotator(workspace, tmp_path):
    project = workspace.create("p", "en", "degree", raters=1)
    judge(project, [("fig leaf", "WORKER7", 4)])
    for format in ("csv", "jsonl", "ratings", "relations", "cnc", "disputed", "mturk"):
        file = tmp_path / project.export_name(format)
        project.export(format, file)
        assert b"worker7" not in file.read_bytes().lower()
