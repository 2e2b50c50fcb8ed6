"""Followers and keys, when the database goes back to a backup."""

import shutil
from contextlib import closing

import pytest

from tests.support.api import Api
from tests.support.cast import END_ROUND
from tussle import Client
from tussle.cli.encounters import _entries
from tussle.store import open_store
from tussle.store.backup import back_up
from tussle.store.restoring import restore
from tussle.store.startup import FILE_NAME


def act(served, times):
    return [served.act("cave", END_ROUND)["id"] for _ in range(times)]


@pytest.mark.both_databases
def test_the_epoch_outlasts_a_restart_and_a_backup(api, store, data_dir, database, tmp_path):
    epoch = api.get("/v1/changes")["epoch"]
    back_up(store, tmp_path / "copy")

    with closing(open_store(data_dir, database)) as restarted:
        assert Api(restarted, data_dir).get("/v1/changes")["epoch"] == epoch


@pytest.mark.both_databases
def test_a_follower_gets_every_action_since_a_restore(api, store, data_dir, database, tmp_path):
    act(api, 5)
    file = back_up(store, tmp_path / "copy")
    act(api, 3)
    seen = api.get("/v1/changes")
    restore(file, data_dir, database)
    taken = act(api, 4)

    page = api.get(f"/v1/changes?after={seen['cursor']}&epoch={seen['epoch']}")

    assert page["epoch"] != seen["epoch"]
    assert [change["id"] for change in page["changes"]] == taken
    restore(file, data_dir, database)
    assert api.get("/v1/changes")["epoch"] not in (page["epoch"], seen["epoch"])


def test_a_backup_that_is_put_in_place_by_hand_has_another_epoch(api, store, tmp_path):
    shutil.copyfile(back_up(store, tmp_path / "copy"), tmp_path / FILE_NAME)

    with closing(open_store(tmp_path)) as copied:
        assert Api(copied, tmp_path).get("/v1/changes")["epoch"] not in (None, api.get("/v1/changes")["epoch"])


@pytest.mark.both_databases
def test_a_revoked_key_stays_revoked_through_restores(api, store, data_dir, database, tmp_path):
    kept, revoked = (api.request("POST", "/v1/keys", json={"role": "viewer"}).json for _ in range(2))
    file = back_up(store, tmp_path / "copy")
    api.request("DELETE", f"/v1/keys/{revoked['id']}")

    for _ in range(2):
        restore(file, data_dir, database)
        assert [api.request("GET", "/v1/me", key=each["key"]).status_code for each in (kept, revoked)] == [200, 401]


def test_the_client_says_that_it_resynchronises_and_misses_nothing(service, data_dir, tmp_path):
    told = []
    with Client(service.url, service.key) as client, closing(open_store(data_dir)) as store:
        act(service, 2)
        file = back_up(store, tmp_path / "copy")
        act(service, 3)
        replies = client.follow("cave", seconds=0, on_resync=lambda: told.append("resync"))
        restore(file, data_dir)
        taken = act(service, 4)

        for reply in replies:
            told.append(reply["id"])

    assert told == ["resync", *taken]


def test_the_command_line_warns_of_a_restore_and_follows_on(service, data_dir, tmp_path, capsys):
    with Client(service.url, service.key) as client, closing(open_store(data_dir)) as store:
        act(service, 1)
        file = back_up(store, tmp_path / "copy")
        act(service, 2)
        printed = _entries(client, "cave", last=1, follow=True)
        assert next(printed)["revision"] == 3
        restore(file, data_dir)
        taken = act(service, 3)

        assert next(printed)["id"] == taken[0]
    assert "was restored" in capsys.readouterr().err
