"""A scenario: an encounter with a request's stats merged in, and with any Quick Strength left unrolled."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from tussle.odds.branches import ScriptedDice, Supplied
from tussle.odds.counting import totals_of
from tussle.rules import Action, DiceSource, Encounter, InvalidInput, Position, Resolution, resolve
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

    @property
    def position(self) -> Position:
        return Position(self.encounter, self.options, self.tables)

    def take(self, action: Action, dice: DiceSource, **more: Any) -> Resolution:
        return resolve(self.encounter, action, dice=dice, options=self.options, tables=self.tables, **more)

    def after(self, resolution: Resolution) -> "Scenario":
        return Scenario(
            resolution.encounter, self.options, self.tables, {**self.unrolled, **_unrolled(resolution.rolls)}
        )

    def strengths(self, who: str) -> Strengths:
        return self.unrolled.get(who) or {self.encounter.sheets[who].combatant.strength: 1}

    def with_strengths(self, scores: Mapping[str, int]) -> "Scenario":
        """A copy with these Strength scores. A score is ignored for anyone whose Strength is already known."""
        encounter = self.encounter.copy()
        for who in scores.keys() & self.unrolled.keys():
            sheet = encounter.sheets[who]
            assert sheet.quick_strength is not None
            encounter.sheets[who] = replace(sheet, quick_strength=sheet.quick_strength._replace(value=scores[who]))
        return Scenario(encounter, self.options, self.tables, self.unrolled)

    def can_stand_alone(self, members: Collection[str]) -> bool:
        """Whether no seizure or carry is on any of these combatants."""
        return not any(self.encounter.stances[who].seizures or self.encounter.stances[who].carrier for who in members)

    def narrowed_to(self, members: Collection[str]) -> "Scenario":
        """A copy with only these combatants, who have to be whole clinches. Restraints and snares on them stay."""
        whole = self.encounter
        paused = None if whole.paused is None else _only(whole.paused, members)
        part = Encounter(
            _only(whole.sheets, members), _only(whole.stances, members), whole.round, paused, whole.rulings
        )
        return Scenario(part, self.options, self.tables, _only(self.unrolled, members))


def build_scenario(
    encounter: Encounter,
    combatants: Iterable[Mapping[str, Any]] = (),
    rulings: Mapping[str, Any] | None = None,
    options: Mapping[str, Any] | None = None,
    tables: Mapping[str, Table] | None = None,
    supplied: Supplied = (),
) -> Scenario:
    copy = encounter.copy()
    try:
        copy.rulings = merge_options(encounter.rulings, rulings or {})
    except InvalidInput as error:
        raise error.within("rulings") from None
    play = Play(copy, options, tables, ScriptedDice(supplied))
    merge_combatants(play, combatants)
    make_the_defeated_let_go(play)
    return Scenario(copy, options, tables, _unrolled(play.rolls))


def _unrolled(rolls: Iterable[Roll]) -> dict[str, Strengths]:
    return {
        roll.by: {roll.total - sum(roll.faces) + sum(faces): ways for faces, ways in totals_of(roll.dice.sides)}
        for roll in rolls
        if roll.purpose == "strength" and not roll.supplied
    }


def _only(whole: Mapping[str, Any], members: Collection[str]) -> dict[str, Any]:
    return {who: each for who, each in whole.items() if who in members}
