import pytest

from nounbench import NounbenchError
from tests.annotate.desks import Tab, make_project, stored


def test_deleting_asks_first_closes_the_links_and_can_be_undone(workspace, cli):
    project = make_project(workspace)
    tab = Tab(project)
    tab.work()
    assert "12 judgements?" in cli("delete", "study", ok=False).stderr and workspace.projects()

    project.delete()
    assert workspace.projects() == [] and tab.visit(describe=True) is None
    make_project(workspace)
    with pytest.raises(NounbenchError, match="already a project"):
        workspace.undelete("study")
    assert len(stored(workspace.undelete("study", "first study"))) == 12
    assert tab.visit(describe=True)["desk"]["project"] == "first study"


def test_erasing_leaves_no_trace_of_the_person_and_keeps_their_answers(workspace):
    project = make_project(workspace)
    crowd = project.open_crowd(5, 50).rpartition("/")[2]
    worker = workspace.admit_worker(crowd, {"workerId": "SECRETID", "assignmentId": "SECRETTASK"}, {})
    tab = Tab(project, worker.token)
    tab.answer(tab.deal()[0], 3, comment="I am SECRETNAME")

    project.erase("A001")
    assert "SECRET" not in str([project.team(), stored(project)]) and tab.visit(describe=True) is None
    assert [row.answers for row in stored(project)] == [{"degree": 3}]
    assert not any(b"SECRET" in file.read_bytes() for file in workspace.home.rglob("*") if file.is_file())


def test_postgresql_keeps_no_sample_of_names_in_its_statistics(open_workspace):
    workspace = open_workspace("postgresql")
    make_project(workspace).invite(names=["SECRET", "Bob", "Eve"])
    with workspace.db.write() as conn:
        conn.exec_driver_sql("ANALYZE")
        samples = str(
            conn.exec_driver_sql("SELECT pg_stats::text FROM pg_stats WHERE schemaname = 'public'").all()
        )
    assert "A002" in samples and "SECRET" not in samples


@pytest.mark.parametrize("timed", [True, False])
def test_someone_who_withdrew_stays_out_of_imports_and_releases(workspace, tmp_path, timed):
    def write(people):
        rows = [
            f"word{n} thing,{name},{1 + (n + shift * (n > 20)) % 4},"
            + f"2026-01-0{shift + 1}T10:{n:02}:07Z" * timed
            for shift, name in enumerate(people)
            for n in range(25)
        ]
        (tmp_path / "batch.csv").write_text("\n".join(["compound,annotator,degree,answered_at", *rows]))
        return tmp_path / "batch.csv"

    project = workspace.create("study", "en", "degree")
    project.import_files(write(["SECRET", "Bob", "Eve"]))
    project.exclude(project.erase("SECRET"))
    report = project.import_files(write(["SECRET", "Bob", "Eve", "Newcomer"]))
    assert report.added["rating"] == 25 and "25 ratings by A001, who was erased" in str(report)
    assert "SECRET" not in str(project.team())
    published = (project.release("v1").folder / "ratings.csv").read_text()
    assert "A004" in published and "A001" not in published
