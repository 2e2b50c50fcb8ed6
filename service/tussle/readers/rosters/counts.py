"""How many of a creature there are, as written by itself or beside a name: "6", "Goblins (6)", "six goblins"."""

import re
from collections.abc import Sequence
from itertools import cycle, islice
from typing import NamedTuple

from tussle.readers import plurals
from tussle.readers.rosters.guessing import put
from tussle.readers.rosters.records import Entry, RosterError, Row
from tussle.readers.text import quoted
from tussle.rules.limits import COMBATANTS
from tussle.rules.sheet import FIELDS

_IN_WORDS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty"
)
_NUMBER_WORDS = {word: number for number, word in enumerate(_IN_WORDS.split(), 1)} | {
    "thirty": 30,
    "forty": 40,
    "fifty": 50,
    "single": 1,
    "lone": 1,
    "pair": 2,
    "couple": 2,
    "trio": 3,
    "dozen": 12,
}
_RANDOM = r"[0-9]{0,2}d[0-9]{1,3}(?: ?[-+x×] ?[0-9]{1,3})?|[0-9]{1,3} ?- ?[0-9]{1,3}"
NUMBER = rf"(?:{_RANDOM}|[0-9]{{1,6}}|{'|'.join(_NUMBER_WORDS)})"

_NOT_A_COUNT = r"(?! ?(?:hd|hit di|hp|head(?:s|ed)\b|level|lvl|feet|foot|ft\b|eye[ds]?\b|armed\b|legged|[-'\"/+]))"
_IN_FRONT = re.compile(rf"(?:an? )?({NUMBER}){_NOT_A_COUNT}(?: ?\([0-9]+\))?(?: ?[x×]| of)? (.+)", re.IGNORECASE)
_BEHIND = (
    re.compile(rf"(.+?) ?[(\[][x×]? ?({NUMBER})(?: ?[x×]| total|[,;] [^()]*)?[)\]]( ?\(.*\))?", re.IGNORECASE),
    re.compile(rf"(.+?),?(?: x| ?×) ?({NUMBER})()", re.IGNORECASE),
    re.compile(r"(.+s), ([0-9]{1,3})()", re.IGNORECASE),
)


class Counted(NamedTuple):
    """`number` is None if none is given. Where it is left to the dice, they are in `random`."""

    name: str
    number: int | None = None
    random: str | None = None


def read_count(text: str) -> Counted:
    """Read a number by itself. The result has no name."""
    if re.fullmatch(_RANDOM, text, re.IGNORECASE):
        return Counted("", random=text)
    return Counted("", int(text) if re.fullmatch("[0-9]{1,6}", text) else _NUMBER_WORDS.get(text.lower()))


def counted_name(text: str, *, singular: bool = True) -> Counted:
    text = text[:300]
    if found := next(filter(None, (pattern.fullmatch(text) for pattern in _BEHIND)), None):
        name, number = found[1] + (found[3] or ""), found[2]
    elif found := _IN_FRONT.fullmatch(text):
        name, number = found[2], found[1]
    else:
        return Counted(text)
    counted = read_count(number)
    return counted._replace(name=plurals.singular(name) if singular and counted.number != 1 else name)


def entry_of(place: str, fields: Row, counted: Counted, hit_points: Sequence[int], notes: list[str]) -> Entry:
    """Put the first of the `hit_points` in `fields`. With no count, there is one creature for each of them."""
    count = counted.number if counted.number is not None else len(hit_points) or 1
    if not 0 <= count <= COMBATANTS:
        raise RosterError(f"Give a count from 0 to {COMBATANTS}.")
    if counted.number is None and count > 1 and "name" in fields:
        fields["name"] = plurals.singular(fields["name"])
    name = fields.get("name", fields.get("id"))
    if counted.random and count == 1:
        notes.append(f"{name}: the number is {quoted(counted.random)}, and one was read. Add the rest yourself.")
    if hit_points:
        put(fields, "hit_points", hit_points[0], sure=len(hit_points) in (1, count))
    if count > 1 and len(hit_points) not in (0, 1, count):
        notes.append(f"{name}: there are {count}, but hit points for {len(hit_points)}.")
    each = list(islice(cycle(hit_points), count)) if len(set(hit_points)) > 1 and count > 1 else []
    for total in each:
        FIELDS["hit_points"].read(total)
    return Entry(place, fields, count, each)
