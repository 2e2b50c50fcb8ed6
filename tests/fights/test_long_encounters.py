"""An encounter that is used for a year."""

import json

import pytest

from tests.support.cast import END_ROUND, PAIR, SETUP, UNDO, pin_the_gnoll
from tussle.api import body
from tussle.api.routes import transfer
from tussle.api.schemas.transfer import MOST_ENTRIES
from tussle.rules.limits import COMBATANTS

CROWD = [{"id": f"orc{number}", "strength": 9} for number in range(COMBATANTS)]


def test_a_full_encounter_names_its_cure_and_an_undo_cannot_overfill_it(api):
    api.act("cave", SETUP, combatants=CROWD)
    refused = api.attempt("cave", SETUP, combatants=[{"id": "newcomer"}]).json
    assert "end the fight and let the fallen leave" in refused["detail"]

    api.act("cave", {"type": "remove", "target": "orc0"})
    api.act("cave", SETUP, combatants=[{"id": "newcomer"}])

    assert f"more than {COMBATANTS} combatants" in api.attempt("cave", UNDO).json["detail"]
    assert len(api.get("/v1/encounters/cave")["tokens"]) == COMBATANTS


@pytest.mark.parametrize(("module", "limit", "value"), [(transfer, "LARGEST_BODY", 6000), (body, "MOST_CONTAINERS", 5)])
def test_an_export_that_would_be_too_large_to_import_leaves_out_its_oldest(api, monkeypatch, module, limit, value):
    pin_the_gnoll(api)
    for _ in range(30):
        api.act("cave", END_ROUND, combatants=PAIR)
    assert "start" not in api.get("/v1/encounters/cave/export")
    monkeypatch.setattr(module, limit, value)

    exported = api.get("/v1/encounters/cave/export")
    imported = api.request("POST", "/v1/encounters/copy/import", data=json.dumps(exported))

    assert imported.status_code == 201, imported.text
    assert 3 < len(exported["log"]) < 30
    assert api.get("/v1/encounters/copy")["tokens"] == api.get("/v1/encounters/cave")["tokens"]


def test_only_its_size_limits_an_import(api):
    api.act("cave", SETUP)
    exported = api.get("/v1/encounters/cave/export")
    (shortest,) = exported["log"]

    assert MOST_ENTRIES * len(json.dumps(shortest, separators=(",", ":"))) > body.LARGEST_BODY


def type_line(api, line, **options):
    reply = api.request("POST", "/v1/encounters/cave/lines", json={"line": line}, **options)
    assert reply.status_code == 200, reply.text
    return reply.json


def fell(api, who, *conditions, **stats):
    entry = {"id": who, "kind": "monster", "strength": 9, **stats}
    api.act("cave", {"type": "adjust", "target": who, "add": conditions}, combatants=[entry])


def test_a_typed_end_fight_lets_fallen_monsters_leave_and_nobody_else(api):
    fell(api, "defeated", "prone", defeated=True)
    fell(api, "spent", "prone", hit_points=0)
    fell(api, "corpse", "dead")
    fell(api, "captive", "tied", defeated=True)
    fell(api, "sleeper", "unconscious")
    fell(api, "hero", "dead", kind="character")
    once = {"headers": {"Idempotency-Key": "end"}}

    ended = type_line(api, "end fight", **once)

    assert api.get("/v1/encounters/cave")["tokens"].keys() == {"captive", "sleeper", "hero"}
    assert type_line(api, "end fight", **once) == ended
    assert len(type_line(api, "undo")["tokens"]) == 6


def test_the_tenth_fight_on_a_scene_has_a_reply_as_short_as_the_first(api):
    sizes = []
    for fight in range(10):
        for number in range(3):
            fell(api, f"orc{fight}{number}", "prone", defeated=True)
        sizes.append(len(json.dumps(type_line(api, "end fight"))))

    assert sizes[-1] < 1.02 * sizes[0]
