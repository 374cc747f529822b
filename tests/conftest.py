import os
import subprocess
import sys
from io import StringIO
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import settings

from nounbench import Workspace
from nounbench.cli import main
from tests.postgres import Postgres, find_programs

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def postgres():
    if not find_programs():
        pytest.skip("PostgreSQL is not installed")
    with Postgres(durable=False) as server:
        yield server


@pytest.fixture
def open_workspace(request, tmp_path, monkeypatch):
    """Open an empty workspace on a kind of database. Commands that the test runs use it too."""
    opened = []

    def on(database):
        monkeypatch.setenv("NOUNBENCH_HOME", str(tmp_path / f"home{len(opened) or ''}"))
        url = request.getfixturevalue("postgres").new_database() if database == "postgresql" else ""
        monkeypatch.setenv("NOUNBENCH_DATABASE_URL", url)
        # A server trains by itself with any encoder that this machine happens to have.
        monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "no-encoders"))
        monkeypatch.delenv("NOUNBENCH_URL", raising=False)
        opened.append(Workspace())
        return opened[-1]

    yield on
    for one in opened:
        one.db.close()


@pytest.fixture(params=["sqlite", "postgresql"])
def workspace(request, open_workspace):
    return open_workspace(request.param)


@pytest.fixture(scope="session")
def shared_data():
    """The published datasets, which are not ours to distribute."""
    folder = Path(os.environ.get("NOUNBENCH_TEST_DATA") or Path(__file__).parents[2] / "shared" / "data")
    if not folder.is_dir():
        pytest.skip("the published datasets are absent; set NOUNBENCH_TEST_DATA to their folder")
    return folder


@pytest.fixture
def cli(workspace):
    """Run a command, and check that it succeeds, or with ok=False that it fails with a message.

    It runs in this process, since a new one would spend most of its time importing.
    """

    def run(*arguments, ok=True):
        streams = {"stdin": StringIO(), "stdout": StringIO(), "stderr": StringIO()}
        argv = ["nounbench", *map(str, arguments)]
        with patch.multiple(sys, argv=argv, **streams), pytest.raises(SystemExit) as ended:
            main()
        code, stdout, stderr = ended.value.code, streams["stdout"].getvalue(), streams["stderr"].getvalue()
        if isinstance(code, str):
            code, stderr = 1, f"{stderr}{code}\n"
        assert (not code) == ok, stderr
        return subprocess.CompletedProcess(argv, code, stdout, stderr)

    return run
