import hashlib
import json
import shutil

import pytest

from nounbench import NounbenchError
from nounbench.annotate.rounds import open_round
from tests.quality.building import add_compounds, judge, panel

SPLITS = ("train", "dev", "test")


def compounds(start, end):
    return {f"m{number} h{number % 23}": [number % 4 + 1] * 3 for number in range(start, end)}


def files(folder):
    return {str(file.relative_to(folder)): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def entries(release, part):
    return [json.loads(line) for line in (release.folder / f"data/{part}.jsonl").read_bytes().splitlines()]


def splits_of(release):
    return {entry["compound"]: split for split in SPLITS for entry in entries(release, split)}


def fill(project):
    panel(project, compounds(0, 60) | {"sea horse": [3, 3, 4], "stone wall": [1]}, comment="I am Ann Smith")
    project.add_example("m1 h1", '=1+1, said the "m1 h1" 中文')
    return project


@pytest.fixture
def project(workspace):
    return fill(workspace.create("set", "en", "degree"))


def test_a_release_has_splits_a_card_and_checksums(project):
    release = project.release("v1.0", license="CC-BY-4.0", credit="Made by *us* <b>")
    assert release.facts["counts"] == {"train": 42, "dev": 6, "test": 12, "withheld": 0, "disputed": 1}
    held = files(release.folder)
    listed = dict(line.split("  ")[::-1] for line in held.pop("SHA256SUMS").decode().splitlines())
    assert listed == {name: hashlib.sha256(data).hexdigest() for name, data in held.items()}
    assert not any(b"Ann Smith" in data for data in held.values())
    assert entries(release, "disputed")[0]["degree_votes"] == {"1": 0, "2": 0, "3": 2, "4": 1}
    card = held["README.md"].decode()
    alpha = project.report().overall.unfiltered.alpha["degree"]["nominal"]
    for said in (
        f"| nominal | {alpha} |",
        "| All | 42 | 6 | 12 | 60 |",
        "1 disputed and 1 unfinished",
        "guarded",
    ):
        assert said in card
    assert r"Made by \*us\* \<b\>" in card and 'license: "cc-by-4.0"' in card


def test_the_folder_loads_with_hugging_face_datasets(project, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("HF_HOME", str(tmp_path / "hf"))
    import datasets

    monkeypatch.setattr(datasets.config, "HF_UPDATE_DOWNLOAD_COUNTS", False)
    release = project.release("v1", tmp_path / "copy")
    loaded = datasets.load_dataset(str(tmp_path / "copy"), cache_dir=str(tmp_path / "hf"))
    assert {name: split.to_list() for name, split in loaded.items()} == {
        "train": entries(release, "train"),
        "validation": entries(release, "dev"),
        "test": entries(release, "test"),
    }


def test_it_is_rebuilt_byte_for_byte_after_the_project_has_moved_on(workspace, tmp_path):
    project = fill(workspace.create("set", "en", "degree"))
    folder = project.release("v1").folder
    frozen = files(folder)
    project.decide("m1 h1", {"degree": 4})
    project.exclude("A002")
    (folder / "README.md").write_text("mine")
    assert project.check_release("v1") == ["README.md"]
    with pytest.raises(NounbenchError, match=r"differs from the release in: README\.md"):
        project.rebuild_release("v1")
    assert files(project.rebuild_release("v1", tmp_path / "again")) == frozen
    shutil.rmtree(folder)
    assert files(project.rebuild_release("V1")) == frozen


def test_the_same_data_gives_the_same_bytes_elsewhere_and_survives_a_backup(
    project, open_workspace, tmp_path
):
    frozen = files(project.release("v1").folder)
    assert files(fill(open_workspace("sqlite").create("set", "en", "degree")).release("v1").folder) == frozen
    restored = open_workspace("sqlite")
    restored.restore(project.workspace.backup().path)
    assert not restored.project("set").check_release("v1")
    assert files(restored.project("set").rebuild_release("v1", tmp_path / "again")) == frozen


def test_its_ratings_and_its_splits_give_its_labels_again(project, workspace):
    release = project.release("v1")
    labels = sorted(project.dataset().labelled[["compound", "degree"]].to_numpy().tolist())
    for name, pattern in (("a", "ratings.csv"), ("b", "data/*.jsonl"), ("c", "data/*.parquet")):
        copy = workspace.create(name, "en", "degree")
        copy.import_files(release.folder.glob(pattern))
        assert sorted(copy.dataset().labelled[["compound", "degree"]].to_numpy().tolist()) == labels


def test_a_compound_keeps_its_split_even_across_an_absence(project):
    first = splits_of(project.release("v1"))
    absent = next(name for name, split in first.items() if split == "test" and name != "m0 h0")
    project.drop(absent)
    project.decide("m0 h0", {"degree": 3})
    panel(project, compounds(60, 100))
    project.release("v2", seed=5)
    comparison = project.compare_releases("v1", "v2")
    assert comparison.changes["change"].value_counts().to_dict() == {
        "added": 40,
        "removed": 1,
        "relabelled": 1,
    }
    assert comparison.unchanged == 58 and 'seed was "0" and is "5"' in str(comparison)
    project.undo(absent)
    third = project.release("v3", seed=9)
    assert first.items() <= splits_of(third).items() and abs(third.facts["counts"]["test"] - 20) <= 1


def test_picked_or_prompted_compounds_stay_out_of_dev_and_test(project):
    picked, prompted, blind = compounds(100, 140), compounds(140, 180), compounds(180, 200)
    ids = add_compounds(project, picked)
    with project.writing() as (conn, record):
        open_round(conn, record, dict.fromkeys(ids, "model"), "uncertain")
    panel(project, picked)
    panel(project, prompted, shown={"suggestion": {"degree": 1}, "hidden": False})
    panel(project, blind, shown={"suggestion": {"degree": 1}, "hidden": True})
    release = project.release("v1")
    splits = splits_of(release)
    assert {splits[name] for name in picked | prompted} == {"train"} and "test" in {
        splits[name] for name in blind
    }
    card = (release.folder / "README.md").read_text("utf-8")
    assert "For 40 of the 160 compounds" in card and "40 picked by the model" in card

    # The same holds after a move to another project, by either kind of export.
    for format in ("jsonl", "ratings"):
        file = project.home / project.export_name(format)
        project.export(format, file)
        copy = project.workspace.create(format, "en", "degree")
        copy.import_files(file)
        assert splits_of(copy.release("v1")) == splits


def test_heads_are_kept_apart_only_by_choice_and_then_for_good(project):
    project.release("v1")
    with pytest.raises(NounbenchError, match="--new-splits"):
        project.release("v2", disjoint_heads=True)
    assert "may have seen this test set" in str(project.release("v2", disjoint_heads=True, new_splits=True))
    panel(project, compounds(60, 120))
    splits = splits_of(project.release("v3"))
    assert len({(name.split()[1], split) for name, split in splits.items()}) == 23 and len(splits) == 120


def test_a_refused_or_interrupted_release_leaves_nothing(project, workspace, tmp_path):
    def interrupt(step, done=0, total=None):
        if "card" in step:
            raise KeyboardInterrupt

    project.release("v1")
    (tmp_path / "full").mkdir()
    (tmp_path / "full" / "notes.txt").touch()
    for arguments, cause in (
        (["V1"], "already"),
        (["../v2"], "cannot name"),
        (["v2", tmp_path / "full"], "empty"),
    ):
        with pytest.raises(NounbenchError, match=cause):
            project.release(*arguments)
    with pytest.raises(KeyboardInterrupt):
        project.release("v2", progress=interrupt)
    [only] = project.releases()
    assert list(only.folder.parent.iterdir()) == [only.folder]
    with pytest.raises(NounbenchError, match="no labelled compound"):
        workspace.create("empty", "en", "degree").release("v1")


def test_the_commands(project, cli, tmp_path):
    made = cli("release", "set", "v1", "--disjoint-heads", "--rule", "majority", "--output", tmp_path / "out")
    assert made.stdout.strip() == str(tmp_path / "out") and " train" in made.stderr
    shutil.rmtree(project.release("v2", rule="unanimous").folder)
    assert [line.split("\t")[5] for line in cli("releases", "set").stdout.splitlines()[1:]] == [
        "intact",
        "missing",
    ]
    cli("rebuild-release", "set", "v2")
    assert not project.check_release("v2")
    assert "sea horse\t\tremoved\tdegree 3" in cli("compare-releases", "set", "v1", "v2").stdout


def test_unfinished_work_is_in_neither_the_card_nor_the_ratings(workspace):
    project = workspace.create("set", "en", "degree")
    panel(project, compounds(0, 12) | {"sea horse": [3, 3, 4]})
    before = files(project.release("v1").folder)
    ids = add_compounds(project, ["stone wall"])
    with project.writing() as (conn, record):
        open_round(conn, record, dict.fromkeys(ids, "model"), "uncertain")
    rows = [("stone wall", "a", 1), ("stone wall", "newcomer", 4)]
    judge(project, rows, shown={"suggestion": {"degree": 1}, "hidden": False})
    after = files(project.release("v2").folder)
    assert after["ratings.csv"] == before["ratings.csv"]
    old, new = (held["README.md"].decode() for held in (before, after))
    assert old[old.index("## Method") : old.index("\n\n## Use of")] in new
    assert "39 judgements of 13 English compounds from 3 annotators" in new and "1 unfinished" in new


def test_the_page_renders_the_card_but_not_users_words(project):
    from nounbench.ui.pages.publish.releases import card_as_html

    release = project.release("v1", credit="*us* <b> ![x](http://example.org/x) :smile:")
    page = card_as_html((release.folder / "README.md").read_text("utf-8"))
    assert "<h2>Counts</h2>" in page and "<td>60</td>" in page and "pretty_name" not in page
    assert "<p>*us* &lt;b&gt; ![x](http://example.org/x) :smile:</p>" in page


def test_a_release_follows_the_last_one_unless_told_otherwise(project):
    project.release("v1", filter="none", rule="majority", license="cc-by-4.0", credit="Us")
    facts = project.release("v2", credit="").facts
    assert [facts[name] for name in ("filter", "rule", "license", "credit")] == [
        "none",
        "majority",
        "cc-by-4.0",
        "",
    ]


def test_its_ratings_add_nothing_to_their_own_project(project):
    report = project.import_files(project.release("v1").folder / "ratings.csv")
    assert (report.added["rating"], report.already_there["rating"]) == (0, 183)
