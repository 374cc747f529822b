"""Real Dask worker processes on loopback, one of them killed midway."""

import socket
import subprocess
import sys
from contextlib import ExitStack
from dataclasses import asdict
from itertools import permutations

import numpy as np
import pytest
from distributed import Client, LocalCluster

from nounbench import NounbenchError
from nounbench.corpus import executor
from nounbench.corpus.cache import forget_counts
from nounbench.corpus.corpus import Corpus
from nounbench.corpus.executor import open_executor
from nounbench.corpus.ingest import adding as ingest
from nounbench.corpus.mining.counts import count_pairs
from nounbench.corpus.store import SENTENCE_FILE
from nounbench.corpus.vectors.training import train_vectors
from nounbench.progress import silent
from nounbench.rcrl.features import extraction as features
from tests.corpus.corpus_texts import FOOD, english_sentences, make_corpus


@pytest.fixture
def cluster():
    """A scheduler's address, and a function that kills a worker in the middle of a task."""
    with ExitStack() as stack:
        scheduler = stack.enter_context(
            LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None, silence_logs=50)
        )
        client = stack.enter_context(Client(scheduler, set_as_default=False))
        command = [sys.executable, "-m", "distributed.cli.dask_worker", scheduler.scheduler_address]
        options = ["--no-nanny", "--no-dashboard", "--nthreads", "1", "--host", "127.0.0.1"]
        workers = {}
        for name in ("a", "b", "c"):
            workers[name] = stack.enter_context(
                subprocess.Popen([*command, *options, "--name", name], stderr=subprocess.DEVNULL)
            )
            stack.callback(workers[name].kill)
        client.wait_for_workers(3, timeout=120)

        def kill_a_busy_worker():
            busy = [worker.name for worker in list(scheduler.scheduler.workers.values()) if worker.processing]
            if busy:
                workers[busy[0]].kill()
            return bool(busy)

        yield scheduler.scheduler_address, kill_a_busy_worker


def test_a_cluster_that_loses_workers_gives_the_local_result(cluster, tmp_path, monkeypatch):
    address, kill_a_busy_worker = cluster
    monkeypatch.setattr(ingest, "CHUNK_BYTES", 4000)
    monkeypatch.setattr(features, "BATCH", 2)
    killed_during = []

    def sabotage(step, done=0, total=None):
        midway = step in ("Analysing text", "Counting patterns") and done > total / 4
        if midway and step not in killed_during and kill_a_busy_worker():
            killed_during.append(step)

    local = make_corpus(tmp_path, "en", english_sentences(3000))
    folder = tmp_path / "remote"
    ingest.add_text(folder, [tmp_path / "text.txt"], "en", scheduler=address, progress=sabotage)
    assert (folder / SENTENCE_FILE).read_bytes() == (local.folder / SENTENCE_FILE).read_bytes()

    train_vectors(folder, overrides={"dimensions": 8, "epochs": 1})
    corpus, compounds = Corpus.open(folder), [(f"{a} {b}", a, b) for a, b in permutations(FOOD, 2)]
    remote = features.extract(corpus, compounds, scheduler=address, progress=sabotage)
    forget_counts(folder)
    np.testing.assert_equal(asdict(remote), asdict(features.extract(corpus, compounds)))
    assert killed_during == ["Analysing text", "Counting patterns"]

    with executor.open_executor(address) as far, executor.open_executor(workers=1) as near:
        there, here = (count_pairs(corpus, 2, where, silent).pairs for where in (far, near))
    assert len(here) and there.equals(here)


def test_a_scheduler_that_does_not_answer(monkeypatch):
    monkeypatch.setattr(executor, "CONNECT_SECONDS", 0.2)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        with pytest.raises(NounbenchError, match="No Dask scheduler"), open_executor(address):
            pass
