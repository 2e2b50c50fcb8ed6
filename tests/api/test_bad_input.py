import json

import pytest

from tests.support.cast import GNOLL, GRAB, HILDA, PAIR, SETUP, dice
from tussle.api import body
from tussle.rules import limits

ACTIONS = "/v1/encounters/cave/actions"


def stored(api, **fields):
    api.act("cave", SETUP, combatants=[{"id": "x", **fields}])
    return api.get("/v1/encounters/cave")["combatants"][0]


def fault(response):
    assert response.mimetype == "application/problem+json"
    assert (response.status_code, response.json["code"]) == (422, "invalid_request"), response.text
    return response.json["detail"]


@pytest.mark.parametrize(
    ("field", "typed", "understood"),
    [
        ("size", " Large", "large"),
        ("kind", "MONSTER", "monster"),
        ("strength", "14", 14),
        ("strength", 14.0, 14),
        ("attack_bonus", "+3", 3),
        ("damage_bonus", "−1", -1),
        ("hit_dice", "3 + 1*", 3),
        ("hit_dice", "½", 0.5),
        ("fighter", "yes", True),
        ("weapon", {"kind": "Small", "damage": "D6"}, {"kind": "small", "damage": "1d6"}),
    ],
)
def test_what_people_type_is_understood(api, field, typed, understood):
    assert stored(api, **{field: typed})[field] == understood


def test_an_action_is_understood_in_any_letter_case(api):
    assert api.act("cave", {"type": "End Round"})["round"] == 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_body_may_have_a_byte_order_mark_and_any_content_type(api, encoding):
    sent = json.dumps({"action": SETUP, "combatants": [{"id": "x", "name": "Ægir"}]}, ensure_ascii=False)
    reply = api.request("POST", ACTIONS, data=sent.encode(encoding), content_type="text/plain")

    assert reply.json["tokens"]["x"]["name"] == "Ægir"


@pytest.mark.parametrize("sent", [b"", b"{", b"\xff\xff\xff", b'{"action": NaN}', b"9" * 5000])
def test_what_is_not_json_is_400(api, sent):
    refused = api.request("POST", ACTIONS, data=sent)

    assert (refused.status_code, refused.json["code"]) == (400, "not_json")


@pytest.mark.parametrize(
    ("sent", "expected"),
    [
        ({"acton": GRAB}, 'acton: "acton" is not a field here. Did you mean "action"?'),
        ({"action": GRAB | {"modifer": 1}}, 'action.modifer: "modifer" is not a field here. Did you mean "modifier"?'),
        ({"action": {"type": "grabb"}}, 'action.type: "grabb" is not a type of action. Did you mean "grab"?'),
        ({"action": {"type": "grab", "actor": "hilda"}}, "action.target: This field is needed."),
        ({"action": SETUP, "combatants": [HILDA, {"id": "x", "armour_class": 3}]}, 'Did you mean "armor_class"?'),
        ({"action": SETUP, "rulings": {"clinch_lapse": False}}, 'Did you mean "clinch_lapses"?'),
        ({"action": SETUP, "dice": [{"by": "x", "fro": "attack"}]}, 'dice[0].fro: "fro" is not a field here.'),
        ({"action": GRAB | {"type": "maneuver", "maneuver": "tackel"}}, 'Did you mean "tackle"?'),
        ({"action": SETUP, "combatants": [{"id": "x", "strength": 14.5}]}, "combatants[0].strength: Give a whole"),
        ({"action": SETUP, "combatants": [{"id": "x", "strength": True}]}, "combatants[0].strength: Give a whole"),
        ({"action": SETUP, "once": "a\0b"}, "once: Text cannot hold a NUL"),
        ({"action": SETUP, "once": "\ud800"}, "once: Text cannot hold a NUL or half of a surrogate pair."),
        ([], "Give a JSON object."),
        (None, "Give a JSON object."),
    ],
)
def test_a_malformed_request_names_the_field_and_the_cure(api, sent, expected):
    assert expected in fault(api.request("POST", ACTIONS, data=json.dumps(sent)))


def test_two_armour_classes_have_to_agree(api):
    assert stored(api, armor_class=13, descending_armor_class=6)["armor_class"] == 13
    refused = api.attempt("cave", SETUP, combatants=[GNOLL | {"descending_armor_class": 2}])
    assert "means armor_class 17, not 13" in fault(refused)


def test_faces_that_do_not_fit_are_refused_only_if_they_are_needed(api):
    assert api.act("cave", SETUP, combatants=PAIR, dice=dice(hilda_attack=21))["outcome"] == "done"
    assert fault(api.attempt("cave", GRAB, dice=dice(hilda_attack=21))).startswith("dice[0].faces: ")


@pytest.mark.parametrize(
    ("combatant", "limit"),
    [
        ({"name": "x" * (limits.NAME_LENGTH + 1)}, limits.NAME_LENGTH),
        ({"strength": limits.SCORE + 1}, limits.SCORE),
        ({"hit_dice": 1e300}, limits.SCORE),
        ({"weapon": {"kind": "small", "damage": "999999d6"}}, limits.DICE),
        ({"weapon": {"kind": "small", "damage": "1d999999"}}, limits.DIE_SIDES),
    ],
)
def test_a_value_past_a_limit_names_the_field_and_the_limit(api, combatant, limit):
    detail = fault(api.attempt("cave", SETUP, combatants=[{"id": "x", **combatant}]))

    assert detail.startswith(f"combatants[0].{next(iter(combatant))}")
    assert str(limit) in detail


def test_an_encounter_holds_500_combatants_and_no_more(api):
    crowd = [{"id": f"x{number}", "strength": 9} for number in range(501)]

    assert "500" in fault(api.attempt("cave", SETUP, combatants=crowd))
    assert len(api.act("cave", SETUP, combatants=crowd[:500])["tokens"]) == 500
    assert "500" in fault(api.attempt("cave", SETUP, combatants=crowd[500:]))


def test_a_long_list_is_refused_before_its_items_are_read(api):
    refused = api.attempt("cave", SETUP, combatants=[{}] * 20_000)

    assert [error["pointer"] for error in refused.json["errors"]] == ["#/combatants"]


def test_a_list_is_read_no_further_than_its_first_bad_item(api):
    refused = api.attempt("cave", SETUP, combatants=[HILDA] + [{"id": "x", "sise": "large"}] * 499)

    assert [error["pointer"] for error in refused.json["errors"]] == ["#/combatants/1/sise"]


def test_too_many_lists_are_refused_before_they_are_parsed(api):
    unfinished = "[" + "[]," * body.MOST_CONTAINERS

    assert str(body.MOST_CONTAINERS) in fault(api.request("POST", ACTIONS, data=unfinished))


@pytest.mark.parametrize("depth", [body.MOST_DEPTH + 1, 20_000, 100_000])
def test_deep_nesting_is_refused(api, depth):
    assert str(body.MOST_DEPTH) in fault(api.request("POST", ACTIONS, data="[" * depth + "]" * depth))


def test_a_large_body_is_413(api):
    refused = api.request("POST", ACTIONS, data=" " * (body.MOST_BYTES + 1))

    assert (refused.status_code, refused.json["code"]) == (413, "too_large")
    assert str(body.MOST_BYTES) in refused.json["detail"]


@pytest.mark.both_databases
@pytest.mark.parametrize("encounter", ["x" * 201, "a%00b"])
def test_an_encounter_id_that_cannot_be_stored_is_refused(api, encounter):
    assert fault(api.attempt(encounter, SETUP)).startswith("encounter_id: ")


@pytest.mark.parametrize(("method", "path", "status"), [("GET", "/v1/nothing", 404), ("PUT", ACTIONS, 405)])
def test_a_wrong_route_is_a_problem_document_too(api, method, path, status):
    refused = api.request(method, path)

    assert (refused.mimetype, refused.status_code, refused.json["status"]) == (
        "application/problem+json",
        status,
        status,
    )


def test_a_query_is_checked_but_parameters_that_a_route_does_not_have_are_ignored(api):
    assert api.request("GET", "/v1/encounters?_=1699&limit=1").status_code == 200
    assert api.request("GET", "/v1/encounters?_=1699&limit=0").json["errors"][0]["pointer"] == "#/limit"


def test_a_pointer_is_percent_encoded_as_a_fragment(api):
    refused = api.attempt("cave", {"type": "end_round", "a b/é~%#": 1})

    assert refused.json["errors"][0]["pointer"] == "#/action/a%20b~1%C3%A9~0%25%23"
