"""The odds take short cuts. Here the engine is asked the long way, with every face of every die, and by sampling."""

import random
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import product
from math import prod, sqrt

import pytest

from tests.support.fights import random_fight
from tussle.odds import Standing, action_odds, duel_odds, pile_odds
from tussle.odds.answers import Premises, answer_action
from tussle.rules import Encounter, EndRound, Grab, Roller, RulesError, dump_encounter, read_action, resolve


class OutOfFaces(Exception):
    pass


class Faces:
    def __init__(self, listed):
        self.listed = iter(listed)

    def faces(self, by, purpose, sides):
        if (faces := next(self.listed, None)) is None:
            raise OutOfFaces(sides)
        return faces, False


def every_fall(run, most):
    """Each resolution with its chance, trying every face. None if that takes more than `most` runs."""
    found, waiting = [], [((), Fraction(1))]
    while waiting:
        if len(found) + len(waiting) > most:
            return None
        listed, chance = waiting.pop()
        try:
            found.append((chance, run(Faces(listed))))
        except OutOfFaces as needed:
            [sides] = needed.args
            falls = product(*(range(1, die + 1) for die in sides))
            waiting += [((*listed, faces), chance / prod(sides)) for faces in falls]
    return found


def asked(step):
    return {"combatants": step.body["combatants"], "rulings": step.body["rulings"]}


def steps_of(seeds):
    return [step for seed in seeds for step in random_fight(seed) if step.body["action"]["type"] != "undo"]


def tallied(falls):
    outcomes, rows, blows = (defaultdict(Fraction) for _ in range(3))
    for chance, resolution in falls:
        outcomes[resolution.outcome] += chance
        told = [(each.type, each.actor, each.target, each.details) for each in resolution.events]
        for key in {
            (a, b, d["maneuver"], d["outcome"], d["text"]) for kind, a, b, d in told if kind == "maneuver.resolved"
        }:
            rows[key] += chance
        for key in {
            (a, b, d["cause"], "stray" in kind) for kind, a, b, d in told if kind in ("attack.hit", "attack.strayed")
        }:
            blows[key] += chance
    return outcomes, rows, blows


@pytest.mark.thorough
def test_actions_in_random_fights_have_the_chances_of_trying_every_face():
    compared = Counter()
    for step in steps_of(range(12)):
        action = read_action(step.body["action"])
        if step.error or action.type == "end_round":
            continue
        if falls := every_fall(lambda dice: resolve(step.before, action, dice=dice, **asked(step)), most=400):  # noqa: B023
            odds = action_odds(step.before, action, **asked(step))
            assert (odds.outcomes, odds.rows, odds.blows) == tallied(falls), step
            compared[action.type] += 1
    assert min(compared[kind] for kind in ("grab", "attack", "maneuver", "snare")) >= 3


@pytest.mark.parametrize(
    "action",
    [
        {"type": "maneuver", "maneuver": "choke"},
        {"type": "maneuver", "maneuver": "tackle"},
        {"type": "snare", "binding": "1d8+2"},
    ],
)
def test_unrolled_strength_gives_the_average_of_every_roll(action):
    action = read_action({**action, "actor": "a", "target": "b"})
    combatants = [{"id": "a", "size": "tiny"}, {"id": "b", "size": "tiny", "constitution": 7}]
    ways = Counter(one + other for one in range(1, 7) for other in range(1, 7))
    outcomes, statuses = Counter(), Counter()
    for scores in product(ways, ways):
        faces = [[score // 2, score - score // 2] for score in scores]
        dice = [{"by": who, "for": "strength", "faces": each} for who, each in zip("ab", faces, strict=True)]
        known, share = (
            action_odds(Encounter(), action, combatants=combatants, dice=dice),
            Fraction(ways[scores[0]] * ways[scores[1]], 36**2),
        )
        outcomes.update({key: share * chance for key, chance in known.outcomes.items()})
        statuses.update({key: share * chance for key, chance in known.statuses.items()})
    odds = action_odds(Encounter(), action, combatants=combatants)
    assert (odds.outcomes, odds.statuses, odds.averaged) == (outcomes, statuses, ("a", "b"))


def test_every_request_of_a_random_fight_is_answered_or_refused_as_the_real_one_and_changes_nothing(monkeypatch):
    monkeypatch.setattr("tussle.odds.summary._TRIALS", 5)
    refusals = set()
    for step in steps_of(range(100, 108)):
        before = dump_encounter(step.before)
        try:
            answer = answer_action(Premises(step.before, **asked(step)), read_action(step.body["action"]))
        except RulesError as error:
            refusals.add(error.code)
            assert (error.code, str(error)) == (step.error.code, str(step.error)), step  # noqa: PT017
        else:
            assert answer["outcomes"][step.resolution.outcome] > 0, step
            assert sum(answer["outcomes"].values()) == pytest.approx(1)
        assert dump_encounter(step.before) == before
    assert len(refusals) >= 8


def test_with_every_die_supplied_the_outcome_is_certain():
    for step in steps_of(range(200, 204)):
        if not step.error:
            odds = action_odds(step.before, read_action(step.body["action"]), dice=step.body["dice"], **asked(step))
            assert odds.outcomes == {step.resolution.outcome: 1}, step


def duels_in_random_fights(seeds):
    for step in steps_of(seeds):
        for members in step.resolution.position.clinches() if step.resolution else ():
            if len(members) == 2:
                yield step.resolution.encounter, *members


def within_sampling_error(estimate, exact, trials):
    """Four and a half standard errors, and one stray trial."""
    return abs(estimate - exact) <= 4.5 * sqrt(exact * (1 - exact) / trials) + (0 < exact < 1) / trials


@pytest.mark.thorough
def test_duels_from_random_positions_agree_with_seeded_simulation():
    found = duels_in_random_fights(range(300, 330))
    duels = [
        (encounter, *pair) for encounter, *pair in found if not any(encounter.stances[who].seizures for who in pair)
    ]
    for encounter, actor, target in random.Random(1).sample(duels, 20):
        exact = duel_odds(encounter, actor, target, rounds=4)
        estimate = pile_odds(encounter, target, rounds=4, trials=250)
        for guessed, known in zip(estimate.rounds, exact.rounds, strict=True):
            assert sum(known) == 1
            assert all(map(within_sampling_error, guessed, known, [250] * 5)), dump_encounter(encounter)


def plain_fight(combatants, dice, rounds):
    """One duel through `resolve`, judged by the statuses that a table would see."""
    encounter = resolve(
        Encounter(), Grab("a", "b", modifier=100), combatants=combatants, dice=dice, rulings={"natural_rolls": False}
    ).encounter
    for _ in range(rounds):
        resolution = resolve(encounter, EndRound(), dice=dice)
        encounter, statuses = resolution.encounter, resolution.position.statuses()
        pinned = tuple(who for who in "ab" if "pinned" in statuses[who])
        if pinned or "grappling" not in statuses["a"]:
            return {("b",): "pins", ("a",): "pinned", ("a", "b"): "both", (): "ended"}[pinned]
    return "undecided"


@pytest.mark.thorough
def test_a_duel_with_unrolled_strength_agrees_with_seeded_fights_played_from_scratch():
    combatants = [{"id": "a", "strength": 16, "attack_bonus": 3}, {"id": "b", "size": "large", "attack_bonus": 2}]
    dice, trials = Roller(seed=7), 2500
    seen = Counter(plain_fight(combatants, dice, 3) for _ in range(trials))
    exact = duel_odds(Encounter(), "a", "b", rounds=3, combatants=combatants, rulings={"natural_rolls": False})
    for name, chance in zip(Standing._fields, exact.rounds[-1], strict=True):
        assert seen[name] > 0
        assert within_sampling_error(seen[name] / trials, chance, trials), name
