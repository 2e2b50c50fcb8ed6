"""What the end of a round does to two wrestlers, found by running the real engine.

A *phase* is their position with Binding reduced to whether it exceeds Strength. The engine plays each phase once for
each pair of hits and misses, and once more for each pair of effects (`binding_track.py`) of the Binding dice.
"""

from collections.abc import Hashable
from dataclasses import dataclass, field, fields
from functools import partial
from math import prod
from typing import NamedTuple

from tussle.odds.binding_track import Effect, Example
from tussle.odds.branches import Branch, Explorer, ScriptedDice, Supplied
from tussle.odds.scenario import Scenario
from tussle.odds.standing import judge
from tussle.rules import EndRound, Resolution
from tussle.rules.encounter import Stance
from tussle.rules.modifiers import D20, AmountRoll, binding_roll

_BESIDE_BINDING = [each.name for each in fields(Stance) if each.name != "binding"]


class Change(NamedTuple):
    """The rolls that move one wrestler's Binding: the foe's is added, then their own is shed."""

    added: AmountRoll | None
    shed: AmountRoll | None


class RoundResult(NamedTuple):
    """The standing after a round, and the next round's phase, or None if the duel is over."""

    standing: str
    phase: "Phase | None"


@dataclass(slots=True, eq=False)
class Turn:
    """One pair of hits and misses. `ways` is the weight of each roll of its Binding dice, out of `Phases.all_ways`."""

    ways: int
    attacks: Supplied
    changes: tuple[Change, ...]
    results: dict[tuple[Effect, Effect], RoundResult] = field(default_factory=dict)


@dataclass(slots=True, eq=False)
class Phase:
    scenario: Scenario
    stop_at_a_pin: bool
    standing: str
    turns: list[Turn] = field(default_factory=list)


class Phases:
    def __init__(self, scenario: Scenario, actor: str, target: str) -> None:
        self._pair = actor, target
        self._rolls = {who: binding_roll(scenario.position.combatant(who)) for who in self._pair}
        self._known: dict[Hashable, Phase] = {}
        self.all_ways = prod(D20.sides * 2 + self._rolls[actor].dice.sides + self._rolls[target].dice.sides)

    def phase(self, scenario: Scenario, stop_at_a_pin: bool, standing: str = "undecided") -> Phase:
        position = scenario.position
        stances = [[getattr(position.stances[who], name) for name in _BESIDE_BINDING] for who in self._pair]
        overwhelmed = [position.is_overwhelmed(who) for who in self._pair]
        key = repr((stances, overwhelmed, scenario.encounter.paused, stop_at_a_pin, standing))
        return self._known.setdefault(key, Phase(scenario, stop_at_a_pin, standing))

    def turns(self, phase: Phase) -> list[Turn]:
        if not phase.turns:
            phase.turns = [self._turn(each) for each in Explorer().branches(partial(phase.scenario.take, EndRound()))]
        return phase.turns

    def result(self, phase: Phase, turn: Turn, examples: tuple[Example, Example]) -> RoundResult:
        resolution = self._play(phase, turn, dict(zip(self._pair, examples, strict=True)))
        actor, target = self._pair
        verdict = judge(resolution, target, (actor,), phase.stop_at_a_pin)
        if verdict.final:
            return RoundResult(verdict.standing, None)
        bindings = [resolution.encounter.stances[who].binding for who in self._pair]
        assert bindings == [example.after.binding for example in examples], "The rules moved Binding in a new way."
        return RoundResult(
            verdict.standing, self.phase(phase.scenario.after(resolution), phase.stop_at_a_pin, verdict.standing)
        )

    def _turn(self, branch: Branch) -> Turn:
        rolls, events = branch.resolution.rolls, branch.resolution.events
        added = {each.target: self._rolls[each.actor or ""] for each in events if each.type == "binding.added"}
        shed = {each.actor: self._rolls[each.actor or ""] for each in events if each.type.startswith("escape.")}
        thrown = prod(tuple(die for roll in rolls if roll.purpose == "binding" for die in roll.dice.sides))
        return Turn(
            ways=int(branch.chance * self.all_ways / thrown),
            attacks=[{"by": roll.by, "for": "attack", "faces": roll.faces} for roll in rolls if roll.hit is not None],
            changes=tuple(Change(added.get(who), shed.get(who)) for who in self._pair),
        )

    def _play(self, phase: Phase, turn: Turn, examples: dict[str, Example]) -> Resolution:
        scenario = phase.scenario.with_strengths({who: example.after.least for who, example in examples.items()})
        dice = list(turn.attacks)
        for who, foe in (self._pair, self._pair[::-1]):
            scenario.encounter.stances[who].binding = examples[who].before
            dice.append({"by": who, "for": "binding", "faces": examples[foe].added or examples[who].shed})
        return scenario.take(EndRound(), ScriptedDice(dice))
