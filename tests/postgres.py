"""A PostgreSQL server of our own on loopback, for the tests and the benchmarks."""

import os
import shutil
import subprocess
import tempfile
import uuid
from pathlib import Path

import sqlalchemy as sa

from tests.browser.driving import free_port


def find_programs():
    """Debian keeps them off the PATH."""
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), reverse=True), shutil.which("pg_ctl")]
    return next((Path(program).parent for program in found if program), None)


class Postgres:
    def __init__(self, durable=True):
        self._programs, self._folder = find_programs(), tempfile.mkdtemp(prefix="nounbench-postgres-")
        # It refuses to run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self._folder, self._user)
        self._port = free_port()
        self._options = f"-h 127.0.0.1 -p {self._port} -k '' -c max_connections=300"
        self._options += "" if durable else " -c fsync=off"
        self._run(
            "initdb", "--auth=trust", "--username=postgres", "--encoding=UTF8", "--no-locale", "--no-sync"
        )
        self.start()

    def _run(self, program, *arguments):
        command = [self._programs / program, "-D", self._folder, *arguments]
        subprocess.run(command, check=True, user=self._user, cwd=self._folder, stdout=subprocess.DEVNULL)

    def start(self):
        self._run("pg_ctl", "start", "--log=server.log", "-o", self._options)

    def crash(self):
        self._run("pg_ctl", "stop", "--mode=immediate")

    def new_database(self, options=""):
        server, name = f"postgresql://postgres@127.0.0.1:{self._port}", f"nounbench_{uuid.uuid4().hex}"
        with sa.create_engine(server, isolation_level="AUTOCOMMIT", poolclass=sa.NullPool).connect() as conn:
            conn.exec_driver_sql(f"CREATE DATABASE {name} {options}")
        return f"{server}/{name}"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self._folder)
