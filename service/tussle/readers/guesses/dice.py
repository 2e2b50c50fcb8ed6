"""Finding the dice in damage as it is printed."""

import re

from tussle.rules import Dice, InvalidInput, parse_dice
from tussle.rules.limits import SCORE
from tussle.rules.notation import DICE_PATTERN, plain_signs

# In "1d6 + 1d4 fire", only the first dice are the weapon's own.
_FIRST_DICE = re.compile(r"\d{0,3}d\d{1,4}(?: ?[+-] ?\d{1,4}(?![\dd]))*")
_FLAT = re.compile(r"\d{1,3}(?= ?(?:\+ ?[a-z]{2}|points?\b|hp\b|hit points?\b|damage\b))")
_MULTIPLE = re.compile(r"(\d{0,2})d(\d{1,3}) ?[*x×] ?(\d{1,2})")
_RUN_TOGETHER = re.compile(r"(d(?:10|12|20|[3468]))(?=[1-9]d\d)")  # "1d81d6" is 1d8 and 1d6.


def read_damage(written: object) -> tuple[Dice | None, bool]:
    """Return the dice, and whether they are exactly what was written."""
    text = plain_signs(str(written)[:200]).lower().strip() if isinstance(written, str | int) else ""
    if multiple := _MULTIPLE.fullmatch(text):
        return _parsed(f"{int(multiple[1] or 1) * int(multiple[3])}d{multiple[2]}"), False
    if whole := _parsed(text):
        return whole, "d" in text or "-" not in text  # Different dice can give the same range, so a range is a guess.
    text = _RUN_TOGETHER.sub(r"\1 ", text)
    first = _FLAT.match(text) or _FIRST_DICE.search(text) or re.search(DICE_PATTERN, text)
    return first and _parsed(first[0]), False


def _parsed(text: str) -> Dice | None:
    try:
        dice = parse_dice(text)
        parse_dice(str(Dice(dice.sides, -SCORE)))  # There must be room to write any bonus after them.
    except InvalidInput:
        return None
    return dice if dice.sides or dice.bonus > 0 else None
