"""A scenario: an encounter with a request's stats merged in, and with any Quick Strength left unrolled."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from tussle.odds.branches import ScriptedDice, Supplied
from tussle.odds.counting import totals_of
from tussle.rules import Action, DiceSource, Encounter, InvalidInput, Position, Resolution, resolve
from tussle.rules.binding.presets import SnareKind
from tussle.rules.conditions import make_the_defeated_let_go
from tussle.rules.maneuvers.table import Table
from tussle.rules.options import merge_options
from tussle.rules.play import Play
from tussle.rules.records import Roll
from tussle.rules.roster import merge_combatants

Strengths = dict[int, int]  # The ways to roll each score, lowest first.


@dataclass(frozen=True, slots=True)
class Scenario:
    """In `encounter`, each of the `unrolled` has their lowest possible Strength until `with_strengths` sets another."""

    encounter: Encounter
    options: Mapping[str, Any] | None
    tables: Mapping[str, Table] | None
    unrolled: Mapping[str, Strengths]
    snares: Mapping[str, SnareKind] | None = None

    @property
    def position(self) -> Position:
        return Position(self.encounter, self.options, self.tables, self.snares)

    def take(self, action: Action, dice: DiceSource, **more: Any) -> Resolution:
        return resolve(
            self.encounter, action, dice=dice, options=self.options, tables=self.tables, snares=self.snares, **more
        )

    def after(self, resolution: Resolution) -> "Scenario":
        return replace(self, encounter=resolution.encounter, unrolled={**self.unrolled, **_unrolled(resolution.rolls)})

    def strengths(self, who: str) -> Strengths:
        return self.unrolled.get(who) or {self.encounter.sheets[who].combatant.strength: 1}

    def with_strengths(self, scores: Mapping[str, int]) -> "Scenario":
        """A copy with these Strength scores. A score is ignored for anyone whose Strength is already known."""
        encounter = self.encounter.copy()
        for who in scores.keys() & self.unrolled.keys():
            sheet = encounter.sheets[who]
            assert sheet.quick_strength is not None
            encounter.sheets[who] = replace(sheet, quick_strength=sheet.quick_strength._replace(value=scores[who]))
        return replace(self, encounter=encounter)

    def with_random_strengths(self, generator: Random) -> "Scenario":
        unrolled = sorted(self.unrolled.items())
        return self.with_strengths({who: generator.choices([*ways], [*ways.values()])[0] for who, ways in unrolled})

    def can_stand_alone(self, members: Collection[str]) -> bool:
        """Whether none of these combatants is seized, since a seizer may be outside their clinch."""
        return not any(self.encounter.stances[who].seizures for who in members)

    def narrowed_to(self, members: Collection[str]) -> "Scenario":
        """A copy with only these combatants, who have to be whole clinches. Restraints and snares on them stay."""
        whole = self.encounter
        paused = None if whole.paused is None else _only(whole.paused, members)
        part = Encounter(
            _only(whole.sheets, members), _only(whole.stances, members), whole.round, paused, whole.rulings
        )
        return replace(self, encounter=part, unrolled=_only(self.unrolled, members))

    def without_hit_points(self) -> "Scenario":
        """The odds of a duel or a pile suppose that nobody falls to damage."""
        encounter = self.encounter.copy()
        for who, sheet in self.encounter.sheets.items():
            if (sheet.combatant.hit_points or 0) > 0:
                encounter.sheets[who] = sheet.merged({"hit_points": None})
        return replace(self, encounter=encounter)


def build_scenario(
    encounter: Encounter,
    combatants: Iterable[Mapping[str, Any]] = (),
    rulings: Mapping[str, Any] | None = None,
    options: Mapping[str, Any] | None = None,
    tables: Mapping[str, Table] | None = None,
    supplied: Supplied = (),
    snares: Mapping[str, SnareKind] | None = None,
) -> Scenario:
    copy = encounter.copy()
    try:
        copy.rulings = merge_options(encounter.rulings, rulings or {})
    except InvalidInput as error:
        raise error.within("rulings") from None
    play = Play(copy, options, tables, ScriptedDice(supplied), snares)
    merge_combatants(play, combatants)
    make_the_defeated_let_go(play)
    return Scenario(copy, options, tables, _unrolled(play.rolls), snares)


def _unrolled(rolls: Iterable[Roll]) -> dict[str, Strengths]:
    return {
        roll.by: {roll.total - sum(roll.faces) + sum(faces): ways for faces, ways in totals_of(roll.dice.sides)}
        for roll in rolls
        if roll.purpose == "strength" and not roll.supplied
    }


def _only(whole: Mapping[str, Any], members: Collection[str]) -> dict[str, Any]:
    return {who: each for who, each in whole.items() if who in members}
