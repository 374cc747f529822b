import threading
import zipfile

import pytest
import sqlalchemy as sa

from nounbench import NounbenchError, Workspace
from nounbench.annotate.team.crowds import CrowdRefusal
from nounbench.db.tables import metadata
from tests.annotate.desks import Tab, make_project, stored


def labelled(workspace):
    project = make_project(workspace, raters=2)
    tabs = [Tab(project), Tab(project)]
    for degree, tab in enumerate(tabs, 1):
        card = tab.deal()[0]
        tab.answer(card, 4)
        tab.answer(card, 3, comment="a\tb \\N 象牙塔\n🙂")
        tab.work(degree)
    (workspace.home / "releases" / "v1").mkdir(parents=True)
    (workspace.home / "releases" / "v1" / "train.csv").write_text("kept")
    return project, tabs[0].token


def contents(workspace):
    with workspace.db.read() as conn:
        return {
            table.name: conn.execute(
                sa.select(*(c for c in table.c if c.name != "revision")).order_by(*table.primary_key)
            ).all()
            for table in metadata.sorted_tables
        }


@pytest.mark.parametrize("target", ["sqlite", "postgresql"])
def test_a_backup_restores_whole_into_either_database(workspace, open_workspace, tmp_path, target):
    _, token = labelled(workspace)
    workspace.backup(tmp_path / "backup.zip")
    restored = open_workspace(target)
    assert "26 judgement" in restored.restore(tmp_path / "backup.zip")
    assert contents(restored) == contents(workspace)
    assert (restored.home / "releases" / "v1" / "train.csv").read_text() == "kept"
    # Old links work, and new rows find free ids.
    assert Tab(restored.project("study"), token).visit(describe=True)["desk"]["answered"] == 12
    assert Tab(make_project(restored, name="next")).work()


def test_a_backup_made_while_people_annotate_is_consistent(workspace, open_workspace, tmp_path):
    project = make_project(workspace, 150, raters=1)
    tab = Tab(project)
    tab.answer(tab.deal()[0])
    worker = threading.Thread(target=tab.work)
    worker.start()
    workspace.backup(tmp_path / "backup.zip")
    worker.join()
    restored = open_workspace("sqlite")
    restored.restore(tmp_path / "backup.zip")
    copy = restored.project("study")
    assert copy.tally().finished == len(stored(copy)) >= 1 and len(stored(project)) == 150


def test_restore_overwrites_only_when_told_and_keeps_what_it_replaces(workspace, cli, tmp_path):
    project, _ = labelled(workspace)
    cli("backup", tmp_path / "backup.zip")
    make_project(workspace, name="later")
    assert "--replace" in cli("restore", tmp_path / "backup.zip", ok=False).stderr
    assert len(workspace.projects()) == 2

    revision = project.record.revision
    cli("restore", tmp_path / "backup.zip", "--replace")
    assert len(workspace.projects()) == 1 and project.record.revision > revision
    workspace.restore(*workspace.backups.glob("*.zip"), replace=True)
    assert [one.name for one in workspace.projects()] == ["study", "later"]


def without_a_file(data, path):
    with zipfile.ZipFile(path) as whole, zipfile.ZipFile(part := path.with_name("part.zip"), "w") as rest:
        for name in whole.namelist():
            if not name.startswith("releases"):
                rest.writestr(name, whole.read(name))
    return part.read_bytes()


@pytest.mark.parametrize(
    "damage",
    [
        lambda data, _: data[: len(data) // 2],
        lambda data, _: data[:2000] + bytes(20) + data[2020:],
        lambda data, _: b"compound,degree\n",
        lambda data, _: b"SQLite format 3\0" + data,
        without_a_file,
    ],
)
def test_a_damaged_backup_changes_nothing(workspace, tmp_path, damage):
    labelled(workspace)
    path, before = workspace.backup(tmp_path / "backup.zip").path, contents(workspace)
    path.write_bytes(damage(path.read_bytes(), path))
    with pytest.raises(NounbenchError, match="damaged"):
        workspace.restore(path, replace=True)
    assert contents(workspace) == before and (workspace.home / "releases" / "v1").exists()


def test_corpora_are_backed_up_on_request(workspace, open_workspace, tmp_path):
    (tmp_path / "text.txt").write_text("She left the ivory tower for good.\n")
    workspace.add_corpus("words", [tmp_path / "text.txt"], "en", vectors=False)
    workspace.create("study", "en", "degree", corpus="words")
    workspace.backup(tmp_path / "small.zip")
    workspace.backup(tmp_path / "whole.zip", corpora=True)
    assert "add them again: words" in open_workspace("sqlite").restore(tmp_path / "small.zip")
    (restored := open_workspace("sqlite")).restore(tmp_path / "whole.zip")
    assert restored.corpus("words").count("ivory tower") == 1


def test_going_back_reopens_no_link_and_brings_back_nobody(workspace, tmp_path):
    project, token = labelled(workspace)
    project.invite(names=["SECRET"])
    lost, crowd = (link.rpartition("/")[2] for link in (workspace.curator_link(), project.open_crowd(5, 5)))
    workspace.backup(tmp_path / "backup.zip")
    new = workspace.curator_link(revoke_others=True).rpartition("/")[2]
    project.revoke("A001")
    project.erase("SECRET")
    project.close_crowd()

    workspace.restore(tmp_path / "backup.zip", replace=True)
    assert workspace.is_curator(new) and not workspace.is_curator(lost)
    assert workspace.invited_member(token) is None and "SECRET" not in str(project.team())
    with pytest.raises(CrowdRefusal):
        workspace.admit_worker(crowd, {"workerId": "W"}, {})


def test_the_wrong_workspace_does_not_spoil_a_backup(workspace, tmp_path, monkeypatch):
    labelled(workspace)
    good = workspace.backup(tmp_path / "nightly.zip").path.read_bytes()
    monkeypatch.delenv("NOUNBENCH_DATABASE_URL")
    with pytest.raises(NounbenchError, match="no project"):
        Workspace(tmp_path / "typo").backup(tmp_path / "nightly.zip")
    assert (tmp_path / "nightly.zip").read_bytes() == good
    if not workspace.db.is_sqlite:
        with pytest.raises(NounbenchError, match="Set NOUNBENCH_DATABASE_URL"):
            Workspace()


def test_a_database_that_cannot_hold_every_language_is_refused(postgres, tmp_path):
    with pytest.raises(NounbenchError, match="SQL_ASCII"):
        Workspace(tmp_path, postgres.new_database("ENCODING SQL_ASCII LOCALE 'C' TEMPLATE template0"))


def test_a_newer_backup_closes_the_links_of_an_older_copy(workspace, open_workspace, tmp_path):
    project, token = labelled(workspace)
    lost = workspace.curator_link().rpartition("/")[2]
    (spare := open_workspace("sqlite")).restore(workspace.backup(tmp_path / "old.zip").path)
    new = workspace.curator_link(revoke_others=True).rpartition("/")[2]
    project.revoke("A001")

    spare.restore(workspace.backup(tmp_path / "new.zip").path, replace=True)
    assert spare.is_curator(new) and not spare.is_curator(lost) and spare.invited_member(token) is None
