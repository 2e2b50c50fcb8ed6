"""Whatever is wrong with the storage, the message names it and the data stays as it was."""

import os
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import event, make_url, text

from tests.support.api import Api
from tests.support.cast import END_ROUND, SETUP, pin_the_gnoll
from tests.support.service import Service, free_port, run_tussle
from tussle.problems import Problem
from tussle.rules.stored import FORMAT
from tussle.store import database as database_module
from tussle.store import open_store, outbox
from tussle.webhooks import bookkeeping
from tussle.webhooks.policy import Policy

CROWD = [{"id": f"x{number}", "name": os.urandom(60).hex(), "strength": 9} for number in range(300)]


@pytest.fixture
def saved(data_dir):
    """The file of a closed database that holds a pinned gnoll."""
    with closing(open_store(data_dir)) as store:
        pin_the_gnoll(Api(store, data_dir))
    return store.file


def refusal_to_serve(data_dir, *flags):
    ended = run_tussle("serve", "--port", free_port(), "--data-dir", data_dir, *flags)
    assert ended.returncode == 1
    assert "Traceback" not in ended.stderr
    return ended.stderr


def on_every_connection(store, statement):
    event.listen(store.engine, "connect", setting := lambda connection, _: connection.execute(statement))
    store.engine.dispose()
    return lambda: (event.remove(store.engine, "connect", setting), store.engine.dispose())


def test_commits_are_flushed_to_disk(store):
    with store.read() as connection:
        settings = [connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in ("journal_mode", "synchronous")]

    assert settings == ["wal", 2]


@pytest.mark.parametrize(
    ("pragma", "status", "code"),
    [("max_page_count=1", 507, "storage_full"), ("query_only=ON", 503, "storage_read_only")],
)
def test_an_action_that_cannot_be_written_is_refused_and_play_goes_on_afterwards(api, store, pragma, status, code):
    pin_the_gnoll(api)
    before = api.get("/v1/encounters/cave")
    mend = on_every_connection(store, f"PRAGMA {pragma}")

    refused = api.attempt("cave", SETUP, combatants=CROWD)

    assert (refused.status_code, refused.json["code"]) == (status, code)
    assert "Nothing was changed" in refused.json["detail"]
    assert api.get("/v1/encounters/cave") == before
    mend()
    assert api.act("cave", SETUP, combatants=CROWD)["revision"] == 4


def test_a_locked_database_is_named_as_locked(saved, data_dir, monkeypatch):
    monkeypatch.setattr(database_module, "LOCK_WAIT_SECONDS", 0.05)
    with closing(open_store(data_dir)) as store, closing(sqlite3.connect(saved)) as other:
        api = Api(store, data_dir)
        other.execute("BEGIN IMMEDIATE")

        assert api.attempt("cave", END_ROUND).json["code"] == "storage_busy"
        with pytest.raises(Problem, match="Another program has the database locked"):
            open_store(data_dir)
        other.rollback()
        assert api.act("cave", END_ROUND)["revision"] == 4


@pytest.mark.parametrize("start", [0, 8192], ids=["its header", "its pages"])
def test_a_damaged_database_is_left_as_it_is(saved, data_dir, start):
    whole = saved.read_bytes()
    saved.write_bytes(damaged := whole[:start] + b"\xa5" * 30_000 + whole[start + 30_000 :])

    assert "damaged" in refusal_to_serve(data_dir)
    assert saved.read_bytes() == damaged


def test_a_damaged_record_is_named_and_spoils_no_other_encounter(api, store):
    pin_the_gnoll(api)
    with store.write() as connection:
        connection.execute(text("UPDATE encounters SET state = '{\"form'"))

    assert api.attempt("cave", END_ROUND).json["code"] == "storage_damaged"
    assert api.act("bridge", END_ROUND)["revision"] == 1
    assert api.request("DELETE", "/v1/encounters/cave").status_code == 204


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ("UPDATE alembic_version SET version_num = '9999'", "newer release"),
        ("DROP TABLE alembic_version", "another program"),
    ],
)
def test_a_database_that_is_not_this_releases_is_left_as_it_is(saved, data_dir, change, expected):
    with closing(sqlite3.connect(saved, isolation_level=None)) as connection:
        connection.execute(change)
    before = saved.read_bytes()

    assert expected in refusal_to_serve(data_dir)
    assert saved.read_bytes() == before


def test_a_state_in_a_newer_format_is_refused_and_kept(api, store):
    pin_the_gnoll(api)
    with store.write() as connection:
        connection.execute(
            text("UPDATE encounters SET state = replace(state, :now, :later)"),
            {"now": f'"format":{FORMAT}', "later": f'"format":{FORMAT + 1}'},
        )

    assert api.attempt("cave", END_ROUND).json["code"] == "newer_format"


# The imports come first, because whoever root becomes may not be able to read this Python.
_OPEN_AS_AN_ORDINARY_USER = """
import os, sys, pathlib, tempfile
from tussle.problems import Problem
from tussle.store import open_store
with tempfile.TemporaryDirectory() as warm_up:
    open_store(pathlib.Path(warm_up)).close()
if os.geteuid() == 0:
    os.setuid(65534)
try:
    open_store(pathlib.Path(sys.argv[1]))
except Problem as problem:
    print(problem.code)
"""


@pytest.mark.skipif(os.name == "nt", reason="folders have no read-only mode on Windows")
@pytest.mark.parametrize("inside", [".", "new"])
def test_a_read_only_folder_is_named_as_read_only(saved, inside):
    with tempfile.TemporaryDirectory() as name:
        folder, before = Path(name), saved.read_bytes()
        (folder / saved.name).write_bytes(before)
        folder.chmod(0o555)
        command = [sys.executable, "-c", _OPEN_AS_AN_ORDINARY_USER, folder / inside]
        said = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        folder.chmod(0o700)

        assert said.strip() == "storage_read_only"
        assert (folder / saved.name).read_bytes() == before


def test_a_database_url_that_cannot_be_used_is_explained_without_its_password(data_dir):
    unreachable = refusal_to_serve(data_dir, "--database", f"postgresql://me:hunter2@127.0.0.1:{free_port()}/tussle")

    assert "cannot be reached" in unreachable or "needs its driver" in unreachable
    assert "hunter2" not in unreachable
    assert "postgresql://USER" in refusal_to_serve(data_dir, "--database", "mysql://me:hunter2@127.0.0.1/tussle")


def test_the_service_outlives_its_postgresql_connections(postgresql, data_dir):
    with Service(data_dir, "--database", postgresql) as service, closing(open_store(data_dir, postgresql)) as store:
        pin_the_gnoll(service)
        with store.read() as connection:
            others = """SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity
                        WHERE datname = :name AND pid <> pg_backend_pid()"""
            assert connection.execute(text(others), {"name": make_url(postgresql).database}).all()

        assert service.request("GET", "/ready").status_code == 200
        assert service.act("cave", END_ROUND)["revision"] == 4


def test_readiness_follows_the_database_and_health_does_not(api, store):
    assert api.request("GET", "/ready").status_code == 200
    store.close()
    store.file.write_bytes(b"\xa5" * 10_000)

    assert (api.request("GET", "/ready").status_code, api.request("GET", "/health").status_code) == (503, 200)


def test_sqlite_without_returning_plays_and_delivers_webhooks(data_dir, monkeypatch):
    monkeypatch.setattr(sqlite3.dbapi2, "sqlite_version_info", (3, 34, 1))
    with closing(open_store(data_dir)) as store:
        api, statements = Api(store, data_dir), []
        event.listen(store.engine, "checkout", lambda connection, *_: connection.set_trace_callback(statements.append))
        api.request("POST", "/v1/webhooks", json={"url": "http://127.0.0.1:9/"})
        assert pin_the_gnoll(api)["revision"] == 3
        with store.write() as connection:
            assert bookkeeping.claim_next(connection, *outbox.backlogs(connection), "courier", Policy())

    assert len(statements) > 20
    assert [each for each in statements if "RETURNING" in each] == []


def test_a_sqlite_that_is_too_old_is_named_as_the_cause(data_dir, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 7, 17))

    with pytest.raises(Problem, match=r"SQLite 3\.7\.17, and Tussle needs 3\.26\.0"):
        open_store(data_dir)
