"""Exports that start from a stored state, which is format 2."""

import dataclasses
import json

import pytest
from marshmallow import ValidationError

from tests.rules.strategies import spoiled
from tests.support.cast import END_ROUND, HEADBUTT, UNDO, pin_the_gnoll
from tests.support.fights import random_fight
from tussle.api.schemas.state import SHEET, STANCE, StateSchema
from tussle.presentation.offers import describe_offers
from tussle.presentation.replies import describe_encounter
from tussle.rules import EndRound, Position, Refusal, dump_encounter, resolve
from tussle.rules.encounter import Stance
from tussle.rules.sheet import Sheet


def bring(api, document, query="", encounter="copy"):
    return api.request("POST", f"/v1/encounters/{encounter}/import{query}", json=document)


def undo_all(api, encounter):
    """The statuses after each undo, until there is nothing left to undo."""
    seen = []
    while (reply := api.attempt(encounter, UNDO)).status_code == 200:
        seen.append({who: token["statuses"] for who, token in reply.json["tokens"].items()})
    assert reply.json["code"] == "nothing_to_undo"
    return seen


def states(seeds):
    steps = (step for seed in seeds for step in random_fight(seed) if step.resolution)
    return [step.resolution.encounter for step in steps]


def written(encounter):
    return json.loads(json.dumps(dump_encounter(encounter)))


@pytest.mark.both_databases
def test_the_latest_entries_move_with_their_undo_and_the_rest_stay_behind(api):
    pin_the_gnoll(api)
    whole, trimmed = (api.get(f"/v1/encounters/cave/export?last={last}") for last in (3, 2))

    assert (whole["tussle_encounter"], "start" in whole, len(whole["log"])) == (1, False, 3)
    assert (trimmed["tussle_encounter"], trimmed["start"]["revision"], trimmed["log"]) == (2, 1, whole["log"][1:])
    assert bring(api, trimmed).status_code == 201
    assert api.get("/v1/encounters/copy/export") == trimmed | {"encounter": "copy"}
    assert undo_all(api, "copy") == undo_all(api, "cave")[:2]


@pytest.mark.both_databases
def test_a_state_with_no_log_moves_with_its_tables_and_plays_on(api):
    api.request("PUT", "/v1/tables/headbutt", json=HEADBUTT)
    pin_the_gnoll(api)
    trimmed = api.get("/v1/encounters/cave/export?last=0")
    api.request("DELETE", "/v1/tables/headbutt")

    assert (trimmed["log"], bring(api, trimmed).status_code) == ([], 201)
    assert api.get("/v1/tables/headbutt")["rows"] == HEADBUTT["rows"]
    assert api.get("/v1/encounters/copy")["can_undo"] is False
    assert api.act("copy", END_ROUND)["revision"] == 4
    again = api.get("/v1/encounters/copy/export")
    assert (again["start"], bring(api, again, encounter="third").status_code) == (trimmed["start"], 201)


def test_an_export_never_starts_between_an_action_and_its_undo(api):
    pin_the_gnoll(api)
    for action in (UNDO, UNDO, END_ROUND):
        api.act("cave", action)

    exports = [api.get(f"/v1/encounters/cave/export?last={last}") for last in range(6)]

    assert [each["start"]["revision"] for each in exports] == [6, 5, 5, 5, 5, 1]
    assert {bring(api, each, "?replace=true").status_code for each in exports} == {201}


@pytest.mark.both_databases
def test_nor_between_a_set_up_and_its_undo(api):
    pin_the_gnoll(api)
    api.act("cave", {"type": "setup"}, combatants=[{"id": "rat"}])
    api.act("cave", UNDO | {"setup": 4})

    assert [api.get(f"/v1/encounters/cave/export?last={last}")["start"]["revision"] for last in (1, 2)] == [5, 3]


@pytest.mark.both_databases
def test_replacing_an_encounter_is_all_or_nothing(api):
    pin_the_gnoll(api)
    trimmed, whole = api.get("/v1/encounters/cave/export?last=1"), api.get("/v1/encounters/cave/export")

    assert bring(api, trimmed | {"state": {}}, "?replace=true", "cave").status_code == 422
    assert api.get("/v1/encounters/cave/export") == whole
    for document in (trimmed, whole):
        assert bring(api, document, "?replace=true", "cave").status_code == 201
        assert api.get("/v1/encounters/cave/export") == document


def test_the_schema_covers_all_that_is_stored():
    assert {field.name for field in dataclasses.fields(Stance)} <= STANCE.keys()
    assert {field.name for field in dataclasses.fields(Sheet)} <= SHEET.keys()


@pytest.mark.thorough
def test_every_state_that_a_fight_reaches_can_be_a_start():
    for encounter in states(range(25))[::2]:
        assert StateSchema().load(written(encounter)) == encounter


@pytest.mark.thorough
def test_a_start_with_junk_in_any_place_is_refused_or_can_be_played():
    richest = max(states(range(25)), key=lambda each: len({*str(written(each)["stances"]).split("'")}))
    outcomes = []
    for state in list(spoiled(written(richest)))[::3]:
        try:
            encounter = StateSchema().load(state)
            describe_encounter(Position(encounter))
            for who in [*encounter.sheets][:1]:
                describe_offers(Position(encounter), who, None, True)
            resolve(encounter, EndRound())
        except (ValidationError, Refusal):
            outcomes.append("refused")
        else:
            outcomes.append("played")
    assert outcomes.count("refused") > outcomes.count("played") > 0


@pytest.mark.parametrize(
    ("tamper", "expected"),
    [
        (lambda state: state["stances"]["hilda"].pop("grips"), "does not share"),
        (lambda state: state["stances"]["hilda"].update(openings=["nobody"]), "not another combatant"),
        (lambda state: state["stances"]["hilda"].update(conditions=["<b>"]), "is not a lasting condition"),
        (lambda state: state["stances"]["gnoll"].update(binding=-1), "binding: Give a whole number from 0"),
        (lambda state: state["sheets"].append(state["sheets"][0]), "exactly one sheet"),
        (lambda state: state["sheets"][0]["values"].pop("strength"), "has no Strength"),
        (lambda state: state["sheets"][0]["values"].update(name="x" * 201), "1 to 200 characters"),
        (lambda state: state.update(paused={"hilda": {"foe": "nobody", "hit": True}}), "does not lead to the state"),
    ],
)
def test_a_start_that_the_rules_could_not_have_made_is_refused(api, tamper, expected):
    pin_the_gnoll(api)
    trimmed = api.get("/v1/encounters/cave/export?last=0")
    tamper(trimmed["start"]["state"])
    refused = bring(api, trimmed)

    assert (refused.status_code, expected in refused.json["detail"]) == (422, True), refused.json["detail"]


def test_a_start_in_format_1_is_refused(api):
    pin_the_gnoll(api)

    assert bring(api, api.get("/v1/encounters/cave/export?last=1") | {"tussle_encounter": 1}).status_code == 422
