"""The one parser of dice, Hit Dice and armour class."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from random import Random, SystemRandom
from typing import NamedTuple

from tussle.rules import limits
from tussle.rules.errors import InvalidInput

SYSTEM_RANDOM = SystemRandom()
HALF = 0.5
# Added together, the two forms of one armour class make this number. So do THAC0 and the attack bonus.
DESCENDING_BASE = 19
ARMOR_CLASS_FIELDS = {"ascending": "armor_class", "descending": "descending_armor_class"}
# Finds dice or a range, with what is added to them, in longer text.
DICE_PATTERN = r"(?:[0-9]*d[0-9]+|[0-9]+(?:-| - )[0-9]+)(?: ?[+-] ?[+-]?(?:[0-9]*d)?[0-9]+)*"

_DASHES = str.maketrans("−–—‐‑＋", "-----+")
_FRACTIONS = str.maketrans({"½": " 1/2", "¼": " 1/4", "⅛": " 1/8", "¾": " 3/4", "⅓": " 1/3", "⁄": "/"})
_TWO_SIGNS = re.compile(r"(?<=[0-9%])( ?)([+-]) ?(?:([+-]) ?([0-9]+)|\(([+-]) ?([0-9]+)\))")
_TERM = re.compile(r" ?([+-]) ?(?:([0-9]*) ?d ?([0-9]+|%)|([0-9]+)) ?")
_RANGE = re.compile(r"([0-9]+) ?- ?([0-9]+)(?= ?[+-]|$)")
_USUAL_DICE = (2, 3, 4, 6, 8, 10, 12, 20)
_HIT_DICE = re.compile(
    r"""
    (?:hd:?\ ?)?
    (?: (?:(?P<whole>[0-9]+)\ )? (?P<above>[0-9]+)\ ?/\ ?(?P<below>0*[1-9][0-9]*)
      | (?P<dice>[0-9]*)\ ?d\ ?(?P<sides>[0-9]+) (?:\ ?hp)? (?P<halved>\ ?/\ ?2)?
      | (?P<number>[0-9]*[.,][0-9]+|[0-9]+)(?!\ ?/)
    )(?![0-9])
    [ *]* (?:hd)? (?P<extra>(?:\ ?[+-]\ ?[0-9]+(?:d[0-9]+)?(?:\ ?hp)?)*) [ *]* (?:hd)?
    """,
    re.VERBOSE,
)
_WHOLE = r"([+-]? ?[0-9]{1,9})(?:[.,]0{1,2})?"
_NUMBERS = re.compile(rf"{_WHOLE}(?: ?[\[(] ?{_WHOLE} ?[\])])?")


def plain_signs(text: str) -> str:
    """Replace typographic dashes, and reduce a doubled sign: `1d6 + -1` becomes `1d6 -1`."""
    return _TWO_SIGNS.sub(_one_sign, text.translate(_DASHES))


def _one_sign(found: re.Match[str]) -> str:
    return f"{found[1]}{'+' if found[2] == (found[3] or found[5]) else '-'}{found[4] or found[6]}"


def _tidy(text: str) -> str:
    return plain_signs(" ".join(text.lower().translate(_FRACTIONS).split()))


@dataclass(frozen=True, slots=True)
class Dice:
    """The sum of one die for each entry of `sides`, plus `bonus`."""

    sides: tuple[int, ...]
    bonus: int = 0

    def roll(self, generator: Random = SYSTEM_RANDOM) -> tuple[tuple[int, ...], int]:
        """Return the faces and their total."""
        draw = generator.random  # Twice as quick as randint, and biased by less than one part in 10^12.
        faces = tuple([int(draw() * each) + 1 for each in self.sides])
        return faces, sum(faces) + self.bonus

    def __str__(self) -> str:
        dice = "+".join(f"{len(list(run))}d{sides}" for sides, run in groupby(self.sides))
        if not dice:
            return str(self.bonus)
        return f"{dice}{self.bonus:+d}" if self.bonus else dice


def average(dice: Dice) -> float:
    return sum(sides + 1 for sides in dice.sides) / 2 + dice.bonus


def parse_dice(notation: str | int) -> Dice:
    """Read dice as people write them: `1d8+1`, `D6`, `2d4 + 1d6 - 1`, `d%`, a range such as `2-8`, or a number."""
    if isinstance(notation, bool) or not isinstance(notation, str | int):
        raise InvalidInput('Give dice as text, such as "1d8+1".')
    return read_dice(str(notation))


@lru_cache(maxsize=512)
def read_dice(notation: str, ranges: bool = True) -> Dice:
    """Without `ranges`, `1-6` is a subtraction, as it was under version 1 of the rules."""
    if len(notation) > limits.NOTATION_LENGTH:
        raise InvalidInput(f"Dice can be at most {limits.NOTATION_LENGTH} characters long.")
    text = _tidy(notation)
    if ranges and (span := _RANGE.match(text)) and (dice := _dice_for_range(int(span[1]), int(span[2]))):
        text = f"{dice}{text[span.end() :]}"
    text = text if text.startswith(("+", "-")) else f"+{text}"
    sides: list[int] = []
    bonus = place = 0
    while place < len(text):
        term = _TERM.match(text, place)
        if term is None or (term[1] == "-" and term[3]):
            raise InvalidInput(f'"{notation}" is not a sum of dice and numbers, such as "1d8+1".')
        if term[3]:
            sides += _dice_of_term(int(term[2] or 1), 100 if term[3] == "%" else int(term[3]), len(sides))
        else:
            bonus += int(term[1] + term[4])
        place = term.end()
    if abs(bonus) > limits.SCORE:
        raise InvalidInput(f"The number added to dice can be at most {limits.SCORE}.")
    return Dice(tuple(sides), bonus)


def _dice_for_range(least: int, most: int) -> Dice | None:
    """`2-8` is 2d4 and `2-7` is 1d6+1. There are none for `6-1`, or for a range beyond the limits of dice."""
    if least == most:
        return Dice((), least)
    if 0 < least <= limits.DICE and most % least == 0 and most // least in _USUAL_DICE:
        return Dice((most // least,) * least)
    fits = 0 < most - least < limits.DIE_SIDES and least <= limits.SCORE
    return Dice((most - least + 1,), least - 1) if fits else None


def _dice_of_term(count: int, sides: int, so_far: int) -> list[int]:
    if not 1 <= count <= limits.DICE - so_far:
        raise InvalidInput(f"Roll from 1 to {limits.DICE} dice.")
    if not 1 <= sides <= limits.DIE_SIDES:
        raise InvalidInput(f"A die has from 1 to {limits.DIE_SIDES} sides.")
    return [sides] * count


class HitDice(NamedTuple):
    """`sure` is false if the text goes on after the Hit Dice, or if it could mean another number."""

    number: float
    sure: bool


def parse_hit_dice(written: str | float) -> float:
    """`3+1`, `4d8+1` and `9**` are 3, 4 and 9 Hit Dice; `1-1` is 1; `1/2`, `½` and `1d4` are a half (C3)."""
    number = (found := read_hit_dice(written)) and found.number if isinstance(written, str) else written
    if isinstance(number, bool) or not isinstance(number, int | float) or not 0 <= number <= limits.SCORE:
        raise InvalidInput(f'Give from 0 to {limits.SCORE} Hit Dice, written like 3, "3+1" or "1/2".')
    return int(number) if number == int(number) else number


def read_hit_dice(written: str, half_dice: bool = True) -> HitDice | None:
    """Without `half_dice`, `1d4` and `1d8/2` are one Hit Die, as they were under version 1 of the rules."""
    if len(written) > limits.NOTATION_LENGTH or (found := _HIT_DICE.match(text := _tidy(written))) is None:
        return None
    sure = found.end() == len(text)
    if found["below"]:
        above, below = int(found["above"]), int(found["below"])
        return HitDice(int(found["whole"] or 0) + above / below, sure and (above == 1 or above < below <= 4))
    if found["number"]:
        return HitDice(float(found["number"].replace(",", ".")), sure)
    count, sides = int(found["dice"] or 1), int(found["sides"])
    if half_dice and found["halved"]:
        return HitDice(count / 2, sure)
    if not half_dice or count != 1 or sides >= 8:
        return HitDice(count, sure)
    # One small die is half a Hit Die if it gives fewer hit points than a d6 does, on average.
    extra = sum(map(int, re.findall(r"[+-][0-9]+", found["extra"].replace(" ", ""))))
    return HitDice(HALF if average(Dice((sides,), extra)) < 3.5 else 1, sure and sides == 4 and not found["extra"])


def parse_numbers(written: str) -> tuple[int, int | None]:
    """Read a whole number, and the one in brackets after it if there is one: `5 [14]` or `16 (+2)`."""
    if (found := _NUMBERS.fullmatch(_tidy(written))) is None:
        raise InvalidInput(f'"{written[:60]}" is not a whole number.')
    return int(found[1].replace(" ", "")), int(found[2].replace(" ", "")) if found[2] else None


def parse_armor_class(written: str, direction: str | None = None) -> tuple[str, int]:
    """Return the combatant's field and its value. `5 [14]` gives both forms, but one number needs a `direction`."""
    first, second = parse_numbers(written)
    if second is None and direction is None:
        raise InvalidInput('Write "aac" for an ascending armour class, or "dac" for a descending one.')
    if second is not None and first + second != DESCENDING_BASE:
        raise InvalidInput(f"The two forms of AC {first} [{second}] should add up to {DESCENDING_BASE}. Give only one.")
    return ARMOR_CLASS_FIELDS[direction if direction and second is None else "descending"], first
