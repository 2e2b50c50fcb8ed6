import json
from unittest.mock import ANY

import pytest

from tests.support.sheets import SAMPLES, ose_character, ose_monster

MAPPING = {"label": "Caves", "paths": {"armor_class": "20 - system.ac.value", "hit_points": "system.hp.value"}}


def post(api, system, actor, **options):
    return api.request("POST", f"/v1/systems/{system}/combatant", json=actor, **options)


def test_every_systems_combatant_can_be_sent_on_as_it_is(api):
    replies = [post(api, system, actor).json for system, actor in SAMPLES]
    combatants = [{**reply["combatant"], "id": str(number)} for number, reply in enumerate(replies)]
    tokens = api.act("crypt", {"type": "end_round"}, combatants=combatants)["tokens"]
    assert [set(tokens[one["id"]]["assumed"]) for one in combatants] == [set(reply["assumed"]) for reply in replies]


@pytest.mark.parametrize("name", ["", "\0\ud800", "x" * 5000, None])
def test_a_name_that_could_not_be_stored_is_made_fit(api, name):
    combatant = post(api, "ose", {**ose_monster(), "name": name}).json["combatant"]
    assert api.act("crypt", {"type": "setup"}, combatants=[{**combatant, "id": "it"}])["tokens"]["it"]["name"]


def test_an_actor_may_be_far_larger_than_other_requests(api):
    assert post(api, "ose", {**ose_monster(), "img": "x" * 3_000_000}).json["combatant"]["armor_class"] == 14
    assert post(api, "ose", {"img": "x" * 9_000_000}).status_code == 413


@pytest.mark.parametrize("body", [[], "Ogre", None])
def test_what_is_not_an_actor_is_refused(api, body):
    refusal = api.request("POST", "/v1/systems/ose/combatant", data=json.dumps(body))
    assert (refusal.status_code, refusal.json["detail"]) == (422, "Give one Foundry actor, as a JSON object.")


def test_corrections_are_understood_as_people_type_them_or_refused_by_name(api):
    typed = post(api, "ose", {**ose_monster(), "tussle": {"corrections": {"size": "Huge", "strength": "15"}}})
    assert (typed.json["combatant"]["size"], typed.json["combatant"]["strength"]) == ("huge", 15)
    wrong = post(api, "ose", {**ose_monster(), "tussle": {"corrections": {"size": "vast"}}})
    assert (wrong.status_code, wrong.json["errors"][0]["pointer"]) == (422, "#/tussle/corrections/size")


@pytest.mark.parametrize(
    ("system", "damage"),
    [
        ("ose", {"method": "applyDamage", "arguments": ["$amount", 1]}),
        ("dcc", {"path": "system.attributes.hp.value", "floor": None}),
        ("dnd5e", {"method": "applyDamage", "arguments": ["$amount"], "types": ANY}),
        ("basicfantasyrpg", {"path": "system.hitPoints.value", "floor": None}),
        ("dolmenwood", {"path": "system.hp.value", "floor": 0}),
    ],
)
def test_the_module_is_told_what_to_send_and_how_to_do_damage(api, system, damage):
    described = api.get(f"/v1/systems/{system}")
    assert (described["known"], described["damage"]) == (True, damage)
    assert described["hit_points"]["path"] in described["live_paths"]


def test_an_unknown_system_still_answers(api):
    described = api.get("/v1/systems/caves")
    assert (described["known"], described["live_paths"], described["damage"]) == (False, [], None)


@pytest.mark.both_databases
def test_a_stored_mapping_is_used_until_it_is_deleted(api):
    stored = api.request("PUT", "/v1/systems/caves/mapping", json=MAPPING).json
    assert stored == api.get("/v1/systems/caves")
    assert (stored["known"], stored["own_mapping"], stored["mapping"]) == (True, True, MAPPING)
    assert post(api, "caves", ose_monster()).json["combatant"]["armor_class"] == 15
    assert api.request("DELETE", "/v1/systems/caves/mapping").status_code == 204
    assert "armor_class" in post(api, "caves", ose_monster()).json["assumed"]


@pytest.mark.parametrize("system", ["swords-wizardry", "shadowdark", "dolmenwood", "hyp3e"])
def test_a_shipped_mapping_can_be_stored_as_ones_own_to_be_edited(api, system):
    shipped = api.get(f"/v1/systems/{system}")
    stored = api.request("PUT", f"/v1/systems/{system}/mapping", json=shipped["mapping"]).json
    assert (stored["mapping"], set(stored["live_paths"])) == (shipped["mapping"], set(shipped["live_paths"]))


def test_a_refused_mapping_leaves_the_stored_one(api):
    api.request("PUT", "/v1/systems/caves/mapping", json=MAPPING)
    refusal = api.request("PUT", "/v1/systems/caves/mapping", json={"paths": {"size": "size"}})
    assert (refusal.status_code, refusal.json["errors"][0]["pointer"]) == (422, "#/paths/size")
    assert api.get("/v1/systems/caves")["mapping"] == MAPPING


def test_only_the_referee_reads_actors_and_changes_mappings(api):
    key = api.make_key("player", "brom")
    assert post(api, "ose", ose_character(), key=key).status_code == 403
    assert api.request("PUT", "/v1/systems/caves/mapping", json=MAPPING, key=key).status_code == 403
    assert api.request("DELETE", "/v1/systems/caves/mapping", key=key).status_code == 403


def test_a_correction_can_deny_a_seizing_attack(api):
    snake = ose_monster(name="Python")
    assert post(api, "ose", snake).json["combatant"]["seizing_attack"]["preset"] == "constrict"
    denied = post(api, "ose", {**snake, "tussle": {"corrections": {"seizing_attack": False}}}).json
    assert (denied["combatant"]["seizing_attack"], "seizing_attack" in denied["assumed"]) == (None, False)
