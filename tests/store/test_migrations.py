import shutil
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import inspect

from tests.support.api import Api
from tests.support.cast import pin_the_gnoll
from tussle.store import open_store, schema, upgrading
from tussle.store.backup import sqlite_store
from tussle.store.startup import checked_revision, connect, database_url

HEAD = schema.REVISIONS[-1]
LATER_MIGRATION = f"""
import sqlalchemy as sa
from alembic import op

revision, down_revision = "later", "{HEAD}"


def upgrade():
    op.add_column("campaigns", sa.Column("motto", sa.Text))
    remade = "always" if op.get_bind().dialect.name == "sqlite" else "never"
    with op.batch_alter_table("encounters", recreate=remade) as table:
        table.add_column(sa.Column("weather", sa.Text))
"""


@pytest.fixture
def later_release(tmp_path, monkeypatch):
    """Call it to add a migration, as a later release would."""

    def add(source):
        folder = shutil.copytree(upgrading.MIGRATIONS, tmp_path / "migrations")
        (folder / "versions" / "later.py").write_text(source, encoding="utf-8")
        monkeypatch.setattr(upgrading, "MIGRATIONS", folder)
        monkeypatch.setattr(schema, "REVISIONS", (*schema.REVISIONS, "later"))

    return add


def campaign_columns(store):
    with store.read() as connection:
        return {column["name"] for column in inspect(connection).get_columns("campaigns")}


def test_the_known_revisions_are_the_migrations():
    found = [script.revision for script in ScriptDirectory(str(upgrading.MIGRATIONS)).walk_revisions()]

    assert tuple(reversed(found)) == schema.REVISIONS


@pytest.mark.both_databases
def test_the_migrations_lead_to_the_same_tables_as_a_first_start(tmp_path, database):
    with closing(connect(database_url(tmp_path, database))) as store, store.change_schema() as connection:
        upgrading.migrate(connection)

        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []


@pytest.mark.both_databases
def test_a_due_migration_runs_at_start_after_a_backup(api, store, data_dir, database, later_release):
    pin_the_gnoll(api)
    before = api.get("/v1/changes")
    store.close()
    later_release(LATER_MIGRATION)

    with closing(open_store(data_dir, database)) as upgraded:
        assert "motto" in campaign_columns(upgraded)
        assert Api(upgraded, data_dir).get("/v1/changes") == before
    (backup,) = (data_dir / "backups").glob("before-upgrade-*")
    with closing(sqlite_store(backup)) as old:
        assert checked_revision(old) == HEAD
        assert Api(old, data_dir).get("/v1/changes")["changes"] == before["changes"]


@pytest.mark.both_databases
def test_a_migration_that_fails_leaves_the_database_as_it_was(api, store, data_dir, database, later_release):
    pin_the_gnoll(api)
    later_release(LATER_MIGRATION + '    raise RuntimeError("halfway")\n')

    with pytest.raises(RuntimeError, match="halfway"):
        open_store(data_dir, database)

    assert checked_revision(store) == HEAD
    assert "motto" not in campaign_columns(store)
    assert api.get("/v1/encounters/cave")["revision"] == 3
