"""Only the referee is told of a hidden combatant, and a combatant can enter with conditions."""

import json
import re

import pytest

from tests.support.cast import END_ROUND, GRAB, HILDA, PAIR, SETUP, UNDO, dice

LURKERS = [
    {"id": "lurker", "name": "Lurker", "kind": "monster", "strength": 12, "hidden": True},
    {"id": "stalker", "name": "Stalker", "kind": "monster", "strength": 12, "hidden": True},
]


def grab(api, actor, target):
    rolls = dice(**{f"{actor}_attack": 20, f"{target}_attack": 1})
    return api.act("cave", {"type": "grab", "actor": actor, "target": target}, dice=rolls)


def audiences(reply):
    return [card["audience"] for card in reply["cards"]]


@pytest.fixture
def cave(api):
    api.act("cave", SETUP, combatants=[*PAIR, *LURKERS], rulings={"clinch_lapses": False})
    return api


@pytest.mark.parametrize("victim", ["stalker", "hilda"])
def test_nothing_that_a_player_can_read_names_a_hidden_combatant(cave, victim):
    key = cave.make_key("player", "hilda")
    grab(cave, "lurker", victim)
    cave.act("cave", GRAB | {"actor": "gnoll", "target": "hilda"}, dice=dice(gnoll_attack=20, hilda_attack=1))
    cave.act("cave", END_ROUND, dice=dice(lurker_attack=20))
    for action in ({"type": "remove", "target": "lurker"}, UNDO, {"type": "end_fight", "keep": [victim]}, UNDO):
        cave.act("cave", action)
    paths = ["/v1/changes?after=0", *(f"/v1/encounters/cave{part}" for part in ("", "/log", "/legal?actor=hilda"))]
    told = json.dumps([cave.get(path, key=key) for path in paths])
    assert "Gnoll" in told
    assert re.findall(r"(?i)lurker|stalker", told) == []


def test_an_action_by_a_hidden_combatant_is_the_referees_and_a_round_keeps_its_other_cards(cave):
    assert grab(cave, "lurker", "stalker")["visibility"] == "referee"
    assert cave.act("cave", END_ROUND)["visibility"] == "referee"
    assert audiences(grab(cave, "hilda", "gnoll")) == ["public", "referee"]
    assert audiences(cave.act("cave", END_ROUND)) == ["public", "referee", "referee"]


def test_a_victims_notes_name_their_holder_only_once_it_is_revealed(cave):
    grab(cave, "lurker", "hilda")
    held = cave.act("cave", END_ROUND, dice=dice(lurker_attack=20, hilda_attack=1))
    assert held["tokens"]["hilda"]["stuck"] == "Hilda is held by something unseen and cannot move."
    revealed = cave.act("cave", SETUP, combatants=[{"id": "lurker", "hidden": False}])
    assert revealed["tokens"]["hilda"]["stuck"] == "Hilda is held by Lurker and cannot move."


def test_public_odds_stop_at_a_clinch_with_a_hidden_member(cave):
    def status_of_asking():
        question = {"target": "gnoll", "rounds": 1, "trials": 5}
        return cave.request("POST", "/v1/encounters/cave/odds/pile", key=key, json=question).status_code

    key = cave.make_key("viewer")
    cave.act("cave", SETUP, rulings={"public_odds": True})
    grab(cave, "hilda", "gnoll")
    assert status_of_asking() == 200
    grab(cave, "lurker", "gnoll")
    assert status_of_asking() == 403


def test_conditions_are_taken_on_entering_only_and_outlast_an_undo(api):
    def statuses(action, **beside):
        return api.act("cave", action, **beside)["tokens"]["hilda"]["statuses"]

    stand = {"type": "recover", "actor": "hilda", "condition": "prone"}
    assert statuses(stand, combatants=[HILDA, {"id": "hilda", "conditions": ["prone", "crippled"]}]) == ["crippled"]
    assert statuses(SETUP, combatants=[HILDA | {"conditions": ["dead"]}]) == ["crippled"]
    assert statuses(UNDO) == ["prone", "crippled"]


def test_a_paused_round_takes_a_set_up_only_if_it_just_hides_or_reveals(cave):
    grab(cave, "hilda", "gnoll")
    cave.act("cave", END_ROUND | {"pause": True})
    hiding = {"id": "gnoll", "hidden": True}
    for more in ([hiding | {"strength": 3}], [hiding, {"id": "newcomer", "strength": 9}], [{"id": "gnoll"}]):
        assert cave.attempt("cave", SETUP, combatants=more).json["code"] == "round_paused"

    reply = cave.act("cave", SETUP, combatants=[hiding])

    assert (reply["paused"], reply["tokens"]["gnoll"]["hidden"]) == (True, True)
    assert cave.act("cave", UNDO)["undoes_type"] == "end_round"
    exported = cave.get("/v1/encounters/cave/export")
    assert cave.request("POST", "/v1/encounters/copy/import", json=exported).status_code == 201
