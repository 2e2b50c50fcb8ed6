import pytest

from tests.support.cast import GNOLL, HEADBUTT, HILDA, PAIR, dice

pytestmark = pytest.mark.both_databases

BUTT = {"type": "maneuver", "actor": "hilda", "target": "gnoll", "maneuver": "Headbutt"}
ATTACK = {"type": "attack", "actor": "hilda", "target": "gnoll"}
HORNED = HILDA | {"weapon": {"kind": "natural", "table": "headbutt"}}


def test_a_stored_table_is_a_maneuver_and_is_offered(api):
    assert api.request("PUT", "/v1/tables/headbutt", json=HEADBUTT).json["version"] == 1
    reply = api.act("inn", BUTT, combatants=PAIR, dice=dice(hilda_attack=15, hilda_effect=3))

    assert reply["tokens"]["gnoll"]["statuses"] == ["prone"]
    assert BUTT | {"maneuver": "headbutt"} in reply["legal"]["hilda"]


def test_a_stored_table_goes_on_a_weapon_until_it_is_deleted(api):
    api.request("PUT", "/v1/tables/headbutt", json=HEADBUTT)
    api.act("a", {"type": "setup"}, combatants=[HORNED, GNOLL])
    blow = dice(hilda_attack=15, hilda_damage=5)

    assert api.act("b", ATTACK, combatants=[HORNED, GNOLL], dice=blow)["tokens"]["gnoll"]["statuses"] == ["prone"]
    assert api.request("DELETE", "/v1/tables/headbutt").status_code == 204
    struck = api.act("a", ATTACK, dice=blow)["tokens"]["gnoll"]
    assert (struck["statuses"], struck["damage"]) == ([], 6)


def test_only_a_change_makes_a_new_version(api):
    forms = (HEADBUTT, HEADBUTT, HEADBUTT | {"label": "Nut"})

    assert [api.request("PUT", "/v1/tables/headbutt", json=form).json["version"] for form in forms] == [1, 1, 2]


def test_a_built_in_table_can_be_copied_but_not_replaced(api):
    choke = api.get("/v1/tables/choke")

    assert api.request("PUT", "/v1/tables/choke", json=choke).json["code"] == "already_exists"
    assert api.request("PUT", "/v1/tables/garrotte", json=choke).json["rows"] == choke["rows"]


def test_a_faulty_table_is_refused_with_the_place_of_the_fault(api):
    refused = api.request("PUT", "/v1/tables/headbutt", json={"rows": HEADBUTT["rows"] + HEADBUTT["rows"][:1]})

    assert (refused.status_code, refused.json["errors"][0]["pointer"]) == (422, "#/rows/2/from")
    assert api.request("GET", "/v1/tables/headbutt").status_code == 404
