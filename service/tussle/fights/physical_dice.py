"""Asking for real dice, one roll at a time."""

from typing import Any

from tussle.problems import Problem
from tussle.rules import Dice, DiceSource
from tussle.rules.errors import DiceNeeded


class PhysicalDice:
    """Asks for a missing roll, and returns the rolls so far with the question so that they are not made again."""

    def __init__(self, source: DiceSource) -> None:
        self._source = source
        self._so_far: list[dict[str, Any]] = []

    def faces(self, by: str, purpose: str, sides: tuple[int, ...]) -> tuple[tuple[int, ...], bool]:
        try:
            faces, supplied = self._source.faces(by, purpose, sides)
        except DiceNeeded:
            needed = {"by": by, "for": purpose, "dice": str(Dice(sides)), "sides": list(sides)}
            detail = f'Roll {needed["dice"]} for {purpose}, add it to "dice" and send the action again.'
            raise Problem("dice_needed", detail, needed=needed, dice=self._so_far) from None
        self._so_far.append({"by": by, "for": purpose, "faces": list(faces)})
        return faces, supplied
