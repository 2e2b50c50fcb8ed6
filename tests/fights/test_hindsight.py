"""What the referee makes secret later is hidden in every later read of the past."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.api import Api
from tests.support.cast import END_ROUND, GRAB, HILDA, SETUP, dice
from tussle.store import open_store
from tussle.store.startup import FILE_NAME

MIMIC = {"id": "gnoll", "name": "Mimic", "kind": "monster", "strength": 873, "strength_modifier": 0}
RELEASED = Path(__file__).parents[1] / "released"


@pytest.fixture
def told(api):
    """Gives all that a viewer can read of the past, in which a Mimic has held Hilda."""
    api.act("cave", GRAB, combatants=[HILDA, MIMIC], dice=dice(hilda_attack=20))
    api.act("cave", END_ROUND, dice=dice(hilda_attack=20, gnoll_attack=20))
    key = api.make_key("viewer")

    def read(encounter="cave"):
        paths = [f"/v1/encounters/{encounter}/log", f"/v1/encounters/{encounter}/log/2", "/v1/changes"]
        return json.dumps([api.get(path, key=key) for path in paths])

    return read


def rename(api, **names):
    api.act("cave", SETUP, combatants=[{"id": "gnoll", **names}])


@pytest.mark.both_databases
@pytest.mark.parametrize("names", [{}, {"name": "Greater Horror"}])
def test_a_name_is_hidden_in_the_past_even_after_its_owner_has_left(api, told, names):
    assert "Held by Mimic" in told()
    rename(api, public_name="Chest", **names)
    api.act("cave", {"type": "remove", "target": "gnoll"})
    api.act("cave", SETUP, combatants=[{"id": "gnoll", "name": "Gnoll"}])
    api.request("POST", "/v1/encounters/copy/import", json=api.get("/v1/encounters/cave/export"))

    for encounter in ("cave", "copy"):
        assert "Mimic" not in told(encounter)
        assert "Held by Chest" in told(encounter)
        assert "Hilda grabs Chest" in told(encounter)


def test_the_public_cards_that_the_referee_can_pass_on_are_revised_too(api, told):
    rename(api, public_name="Chest")
    public, referees = api.get("/v1/encounters/cave/log/1")["cards"]

    assert "Mimic" not in json.dumps(public)
    assert "Mimic" in referees["text"]


def test_a_repeated_request_is_a_read_of_the_past(api):
    api.act("cave", SETUP, combatants=[HILDA, MIMIC])
    again = {"key": api.make_key("player", "hilda"), "headers": {"Idempotency-Key": "one"}}
    first = api.act("cave", GRAB, **again)
    rename(api, public_name="Chest")
    second = api.act("cave", GRAB, **again)

    assert (first["id"], "Mimic" in json.dumps(first)) == (second["id"], True)
    assert "Mimic" not in json.dumps(second)


def test_a_second_disguise_leaves_the_first_in_the_story_and_a_reveal_ends_the_secret(api, told):
    rename(api, public_name="Chest")
    rename(api, public_name="Barrel")
    assert "Mimic" not in told()
    assert "Held by Chest" in told()
    rename(api, public_name=None)
    assert "Hilda grabs Mimic" in told()


@pytest.mark.parametrize("whose", ["campaign", "encounter"])
def test_old_cards_follow_public_numbers_as_it_now_is(api, whose):
    def allow(on):
        if whose == "campaign":
            return api.request("PATCH", "/v1/options", json={"public_numbers": on})
        return api.act("cave", SETUP, rulings={"public_numbers": on})

    def shown(revision):
        entry = api.get(f"/v1/encounters/cave/log/{revision}", key=key)
        return "strength" in entry["tokens"]["gnoll"], "/873" in entry["cards"][0]["text"]

    key = api.make_key("viewer")
    secret = api.act("cave", GRAB, combatants=[HILDA, MIMIC], dice=dice(hilda_attack=20))["revision"]
    allow(True)
    public = api.act("cave", END_ROUND, dice=dice(hilda_attack=20))["revision"]
    api.act("cave", {"type": "remove", "target": "gnoll"})
    assert shown(secret) == shown(public) == (True, True)
    allow(False)
    assert shown(secret) == shown(public) == (False, False)


def test_the_first_releases_log_is_revised_too(tmp_path):
    shutil.copyfile(RELEASED / "database-0001.sqlite3", tmp_path / FILE_NAME)
    with closing(open_store(tmp_path)) as store:
        api = Api(store, tmp_path)
        api.act("cave", END_ROUND)
        api.act(
            "cave", SETUP, combatants=[{"id": "hilda", "public_name": "Stranger"}], rulings={"public_numbers": True}
        )
        entries = api.get("/v1/encounters/cave/log", key=api.make_key("viewer"))["entries"]

    assert "Hilda" not in json.dumps(entries)
    assert "Stranger grabs Gnoll" in entries[0]["cards"][0]["text"]
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection:
        assert ("Imp", "Shadow") in connection.execute("SELECT name, public_name FROM secret_names").fetchall()
