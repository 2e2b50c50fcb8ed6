import json

import pytest

from tests.support.cast import END_ROUND, GRAB, HILDA, SETUP, UNDO, dice
from tussle.api.schemas.replies import EncounterSchema, ReplySchema
from tussle.rules.actions import ACTIONS

DISGUISED = {"id": "gnoll", "name": "Doppelganger", "public_name": "Pedlar", "kind": "monster"}
SECRET_NUMBERS = {"strength": 873, "armor_class": -647}


@pytest.fixture
def player(api):
    api.act("cave", SETUP, combatants=[HILDA, DISGUISED | SECRET_NUMBERS])
    return api.make_key("player", "hilda")


def leaks(document):
    """The secrets in a document, leaving out the ids and times in which any digits may turn up."""
    text = json.dumps(document)
    return [secret for secret in ("Doppelganger", " 873", "-647", "\\u2212647") if secret in text]


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer wrong", "Basic abc", "Bearer ü"])
def test_a_missing_or_wrong_key_is_401(api, header):
    refused = api.request("GET", "/v1/changes", headers={"Authorization": header})

    assert (refused.status_code, refused.json["code"]) == (401, "unauthorized")
    assert refused.headers["WWW-Authenticate"] == "Bearer"


@pytest.mark.both_databases
def test_a_key_is_shown_once_and_works_until_it_is_revoked(api):
    made = api.request("POST", "/v1/keys", json={"role": "viewer", "name": "Overlay"}).json

    assert api.get("/v1/keys")["keys"] == [{name: value for name, value in made.items() if name != "key"}]
    assert api.get("/v1/me", key=made["key"])["role"] == "viewer"
    assert api.request("DELETE", f"/v1/keys/{made['id']}").status_code == 204
    assert api.request("GET", "/v1/me", key=made["key"]).status_code == 401


def test_keys_are_not_on_disk(api, data_dir):
    key = api.make_key("referee")
    stored = b"".join(file.read_bytes() for file in data_dir.iterdir())

    assert b"referee" in stored
    assert key.encode() not in stored


def test_a_player_acts_for_his_own_combatants_only(api, player):
    punch = GRAB | {"type": "attack", "weapon": {"kind": "punch"}}

    assert [api.act("cave", action, key=player)["revision"] for action in (punch, GRAB)] == [2, 3]
    assert api.attempt("cave", {"type": "attack", "actor": "gnoll", "target": "hilda"}, key=player).status_code == 403


@pytest.mark.parametrize(
    ("action", "beside"),
    [
        (GRAB, {"dice": dice(hilda_attack=20)}),
        (GRAB, {"combatants": [{"id": "hilda", "strength": 18}]}),
        (GRAB, {"rulings": {"public_numbers": True}}),
        (GRAB | {"modifier": 20}, {}),
        (GRAB | {"type": "attack", "weapon": {"kind": "large", "damage": "99d99"}}, {}),
        (GRAB | {"type": "snare", "binding": "99d6"}, {}),
        (END_ROUND, {}),
    ],
)
def test_a_player_cannot_choose_numbers_or_end_the_round(api, player, action, beside):
    assert api.attempt("cave", action, key=player, **beside).json["code"] == "forbidden"


@pytest.mark.parametrize("kind", [name for name, kind in ACTIONS.items() if kind.referee_only])
def test_a_player_cannot_use_a_referees_action(api, player, kind):
    needed = {
        "adjust": {"target": "hilda"},
        "remove": {"target": "hilda"},
        "clear": {"target": "hilda", "status": "held"},
    }

    assert api.attempt("cave", {"type": kind, **needed.get(kind, {})}, key=player).json["code"] == "forbidden"


def test_a_viewer_cannot_act(api, player):
    assert api.attempt("cave", GRAB, key=api.make_key("viewer")).json["code"] == "forbidden"


def test_nothing_that_a_player_can_read_holds_a_secret(api, player):
    api.act("cave", GRAB, dice=dice(hilda_attack=20))
    api.act("cave", END_ROUND, dice=dice(hilda_attack=20))
    paths = ["/v1/changes", *(f"/v1/encounters/cave{rest}" for rest in ("", "/log", "/log/3", "/legal?actor=hilda"))]

    for path in paths:
        assert leaks(api.get(path)), path
        assert not leaks(api.get(path, key=player)), path
    assert EncounterSchema().validate(api.get("/v1/encounters/cave", key=player)) == {}
    reply = api.act("cave", GRAB | {"type": "maneuver", "maneuver": "trip"}, key=player)
    assert ReplySchema().validate(reply) == {}
    assert not leaks(reply)


def test_a_refusal_names_a_disguised_foe_as_each_reader_knows_him(api, player):
    api.act("cave", GRAB, dice=dice(hilda_attack=20))
    to_referee, to_player = api.attempt("cave", GRAB).json, api.attempt("cave", GRAB, key=player).json

    assert "Doppelganger" in to_referee["detail"]
    assert "Pedlar" in to_player["detail"]
    assert to_referee["public_detail"] == to_player["detail"]
    assert not leaks(to_player)


def test_a_refusal_knows_a_disguise_that_came_with_the_refused_request(api):
    refused = api.attempt("inn", GRAB | {"type": "coup_de_grace"}, combatants=[HILDA, DISGUISED]).json

    assert "Pedlar" in refused["public_detail"]
    assert not leaks(refused["public_detail"])


def test_the_table_can_let_players_see_monsters_numbers(api, player):
    api.request("PATCH", "/v1/options", json={"public_numbers": True})
    reply = api.act("cave", GRAB, key=player)

    assert (reply["rolls"][0]["against"], reply["tokens"]["gnoll"]["strength"]) == (-647, 873)
    assert "Doppelganger" not in json.dumps(reply)


@pytest.mark.parametrize("visibility", ["referee", "whisper"])
def test_players_get_nothing_of_a_blind_action_or_of_its_undoing(api, player, visibility):
    api.act("cave", GRAB, visibility=visibility, dice=dice(hilda_attack=20))
    api.act("cave", UNDO)

    blind, undone = api.get("/v1/changes?after=1", key=player)["changes"]

    assert blind["tokens"]["hilda"]["statuses"] == ["grappling"]
    for change in (blind, undone):
        assert (change["cards"], change["rolls"], change["events"]) == ([], [], [])
        assert not change.keys() & {"outcome", "action", "undoes_type"}
