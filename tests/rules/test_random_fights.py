"""What holds of every fight, with the built-in tables and with arbitrary ones."""

import json
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.rules.strategies import own_tables
from tests.support.fights import Fight, fights, random_fight
from tests.support.seeded import seeded
from tussle.rules import STATUSES, Roller, RulesError, Undo, dump_encounter, load_encounter, resolve
from tussle.rules.actions import ACTIONS
from tussle.rules.events import EVENT_TYPES
from tussle.rules.stored import dump_checkpoint, load_checkpoint

any_fight = fights(tables=st.none() | own_tables)


def accepted(fight):
    return [(step, step.resolution) for step in fight if step.resolution]


def through_json(data):
    return json.loads(json.dumps(data, sort_keys=True, allow_nan=False))


def assert_his_ties_have_causes(position, who):
    stance, stances = position.stances[who], position.stances
    for foe, grasp in stance.grips.items():
        assert (grasp, stances[foe].grips[who]) != ("none", "none")
        assert not stance.conditions & {"unconscious", "dead"}
    for restraint in stance.restraints:
        assert not stances[restraint.holder].conditions & {"unconscious", "dead"}
    for snare in stance.snares:
        assert snare.snarer is None or "dead" not in stances[snare.snarer].conditions
    for seizure in stance.seizures:
        assert not stances[seizure.seizer].conditions & {"unconscious", "dead", "tied"}
        assert not seizure.engulfs or (stance.seizures, stance.grips, stance.snares) == ((seizure,), {}, ())
    assert not (stance.grips and "tied" in stance.conditions)
    assert stance.carrier in (None, *stances.keys() - {who})
    assert stance.openings <= stances.keys() - {who}
    assert stance.declaration is None or stance.declaration.foe in stance.grips


def assert_his_statuses_have_causes(position, who, shown):
    stance = position.stances[who]
    if "pinned" in shown:
        assert ("held" in shown, stance.binding > position.combatant(who).strength) == (True, True)
    if "dead" in shown:
        assert set(shown) <= {"dead", "prone", "crippled", "disarmed", "tied", "carried"}
    if {"snared", "seized", "swallowed", "limb_pinned", "bearhugged", "choked"} & set(shown):
        assert "held" in shown
    assert stance.binding >= 0
    assert (stance.fades_after is not None) == bool(stance.binding and not stance.grips and not position.is_caught(who))


@seeded(120)
@given(any_fight)
def test_no_status_is_without_its_cause_and_binding_is_never_negative(fight):
    for step, resolution in accepted(fight):
        position = resolution.position
        assert position.stances.keys() == resolution.encounter.sheets.keys()
        for who, shown in position.statuses().items():
            assert_his_ties_have_causes(position, who)
            assert_his_statuses_have_causes(position, who, shown)
        if step.body["action"]["type"] == "clear":
            assert step.body["action"]["status"] not in position.statuses()[step.body["action"]["target"]]


@seeded(40)
@given(any_fight)
def test_after_any_action_the_defeated_hold_nobody_and_every_token_follows_a_chain_that_ends(fight):
    for step, resolution in accepted(fight):
        position, following = resolution.position, resolution.position.following()
        if step.body["action"]["type"] == "undo":  # What the present stats would end, ends at the next action.
            continue
        for who, causes in position.causes().items():
            assert not (position.is_out(who) and "grappling" in causes)
            for carrier in causes.get("carried", ()):
                assert (position.is_helpless(who), position.is_helpless(carrier)) == (True, False)
            leader = who
            for _ in position.stances:
                leader = following.get(leader)
            assert leader is None


@seeded(40)
@given(any_fight)
def test_hit_points_fall_by_exactly_the_damage_that_is_reported(fight):
    for step, resolution in accepted(fight):
        resent = {each["id"] for each in step.body["combatants"] if "hit_points" in each}
        for who in step.before.sheets.keys() & resolution.encounter.sheets.keys() - resent:
            if (before := step.before.sheets[who].combatant.hit_points) is not None:
                damage = resolution.impacts[who].damage if who in resolution.impacts else 0
                assert resolution.position.combatant(who).hit_points == before - damage


@seeded(40)
@given(any_fight)
def test_a_group_ends_as_its_members_would_one_after_another(fight):
    for step, resolution in accepted(fight):
        if step.body["action"]["type"] == "group" and step.before.paused is None:
            alone, dice, outcomes = Fight(resolution.position.tables), Roller(step.body["dice"]), []
            alone.encounter = step.before
            alone.send({**step.body, "action": {"type": "setup"}}, dice)
            for member in step.body["action"]["actions"]:
                try:
                    outcomes.append(alone.send({"action": member}, dice).outcome)
                except RulesError as error:
                    outcomes.append(error.code)
            assert (outcomes, alone.encounter) == (resolution.outcomes, resolution.encounter)


@seeded(40)
@given(any_fight)
def test_undo_restores_the_exact_fight_from_a_stored_checkpoint(fight):
    for step, resolution in accepted(fight):
        if resolution.checkpoint:
            checkpoint = load_checkpoint(through_json(dump_checkpoint(resolution.checkpoint)))
            undone = resolve(resolution.encounter, Undo(), checkpoint=checkpoint)
            before, after = dump_encounter(step.before), dump_encounter(undone.encounter)
            assert all(before[part] == after[part] for part in ("stances", "round", "paused"))
            assert step.before.sheets.keys() <= undone.encounter.sheets.keys()
            assert all(
                undone.impacts[who].damage == -hurt.damage for who, hurt in resolution.impacts.items() if hurt.damage
            )


@seeded(30)
@given(fights())
def test_neither_a_refusal_nor_an_action_changes_the_encounter_that_it_was_given(fight):
    again = Fight()
    for step in fight:
        given_encounter, as_it_was = again.encounter, through_json(dump_encounter(again.encounter))
        try:
            again.send(step.body)
        except RulesError:
            assert again.encounter is given_encounter
        assert dump_encounter(given_encounter) == as_it_was


@seeded(40)
@given(any_fight)
def test_the_recorded_dice_replay_the_fight_even_through_storage(fight):
    again = Fight()
    for step, first in accepted(fight):
        again.tables = first.position.tables
        again.encounter = load_encounter(through_json(dump_encounter(again.encounter)))
        second = again.send(step.body)
        assert all(roll.supplied for roll in second.rolls)
        assert (second.outcome, second.events, second.impacts) == (first.outcome, first.events, first.impacts)
        assert second.encounter == first.encounter


@seeded(30)
@given(any_fight)
def test_each_roll_is_told_by_one_known_event(fight):
    for _, resolution in accepted(fight):
        told = sorted(place for event in resolution.events for place in event.rolls)
        assert told == list(range(len(resolution.rolls)))
        assert {event["type"] for event in through_json([each.to_dict() for each in resolution.events])} <= {
            *EVENT_TYPES
        }


@pytest.mark.thorough
def test_the_random_fights_reach_every_action_and_every_status():
    seen = Counter()
    for seed in range(100):
        for step, resolution in accepted(random_fight(seed)):
            seen.update([step.body["action"]["type"], *(event.type for event in resolution.events)])
    wanted = {*ACTIONS, *(f"{status}.started" for status in STATUSES), "throw.landed", "item.won", "seizure.damaged"}
    assert sorted(wanted - seen.keys()) == []
