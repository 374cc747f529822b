"""Connections and transactions, the same on SQLite and PostgreSQL."""

import json
import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from nounbench.db import migrations
from nounbench.db.copying import snapshot
from nounbench.db.prepared import Prepared
from nounbench.db.tables import projects
from nounbench.errors import NounbenchError

# Long enough to outwait the largest import that the readers accept.
_LOCK_WAIT_SECONDS = 300

_DRIVERS = {"sqlite": "sqlite", "postgresql": "postgresql+psycopg", "postgres": "postgresql+psycopg"}

_LOCK_PROJECT = Prepared(
    projects.update()
    .where(projects.c.id == sa.bindparam("project"))
    .values(revision=projects.c.revision + sa.bindparam("step"))
    .returning(projects)
)


def lock_project(conn: sa.Connection, project_id: int, *, changes: bool = True) -> sa.Row:
    """Wait for the project's other writers, so that slots are counted by one at a time."""
    return _LOCK_PROJECT.first(conn, project=project_id, step=int(changes))


class Database:
    def __init__(self, url: str | sa.URL, backups: Path | None = None) -> None:
        """Open a database. One in an older format is migrated, after a copy is put in `backups`."""
        try:
            self.url = sa.make_url(url)
            self.url = self.url.set(drivername=_DRIVERS[self.url.get_backend_name()])
        except (sa.exc.ArgumentError, ValueError, KeyError):
            raise NounbenchError(
                "The database address cannot be read. Write it as postgresql://USER:PASSWORD@HOST/NAME."
            ) from None
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        self.engine = self._create_engine()
        with self.explaining():
            self._bring_up_to_date(backups)

    def _bring_up_to_date(self, backups: Path | None) -> None:
        with self.read() as conn:
            if migrations.is_current(stored := migrations.stored_format(conn)):
                return
            if not self.is_sqlite and (encoding := conn.scalar(sa.text("SHOW server_encoding"))) != "UTF8":
                raise NounbenchError(
                    f"The database's encoding is {encoding}, which cannot be trusted with every language. "
                    "Make one with: createdb --encoding UTF8 --template template0 NAME"
                )
            if stored and backups:
                backups.mkdir(exist_ok=True)
                snapshot(conn, backups / f"format-{stored}-{time.strftime('%Y%m%d-%H%M%S')}-{os.getpid()}.db")
        with self.write() as conn:
            migrations.upgrade(conn)

    def _create_engine(self) -> sa.Engine:
        as_json = partial(json.dumps, ensure_ascii=False, separators=(",", ":"))
        create = partial(sa.create_engine, self.url, json_serializer=as_json, max_overflow=40)
        if self.is_sqlite:
            engine = create(connect_args={"timeout": _LOCK_WAIT_SECONDS, "isolation_level": None})
            sa.event.listen(engine, "connect", _configure_sqlite)
            return engine
        try:
            return create(pool_pre_ping=True, connect_args={"connect_timeout": 10, "client_encoding": "utf8"})
        except ImportError:
            raise NounbenchError(
                'PostgreSQL needs its driver. Install it with: pip install "psycopg[binary]"'
            ) from None

    @contextmanager
    def read(self) -> Iterator[sa.Connection]:
        """A connection that sees one snapshot throughout, and holds up no writer."""
        with self.explaining(), self.engine.connect() as conn:
            if self.is_sqlite:
                conn.exec_driver_sql("BEGIN")
            else:
                conn.execution_options(isolation_level="REPEATABLE READ")
            yield conn

    @contextmanager
    def write(self, project_id: int | None = None) -> Iterator[sa.Connection]:
        """One transaction, committed on leaving. Name the project that it changes."""
        with self.explaining(), self.engine.begin() as conn:
            if self.is_sqlite:
                # A lock taken later could not be waited for: it fails with "database is locked".
                conn.connection.cursor().execute("BEGIN IMMEDIATE")
            if project_id is not None:
                lock_project(conn, project_id)
            yield conn

    def drop_old_versions(self, table: sa.Table) -> None:
        """Clear deleted rows out of the database's own files."""
        with self.explaining(), self.engine.connect() as conn:
            if self.is_sqlite:
                conn.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
            else:
                conn.execution_options(isolation_level="AUTOCOMMIT").exec_driver_sql(f"VACUUM FULL {table}")

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def explaining(self) -> Iterator[None]:
        driver = self.engine.dialect.loaded_dbapi
        try:
            yield
        except (sa.exc.DBAPIError, driver.Error, sqlite3.Error) as error:
            cause = getattr(error, "orig", error)
            # A plain DatabaseError is SQLite's word for a damaged file. Other kinds are faults of ours.
            out_of_order = driver.OperationalError, driver.InterfaceError, sqlite3.OperationalError
            if not isinstance(cause, out_of_order) and type(cause) is not sqlite3.DatabaseError:
                raise
            raise DatabaseUnavailable(
                f"The database could not be used: {str(cause).splitlines()[0]}. Nothing is left half done. "
                "Check that it is running and that its disk has room, then try again."
            ) from error


class DatabaseUnavailable(NounbenchError):
    """The request was sound, and may be sent again."""


def _configure_sqlite(connection: Any, _record: Any) -> None:
    # FULL makes a commit survive a power cut, which is what "saved" promises an annotator.
    safety = "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"
    for setting in (*safety, "cache_size=-16000"):
        connection.execute(f"PRAGMA {setting}")
