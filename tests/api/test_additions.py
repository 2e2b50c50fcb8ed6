"""Tussle's own rules through the API: rights, secrets, a campaign's snares and groups."""

import json

import pytest

from tests.support.cast import GNOLL, HILDA, PAIR, dice

GLUE = {"type": "snare", "actor": "hilda", "target": "gnoll", "preset": "tar-bag"}
GRABS = [{"type": "grab", "actor": "hilda", "target": "gnoll"}, {"type": "grab", "actor": "gnoll", "target": "hilda"}]


@pytest.mark.both_databases
def test_a_stored_snare_is_used_offered_and_replayed_even_after_it_is_deleted(api):
    api.request("PUT", "/v1/snares/tar-bag", json={"binding": "3", "attack_roll": False})
    assert api.act("inn", GLUE, combatants=PAIR)["tokens"]["gnoll"]["binding"] == 3
    assert "Tar bag" in [each["short_label"] for each in api.get("/v1/encounters/inn/legal?actor=hilda")["offers"]]
    assert api.request("POST", "/v1/encounters/inn/odds", json={"action": GLUE}).json["outcomes"] == {"landed": 1}

    assert api.request("DELETE", "/v1/snares/tar-bag").status_code == 204
    assert api.attempt("inn", GLUE).status_code == 422
    exported = api.get("/v1/encounters/inn/export")
    assert api.request("POST", "/v1/encounters/copy/import", json=exported).status_code == 201


def test_a_stored_snare_takes_the_place_of_a_preset(api):
    api.request("PUT", "/v1/snares/net", json={"binding": "40", "attack_roll": False})
    assert api.act("inn", GLUE | {"preset": "Net"}, combatants=PAIR)["tokens"]["gnoll"]["binding"] == 40


def test_a_fighter_is_offered_only_the_snares_listed_and_no_psionics(api):
    api.act("inn", {"type": "setup"}, combatants=[HILDA | {"fighter": True, "snares": ["net"]}, GNOLL])
    offered = [each["action"] for each in api.get("/v1/encounters/inn/legal?actor=hilda")["offers"]]
    assert {each.get("preset") or each.get("ability") for each in offered} == {None, "net", "spell", "device"}


@pytest.mark.parametrize(
    "action",
    [
        {"type": "group", "actions": GRABS},
        {"type": "group", "actions": [GRABS[0], GRABS[0] | {"modifier": 5}]},
        {"type": "snare", "target": "gnoll", "preset": "net"},
        {"type": "seize", "actor": "hilda", "target": "gnoll", "attack_roll": False},
    ],
)
def test_a_player_needs_the_right_to_every_part_of_an_action(api, action):
    api.act("inn", {"type": "setup"}, combatants=PAIR)
    assert api.attempt("inn", action, key=api.make_key("player", "hilda")).status_code == 403


def test_a_group_is_one_revision_with_one_card_that_says_why_a_member_was_skipped(api):
    reply = api.act(
        "inn", {"type": "group", "actions": GRABS}, combatants=PAIR, dice=dice(hilda_attack=20, gnoll_attack=1)
    )
    assert (reply["revision"], reply["outcomes"]) == (1, ["landed", "already_wrestling"])
    (public,) = [card["text"] for card in reply["cards"] if card["audience"] == "public"]
    assert "2 actions: 1 landed and 1 skipped." in public
    assert "are already wrestling" in public


@pytest.mark.parametrize(
    ("members", "pointer"),
    [
        ([GRABS[0]], "#/action"),
        ([GRABS[0], {"type": "end_round"}], "#/action/actions/1"),
        ([GRABS[0], GRABS[1] | {"modifier": "lots"}], "#/action/actions/1/modifier"),
        ([GRABS[0], GRABS[1] | {"target": "nobody"}], "#/action/actions/1/target"),
    ],
)
def test_a_malformed_group_names_the_member(api, members, pointer):
    refused = api.attempt("inn", {"type": "group", "actions": members}, combatants=PAIR)
    assert (refused.status_code, refused.json["errors"][0]["pointer"]) == (422, pointer)


def test_a_monsters_hit_points_and_the_armour_of_its_hold_are_secret(api):
    python = GNOLL | {"hit_points": 4321, "armor_class": 87, "descending_armor_class": None, "seizing_attack": {}}
    seize = {"type": "seize", "actor": "gnoll", "target": "hilda", "attack_roll": False}
    api.act("inn", seize, combatants=[HILDA | {"hit_points": 9}, python])
    assert api.act("inn", {"type": "end_round"})["rolls"][0]["against"] >= 87

    seen = api.get("/v1/encounters/inn/log", key=api.make_key("viewer"))["entries"][-1]
    assert (seen["tokens"]["hilda"]["hit_points"], "against" in seen["rolls"][0]) == (9, False)
    assert "4321" not in json.dumps([seen["tokens"], [card["text"] for card in seen["cards"]]])
