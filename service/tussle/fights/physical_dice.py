"""Asking for the rolls of combatants who use real dice."""

from collections.abc import Callable
from typing import Any, NamedTuple

from tussle.fights.steps import Step
from tussle.presentation.dice_prompts import describe_roll
from tussle.problems import Problem
from tussle.rules import Dice, DiceSource, EndRound, Position, Refusal, Roller
from tussle.rules.errors import DiceNeeded
from tussle.rules.request import ActionRequest


class _Missing(NamedTuple):
    place: int  # In the action's list of rolls.
    by: str
    purpose: str
    sides: tuple[int, ...]


class _Rehearsal:
    """Stands in for the missing rolls, so that the action can run to its end and show what each roll is for.

    Rolls that are made at the same time do not depend on one another, so all that are missing among them are noted.
    """

    def __init__(self, request: ActionRequest) -> None:
        self._real, self._stand_in = Roller(request.dice, physical=request.physical_dice), Roller()
        self._is_round = isinstance(request.action, EndRound)
        self._count, self._is_past_the_missing = 0, False
        self.missing: list[_Missing] = []
        self.made: list[dict[str, Any]] = []

    def faces(self, by: str, purpose: str, sides: tuple[int, ...]) -> tuple[tuple[int, ...], bool]:
        self._count += 1
        if self.missing and not (purpose == self.missing[0].purpose and (self._is_round or purpose == "strength")):
            self._is_past_the_missing = True
        if not self._is_past_the_missing:
            try:
                faces, supplied = self._real.faces(by, purpose, sides)
            except DiceNeeded:
                self.missing.append(_Missing(self._count - 1, by, purpose, sides))
            else:
                self.made.append({"by": by, "for": purpose, "faces": list(faces)})
                return faces, supplied
        return self._stand_in.faces(by, purpose, sides)


def play_or_ask(play: Callable[[DiceSource], Step], before: Position, request: ActionRequest) -> Step:
    """Raises `dice_needed` for the missing roll that is first in the list of combatants, with the rolls made so far."""
    dice = _Rehearsal(request)
    try:
        step = play(dice)
    except Refusal:
        if not dice.missing:
            raise
        raise _question(dice, dice.missing[0], {}) from None  # The refusal may be the stand-in's doing.
    if not dice.missing:
        return step
    sheets = {**before.encounter.sheets, **step.resolution.encounter.sheets, **step.resolution.left}
    order = {who: place for place, who in enumerate(sheets)}
    first = min(dice.missing, key=lambda each: order[each.by])
    names = {who: sheet.combatant.name for who, sheet in sheets.items()}
    raise _question(dice, first, describe_roll(before, request.action, step.resolution.rolls[: first.place + 1], names))


def _question(dice: _Rehearsal, roll: _Missing, words: dict[str, Any]) -> Problem:
    notation = str(Dice(roll.sides))
    needed = {"by": roll.by, "for": roll.purpose, "dice": notation, "sides": list(roll.sides)}
    detail = f'Roll {notation} for {roll.purpose}, add it to "dice" and send the action again.'
    return Problem("dice_needed", detail, needed=needed, dice=dice.made, **words)
