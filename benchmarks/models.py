"""Time and memory of `train` and `predict`.

python benchmarks/models.py DATA_FOLDER [first] [pool]

It reads the corpus "zh" in NOUNBENCH_HOME, which benchmarks/papers.py makes, and works on a copy of it.
The encoder must have been downloaded; its cache and the corpus's start empty.
"""

import os
import shutil
import subprocess
import sys
import time
from itertools import islice, product
from pathlib import Path
from tempfile import TemporaryDirectory

from nounbench import Workspace
from nounbench.annotate.projects import update_project

NEW_LABELS = 50
# "Given their features": each compound of the pool gets those of a real one, so nearly all are in the graph.
WITH_FEATURES = """
import numpy as np
from nounbench import Workspace
from nounbench.rcrl import inputs
from nounbench.rcrl.features import extraction as features

def given(corpus, compounds, *settings, **options):
    real = features.extract(corpus, compounds[:1330], *settings, **options)
    return features.Features(*(column[np.arange(len(compounds)) % 1330] for column in vars(real).values()))

inputs.extract = given
Workspace().project("baike").train("rcrl")
"""


def timed(title, home, *arguments):
    load, start = os.getloadavg()[0], time.perf_counter()
    environment = os.environ | {"NOUNBENCH_HOME": str(home)}
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen([sys.executable, *map(str, arguments)], env=environment, **quiet)
    _, status, used = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{title} failed")
    seconds, cpu = time.perf_counter() - start, used.ru_utime + used.ru_stime
    print(f"{title}\t{seconds:.1f}\t{cpu:.1f}\t{used.ru_maxrss / 1024:.0f}\t{load:.1f}", flush=True)


def written(path, lines):
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def first(project, data):
    home, command = project.home, ("-m", "nounbench.cli")
    lines = (data / "cnc" / "CNCBaike.txt").read_text(encoding="utf-8-sig").splitlines()
    project.import_files([written(home / "first.txt", lines[:-NEW_LABELS])])
    project.import_files([written(home / "rest.txt", (line.split()[0] for line in lines[-NEW_LABELS:]))])
    timed("first training of rcrl-plus", home, *command, "train", "baike")
    project.import_files([written(home / "new.txt", lines[-NEW_LABELS:])])
    timed(f"retraining after {NEW_LABELS} new labels", home, *command, "train", "baike")
    predict = (*command, "predict", "baike", data / "cnc" / "CNCWeb.dev.txt", "--output", home / "out.csv")
    timed("predicting CNCWeb.dev's 408 compounds", home, *predict)
    timed("predicting them again", home, *predict)


def pool(project, data):
    project.import_files([data / "cnc" / "CNCBaike.txt"])
    items = project.dataset().items
    project.configure(corpus="")  # the pool needs no example sentences
    pairs = product(items["modifier"].unique(), items["head"].unique())
    for size, added in ((10_000, 10_000), (100_000, 90_000)):
        rows = ["modifier,head", *map(",".join, islice(pairs, added))]
        project.import_files([written(project.home / "pool.csv", rows)])
        with project.writing() as (conn, record):
            update_project(conn, record, corpus="zh")
        timed(f"rcrl on a pool of {size:,}", project.home, "-c", WITH_FEATURES)
        project.configure(corpus="")


if __name__ == "__main__":
    print("task\tseconds\tCPU seconds\tpeak MB\tload before")
    with TemporaryDirectory() as scratch:
        workspace = Workspace(Path(scratch))
        corpus = Workspace().corpus_folder("zh")
        shutil.copytree(corpus, workspace.corpus_folder("zh"), ignore=shutil.ignore_patterns("cache"))
        baike = workspace.create("baike", "zh", "degree", corpus="zh")
        for task in (first, pool):
            if task.__name__ in (sys.argv[2:] or [task.__name__]):
                task(baike, Path(sys.argv[1]))
