import logging

import pytest

from tests.support.api import Api


@pytest.fixture
def player(api, hook):
    key = api.make_key("player", "brom")
    return lambda *data, **options: hook(*data, key=key, **options)


def test_a_wrong_or_revoked_key_is_refused(api, hook):
    made = api.request("POST", "/v1/keys", json={"role": "referee"}).json
    assert hook("end round", key=made["key"]).status_code == 200
    api.request("DELETE", f"/v1/keys/{made['id']}")
    assert [hook("end round", key=key).status_code for key in (made["key"], "wrong")] == [401, 401]


def test_a_viewer_cannot_act_and_is_told_no_names(api, hook):
    response = hook("brom grabs doppelganger", key=api.make_key("viewer"))
    assert (response.status_code, response.json.get("candidates")) == (403, None)


def test_a_player_acts_as_his_combatant_and_sees_the_public_view(player):
    response = player("grab innkeeper")
    assert response.json["action"] == {"type": "grab", "actor": "brom", "target": "m3"}
    assert {card["audience"] for card in response.json["cards"]} == {"public"}
    assert "strength" not in response.json["tokens"]["m3"]
    assert "oppelganger" not in response.text + player("chokes innkeeper", query={"reply": "text"}).text


@pytest.mark.parametrize(
    "line", ["ogre grabs brom", "end round", "undo", "grab ogre +9", "grab ogre rolled 20", "set brom strength 25"]
)
def test_a_player_cannot_do_by_line_what_is_the_referees(player, line):
    assert player(line).json["code"] == "forbidden"


@pytest.mark.parametrize("guess", ["Doppelganger", "doppelgange", "dop", "the doppelganger's hat"])
def test_a_right_guess_at_a_secret_name_is_answered_as_a_wrong_one(api, player, guess):
    def answers():
        sent = [{"line": f"brom grabs {guess}"}, {"type": "grab", "actor": "brom", "target": guess}]
        return [player(json=each).json for each in sent]

    while_it_is_right = answers()
    api.act("crypt", {"type": "setup"}, combatants=[{"id": "m3", "name": "Vampire"}])
    assert while_it_is_right == answers()
    assert {each["code"] for each in while_it_is_right} == {"unknown_combatant"}


def test_a_secret_name_does_not_make_an_open_one_ambiguous_to_a_player(api, hook, player):
    api.act("crypt", {"type": "setup"}, combatants=[{"id": "m3", "name": "Ogre"}])
    assert hook("brom grabs ogre").json["code"] == "ambiguous_name"
    assert player("brom grabs ogre").json["action"]["target"] == "m1"


@pytest.mark.parametrize("name", ["doppelganger", "innkeeper"])
def test_the_referee_can_use_either_name(hook, name):
    assert hook(f"brom grabs {name}").json["action"]["target"] == "m3"


def test_the_lines_route_has_the_same_view(api, hook):
    sent = {"json": {"line": "brom grabs doppelganger"}}
    assert (
        api.request("POST", "/v1/encounters/crypt/lines", key=api.make_key("player", "brom"), **sent).status_code == 422
    )
    assert api.request("POST", "/v1/encounters/crypt/lines", **sent).status_code == 200


def test_the_key_in_the_path_is_never_logged(store, data_dir, caplog):
    api = Api(store, data_dir, log_requests=True)
    with caplog.at_level(logging.DEBUG):
        for method, tail in (("POST", ""), ("GET", ""), ("POST", "/more")):
            api.app.test_client().open(f"/hook/{api.key}{tail}", method=method, data="end round")
    assert "/hook/<key>" in caplog.text
    assert api.key not in caplog.text


@pytest.mark.parametrize("typed", ["zzz", "inn"])
def test_an_unknown_name_tells_a_player_only_of_those_he_has_met(api, hook, player, typed):
    hook("brom grabs ogre rolled 20")
    refused = player(f"brom attacks {typed}")

    assert "Doppelganger" in hook(f"brom attacks {typed}").text
    assert "Innkeeper" not in refused.text
    assert {each["name"] for each in refused.json["candidates"]} == {"Brom", "Ogre"}
