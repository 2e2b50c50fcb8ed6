"""Every way that an action can go, found by running the real engine once for each."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from math import prod
from typing import Any, NamedTuple

from tussle.odds import limits
from tussle.odds.counting import Faces, totals_of
from tussle.rules import DiceSource, Resolution, Roller
from tussle.rules.modifiers import AttackRoll
from tussle.rules.records import Roll

Supplied = Sequence[Mapping[str, Any]]
Fork = dict[Faces, Fraction]


class Branch(NamedTuple):
    chance: Fraction
    resolution: Resolution


class ScriptedDice:
    """Gives the supplied faces, else those `chosen` for that roll, else ones (or, for a stray die, its highest)."""

    def __init__(self, supplied: Supplied = (), chosen: Sequence[Faces] = ()) -> None:
        self._supplied = Roller(supplied, seed=0) if supplied else None
        self._chosen = iter(chosen)

    def faces(self, by: str, purpose: str, sides: tuple[int, ...]) -> tuple[Faces, bool]:
        chosen = next(self._chosen, None)
        if self._supplied and (given := self._supplied.faces(by, purpose, sides))[1]:
            return given
        return chosen or (sides if purpose == "stray" else (1,) * len(sides)), False


class Explorer:
    """Forks at each attack roll, and at the rolls whose places `deciding` names. One budget covers all its runs."""

    def __init__(self, supplied: Supplied = (), deciding: Callable[[Resolution], set[int]] = lambda _: set()) -> None:
        self._supplied = supplied
        self._deciding = deciding
        self._steps = 0

    def branches(self, run: Callable[[DiceSource], Resolution]) -> Iterator[Branch]:
        waiting: list[tuple[tuple[Faces, ...], Fraction]] = [((), Fraction(1))]
        while waiting:
            chosen, chance = waiting.pop()
            resolution = run(ScriptedDice(self._supplied, chosen))
            fallen = tuple(roll.faces for roll in resolution.rolls)
            for place, fork in self._forks(resolution, len(chosen)):
                others = (faces for faces in fork if faces != fallen[place])
                waiting += (((*fallen[:place], faces), chance * fork[faces]) for faces in others)
                chance *= fork[fallen[place]]
            self._spend(len(fallen) + len(resolution.encounter.stances), len(waiting))
            yield Branch(chance, resolution)

    def _forks(self, resolution: Resolution, start: int) -> Iterator[tuple[int, Fork]]:
        deciding = self._deciding(resolution)
        for place, roll in enumerate(resolution.rolls[start:], start):
            if roll.supplied:
                continue
            if roll.purpose == "attack":
                yield (
                    place,
                    _results_of_attack(roll, resolution.position.options.natural_rolls, _margin(resolution, place)),
                )
            elif place in deciding:
                every = prod(roll.dice.sides)
                yield place, {faces: Fraction(ways, every) for faces, ways in totals_of(roll.dice.sides)}

    def _spend(self, steps: int, runs_to_come: int) -> None:
        self._steps += steps
        if self._steps + steps * runs_to_come > limits.ACTION_STEPS:
            raise limits.TooLarge(f"This action can go too many ways. The limit is {limits.ACTION_STEPS:,} steps.")


def hitting_faces(roll: AttackRoll) -> list[int]:
    return [face for face in range(1, 21) if roll.hits(face)]


def _margin(resolution: Resolution, place: int) -> int:
    """How far the attack roll at that place has to beat the armour class to seize. For any other roll it is 0."""
    if not any(event.type.startswith("seize.") and place in event.rolls for event in resolution.events):
        return 0
    attack = resolution.position.combatant(resolution.rolls[place].by).seizing_attack
    return attack.margin if attack else 0


def _results_of_attack(roll: Roll, natural_rolls: bool, margin: int) -> Fork:
    """One face for each of a miss, a hit, and a hit by the margin."""
    assert roll.against is not None
    hits = hitting_faces(AttackRoll(roll.by, roll.target, roll.against, roll.modifiers, natural_rolls))
    misses = [face for face in range(1, 21) if face not in hits]
    least_to_seize = min(20, roll.against + margin - (roll.total - roll.faces[0]))
    narrow = [face for face in hits if face < least_to_seize]
    return {(alike[0],): Fraction(len(alike), 20) for alike in (hits[len(narrow) :], narrow, misses) if alike}
