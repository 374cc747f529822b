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
