"""The chances of one action. They are exact, except for a group that can go too many ways."""

import random
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from itertools import pairwise, product
from math import prod
from typing import Any, NamedTuple, TypeVar

from tussle.odds import limits
from tussle.odds.branches import Branch, Explorer, ScriptedDice, Supplied
from tussle.odds.scenario import Scenario, build_scenario
from tussle.rules import (
    STATUSES,
    Action,
    BreakFree,
    Encounter,
    EndRound,
    Free,
    Group,
    Resolution,
    Roller,
    Seize,
    Snare,
    Undo,
)
from tussle.rules.binding.presets import SnareKind
from tussle.rules.encounter import Checkpoint
from tussle.rules.maneuvers.table import Table

_Key = TypeVar("_Key")
_STARTS = {f"{status}.started": status for status in STATUSES}


class RowReached(NamedTuple):
    """A row of a maneuver's or a weapon's table. In `text`, `{actor}` and `{target}` stand for names."""

    actor: str
    target: str
    maneuver: str
    outcome: str
    text: str


class Blow(NamedTuple):
    """A weapon landing on `target`. `cause` is `attack`, `counter`, `free_attack` or `automatic_hit`."""

    actor: str
    target: str
    cause: str
    strayed: bool


class Gain(NamedTuple):
    who: str
    status: str


@dataclass(frozen=True, slots=True)
class ActionOdds:
    """Only what can happen is listed, likeliest first. `averaged` names those whose Quick Strength is still to roll."""

    outcomes: dict[str, Fraction]
    rows: dict[RowReached, Fraction]
    blows: dict[Blow, Fraction]
    statuses: dict[Gain, Fraction]
    averaged: tuple[str, ...] = ()
    expected: dict[str, Fraction] = field(default_factory=dict)  # How many of a group have each outcome, on average.
    trials: int | None = None  # The number of seeded plays, if this is an estimate.


def action_odds(
    encounter: Encounter,
    action: Action,
    *,
    combatants: Iterable[Mapping[str, Any]] = (),
    rulings: Mapping[str, Any] | None = None,
    dice: Supplied = (),
    options: Mapping[str, Any] | None = None,
    tables: Mapping[str, Table] | None = None,
    checkpoint: Checkpoint | None = None,
    snares: Mapping[str, SnareKind] | None = None,
) -> ActionOdds:
    """The chances of what `resolve` would do, given that the `dice` have already fallen. Raises what it raises."""
    if isinstance(action, Undo):
        combatants, rulings = (), None
    return odds_in(
        build_scenario(encounter, combatants, rulings, options, tables, dice, snares), action, dice, checkpoint
    )


def odds_in(
    scenario: Scenario, action: Action, dice: Supplied = (), checkpoint: Checkpoint | None = None
) -> ActionOdds:
    if isinstance(action, EndRound | Undo):
        return ActionOdds(
            {scenario.take(action, ScriptedDice(dice), checkpoint=checkpoint).outcome: Fraction(1)}, {}, {}, {}
        )
    averaged = tuple(who for who in _parties(scenario, action) if who in scenario.unrolled)
    try:
        return _tallied(action_branches(scenario, action, dice), averaged)
    except limits.TooLarge:
        if not isinstance(action, Group):
            raise
    return _tallied(_seeded_plays(scenario, action, dice), averaged, limits.GROUP_TRIALS)


def _tallied(branches: Iterable[Branch], averaged: tuple[str, ...], trials: int | None = None) -> ActionOdds:
    tallies: list[defaultdict[Any, Fraction]] = [defaultdict(Fraction) for _ in range(5)]
    for chance, resolution in branches:
        for tally, shares in zip(tallies, _findings(resolution), strict=True):
            for key, share in shares.items():
                tally[key] += chance * share
    outcomes, rows, blows, statuses, expected = map(_likeliest_first, tallies)
    return ActionOdds(outcomes, rows, blows, statuses, averaged, expected, trials)


def _seeded_plays(scenario: Scenario, action: Action, dice: Supplied) -> Iterator[Branch]:
    generator = random.Random(0)
    for trial in range(limits.GROUP_TRIALS):
        rolled = scenario.with_random_strengths(generator)
        yield Branch(Fraction(1, limits.GROUP_TRIALS), rolled.take(action, Roller(dice, seed=trial)))


def action_branches(scenario: Scenario, action: Action, dice: Supplied = ()) -> Iterator[Branch]:
    explorer = Explorer(dice, _deciding)
    for share, rolled in _strength_cases(_without_bystanders(scenario, action, dice), action):
        for chance, resolution in explorer.branches(partial(rolled.take, action)):
            yield Branch(share * chance, resolution)


def _without_bystanders(scenario: Scenario, action: Action, dice: Supplied) -> Scenario:
    """Drops the combatants who cannot affect the action, so that each branch has less to copy."""
    if action.parties[0] is None:
        return scenario
    events = scenario.take(action, ScriptedDice(dice)).events  # Raises any refusal before anyone is dropped.
    involved = {*action.parties, *(event.target for event in events)}
    tied = {who for who, causes in scenario.position.causes().items() if causes}
    snarers = {
        snare.snarer for stance in scenario.encounter.stances.values() for snare in stance.snares if snare.snarer
    }
    carriers = {stance.carrier for stance in scenario.encounter.stances.values() if stance.carrier}
    return scenario.narrowed_to(tied | snarers | carriers | {who for who in involved if who})


def _parties(scenario: Scenario, action: Action) -> list[str]:
    """The actor and the target, named or implied."""
    if isinstance(action, Group):
        return list(dict.fromkeys(who for member in action.members for who in _parties(scenario, member)))
    actor, target = action.parties
    stance = scenario.encounter.stances.get(actor or "")
    if actor and stance and target is None:
        holder = stance.restraints[0].holder if stance.restraints else None
        target = holder if isinstance(action, BreakFree) else scenario.position.foe_of(actor)
    return [who for who in dict.fromkeys((actor, target)) if who and who in scenario.encounter.stances]


def _strength_cases(scenario: Scenario, action: Action) -> Iterator[tuple[Fraction, Scenario]]:
    """Groups the Quick Strength rolls that the rules treat alike, and gives each group's chance and one example."""
    parties = _parties(scenario, action)
    strengths = [scenario.strengths(who) for who in parties]
    if prod(map(len, strengths)) > limits.STRENGTH_CASES:
        raise limits.TooLarge("Too many of these combatants have not rolled their Strength yet.")
    every = prod(sum(ways.values()) for ways in strengths)
    cases: dict[Hashable, tuple[dict[str, int], int]] = {}
    for rolled in product(*(ways.items() for ways in strengths)):
        scores = {who: score for who, (score, _) in zip(parties, rolled, strict=True)}
        looks = _comparisons(scenario, action, scores)
        example, so_far = cases.get(looks, (scores, 0))
        cases[looks] = example, so_far + prod(ways for _, ways in rolled)
    return ((Fraction(ways, every), scenario.with_strengths(scores)) for scores, ways in cases.values())


def _comparisons(scenario: Scenario, action: Action, scores: dict[str, int]) -> Hashable:
    """Every comparison that the rules make with Strength. An action that changes Binding needs the exact score."""
    if isinstance(action, Group):
        return tuple(scores.values())
    sheets, stances, target = scenario.encounter.sheets, scenario.encounter.stances, action.parties[1]
    return (
        tuple(score == max(scores.values()) for score in scores.values()),
        tuple(score > sheets[who].combatant.constitution for score in scores.values() for who in scores),
        tuple(stances[who].binding > score for who, score in scores.items()),
        scores.get(target or "") if isinstance(action, Snare | Seize | Free) or action.referee_only else None,
    )


def _deciding(resolution: Resolution) -> set[int]:
    """The places of the rolls to branch on: damage only where it decides something, and the first stray die."""
    rolls = resolution.rolls
    places = {place for place, roll in enumerate(rolls) if roll.purpose in ("effect", "psionic", "binding")}
    for blow, after in pairwise(resolution.events):
        if blow.type == "attack.hit" and after.details.get("cause") == "weapon":
            places.update(blow.rolls)
    places.update(place for event in resolution.events if event.type.startswith("free.") for place in event.rolls)
    keeping = {who for who, sheet in resolution.encounter.sheets.items() if sheet.combatant.hit_points is not None}
    places.update(place for place, roll in enumerate(rolls) if roll.purpose == "damage" and roll.target in keeping)
    strays = _open_strays(resolution)
    return places.union(strays if _needs_every_stray(resolution) else strays[:1])


def _needs_every_stray(resolution: Resolution) -> bool:
    """The stray dice of one action are alike and change nothing later, unless it is a group or hit points are kept."""
    sheets = resolution.encounter.sheets.values()
    return bool(resolution.outcomes) or any(sheet.combatant.hit_points is not None for sheet in sheets)


def _open_strays(resolution: Resolution) -> list[int]:
    return [place for place, roll in enumerate(resolution.rolls) if roll.purpose == "stray" and not roll.supplied]


def _findings(resolution: Resolution) -> tuple[Mapping[Any, Fraction | int], ...]:
    rows, gains = {}, {}
    for event in resolution.events:
        actor, target = event.actor or "", event.target or ""
        if event.type == "maneuver.resolved":
            rows[RowReached(actor, target, *(event.details[name] for name in ("maneuver", "outcome", "text")))] = 1
        elif event.type in _STARTS:
            gains[Gain(target, _STARTS[event.type])] = 1
    return {resolution.outcome: 1}, rows, _blows(resolution), gains, Counter(resolution.outcomes)


def _blows(resolution: Resolution) -> dict[Blow, Fraction]:
    blows: dict[Blow, Fraction] = {}
    strays = [] if _needs_every_stray(resolution) else _open_strays(resolution)
    for event in resolution.events:
        if event.type in ("attack.hit", "attack.strayed"):
            blow = Blow(event.actor or "", event.target or "", event.details["cause"], event.type == "attack.strayed")
            stands_for_all = strays and strays[0] in event.rolls
            blows.setdefault(blow, _any_of(resolution, strays) if stands_for_all else Fraction(1))
    return blows


def _any_of(resolution: Resolution, strays: list[int]) -> Fraction:
    """The chance that any of these dice shows a given face, divided by the chance that the first does."""
    sides = resolution.rolls[strays[0]].dice.sides[0]
    return sides * (1 - Fraction(sides - 1, sides) ** len(strays))


def _likeliest_first(chances: Mapping[_Key, Fraction]) -> dict[_Key, Fraction]:
    return dict(sorted(chances.items(), key=lambda item: (-item[1], str(item[0]))))
