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
