"""Armour class, Hit Dice, hit points and THAC0 as books print them, with their remarks and alternatives."""

import re
from typing import NamedTuple

from tussle.readers.guesses.combat import hit_dice_for
from tussle.rules.limits import COMBATANTS
from tussle.rules.notation import DESCENDING_BASE, HALF, read_hit_dice

UNARMOURED = 10
# No game has a descending armour class as poor as the first of these, or an ascending one as poor as the second.
ONLY_ASCENDING, ONLY_DESCENDING = 12, 4

_NUMBER = r"[-+]? ?[0-9]{1,3}(?![0-9])"
_ARMOUR = re.compile(rf"\[?({_NUMBER})\]?(?:[.,]0+\b)? ?(?:([\[(/]) ?(?:aac:? ?)?({_NUMBER}) ?(?:[\])]|$))?", re.I)
_ALTERNATIVE = re.compile(r" ?(?:,|/|or|to|-|\t)? ?(?:or )?-?[0-9]+(?! ?(?:hp|hd|[0-9]))", re.IGNORECASE)
_RANGE_OF_HIT_DICE = re.compile(r"([0-9]{1,2})(?:\+[0-9])?\** ?(?:-|to|or) ?([0-9]{1,2})(?![0-9d/])")
_IN_HIT_POINTS = re.compile(r"([0-9]{1,2})(?:( ?- ?| to |d)([0-9]{1,2}))? ?(?:hps?|hit points?|h\.p)\b(?! ?[0-9])")
_HIT_POINTS_AFTER = re.compile(r"(?:hps?|hit points?):? ?([0-9].*)", re.IGNORECASE)
_HIT_POINTS_BEFORE = re.compile(
    r"(?:^|[,;] ?|[(\[] ?((?:[0-9]{1,4}(?:,| and|, and|/) ?){0,40}))([0-9]{1,4}) ?(?:hps?|hit points?)\b(?! ?per|/)",
    re.IGNORECASE,
)
_TOTAL = re.compile(
    r"(?:each:? )?\(?([0-9]{1,4})(?![0-9]|d[0-9]|[-+][0-9]| ?(?:hd|xp|gp)\b)(?: ?hp)?(?: ?\(?[x×] ?([0-9]{1,3})\)?)?"
    r"(?: each)?(?: ?\([^()]*\))?(?:,? and |,? & |, ?|/| ?☐ ?| (?=[0-9]+(?: [0-9]|$)))?",
    re.IGNORECASE,
)
_LEAST_HIT_DICE = 0.125


class Armour(NamedTuple):
    """`ascending` is None if the text does not show which way the `first` number runs."""

    first: int
    ascending: int | None
    sure: bool


def read_armour(text: str) -> Armour | None:
    """Read `5 [14]`, `14 (11)` or `6 [13] or 4 [15]`. Round brackets usually hold another state's armour class."""
    if (found := _ARMOUR.match(text)) is None:
        return None
    first, second = _whole(found[1]), _whole(found[3]) if found[3] else None
    sure = not _ALTERNATIVE.match(text, found.end())
    if second is None:
        return Armour(first, None, sure)
    both_forms = first + second == DESCENDING_BASE or (found[2] == "[" and first + second == DESCENDING_BASE + 1)
    if both_forms and (found[2] == "[" or abs(first - second) > 3):
        return Armour(first, first if first >= ONLY_ASCENDING else second, sure)
    if found[2] == "[" and first < ONLY_ASCENDING <= second:
        return Armour(first, second, False)
    return Armour(first, None, sure and found[2] == "(")


def read_thac0(text: str) -> int | None:
    """Return the attack bonus, from `17 [+2]` or `17`."""
    if (found := _ARMOUR.match(text)) is None:
        return None
    is_bonus = found[3] and (found[2] == "[" or found[3].startswith(("+", "-", "0")))
    return _whole(found[3]) if is_bonus else DESCENDING_BASE - _whole(found[1])


def _whole(text: str) -> int:
    return int(text.replace(" ", ""))


def read_printed_hit_dice(text: str) -> tuple[float, bool] | None:
    """Return the Hit Dice, and whether there is no doubt of them. Of a range such as `7-10`, take the lowest."""
    text = text.lower().lstrip("< ")
    if points := _IN_HIT_POINTS.match(text):
        if points[2] != "d":
            most = int(points[3] or points[1])
            return (
                _LEAST_HIT_DICE if most < 3 else HALF if most < 7 else hit_dice_for((int(points[1]) + most) / 2)
            ), False
        text = points[0]
    if (span := _RANGE_OF_HIT_DICE.match(text)) and int(span[1]) < int(span[2]):
        return (0.5 if span[1] == "1" and "-" in span[0] and int(span[2]) in (4, 6) else int(span[1])), False
    if choices := re.match(r"(?!1 ?/ ?[2348](?![0-9/])|[23]/[34](?![0-9/]))([0-9]{1,2}) ?/ ?[0-9]", text):
        return int(choices[1]), False
    number = re.split(r"[(\[;]|,(?![0-9]{1,2}$)", text, maxsplit=1)[0].strip()
    found = read_hit_dice(number[:50])
    return found and (int(found.number) if found.number % 1 == 0 else found.number, found.sure)


def hit_points_within(text: str) -> list[int]:
    """Find hit points that are given beside another value: `4+1 (19hp)` or `2 (hp 9, 11)`."""
    if found := _HIT_POINTS_BEFORE.search(text):
        return [int(total) for total in re.findall("[0-9]+", found[0])]
    return read_hit_points(found[1]) if (found := _HIT_POINTS_AFTER.search(text)) else []


def read_hit_points(text: str) -> list[int]:
    """Read `9`, `5 each`, `9, 11 and 14`, or `7x2, 5`, which is two with 7 and one with 5."""
    if "☐" in text:
        text = text[: text.rindex("☐")]
    totals: list[int] = []
    place = 0
    while len(totals) <= COMBATANTS and (found := _TOTAL.match(text, place)):
        if totals and re.match(r" (?!each|resp|hp)[^\W\d]", text[found.end() : found.end() + 6]):
            break  # It counts something else, as in "hp 7, 2 claws".
        totals += [int(found[1])] * int(found[2] or 1)
        place = found.end()
    return totals
