"""The first release wrote these files, of a fight that today's rules would play differently.

Hilda uses the campaign's own `shove` table, and then hits with a weapon that names it after it has been deleted. Later,
while pinned, she gives a coup de grace. The campaign ends with another `shove` table in use, labelled Barge.
"""

import json
import shutil
from contextlib import closing
from pathlib import Path

from tests.support.api import Api
from tests.support.cast import UNDO, dice
from tussle.store import open_store
from tussle.store.startup import FILE_NAME

HERE = Path(__file__).parent


def assert_it_is_as_it_was_played_and_plays_on(api, encounter):
    tokens = api.get(f"/v1/encounters/{encounter}")["tokens"]
    shown = {who: token["statuses"] for who, token in tokens.items()}
    assert shown == {"hilda": ["held", "pinned", "snared"], "gnoll": ["disarmed"], "rat": ["dead"]}
    log = api.get(f"/v1/encounters/{encounter}/log")["entries"]
    assert [entry["tokens"]["rat"]["pushed"] for entry in log] == [0] * 6

    api.act(encounter, UNDO)
    again = api.attempt(encounter, {"type": "coup_de_grace", "actor": "hilda", "target": "rat"})
    assert (again.status_code, again.json["code"]) == (409, "pinned")
    shove = {"type": "maneuver", "actor": "gnoll", "target": "rat", "maneuver": "shove"}
    assert api.act(encounter, shove, dice=dice(gnoll_attack=20, gnoll_effect=6))["outcome"] == "fumbled"


def test_the_export_imports(api):
    document = json.loads((HERE / "encounter-before-the-additions.json").read_text(encoding="utf-8"))
    assert api.request("POST", "/v1/encounters/pit/import", json=document).status_code == 201
    assert_it_is_as_it_was_played_and_plays_on(api, "pit")


def test_the_database_opens_and_its_export_replays_under_both_versions(tmp_path):
    shutil.copyfile(HERE / "database-before-the-additions.sqlite3", tmp_path / FILE_NAME)
    with closing(open_store(tmp_path)) as store:
        api = Api(store, tmp_path)
        assert_it_is_as_it_was_played_and_plays_on(api, "pit")
        exported = api.get("/v1/encounters/pit/export")
        assert api.request("POST", "/v1/encounters/copy/import", json=exported).status_code == 201
