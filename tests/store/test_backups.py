import threading
from contextlib import closing

import pytest

from tests.support.api import Api
from tests.support.cast import END_ROUND, HEADBUTT, UNDO, pin_the_gnoll, throw_the_gnoll
from tests.support.databases import database_flags
from tests.support.service import run_tussle
from tussle.store import open_store
from tussle.store.backup import back_up


@pytest.mark.both_databases
def test_a_backup_taken_in_mid_play_restores_one_whole_moment(service, data_dir, database, tmp_path):
    where, file, stop = (
        ("--data-dir", data_dir, *database_flags(database)),
        tmp_path / "copy.sqlite3",
        threading.Event(),
    )
    pin_the_gnoll(service)
    service.request("PUT", "/v1/tables/headbutt", json=HEADBUTT)
    viewer = service.request("POST", "/v1/keys", json={"role": "viewer"}).json()["key"]
    pinned = service.request("GET", "/v1/encounters/cave").json()

    def play_on():
        while not stop.wait(0.01):
            service.act("busy", END_ROUND)

    service.act("busy", END_ROUND)
    (player := threading.Thread(target=play_on)).start()
    backed_up = run_tussle("backup", file, *where)
    stop.set()
    player.join()
    throw_the_gnoll(service)
    service.kill()
    restored = run_tussle("restore", file, *where)
    service.start()

    assert (backed_up.returncode, restored.returncode) == (0, 0), backed_up.stderr + restored.stderr
    assert service.request("GET", "/v1/encounters/cave").json() == pinned
    assert service.request("GET", "/v1/tables/headbutt", key=viewer).status_code == 200
    busy = service.request("GET", "/v1/encounters/busy").json()["revision"]
    assert service.act("busy", UNDO)["undoes"] == busy
    (kept,) = (data_dir / "backups").glob("before-restore-*.sqlite3")
    with closing(open_store(tmp_path, f"sqlite:///{kept}")) as replaced:
        assert Api(replaced, tmp_path).get("/v1/encounters/cave")["tokens"]["gnoll"]["statuses"] == ["prone"]


def test_a_backup_of_sqlite_restores_into_postgresql(api, store, postgresql, tmp_path):
    pin_the_gnoll(api)
    run_tussle(
        "restore", back_up(store, tmp_path / "copy"), "--data-dir", tmp_path, "--database", postgresql, check=True
    )

    with closing(open_store(tmp_path, postgresql)) as moved:
        assert Api(moved, tmp_path).get("/v1/changes")["changes"] == api.get("/v1/changes")["changes"]


def test_a_restore_replaces_a_damaged_database_and_keeps_it(api, store, data_dir, tmp_path):
    pin_the_gnoll(api)
    file = back_up(store, tmp_path / "copy")
    store.close()
    store.file.write_bytes(b"rubble" * 1000)

    run_tussle("restore", file, "--data-dir", data_dir, check=True)

    assert api.get("/v1/encounters/cave")["revision"] == 3
    assert [kept.read_bytes()[:6] for kept in (data_dir / "backups").iterdir()] == [b"rubble"]


@pytest.mark.parametrize("content", [b"", b"not a database" * 100])
def test_a_file_that_is_no_backup_changes_nothing(api, data_dir, tmp_path, content):
    pin_the_gnoll(api)
    (tmp_path / "copy").write_bytes(content)
    refused = run_tussle("restore", tmp_path / "copy", "--data-dir", data_dir)

    assert (refused.returncode, "Nothing was changed" in refused.stderr) == (1, True)
    assert api.get("/v1/encounters/cave")["revision"] == 3


def test_a_backup_overwrites_nothing_and_makes_nothing_up(store, data_dir, tmp_path):
    (tmp_path / "notes").write_bytes(b"mine")

    assert "exists already" in run_tussle("backup", tmp_path / "notes", "--data-dir", data_dir).stderr
    assert (tmp_path / "notes").read_bytes() == b"mine"
    assert "nothing to back up" in run_tussle("backup", "--data-dir", tmp_path / "typo").stderr
    assert not (tmp_path / "typo").exists()
