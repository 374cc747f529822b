"""The command as a process of its own: its streams, its exit status, and what it need not import."""

import subprocess
import sys


def run(*arguments):
    command = [sys.executable, "-X", "importtime", "-m", "nounbench.cli", *arguments]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    lines = done.stderr.splitlines()
    imported = {line.rpartition("| ")[2].strip() for line in lines if line.startswith("import time:")}
    return done, [line for line in lines if not line.startswith("import time:")], imported


def test_help_loads_no_library():
    done, _, imported = run("--help")
    assert "Usage: nounbench" in done.stdout and "typer" in imported
    assert "Annotators:\n  invite " in done.stdout
    assert imported.isdisjoint({"sqlalchemy", "numpy", "pydantic", "streamlit"})


def test_results_and_mistakes_go_to_their_own_streams(workspace, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "latin-1")
    (tmp_path / "labels.txt").write_text("象牙宝塔\t4\n", encoding="utf-8")
    workspace.create("study", "zh", "degree").import_files(tmp_path / "labels.txt")
    done, messages, _ = run("compounds", "study")
    assert (done.returncode, messages) == (0, []) and "象牙宝塔\t象牙\t宝塔" in done.stdout

    done, messages, imported = run("invite", "missing")
    assert (done.returncode, done.stdout) == (1, "")
    assert messages == ['There is no project "missing". Choose from: study.']
    assert "pandas" not in imported

    done, _, imported = run("report", "study")
    assert done.returncode == 0 and imported.isdisjoint({"torch", "scipy", "sklearn", "altair", "streamlit"})
