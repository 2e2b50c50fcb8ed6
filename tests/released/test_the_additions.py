"""Database 0002, state 2 and version 2 of the rules, from one fight that uses each of Tussle's own rules."""

import json
import shutil
from contextlib import closing
from pathlib import Path

from tests.support.api import Api
from tests.support.cast import END_ROUND, UNDO, dice
from tussle.rules import Position, load_encounter
from tussle.store import open_store
from tussle.store.startup import FILE_NAME

HERE = Path(__file__).parent
STATUSES = {
    "hilda": ["held", "seized"],
    "aegir": [],
    "pip": ["held", "seized", "swallowed"],
    "kraken": ["grappling"],
    "toad": ["grappling", "held", "snared"],
    "orc": ["carried", "tied"],
}


def assert_the_fight_plays_on_and_undoes(api):
    tokens = api.get("/v1/encounters/reef")["tokens"]
    assert {who: token["statuses"] for who, token in tokens.items()} == STATUSES
    assert (tokens["kraken"]["hit_points"], tokens["orc"]["follows"], tokens["toad"]["binding"]) == (31, "aegir", 5)

    ended = api.act("reef", END_ROUND, dice=dice(hilda_attack=1, pip_attack=1, toad_attack=1))
    assert ended["tokens"]["hilda"]["hit_points"] == 17
    seize = {"type": "seize", "actor": "kraken", "target": "aegir", "attack_roll": False}
    assert api.act("reef", {"type": "group", "actions": [seize, seize]})["outcomes"] == ["seized", "no_free_limb"]

    first = [api.act("reef", UNDO) for _ in range(9)][-1]["tokens"]
    assert not any(token["statuses"] for token in first.values())
    assert (first["hilda"]["hit_points"], first["kraken"]["hit_points"]) == (20, 40)


def test_the_database_opens(tmp_path):
    shutil.copyfile(HERE / "database-0002.sqlite3", tmp_path / FILE_NAME)
    with closing(open_store(tmp_path)) as store:
        api = Api(store, tmp_path)
        assert api.get("/v1/options")["options"]["overbearing"] == 3
        assert api.get("/v1/snares")["snares"][-1]["name"] == "Pot of glue"
        assert [entry["name"] for entry in api.get("/v1/bestiary")["entries"]] == ["Leech"]
        assert api.get("/v1/showing") == {"encounter": "reef"}
        assert_the_fight_plays_on_and_undoes(api)


def test_the_export_imports(api):
    imported = api.request("POST", "/v1/encounters/reef/import", data=(HERE / "encounter-rules-2.json").read_bytes())

    assert imported.status_code == 201, imported.text
    assert_the_fight_plays_on_and_undoes(api)


def test_the_state_loads():
    encounter = load_encounter(json.loads((HERE / "state-2.json").read_text(encoding="utf-8")))

    assert Position(encounter).statuses() == STATUSES
