"""The odds of Tussle's own actions, against seeded play."""

from collections import Counter
from math import sqrt

import pytest

from tussle.odds import action_odds, duel_odds, pile_odds
from tussle.rules import (
    Encounter,
    Free,
    Grab,
    Group,
    InvalidInput,
    Maneuver,
    Roller,
    Seize,
    Setup,
    Snare,
    read_snare,
    resolve,
)

PLAYS = 600
SWORD = {"kind": "large", "damage": "1d8"}
CAST = [
    {
        "id": "brom",
        "strength": 6,
        "attack_bonus": 3,
        "armor_class": 12,
        "weapon": SWORD,
        "fighter": True,
        "hit_dice": 2,
    },
    {"id": "mel", "strength": 13, "weapon": SWORD},
    {"id": "toad", "kind": "monster", "size": "large", "strength": 14, "seizing_attack": {"preset": "swallow"}},
    {"id": "vine", "kind": "monster", "strength": 9, "hit_points": 4, "seizing_attack": {"preset": "tentacles"}},
    *({"id": f"imp {number}", "kind": "monster", "size": "tiny"} for number in range(8)),
]
START = resolve(Encounter(), Setup(), combatants=CAST, dice=Roller(seed=1)).encounter
SEIZED = resolve(
    START, Seize("vine", "brom", attack_roll=False), dice=Roller([{"by": "vine", "for": "binding", "faces": [4]}])
).encounter
OWN = {"snares": {"glue": read_snare("glue", {"binding": "2d6"})}}


def played(encounter, action):
    outcomes, gains, members = Counter(), Counter(), Counter()
    for seed in range(1000, 1000 + PLAYS):
        resolution = resolve(encounter, action, dice=Roller(seed=seed), **OWN)
        outcomes[resolution.outcome] += 1
        members.update(resolution.outcomes)
        gains.update(
            (each.target, each.type.removesuffix(".started"))
            for each in resolution.events
            if each.type.endswith(".started")
        )
    return outcomes, gains, members


def assert_agree(chances, counts):
    for key in chances.keys() | counts.keys():
        chance = float(chances.get(key, 0))
        assert counts[key] / PLAYS == pytest.approx(chance, abs=4 * sqrt(chance * (1 - chance) / PLAYS)), key


@pytest.mark.parametrize(
    ("encounter", "action"),
    [
        (START, Seize("toad", "brom")),
        (START, Seize("toad", "brom", attack_roll=False)),
        (START, Maneuver("mel", "brom", "shove")),
        (START, Snare(target="brom", preset="net")),
        (START, Snare("mel", "brom", preset="glue")),
        (START, Group([Grab("imp 0", "brom"), Grab("imp 1", "brom"), Seize("toad", "brom")])),
        (SEIZED, Free("mel", "brom")),
        (SEIZED, Free("brom", "brom", cut=True)),
    ],
)
def test_exact_odds_agree_with_seeded_play(encounter, action):
    odds, (outcomes, gains, _) = action_odds(encounter, action, **OWN), played(encounter, action)
    assert (sum(odds.outcomes.values()), odds.trials) == (1, None)
    assert_agree(odds.outcomes, outcomes)
    assert_agree(odds.statuses, gains)


def test_a_seizure_needs_the_margin():
    assert action_odds(START, Seize("toad", "brom")).outcomes == pytest.approx(
        {"missed": 0.55, "seized": 0.25, "hit": 0.2}
    )


def test_a_mob_is_estimated(monkeypatch):
    monkeypatch.setattr("tussle.odds.limits.ACTION_STEPS", 2000)
    mob = Group([Grab(f"imp {number}", "brom") for number in range(8)])
    odds, members = action_odds(START, mob), played(START, mob)[2]
    assert odds.trials
    assert odds.expected == pytest.approx({outcome: count / PLAYS for outcome, count in members.items()}, abs=0.35)


def test_a_duel_or_a_pile_with_a_seizure_is_refused():
    for ask in (lambda: duel_odds(SEIZED, "toad", "brom"), lambda: pile_odds(SEIZED, "brom", joining=["toad", "mel"])):
        with pytest.raises(InvalidInput, match="is seized"):
            ask()


def test_a_duel_supposes_that_nobody_falls_to_damage():
    gripped = resolve(
        START, Grab("toad", "mel"), dice=Roller([{"by": "toad", "for": "attack", "faces": [20]}])
    ).encounter
    touching = [{"id": "toad", "touch_attack": {"damage": "1d4"}}]
    frail = duel_odds(gripped, "toad", "mel", rounds=3, combatants=[*touching, {"id": "mel", "hit_points": 1}])
    assert frail == duel_odds(gripped, "toad", "mel", rounds=3, combatants=touching)
