"""Tussle's fractions against those of models written apart from it."""

from fractions import Fraction

import icepool
import pytest
from icepool import d4, d6, d8, d20, d100

from tests.odds.oracle import Duel, Side
from tussle.odds import action_odds, duel_odds
from tussle.rules import Encounter, read_action
from tussle.rules.encounter import Entanglement, Restraint, Stance
from tussle.rules.sheet import Sheet

MAN = Side()
OGRE = Side(18, "large", armor_class=14, attack_bonus=4)
HALFLING = Side(9, "small", armor_class=13, attack_bonus=6)
WEARY_GIANT = Side(8, "huge", attack_bonus=-6, binding=4)

DUELS = {
    "man and man": Duel(MAN, MAN, 12),
    "man and man, with no lapses": Duel(MAN, MAN, 8, clinch_lapses=False),
    "strong and weak": Duel(Side(17, attack_bonus=3), Side(5)),
    "man and ogre": Duel(MAN, OGRE),
    "two ogres": Duel(OGRE, OGRE, 3),
    "a tiny one's hits for nothing": Duel(Side(4, "tiny"), Side(3, "small")),
    "only a natural 20 hits": Duel(Side(13), Side(6, armor_class=30, attack_bonus=30)),
    "nothing hits without natural rolls": Duel(Side(13), Side(6, armor_class=30, attack_bonus=30), natural_rolls=False),
    "binding against escaping": Duel(Side(16, attack_bonus=4), Side(intent="escape", binding=6)),
    "binding against breaking": Duel(MAN, Side(intent="break"), 8),
    "binding against holding on": Duel(MAN, Side(intent="hold"), 8, clinch_lapses=False),
    "both escaping": Duel(Side(intent="escape", binding=9), Side(intent="escape", binding=5), clinch_lapses=False),
    "both breaking": Duel(Side(intent="break", binding=7), Side(intent="break", binding=2), clinch_lapses=False),
    "both on the brink": Duel(Side(binding=10, holds=True), Side(binding=11, holds=True)),
    "leftover Binding past Strength": Duel(MAN, Side(binding=14)),
    "from a pin, with the defaults": Duel(Side(holds=True), Side(binding=12)),
    "harming one who escapes": Duel(Side(holds=True, intent="harm"), Side(binding=13, intent="escape", attack_bonus=6)),
    "throwing the pinned": Duel(Side(holds=True, intent="throw"), Side(binding=15)),
    "from a pin on each": Duel(Side(holds=True, binding=13), Side(holds=True, binding=12, intent="bind")),
    "a halfling trips a giant": Duel(HALFLING, WEARY_GIANT),
    "a halfling clings to a giant": Duel(HALFLING._replace(on_pin="cling"), WEARY_GIANT),
    "a giant is tripped by his target": Duel(WEARY_GIANT, HALFLING, clinch_lapses=False),
    "a snared giant can be pinned": Duel(HALFLING, WEARY_GIANT._replace(snared=True)),
    "a wider gap lets him be pinned": Duel(HALFLING, WEARY_GIANT, really_large_gap=4),
    "a narrow gap makes an ogre really large": Duel(Side(18, attack_bonus=8), OGRE, really_large_gap=1),
    "pinned by a net alone": Duel(Side(snared=True, binding=13), MAN),
    "bearhugged by a third": Duel(Side(bearhugged=True), MAN),
    "unrolled Quick Strength": Duel(Side(6), Side(None, hit_dice=2), 3),
    "unrolled and escaping": Duel(Side(16), Side(None, "small", intent="escape"), 4),
    "unrolled on both sides": Duel(Side(None, "tiny", attack_bonus=4), Side(None, "tiny", binding=1), 2),
    "unrolled, and perhaps pinned already": Duel(Side(holds=True), Side(None, binding=10), 2),
}


def tussles_chances(duel):
    encounter, combatants = Encounter(), []
    sides = {"a": duel.actor, "b": duel.target}
    for (who, side), foe in zip(sides.items(), "ba", strict=True):
        stats = ("strength", "size", "hit_dice", "armor_class", "attack_bonus")
        combatants.append({"id": who, **{name: getattr(side, name) for name in stats}})
        encounter.sheets[who] = Sheet(who)
        encounter.stances[who] = Stance(
            binding=side.binding,
            grips={foe: "hold" if side.holds else "grab"},
            snares=(Entanglement("third", "Net", 12),) * side.snared,
            restraints=(Restraint("third", "bearhugged"),) * side.bearhugged,
        )
    encounter.sheets["third"], encounter.stances["third"] = Sheet("third", {"strength": 10}), Stance()
    return duel_odds(
        encounter,
        "a",
        "b",
        rounds=duel.rounds,
        intents={who: side.intent for who, side in sides.items() if side.intent},
        on_pin={who: side.on_pin for who, side in sides.items()},
        combatants=combatants,
        rulings={name: getattr(duel, name) for name in ("clinch_lapses", "natural_rolls", "really_large_gap")},
    )


@pytest.mark.parametrize("name", DUELS)
@pytest.mark.thorough
def test_a_duel_has_icepools_fractions_in_every_round(name):
    assert list(tussles_chances(DUELS[name]).rounds) == DUELS[name].chances()


def hits(bonus, armor_class):
    return d20.map(lambda face: face == 20 or (face > 1 and face + bonus >= armor_class))


def rows(total, *from_each):
    return total.map(lambda rolled: [outcome for start, outcome in from_each if start <= max(1, rolled)][-1])


GRAB = {"type": "grab", "actor": "a", "target": "b"}
BRAWLER = {"strength": 13, "armor_class": 14, "attack_bonus": 2}
BEAST = {"kind": "monster", "strength": 12, "armor_class": 13, "attack_bonus": 4, "weapon": {"kind": "natural"}}
LANDS = hits(2, 13).if_else("landed", "missed")


def maneuver(name, **more):
    return {"type": "maneuver", "actor": "a", "target": "b", "maneuver": name, **more}


def choke_past_a_garrotte():
    """The defender's blow is looked up in the choke table: a 1 gives the actor an opening, and from 5 he is out."""
    lands = hits(4, 14).if_else(d8.map(lambda damage: damage < 5 and hits(2 + 2 * (damage == 1), 13)), hits(2, 13))
    return lands.if_else(rows(d6 + 1, (1, "failed"), (2, "succeeded")), "missed")


ACTIONS = {
    "a plain grab": (GRAB, {"weapon": None}, {}, LANDS),
    "a grab past a counter": (GRAB, {"hit_dice": 5}, {}, hits(4, 14).if_else("countered", LANDS)),
    "a grab past 30 counters": (
        GRAB,
        {"hit_dice": 30},
        {"counter_attacks": "per_grab"},
        (30 @ hits(4, 14) > 0).if_else("countered", LANDS),
    ),
    "a snare": (
        {**GRAB, "type": "snare", "preset": "net", "modifier": -3},
        {},
        {},
        hits(-1, 13).if_else("landed", "missed"),
    ),
    "a tackle by the stronger": (
        maneuver("tackle"),
        {},
        {},
        hits(2, 13).if_else(rows(d6 + 1, (1, "failed"), (5, "succeeded")), "missed"),
    ),
    "a tackle on unrolled Strength": (
        maneuver("tackle"),
        {"strength": None, "hit_dice": 2},
        {},
        hits(2, 13).if_else(rows(d6 + (3 @ d6 + 2 < 13), (1, "failed"), (5, "succeeded")), "missed"),
    ),
    "a disarm that may fumble": (
        maneuver("disarm", item="wand", effect_modifier=-2),
        {},
        {},
        hits(2, 13).if_else(rows(d6 - 1, (1, "fumbled"), (2, "failed"), (5, "succeeded")), "missed"),
    ),
    "a disarm that may break": (
        maneuver("disarm", item="wand", fragile=True),
        {},
        {},
        hits(2, 13).if_else(rows(d6 + 1, (1, "failed"), (5, "succeeded"), (7, "broken")), "missed"),
    ),
    "a choke past a weapon with a table": (
        maneuver("choke"),
        {"weapon": {"kind": "small", "damage": "1d8", "table": "choke"}},
        {"armed_defender": "free_attack"},
        choke_past_a_garrotte(),
    ),
    "a bearhug past an automatic hit that bearhugs": (
        maneuver("bearhug"),
        {"weapon": {"kind": "natural", "damage": "2d4", "table": "bearhug"}},
        {"armed_defender": "automatic_hit"},
        (2 @ d4)
        .map(lambda damage: hits(2 - 2 * (damage >= 5) - (damage >= 7), 13))
        .if_else(rows(d6 + 1, (1, "failed"), (5, "succeeded")), "missed"),
    ),
}


def as_fractions(die):
    return {outcome: Fraction(ways, die.denominator()) for outcome, ways in die.items() if ways}


@pytest.mark.parametrize("name", ACTIONS)
def test_an_action_has_icepools_fractions(name):
    action, changes, rulings, model = ACTIONS[name]
    combatants = [{"id": "a", **BRAWLER}, {"id": "b", **BEAST, **changes}]
    odds = action_odds(Encounter(), read_action(action), combatants=combatants, rulings=rulings)
    assert odds.outcomes == as_fractions(model)


def clinch_of_three():
    grips = {"a": {}, "b": {"c": "grab", "d": "none"}, "c": {"b": "none"}, "d": {"b": "grab"}}
    sheets = {who: Sheet(who, {"strength": 10, "armor_class": 12}) for who in grips}
    return Encounter(sheets, {who: Stance(grips=each) for who, each in grips.items()})


def test_a_blow_into_a_clinch_strays_as_icepool_says():
    odds = action_odds(clinch_of_three(), read_action({**GRAB, "type": "attack"}))
    assert odds.outcomes == as_fractions(hits(-4, 12).if_else("hit", icepool.Die(["strayed", "strayed", "missed"])))


def test_any_of_many_counters_may_stray_as_icepool_says():
    odds = action_odds(
        clinch_of_three(),
        read_action({"type": "grab", "actor": "b", "target": "a"}),
        combatants=[{"id": "a", **BEAST, "hit_dice": 4}],
        rulings={"counter_attacks": "per_grab"},
    )
    struck = icepool.Die([False])
    for _ in range(4):
        struck = hits(0, 12).if_else(False, (icepool.d(3) == 1).if_else(True, struck))
    assert odds.blows["a", "c", "counter", True] == as_fractions(struck)[True]


def test_psionics_fail_as_icepool_says():
    odds = action_odds(clinch_of_three(), read_action({"type": "use_ability", "actor": "b", "ability": "psionic"}))
    assert odds.outcomes == as_fractions((d100 <= 50).if_else("failed", "allowed"))
