"""Walks every route of the OpenAPI document as a player and a viewer, in a campaign with planted secrets.

A new route needs nothing here if it is the referee's alone, or is a GET. Any other needs a body in `BODIES`.
"""

import json
import re

import pytest
from flask import Blueprint

from tests.support.api import Api
from tests.support.cast import END_ROUND, HILDA, SETUP, dice

VAMPIRE = {"id": "m1", "name": "Vampire", "public_name": "Innkeeper", "kind": "monster", "assumed": ["size"]}
VAMPIRE |= {"strength": 873, "strength_modifier": 0, "armor_class": -647, "damage_bonus": 0}
VAMPIRE |= {"weapon": {"name": "Vampire fangs", "kind": "natural", "damage": "1d4", "table": "bite"}}
VAMPIRE |= {"hit_points": 592, "seizing_attack": {"preset": "attach", "name": "Vampire's embrace"}}
MIMIC = {"id": "m2", "name": "Mimic", "kind": "monster", "strength": 761}
WRAITH = {"id": "m3", "name": "Wraith", "public_name": "Shadow", "kind": "monster", "incorporeal": True}
LICH = {"id": "m4", "name": "Lich", "public_name": "Sage", "kind": "monster"}
BITE = {"label": "Vampire bite", "rows": [{"from": 1, "outcome": "failed", "text": "A lich's mimic bites {target}."}]}
SECRETS = re.compile(r"vampire|mimic|wraith|lich|(?<![\w.:])(?:873|647|761|592)\b", re.IGNORECASE)
STAND_IN = "m3:Wraith's ring"  # An id, and ids are not secret.

MANEUVER = {"type": "maneuver", "maneuver": "bite", "actor": "hilda", "target": "m1"}
GRAB_THE_RING = {"type": "grab", "actor": "cora", "target": "m3", "item": "Wraith's ring"}
LINES = ["hilda attacks nobody", "hilda vampir bite innkeeper", "add 2 lick", "hilda innkeeper bite innkeeper"]
BODIES = {
    "/v1/encounters/{encounter_id}/actions": [{"action": each} for each in (GRAB_THE_RING, MANEUVER)],
    "/v1/encounters/{encounter_id}/lines": [{"line": line} for line in LINES],
    "/hook/{key}": [{"line": line, "encounter": "inn", "reply": form} for line in LINES for form in ("json", "text")],
    "/v1/encounters/{encounter_id}/odds": [{"action": each} for each in (GRAB_THE_RING, MANEUVER)],
    "/v1/encounters/{encounter_id}/odds/duel": [{"actor": "cora", "target": STAND_IN, "rounds": 1}],
    "/v1/encounters/{encounter_id}/odds/pile": [{"target": STAND_IN, "rounds": 1, "trials": 5}],
}
PLACES = {"encounter_id": "inn", "revision": 3, "name": "bite", "system": "homebrew"}


@pytest.fixture
def planted(api):
    """The Mimic is disguised only after it has acted, and then leaves. The Lich waits in another encounter."""
    api.request("PUT", "/v1/tables/bite", json=BITE)
    mapping = {"label": "Vampires", "paths": {"armor_class": "system.ac"}}
    assert api.request("PUT", "/v1/systems/homebrew/mapping", json=mapping).status_code == 200
    api.request("PATCH", "/v1/options", json={"public_odds": True, "counter_attacks": "off", "clinch_lapses": False})
    assert api.request("POST", "/v1/bestiary", json={"creatures": [{"combatant": LICH}]}).status_code < 300
    assert api.request("PUT", "/v1/snares/net", json={"label": "Lich's net", "binding": "1d4"}).status_code == 200
    api.act("tomb", SETUP, combatants=[LICH])
    api.act("inn", SETUP, combatants=[HILDA, HILDA | {"id": "cora", "name": "Cora"}, VAMPIRE, MIMIC, WRAITH])
    api.act("inn", {"type": "grab", "actor": "m2", "target": "hilda"}, dice=dice(m2_attack=20))
    api.act("inn", END_ROUND, dice=dice(m2_attack=20, hilda_attack=1))
    api.act("inn", SETUP, combatants=[{"id": "m2", "public_name": "Chest"}])
    api.act("inn", {"type": "remove", "target": "m2"})
    api.act("inn", {"type": "attack", "actor": "m1", "target": "hilda"}, dice=dice(m1_attack=20))
    api.act("inn", MANEUVER, dice=dice(hilda_attack=20))
    api.act("inn", {"type": "seize", "actor": "m1", "target": "hilda", "attack_roll": False})
    api.act("inn", GRAB_THE_RING, dice=dice(cora_attack=20))
    return api


def walk(api, key):
    """Yields each route that needs a key, with its replies to this one."""
    for path, item in api.get("/openapi.json")["paths"].items():
        url = re.sub(r"\{(\w+)\}", lambda found: str((PLACES | {"key": key}).get(found[1], "x")), path)
        for method in item.keys() - {"parameters"} if path.startswith(("/v1", "/hook")) else ():
            queries = [{"actor": each} for each in ("hilda", "cora", "m1")] if path.endswith("/legal") else [None]
            sent = [{"json": body, "query_string": query} for body in BODIES.get(path, [None]) for query in queries]
            yield f"{method.upper()} {path}", [api.request(method, url, key=key, **each) for each in sent]


def secrets_in(reply):
    text = json.dumps(reply.json, ensure_ascii=False) if reply.is_json else reply.text
    return SECRETS.findall(re.sub(r"m3:Wraith('|&#39;)s ring", "", text))


@pytest.mark.parametrize("holder", [("viewer",), ("player", "hilda", "cora")])
def test_no_route_tells_a_secret_to_anyone_but_the_referee(planted, holder):
    replies = dict(walk(planted, planted.make_key(*holder)))
    statuses = {route: {reply.status_code for reply in each} for route, each in replies.items()}

    assert {route: found for route, each in replies.items() for reply in each if (found := secrets_in(reply))} == {}
    untried = [route for route, each in statuses.items() if 200 not in each and each != {403}]
    assert not untried, [reply.json["detail"] for reply in replies[untried[0]]]
    assert sum(200 in each for each in statuses.values()) >= 19


def test_the_referee_reads_the_secrets_that_the_walk_looks_for(planted):
    paths = ["/v1/changes", "/v1/tables", "/v1/systems/homebrew", "/v1/encounters/inn/legal?actor=cora"]
    found = [{each.lower() for each in secrets_in(planted.request("GET", path))} for path in paths]

    assert all(found)
    assert found[0] == {"vampire", "mimic", "wraith", "lich", "873", "647", "761", "592"}


def test_a_route_that_declares_nothing_is_the_referees_alone(store, data_dir):
    api, blueprint = Api(store, data_dir), Blueprint("new", __name__)
    blueprint.get("/v1/new")(lambda: {"name": "Vampire"})
    api.app.register_blueprint(blueprint)

    assert api.request("GET", "/v1/new").status_code == 200
    assert api.request("GET", "/v1/new", key=api.make_key("viewer")).status_code == 403


def test_an_offer_keeps_the_name_of_a_combatant_who_has_no_secret(planted):
    planted.act("inn", SETUP, combatants=[{"id": "hunter", "name": "Vampire Hunter"}])
    offers = planted.get("/v1/encounters/inn/legal?actor=hilda&target=hunter", key=planted.make_key("viewer"))["offers"]

    assert {"Grab Vampire Hunter", "Innkeeper bite Vampire Hunter"} <= {offer["label"] for offer in offers}
