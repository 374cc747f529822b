"""Retraining and rounds that happen unasked, and jobs that go wrong."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from nounbench import Workspace
from nounbench.errors import NounbenchError
from nounbench.learning import schedule
from nounbench.workspace.jobs import Jobs, update_job
from nounbench.workspace.upkeep import NEXT_ROUND, RETRAIN, tend
from tests.annotate import desks
from tests.annotate.desks import Tab
from tests.browser.driving import wait_until
from tests.models.world import QUICK


@pytest.fixture
def unspawned(monkeypatch):
    """Jobs are recorded, but get no process. Gives the function that does what is due, in this one."""
    started = []
    monkeypatch.setattr(Jobs, "_spawn", lambda self, *job: started.append(job))

    def do_what_is_due(project):
        if task := tend(project):
            getattr(project, task)()
            update_job(project.db, *started[-1], state="done")
        return task

    return do_what_is_due


def test_rounds_and_retraining_follow_each_other_up_to_the_budget(workspace, make_project, unspawned):
    project = make_project(workspace, waiting=40, raters=2)
    project.train("rrl", seed=3, settings=QUICK)
    assert unspawned(project) is None
    project.configure(budget=27, round_size=5)
    tabs, done = [Tab(project), Tab(project)], []
    while task := unspawned(project):
        done.append(task)
        if task == NEXT_ROUND:
            tabs[0].work()
            assert unspawned(project) is None
            tabs[1].work()
    assert done == [NEXT_ROUND, RETRAIN] * 3
    assert [row.size for row in project.rounds()] == [5, 5, 3] and project.judgements_spent() == 26
    last, *_, first = project.model_runs()
    assert (last.model, last.seed, last.settings, last.labelled) == ("rrl", 3, first.settings, 73)


def test_skipped_compounds_do_not_stall_the_rounds(workspace, unspawned):
    project = desks.make_project(workspace, raters=1, budget=100, round_size=2)
    assert unspawned(project) == NEXT_ROUND
    tab = Tab(project)
    for _ in range(2):
        assert unspawned(project) is None
        tab.answer(tab.deal()[0], skip="not a compound")
    assert unspawned(project) == NEXT_ROUND


def test_the_first_training_waits_for_the_set_up_and_never_downloads(
    workspace, make_project, unspawned, monkeypatch, encoder
):
    project = make_project(workspace, with_corpus=False)
    assert unspawned(project) is None
    monkeypatch.setattr(schedule, "SETTING_UP_SECONDS", 0)
    monkeypatch.setenv("NOUNBENCH_ENCODER", "nobody/has-this-encoder")
    assert unspawned(project) is None
    with pytest.raises(NounbenchError, match="downloaded"):
        project.retrain()
    monkeypatch.setenv("NOUNBENCH_ENCODER", str(encoder))
    project.configure(retrain=False)
    assert unspawned(project) is None
    project.configure(retrain=True)
    assert [unspawned(project), unspawned(project)] == [RETRAIN, None]
    assert project.model_runs()[0].model == "rcrl-plus"


def test_retraining_gives_way_to_a_model_trained_meanwhile(workspace, make_project):
    project = make_project(workspace)
    project.train("rrl", settings=QUICK)

    def interrupt(*_):
        if len(project.model_runs()) == 1:
            project.train("majority")

    assert "stays in place" in project.retrain(progress=interrupt)
    assert [run.model for run in project.model_runs()] == ["majority", "rrl"]


def test_of_many_servers_one_starts_the_job(workspace, unspawned):
    desks.make_project(workspace, budget=100)
    servers = [Workspace() for _ in range(6)]
    with ThreadPoolExecutor(6) as pool:
        started = list(pool.map(tend, [server.project("study") for server in servers]))
    for server in servers:
        server.db.close()
    assert started.count(NEXT_ROUND) == 1 and started.count(None) == 5


def test_a_failed_retraining_keeps_the_model_and_can_be_retried(workspace, make_project, cli, tmp_path):
    project = make_project(workspace, waiting=12, raters=1)
    good = project.train("sum")
    Tab(project).work()
    shutil.move(workspace.corpus_folder("world"), tmp_path / "away")
    assert tend(project) == RETRAIN
    job = project.wait_for_job(RETRAIN)
    assert job.state == "failed" and "world" in job.message and job.message in cli("jobs", "study").stdout
    assert project.model_runs() == [good] and tend(project) is None
    shutil.move(tmp_path / "away", workspace.corpus_folder("world"))
    assert "Trained sum on 72" in cli("retry", "study", RETRAIN).stdout
    assert "nothing to cancel" in cli("cancel", "study", RETRAIN, ok=False).stderr


def test_a_cancelled_or_killed_job_ends_and_says_so(workspace, make_project):
    project = make_project(workspace)
    good = project.train("majority")

    def worker():
        wait_until(lambda: project.latest_job("simulate").step, 120)
        own = psutil.Process(os.getpid()).children()
        return next(child for child in own if "nounbench.workspace.worker" in child.cmdline())

    project.start_job("simulate", model="majority", size=1, seeds=100)
    process = worker()
    project.cancel_job("simulate")
    wait_until(lambda: not process.is_running(), 60)
    assert project.latest_job("simulate").state == "cancelled"

    project.retry_job("simulate")
    worker().kill()
    job = project.wait_for_job("simulate")
    assert job.state == "failed" and "memory" in job.message and job.can_retry
    assert project.model_runs() == [good]
