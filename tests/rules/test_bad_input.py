"""Whatever a caller of the library sends, he gets a result or a `RulesError`, and an encounter that can be stored."""

import json
from copy import copy

import pytest

from tests.rules.strategies import spoiled
from tussle.rules import (
    Encounter,
    InvalidInput,
    RulesError,
    Setup,
    dump_encounter,
    legal_actions,
    load_encounter,
    read_table,
    resolve,
)
from tussle.rules.actions import ACTIONS
from tussle.rules.maneuvers.built_in import BUILT_IN_FORMS
from tussle.rules.sheet import FIELDS

WEAPON = {"name": "Flail", "kind": "large", "damage": "1d6", "attack_modifier": 1, "table": "trip"}
VALUES = {
    **dict.fromkeys(("modifier", "effect_modifier", "distance", "armor_class", "binding"), 1),
    **dict.fromkeys(("pause", "fragile", "gentle", "attack_roll", "cut"), True),
    **dict.fromkeys(("add", "remove"), ("prone",)),
    **dict.fromkeys(("item", "name"), "Ring"),
    **dict.fromkeys(("condition", "status"), "prone"),
    "actor": "ada",
    "target": "gnoll",
    "intent": "bind",
    "on_pin": "trip",
    "round": 1,
    "weapon": WEAPON,
    "maneuver": "pin",
    "limb": "leg",
    "preset": "net",
    "ability": "spell",
    "keep": ["gnoll"],
    "stay": ["ada"],
    "leave": ["hag"],
    "actions": [{"type": "grab", "actor": who, "target": "hag"} for who in ("ada", "bo")],
}


def survives(bout, body):
    fight = copy(bout)
    fight.checkpoints = [*bout.checkpoints]
    try:
        resolution = fight.send(body)
    except RulesError:
        assert fight.encounter == bout.encounter
        return
    assert load_encounter(json.loads(json.dumps(dump_encounter(fight.encounter), allow_nan=False))) == fight.encounter
    assert all(type(roll.total) is int for roll in resolution.rolls)
    json.dumps([event.to_dict() for event in resolution.events], allow_nan=False)
    for who in fight.position.statuses():
        legal_actions(fight.position, who, [who])


@pytest.mark.parametrize("kind", ACTIONS)
def test_junk_in_any_field_of_an_action(bout, kind):
    bout.maneuver("pin", "gnoll", "ada", 5)
    if kind == "declare":
        bout.grip("ada", "gnoll")
    for action in spoiled(
        {"type": kind, **{name: VALUES[name] for name in ACTIONS[kind].__dataclass_fields__ if name in VALUES}}
    ):
        survives(bout, {"action": action})


def test_junk_in_any_field_of_a_combatant(bout):
    entry = {"id": "ada", **dict.fromkeys(FIELDS), "weapon": WEAPON, "touch_attack": {"name": "Frost", "damage": "1d4"}}
    entry |= {"seizing_attack": {"preset": "attach", "damage": "1d3", "limbs": 2}, "snares": ["net"], "hit_points": 3}
    for combatants in spoiled([{**entry, "assumed": ["size"]}]):
        survives(bout, {"action": {"type": "attack", "actor": "ada", "target": "gnoll"}, "combatants": combatants})


def test_junk_in_rulings_or_dice(bout):
    parts = {"rulings": {"natural_rolls": True, "really_large_gap": 1, "counter_attacks": "off"}}
    parts["dice"] = [{"by": "ada", "for": "attack", "faces": [9]}]
    for name, part in parts.items():
        for junk in spoiled(part):
            survives(bout, {"action": {"type": "grab", "actor": "ada", "target": "gnoll"}, name: junk})


@pytest.mark.parametrize("name", ["tackle", "choke", "shove"])
def test_junk_in_any_part_of_a_table(bout, name):
    for form in spoiled(BUILT_IN_FORMS[name]):
        try:
            bout.tables = {"own": read_table("own", form)}
        except InvalidInput:
            continue
        survives(bout, {"action": {"type": "maneuver", "actor": "ada", "target": "gnoll", "maneuver": "own"}})


@pytest.mark.parametrize(
    ("action", "field"),
    [
        ({"type": "end_round", "pause": "no"}, "pause"),
        ({"type": "end_round", "round": "1"}, "round"),
        ({"type": "end_fight", "keep": "ada"}, "keep"),
        ({"type": "adjust", "target": "ada", "binding": False}, "binding"),
        ({"type": "grab", "actor": "ada", "target": "hag", "item": 5}, "item"),
    ],
)
def test_a_value_of_the_wrong_type_is_never_taken_for_another(bout, action, field):
    with pytest.raises(InvalidInput) as raised:
        bout.send({"action": action})
    assert raised.value.path == ("action", field)


def test_json_in_place_of_an_action_or_a_table_is_met_with_advice():
    with pytest.raises(InvalidInput, match="read_action"):
        resolve(Encounter(), {"type": "setup"})
    with pytest.raises(InvalidInput, match="read_table"):
        resolve(Encounter(), Setup(), tables={"own": BUILT_IN_FORMS["trip"]})
