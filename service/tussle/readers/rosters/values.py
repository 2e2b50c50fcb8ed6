"""Reading one cell. An ambiguous value is refused, with a message that says how to write it."""

import re
import unicodedata
from collections.abc import Callable
from functools import partial
from typing import Any

from tussle.readers.rosters.records import RosterError
from tussle.readers.synonyms import read_choice
from tussle.readers.text import quoted
from tussle.rules import SIZES, parse_dice, parse_hit_dice
from tussle.rules.combatant import KINDS, WEAPON_KINDS
from tussle.rules.limits import COMBATANTS, NAME_LENGTH
from tussle.rules.notation import parse_numbers, plain_signs

_BLANKS = ("", "-", "--", "—", "–", "n/a", "?", "null")
_ERRORS = re.compile(r"#(?:[A-Z/0]+[!?]|N/A|NV|#+)|Err:[0-9]+")
# The parser accepts more than this, but here `3/1` or `3.1` is a date that the spreadsheet made of `3-1`.
_USUAL_HIT_DICE = re.compile(
    r"(?:hd:? ?)?(?:"
    r"(?:[1-9] )?(?:1 ?/ ?[2348]|[23] ?/ ?[34])|0?[.,](?:125|25|33+|5|75)0*"
    r"|(?:(?:0|[1-9][0-9]{0,2})(?:[.,](?:00?|50?))?|[0-9]{0,3}d[0-9]{1,2})\**(?: ?[+-] ?[1-9][0-9]?)?"
    r") ?\**(?: ?hd)?(?: ?\([^()]*\))?"
)
_LIKE_A_DATE = re.compile(r"[0-9]+[-./ ]+(?:[^\W\d]{3}|[0-9])|[^\W\d]{3,4}[-./ ]+[0-9]|[0-9]{5}")
_AS_TEXT = "Format that column as Text in the spreadsheet, and type the value again."
_YES = ("yes", "y", "true", "t", "1", "x", "on", "✓", "✔", "ja", "wahr", "oui", "vrai", "sí", "si", "verdadero")
_NO = ("no", "n", "false", "f", "0", "off", "nein", "falsch", "non", "faux", "falso")


def tidy(cell: object) -> str | None:
    """Return the cell's text, or None if it is blank. Remove the quotes that make a spreadsheet treat it as text."""
    if isinstance(cell, list | dict):
        raise RosterError("Give one value here, not a list or a table.")
    text = " ".join(unicodedata.normalize("NFC", "" if cell is None else str(cell)).split())
    text = re.sub(r"""^="(.*)"$|^'(?=[-+0-9])""", r"\1", text)
    if _ERRORS.fullmatch(text) or text.startswith("="):
        raise RosterError(f"{quoted(text)} is a spreadsheet's formula or error, and not a value. {_AS_TEXT}")
    if len(text) > NAME_LENGTH or re.search("[\0\ud800-\udfff]", text):
        raise RosterError(f"Give text of at most {NAME_LENGTH} characters, with no NUL.")
    return None if text.lower() in _BLANKS else text


def _plain(text: str) -> str:
    spaced = re.sub("([¼½¾⅓⅛])", r" \1", text)
    return plain_signs(unicodedata.normalize("NFKC", spaced)).replace("⁄", "/").lower().strip()


def _numbers(text: str) -> tuple[int, int | None]:
    return parse_numbers(_plain(text))


def _whole(text: str) -> int:
    number, bracketed = _numbers(text)
    if bracketed is not None:
        raise RosterError(f"{quoted(text)} is not a whole number.")
    return number


def _armor_class(text: str) -> str:
    """Only tidy it. Its direction is worked out later, from the whole file."""
    first, second = _numbers(text)
    return str(first) if second is None else f"{first} [{second}]"


def _score(text: str) -> int:
    """`16 (+2)` is 16, and exceptional Strength such as `18/76` is 18."""
    if _plain(text).startswith(("+", "-")):
        raise RosterError(f'{quoted(text)} is a modifier, and not a score. Put a Strength modifier under "Str mod".')
    return 18 if re.fullmatch(r"18 ?/ ?[0-9]{2,3}", text) else _numbers(text)[0]


def _hit_dice(text: str) -> float:
    if _USUAL_HIT_DICE.fullmatch(_plain(text)):
        return parse_hit_dice(_plain(text))
    if _LIKE_A_DATE.match(text):
        raise RosterError(f"{quoted(text)} looks like a date. Spreadsheets turn 1/2 and 3-1 into dates. {_AS_TEXT}")
    raise RosterError(f'{quoted(text)} is not one number of Hit Dice, such as 3, "3+1" or 0.5.')


def _damage(text: str) -> str:
    if re.fullmatch(r"[+-] ?[0-9]+", _plain(text)):
        raise RosterError(f'{quoted(text)} is a bonus, and not dice. Head that column "Damage bonus".')
    span = re.fullmatch(r"([1-9][0-9]{0,2}|0) ?- ?([1-9][0-9]{0,2})(?: ?\+ ?[0-9]+)?", _plain(text))
    is_range = span is not None and int(span[1]) <= int(span[2])
    if not is_range and not re.search(r"(?<![a-z])d ?[0-9%]", _plain(text)) and _LIKE_A_DATE.match(_plain(text)):
        raise RosterError(f"{quoted(text)} looks like a date. Spreadsheets turn 1-6 into a date, so write it as 1d6.")
    return str(parse_dice(_plain(text)))


def _flag(text: str) -> bool:
    if text.lower() not in (*_YES, *_NO):
        raise RosterError(f"{quoted(text)} is neither yes nor no.")
    return text.lower() in _YES


def _count(text: str) -> int:
    if not 0 <= (number := _whole(text)) <= COMBATANTS:
        raise RosterError(f"Give a count from 0 to {COMBATANTS}.")
    return number


CELL_READERS: dict[str, Callable[[str], Any]] = {
    **dict.fromkeys(("strength", "dexterity", "constitution"), _score),
    **dict.fromkeys(("strength_modifier", "damage_bonus", "attack_bonus", "weapon_attack_modifier"), _whole),
    **dict.fromkeys(("armor_class", "descending_armor_class"), _whole),
    **dict.fromkeys(("fighter", "counters", "breathes", "can_punch", "incorporeal", "defeated"), _flag),
    **dict.fromkeys(("weapon_damage", "touch_attack_damage"), _damage),
    "ac": _armor_class,
    "thac0": _numbers,
    "hit_dice": _hit_dice,
    "count": _count,
    "kind": partial(read_choice, choices=KINDS, noun="a kind of combatant"),
    "size": partial(read_choice, choices=SIZES, noun="a size"),
    "weapon_kind": partial(read_choice, choices=WEAPON_KINDS, noun="a kind of weapon"),
}
