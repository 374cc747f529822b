"""Starting, importing and exporting, beside Label Studio: python -m benchmarks.beside_label_studio COMMAND

Both get 2,000 compounds with 10,000 judgements. nounbench imports what Label Studio itself exported, and
must find in each of its formats the answers that were put in.
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from contextlib import chdir, contextmanager
from pathlib import Path

from benchmarks.desk import label_studio
from benchmarks.desk.task import COMPOUNDS
from nounbench import Workspace
from tests.browser.driving import Server

ANNOTATORS, RATERS = 20, 5
FORMATS = {"JSON": "json", "JSON_MIN": "min.json", "CSV": "csv", "TSV": "tsv"}
seconds = {}


@contextmanager
def timing(*name):
    start = time.perf_counter()
    yield
    seconds[name] = time.perf_counter() - start


def in_label_studio(command, degrees):
    with label_studio.serving(command, "."):
        pass  # the first start makes its database
    start = time.perf_counter()
    with label_studio.serving(command, ".") as (_, api):
        seconds["start", "peer"] = time.perf_counter() - start
        people = [
            api.post("/api/users/", json={"email": f"{name}@example.org", "username": str(name)}).json()["id"]
            for name in range(ANNOTATORS)
        ]

        def annotation(person, degree):
            answer = {"from_name": "degree", "to_name": "text", "type": "choices"}
            return {"completed_by": person, "result": [answer | {"value": {"choices": [str(degree)]}}]}

        tasks = [
            {
                "data": {"text": compound},
                "annotations": list(map(annotation, random.sample(people, RATERS), given)),
            }
            for compound, given in degrees.items()
        ]
        project = label_studio.new_project(api, "degree")
        with timing("import", "peer"):
            api.post(f"{project}/import", json=tasks)
        for name, suffix in FORMATS.items():
            with timing(f"export {name}", "peer"):
                exported = api.get(f"{project}/export", params={"exportType": name})
            Path(f"theirs.{suffix}").write_bytes(exported.content)


def in_nounbench(degrees):
    workspace = Workspace()
    for name, suffix in FORMATS.items():
        project = workspace.create(name, "en", "degree")
        project.import_files(f"theirs.{suffix}")
        dataset = project.dataset(filter="none")
        found = dataset.judgements.groupby(dataset.judgements.item_id.map(dataset.items.compound)).degree
        assert {compound: sorted(given) for compound, given in found} == degrees, name
        assert len(dataset.members) == ANNOTATORS, name

    start = time.perf_counter()
    with Server():
        seconds["start", "command"] = time.perf_counter() - start
    for way in ("python", "command"):
        project = workspace.create(way, "en", "degree")
        with timing("import", way):
            project.import_files("theirs.json") if way == "python" else run("import", way, "theirs.json")
        for name, path in (("JSON", "ours.jsonl"), ("CSV", "ours.csv")):
            with timing(f"export {name}", way):
                if way == "python":
                    project.export("ratings", path)
                else:
                    run("export", way, "--format", "ratings", "--output", path)


def run(*arguments):
    subprocess.run([sys.executable, "-m", "nounbench.cli", *arguments], check=True, capture_output=True)


if __name__ == "__main__":
    random.seed(0)
    answers = {compound: sorted(random.choices(range(1, 5), k=RATERS)) for compound in COMPOUNDS}
    peer = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ["NOUNBENCH_HOME"] = str(Path(folder, "home"))
        in_label_studio(peer, answers)
        in_nounbench(answers)
    for (work, way), own in sorted(seconds.items()):
        if way != "peer":
            theirs = seconds[work, "peer"]
            print(f"{work:12} {way:8} {own:6.2f} s   Label Studio {theirs:6.2f} s {theirs / own:6.1f}x")
