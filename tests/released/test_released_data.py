"""What earlier releases stored still opens, whole. The files beside this are never regenerated or edited.

`keys.json` has two keys that were made in the database, and open nothing else.
"""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.api import Api
from tests.support.cast import END_ROUND, HEADBUTT, THROW, UNDO, dice
from tussle.browser.chunks import ChunkWriter
from tussle.fights.exporting import FORMAT
from tussle.store import open_store, schema
from tussle.store.restoring import restore
from tussle.store.startup import FILE_NAME

HERE = Path(__file__).parent
DATABASE = HERE / "database-0001.sqlite3"
KEYS = json.loads((HERE / "keys.json").read_text(encoding="utf-8"))


def standing(view):
    return {who: (token["statuses"], token["binding"]) for who, token in view["tokens"].items()}


def assert_the_paused_fight_plays_on_and_undoes(api):
    state = api.get("/v1/encounters/cave")
    assert (state["revision"], state["round"], state["paused"]) == (10, 3, True)
    assert standing(state) == {
        "hilda": (["grappling"], 0),
        "gnoll": (["grappling", "held", "pinned", "snared"], 16),
        "imp": (["held", "choked", "prone", "unconscious", "suffocating"], 0),
        "aegir": (["grappling"], 0),
        "shade": ([], 0),
        "shade:key": (["grappling"], 0),
    }
    imp = state["tokens"]["imp"]
    assert (imp["public_name"], imp["strength"], imp["assumed"]) == ("Shadow", 5, {"size": "tiny"})
    assert (state["tokens"]["aegir"]["name"], state["options"]["clinch_lapses"]) == ("Ægir", False)
    assert api.get("/v1/tables/headbutt")["rows"] == HEADBUTT["rows"]
    log = api.get("/v1/encounters/cave/log")["entries"]
    assert [entry["revision"] for entry in log if entry["cards"] and not entry["undone"]] == [
        1,
        2,
        3,
        4,
        5,
        6,
        8,
        9,
        10,
    ]
    assert api.attempt("cave", END_ROUND, once="round 3").json["code"] == "already_done"

    thrown = api.act("cave", END_ROUND, dice=dice(hilda_damage=3))["tokens"]["gnoll"]
    assert (thrown["statuses"], thrown["damage"], thrown["pushed"]) == (["held", "pinned", "snared", "prone"], 3, 10)
    undone = [api.act("cave", UNDO) for _ in range(7)]
    assert [reply["undoes"] for reply in undone] == [11, 10, 9, 6, 5, 4, 3]
    assert standing(undone[-1])["gnoll"] == (["grappling", "held"], 7)


def assert_the_rest_of_the_database_is_there(api):
    assert api.get("/v1/me", key=KEYS["player"])["combatants"] == ["hilda"]
    assert api.get("/v1/encounters/cave", key=KEYS["tuesday"])["round"] == 2
    assert api.get("/v1/options")["stated"] == {"rounds_per_turn": 3}
    assert api.get("/v1/systems/homebrew")["label"] == "Homebrew"
    (webhook,) = api.get("/v1/webhooks")["webhooks"]
    assert (webhook["name"], webhook["paused"], webhook["waiting"]) == ("Overlay", True, 2)
    assert api.act("cave", THROW, headers={"Idempotency-Key": "throw"})["revision"] == 9
    assert api.act("gone", END_ROUND)["revision"] == 2


def test_every_format_has_its_file():
    names = [
        *(f"database-{each}.sqlite3" for each in schema.REVISIONS),
        *(f"encounter-{each + 1}.json" for each in range(FORMAT)),
    ]

    assert [name for name in names if not (HERE / name).exists()] == []


def test_players_links_still_follow_the_encounter_last_played_in_the_first_database(tmp_path):
    shutil.copyfile(DATABASE, tmp_path / FILE_NAME)
    with closing(open_store(tmp_path)) as store:
        assert Api(store, tmp_path).get("/v1/campaign")["players_see"] == "cave"


def test_the_first_database_opens(tmp_path):
    shutil.copyfile(DATABASE, tmp_path / FILE_NAME)
    with closing(open_store(tmp_path)) as store:
        assert_the_rest_of_the_database_is_there(Api(store, tmp_path))
        assert_the_paused_fight_plays_on_and_undoes(Api(store, tmp_path))


@pytest.mark.both_databases
def test_the_first_database_restores_as_a_backup(api, data_dir, database):
    restore(DATABASE, data_dir, database)

    assert_the_rest_of_the_database_is_there(api)
    assert_the_paused_fight_plays_on_and_undoes(api)


def test_the_first_export_imports(api):
    imported = api.request("POST", "/v1/encounters/cave/import", data=(HERE / "encounter-1.json").read_bytes())

    assert imported.status_code == 201, imported.text
    assert_the_paused_fight_plays_on_and_undoes(api)


def test_a_trimmed_export_imports_and_undoes_back_to_its_start(api):
    imported = api.request("POST", "/v1/encounters/cave/import", data=(HERE / "encounter-2.json").read_bytes())

    assert imported.status_code == 201, imported.text
    assert standing(api.get("/v1/encounters/cave"))["gnoll"] == (["grappling", "held", "pinned", "snared"], 16)
    assert [api.attempt("cave", UNDO).json.get("undoes") for _ in range(3)] == [10, 9, None]


def test_the_built_in_engines_first_chunks_give_back_their_database():
    chunks = json.loads((HERE / "chunks-1.json").read_text(encoding="utf-8"))
    image = ChunkWriter.after({int(number): text for number, text in chunks.items()}).image

    assert image == DATABASE.read_bytes()
