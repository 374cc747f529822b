"""A workspace saved by each format version opens whole.

To add a version, run this file: it saves the demo, with a model and a release, under the current format.
"""

import json
import tempfile
from pathlib import Path

import pytest
import sqlalchemy as sa

from nounbench import Workspace
from nounbench.db import migrations
from nounbench.workspace.demo import install_demo
from tests.annotate.desks import Tab

STORED = Path(__file__).with_name("stored")


def facts(workspace, tables):
    with workspace.db.read() as conn:
        found = {"rows": {name: conn.scalar(sa.text(f"SELECT count(*) FROM {name}")) for name in tables}}
    for project in workspace.projects():
        labelled = project.dataset(filter="none").labelled
        found[project.name] = labelled[["compound", *project.record.scheme.columns]].round(4).values.tolist()
    found["sentences with a compound"] = workspace.corpus("demo-en").count("apple juice")
    found["prediction"] = round(
        float(workspace.project("demo-en").predict(["apple juice"]).compound_score[0]), 2
    )
    return found


@pytest.mark.parametrize("version", migrations.known_formats())
def test_a_stored_workspace_opens_whole(workspace, tmp_path, version):
    expected = json.loads((STORED / f"{version}.json").read_bytes())
    workspace.restore(STORED / f"{version}.zip")
    assert facts(workspace, expected["rows"]) == expected

    project = workspace.project("demo-zh")
    project.rebuild_release("v1", tmp_path / "rebuilt")
    project.configure(instructions=False, examples=False)
    assert Tab(project).work()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        fresh = Workspace(home, f"sqlite:///{home}/nounbench.db")
        chinese, english = install_demo(fresh)
        english.train("rcrl")
        chinese.release("v1")
        latest = migrations.known_formats()[-1]
        fresh.backup(STORED / f"{latest}.zip", corpora=True)
        saved = facts(fresh, sa.inspect(fresh.db.engine).get_table_names())
        (STORED / f"{latest}.json").write_text(json.dumps(saved, ensure_ascii=False) + "\n", encoding="utf-8")
