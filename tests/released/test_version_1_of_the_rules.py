"""Version 1 of the rules read damage of `1-6` as -5, and Hit Dice of `1d4` as 1. What it played stays as it was played.

The first release wrote the files. In their fight, Hilda's weapon was given as `1-6` and the rat's Hit Dice as `1d4`.
She attacks twice, uses a table whose damage is `2-8`, and throws a snare whose binding is `2-12`.
"""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.api import Api
from tests.support.cast import UNDO, dice
from tussle.rules import dump_encounter, load_encounter
from tussle.store import open_store
from tussle.store.startup import FILE_NAME

HERE = Path(__file__).parent
EXPORT = (HERE / "encounter-rules-1.json").read_text(encoding="utf-8")
ATTACK = {"type": "attack", "actor": "hilda", "target": "rat"}


def export_with_the_notation_as_typed(rules_version):
    """The first release exported the values that it had read, but it also imported the notation itself."""
    document = json.loads(EXPORT)
    text = json.dumps({"log": document["log"], "tables": document["tables"]})
    for read, typed in {'"-5"': '"1-6"', '"-6"': '"2-8"', '"-10"': '"2-12"', 'dice": 1': 'dice": "1d4"'}.items():
        assert read in text
        text = text.replace(read, typed)
    return document | json.loads(text.replace('"rules_version": 1', f'"rules_version": {rules_version}'))


def assert_the_fight_is_as_it_was_played(api):
    exported = api.get("/v1/encounters/cellar/export")
    hilda, rat = (sheet["values"] for sheet in exported["state"]["sheets"])
    assert (hilda["weapon"]["damage"], rat["hit_dice"]) == ("-5", 1)
    assert [entry["outcome"] for entry in exported["log"]] == ["done", "hit", "hit", "succeeded", "landed"]
    assert {entry["rules_version"] for entry in exported["log"]} == {1}
    token = api.get("/v1/encounters/cellar")["tokens"]["rat"]
    assert (token["statuses"], token["binding"]) == (["held", "snared"], 0)


def test_a_database_plays_on_under_version_2_and_its_export_replays_both_versions(tmp_path):
    shutil.copyfile(HERE / "database-rules-1.sqlite3", tmp_path / FILE_NAME)
    with closing(open_store(tmp_path)) as store:
        api = Api(store, tmp_path)
        assert_the_fight_is_as_it_was_played(api)

        api.act("cellar", UNDO)
        attack = ATTACK | {"weapon": {"kind": "small", "damage": "1-6"}}
        reply = api.act("cellar", attack, dice=dice(hilda_attack=18, hilda_damage=4))
        exported = api.get("/v1/encounters/cellar/export")

        assert reply["tokens"]["rat"]["damage"] == 4
        assert [entry["rules_version"] for entry in exported["log"]] == [1, 1, 1, 1, 1, 2, 2]
        assert api.request("POST", "/v1/encounters/copy/import", json=exported).status_code == 201


@pytest.mark.parametrize("document", [json.loads(EXPORT), export_with_the_notation_as_typed(1)], ids=["read", "typed"])
def test_an_export_replays_with_the_old_reading(api, document):
    imported = api.request("POST", "/v1/encounters/cellar/import", json=document)

    assert imported.status_code == 201, imported.text
    assert_the_fight_is_as_it_was_played(api)


def test_the_same_log_does_not_replay_as_version_2(api):
    refused = api.request("POST", "/v1/encounters/cellar/import", json=export_with_the_notation_as_typed(2))

    assert refused.status_code == 422
    assert "does not replay" in refused.text


def test_a_state_that_the_library_dumped_opens_with_its_notation_whole():
    state = json.loads((HERE / "state-rules-1.json").read_text(encoding="utf-8"))

    assert dump_encounter(load_encounter(state))["sheets"] == state["sheets"]
