"""The form of a maneuver table (M9), and the checks that one passes before it is used."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from tussle.rules import limits
from tussle.rules.dice import Dice, parse_dice
from tussle.rules.errors import InvalidInput, require_choice, require_known_fields, require_whole
from tussle.rules.statuses import LASTING_CONDITIONS, RESTRAINTS

NAME_PATTERN = "[a-z][a-z0-9_-]{0,39}"
SCORES = ("strength", "dexterity")
OUTCOMES = ("succeeded", "failed", "fumbled")
PARTIES = ("target", "actor")
WHENS = ("always", "higher_score", "lower_score", "loses_footing", "strength_over_constitution", "neck_knocks_out")
EFFECT_FIELDS = {  # What each kind of effect takes, beside `do` and `when`.
    "condition": ("condition", "who"),
    "damage": ("amount", "who"),
    "opening": ("who",),
    "restrain": ("restraint",),
    "release": (),
    "disarm": (),
    "shatter": (),
}
_TABLE_FIELDS = ("label", "score", "provokes", "interrupts", "gentle_cap", "breathless_cap", "rows")

_Part = TypeVar("_Part")


@dataclass(frozen=True, slots=True)
class Effect:
    do: str
    who: str = "target"
    when: str = "always"
    status: str = ""  # The condition or the restraint.
    amount: Dice = Dice(())  # noqa: RUF009 - frozen


@dataclass(frozen=True, slots=True)
class Row:
    start: int
    outcome: str
    text: str
    effects: tuple[Effect, ...]


@dataclass(frozen=True, slots=True)
class Table:
    name: str
    label: str
    score: str
    provokes: bool
    interrupts: bool
    gentle_cap: int | None
    breathless_cap: int | None
    rows: tuple[Row, ...]
    needs_weapon: bool  # Of the target: its successes do nothing but disarm.

    def row(self, total: int) -> Row:
        return next((row for row in reversed(self.rows) if row.start <= total), self.rows[0])


def read_table(name: str, written: Mapping[str, Any]) -> Table:
    """Check a table's JSON form, and return it ready for use. Raises `InvalidInput` with the path of any fault."""
    if not isinstance(name, str) or not re.fullmatch(NAME_PATTERN, name):
        raise InvalidInput("A table's name is a lower-case letter, then up to 39 letters, digits, _ or -.", "name")
    given = _fields(written, _TABLE_FIELDS)
    rows = _list(given, "rows", 1, limits.TABLE_ROWS, _read_row)
    _check_order(rows)
    gains = {effect.do for row in rows if row.outcome == "succeeded" for effect in row.effects}
    return Table(
        name=name,
        label=_text(given, "label") or name.replace("_", " ").replace("-", " ").capitalize(),
        score=require_choice(given.get("score", "strength"), SCORES, "a score", "score"),
        provokes=_flag(given, "provokes"),
        interrupts=_flag(given, "interrupts"),
        gentle_cap=_cap(given, "gentle_cap"),
        breathless_cap=_cap(given, "breathless_cap"),
        rows=rows,
        needs_weapon=bool(gains) and gains <= {"disarm", "shatter"},
    )


def _read_row(written: object) -> Row:
    given = _fields(written, ("from", "outcome", "text", "effects"))
    return Row(
        start=require_whole(given.get("from"), 1, limits.SCORE, "from"),
        outcome=require_choice(given.get("outcome", ""), OUTCOMES, "a row's outcome", "outcome"),
        text=_text(given, "text"),
        effects=_list(given, "effects", 0, limits.ROW_EFFECTS, _read_effect),
    )


def _read_effect(written: object) -> Effect:
    every_field = ("do", "when", "who", "condition", "restraint", "amount")
    do = require_choice(_fields(written, every_field).get("do", ""), EFFECT_FIELDS, "an effect", "do")
    given = _fields(written, ("do", "when", *EFFECT_FIELDS[do]))
    who = require_choice(given.get("who", "target"), PARTIES, "a party to a maneuver", "who")
    when = require_choice(given.get("when", "always"), WHENS, "a test that an effect can have", "when")
    if do == "condition":
        return Effect(do, who, when, require_choice(given.get(do, ""), LASTING_CONDITIONS, "a lasting condition", do))
    if do == "restrain":
        return Effect(do, who, when, require_choice(given.get("restraint", ""), RESTRAINTS, "a restraint", "restraint"))
    try:
        return Effect(do, who, when, amount=parse_dice(given.get("amount", "") if do == "damage" else 0))
    except InvalidInput as error:
        raise error.within("amount") from None


def _check_order(rows: tuple[Row, ...]) -> None:
    if rows[0].start != 1:
        raise InvalidInput("The first row starts from 1.", "rows", 0, "from")
    for index in range(1, len(rows)):
        if rows[index].start <= rows[index - 1].start:
            raise InvalidInput("Each row starts from a higher total than the one before.", "rows", index, "from")


def _fields(written: object, known: tuple[str, ...]) -> dict[str, Any]:
    if not isinstance(written, Mapping):
        raise InvalidInput(f"Give an object with the fields {', '.join(known)}.")
    given = {name: value for name, value in written.items() if value is not None}
    require_known_fields(given, known)
    return given


def _list(
    given: dict[str, Any], name: str, least: int, most: int, read: Callable[[object], _Part]
) -> tuple[_Part, ...]:
    written = given.get(name, [])
    if not isinstance(written, list) or not least <= len(written) <= most:
        raise InvalidInput(f"Give a list of {least} to {most} {name}.", name)
    parts = []
    for index, part in enumerate(written):
        try:
            parts.append(read(part))
        except InvalidInput as error:
            raise error.within(name, index) from None
    return tuple(parts)


def _text(given: dict[str, Any], name: str) -> str:
    text = given.get(name, "")
    if not isinstance(text, str) or len(text) > limits.NAME_LENGTH:
        raise InvalidInput(f"Give text of at most {limits.NAME_LENGTH} characters.", name)
    return text


def _flag(given: dict[str, Any], name: str) -> bool:
    flag = given.get(name, False)
    if not isinstance(flag, bool):
        raise InvalidInput("Give true or false.", name)
    return flag


def _cap(given: dict[str, Any], name: str) -> int | None:
    return require_whole(given[name], 1, limits.SCORE, name) if name in given else None
