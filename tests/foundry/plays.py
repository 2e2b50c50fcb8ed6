"""Positions to start a test from, reached as another tool would, so that a test's clicks are only those it is about."""

import pytest

both_generations = pytest.mark.both_generations
service_only = pytest.mark.host("service")
built_in_only = pytest.mark.host("built-in")

GRAPPLING, HELD, PINNED = "tussle-grappling", "tussle-held", "tussle-pinned"
MISS = {"attack": 1}
QUICK_STRENGTH = {"Ogre": [4, 4, 3, 3], "Bandit 1": [4, 3, 3], "Bandit 2": [4, 4, 3], "Doppelganger": [6, 6, 1]}


def enlist(table, *names):
    """Has Foundry read these tokens into the encounter. The ogre gets Strength 18, and the bandits 11 and 12."""
    strengths = {name: {"strength": QUICK_STRENGTH[name]} for name in names if name in QUICK_STRENGTH}
    script = """
        const { readByIds } = await import("/modules/tussle/scripts/referee/acting.js");
        return readByIds(game.scenes.contents[0], ids);
    """
    combatants = table.referee.run(script, ids=list(map(table.id, names)))
    request = {"combatants": combatants, "dice": table.dice(strengths), "visibility": "referee"}
    table.service.act(table.encounter, {"type": "setup"}, **request)


def act(table, type, actor=None, target=None, dice=None, **fields):
    parties = {role: table.id(name) for role, name in (("actor", actor), ("target", target)) if name}
    return table.service.act(table.encounter, {"type": type, **parties, **fields}, dice=table.dice(dice or {}))


def grab(table, target, *grabbers):
    enlist(table, target, *grabbers)
    for grabber in grabbers:
        act(table, "grab", grabber, target, {target: MISS, grabber: {"attack": 20}})
    table.wait_for_feed()


def hold(table, target, *holders):
    grab(table, target, *holders)
    hits = {holder: {"attack": 20, "binding": [1, 1] if holder == "Ogre" else 1} for holder in holders}
    act(table, "end_round", dice=hits | {target: MISS})
    table.wait_for_feed()


def pin(table, target, holder):
    hold(table, target, holder)
    act(table, "adjust", target=target, binding=30)
    table.wait_for_feed()


def maneuver(table, actor, name, target, effect):
    """`effect` is the die's face, to which the stronger adds 1."""
    enlist(table, actor, target)
    act(table, "maneuver", actor, target, {actor: {"attack": 20, "effect": effect}}, maneuver=name)
    table.wait_for_feed()


def adjust(table, target, *conditions):
    enlist(table, target)
    act(table, "adjust", target=target, add=conditions)
    table.wait_for_feed()


def ready_to_throw(table, target, thrower, damage=3):
    pin(table, target, thrower)
    act(table, "declare", thrower, target, intent="throw", distance=10)
    table.wait_for_feed()
    table.load_dice({thrower: {"attack": 20, "damage": damage}, target: MISS})


def set_options(table, **options):
    assert table.service.request("PATCH", "/v1/options", json=options).ok
