import copy
import json

import pytest

from tests.support.api import Api
from tests.support.cast import END_ROUND, GRAB, HEADBUTT, SETUP, UNDO, pin_the_gnoll, throw_the_gnoll
from tests.support.service import run_tussle
from tussle.store import open_store

BUTT = GRAB | {"type": "maneuver", "maneuver": "headbutt"}


@pytest.fixture
def elsewhere(tmp_path):
    store = open_store(tmp_path / "elsewhere")
    yield Api(store, tmp_path / "elsewhere")
    store.close()


@pytest.fixture
def exported(api):
    """A fight with real dice, Quick Strength, two versions of a table, an undo, a blind roll and a pause."""
    api.request("PUT", "/v1/tables/headbutt", json=HEADBUTT)
    pin_the_gnoll(api)
    api.act("cave", BUTT, combatants=[{"id": "rat", "kind": "monster", "size": "tiny"}], visibility="referee")
    api.act("cave", UNDO)
    api.request("PUT", "/v1/tables/headbutt", json=HEADBUTT | {"label": "Nut"})
    api.act("cave", BUTT, once="nut")
    api.act("cave", END_ROUND | {"pause": True})
    return api.get("/v1/encounters/cave/export")


def bring(api, document, encounter="cave"):
    return api.request("POST", f"/v1/encounters/{encounter}/import", json=document)


def seen(api):
    state, log = api.get("/v1/encounters/cave"), api.get("/v1/encounters/cave/log")["entries"]
    return [each | {"cursor": 0} for each in (state, *log)]


@pytest.mark.both_databases
def test_an_encounter_moves_whole(api, elsewhere, exported):
    imported = bring(elsewhere, exported)

    assert (imported.status_code, imported.json) == (201, {"encounter": "cave", "revision": 7, "notes": []})
    assert seen(elsewhere) == seen(api)
    assert elsewhere.get("/v1/tables/headbutt") == api.get("/v1/tables/headbutt")
    assert elsewhere.get("/v1/encounters/cave/export") == exported
    assert elsewhere.attempt("cave", END_ROUND, once="nut").json["code"] == "already_done"
    for _ in range(5):
        assert elsewhere.act("cave", UNDO)["tokens"] == api.act("cave", UNDO)["tokens"]


@pytest.mark.both_databases
def test_an_import_replaces_nothing_and_does_not_replay_into_the_feed(api, exported):
    cursor = api.get("/v1/changes?after=now")["cursor"]

    assert bring(api, exported).json["code"] == "already_exists"
    assert bring(api, exported, "copy").status_code == 201
    assert api.get(f"/v1/changes?after={cursor}")["changes"] == []
    assert api.get("/v1/tables/headbutt")["label"] == "Nut"


def test_importing_an_older_export_never_takes_the_revision_back(api, exported):
    api.act("cave", END_ROUND)
    api.request("DELETE", "/v1/encounters/cave")
    bring(api, exported)

    assert api.act("cave", END_ROUND)["revision"] == 9
    assert bring(api, api.get("/v1/encounters/cave/export"), "copy").status_code == 201


def test_an_import_says_where_its_new_campaign_differs(elsewhere, exported):
    elsewhere.request("PATCH", "/v1/options", json={"clinch_lapses": False})
    elsewhere.request("PUT", "/v1/tables/headbutt", json=HEADBUTT | {"label": "Mine"})

    assert bring(elsewhere, exported).json["notes"] == [
        'This campaign has another table named "headbutt", which applies from now on.',
        "The option clinch_lapses was true, and in this campaign is false.",
    ]
    assert elsewhere.get("/v1/tables/headbutt")["label"] == "Mine"
    assert bring(elsewhere, elsewhere.get("/v1/encounters/cave/export"), "copy").status_code == 201


@pytest.mark.parametrize(
    ("tamper", "expected"),
    [
        (
            lambda file: file["log"][0]["rolls"][0].update(faces=[2]),
            'Revision 1 does not replay. It comes out as "missed"',
        ),
        (lambda file: file["log"][1]["rolls"].pop(), "Revision 2 does not replay. The rules ask hilda for a roll"),
        (lambda file: file["log"][0]["rolls"].append(file["log"][0]["rolls"][0]), "more dice than the rules roll"),
        (lambda file: file["state"].update(round=9), "does not lead to the state"),
        (lambda file: file["log"].reverse(), "log["),
        (lambda file: file.update(tables=[]), 'lacks the table "headbutt"'),
        (lambda file: file.update(log=[]), "at least one action"),
        (lambda file: file["log"][0].update(id='"><img>'), "log[0].id"),
        (lambda file: file.update(tussle_encounter=3, novelty=1), "A newer release"),
        (lambda file: file.clear(), "not an encounter that `tussle export` wrote"),
    ],
)
def test_a_file_that_does_not_reproduce_its_fight_is_refused_whole(elsewhere, exported, tamper, expected):
    tampered = copy.deepcopy(exported)
    tamper(tampered)
    refused = bring(elsewhere, tampered)

    assert refused.status_code == 422
    assert expected in refused.json["detail"]
    assert elsewhere.get("/v1/encounters")["encounters"] == []
    assert elsewhere.request("GET", "/v1/tables/headbutt").status_code == 404


def test_the_commands_export_replay_and_import(service, tmp_path):
    pin_the_gnoll(service)
    throw_the_gnoll(service)
    file, here = tmp_path / "cave.json", {"TUSSLE_URL": service.url, "TUSSLE_KEY": service.key}

    assert "Exported cave, at revision 5" in run_tussle("export", file, **here).stdout
    assert "cannot be written" in run_tussle("export", file, **here).stderr
    assert json.loads(run_tussle("replay", "--json", **here).stdout)["actions"] == 5
    assert "Imported copy" in run_tussle("import", file, "-e", "copy", **here).stdout
    assert service.act("copy", SETUP)["tokens"]["gnoll"]["statuses"] == ["prone"]

    service.kill()
    assert "reproduces it exactly" in run_tussle("replay", file, **here).stdout
    file.write_text(file.read_text(encoding="utf-8").replace('"landed"', '"missed"'), encoding="utf-8")
    failed = run_tussle("replay", file, **here)
    assert (failed.returncode, "Revision 1 does not replay" in failed.stderr) == (1, True)
