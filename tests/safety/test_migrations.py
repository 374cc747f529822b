import shutil

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from nounbench import NounbenchError, Workspace
from nounbench.db import migrations
from nounbench.db.tables import metadata
from tests.annotate.desks import Tab, make_project, stored


def test_the_migrations_build_the_tables_that_the_code_uses(workspace):
    with workspace.db.read() as conn:
        assert compare_metadata(MigrationContext.configure(conn), metadata) == []


def test_a_newer_database_is_refused_untouched(workspace):
    with workspace.db.write() as conn:
        conn.execute(sa.text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(NounbenchError, match="newer nounbench"):
        Workspace()
    with workspace.db.read() as conn:
        assert migrations.stored_format(conn) == "9999"


@pytest.mark.parametrize("fails", [False, True])
def test_a_migration_backs_up_first_and_is_all_or_nothing(
    workspace, open_workspace, tmp_path, monkeypatch, fails
):
    Tab(make_project(workspace)).work()
    last = migrations.known_formats()[-1]
    shutil.copytree(migrations.FOLDER, future := tmp_path / "future")
    (future / "versions" / "9000_next.py").write_text(
        f"from alembic import op\nrevision, down_revision = '9000', '{last}'\n"
        f"def upgrade():\n    op.execute('ALTER TABLE items ADD later TEXT')\n    assert not {fails}\n"
    )
    with monkeypatch.context() as patch:
        patch.setattr(migrations, "FOLDER", future)
        if fails:
            with pytest.raises(AssertionError):
                Workspace()
        else:
            Workspace().db.close()
    with workspace.db.read() as conn:
        columns = [column["name"] for column in sa.inspect(conn).get_columns("items")]
        assert ("later" in columns, migrations.stored_format(conn)) == (
            (False, last) if fails else (True, "9000")
        )

    (restored := open_workspace("sqlite")).restore(*workspace.backups.iterdir())
    assert len(stored(restored.project("study"))) == 12


def test_a_damaged_database_file_is_named_as_such(tmp_path):
    (tmp_path / "nounbench.db").write_text("not a database, though long enough to be read as one" * 10)
    with pytest.raises(NounbenchError, match="not a database"):
        Workspace(tmp_path, f"sqlite:///{tmp_path}/nounbench.db")
