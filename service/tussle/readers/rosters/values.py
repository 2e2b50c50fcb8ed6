"""Reading one cell. An ambiguous value is refused, with a message that says how to write it."""

import re
import unicodedata
from collections.abc import Callable
from functools import partial
from typing import Any

from tussle.readers.guesses.seizing import preset_named
from tussle.readers.rosters.counts import Counted, read_count
from tussle.readers.rosters.printed import Armour, read_armour, read_hit_points, read_printed_hit_dice
from tussle.readers.rosters.records import RosterError
from tussle.readers.synonyms import find_choice, read_choice
from tussle.readers.text import plain_text, quoted
from tussle.rules import SIZES, parse_dice, parse_hit_dice
from tussle.rules.binding.seizing import SEIZING_PRESETS
from tussle.rules.combatant import KINDS, WEAPON_KINDS
from tussle.rules.limits import NAME_LENGTH
from tussle.rules.notation import DESCENDING_BASE, DICE_PATTERN, parse_armor_class, parse_numbers, plain_signs

_BLANKS = ("", "-", "--", "—", "–", "n/a", "?", "null")
_ERRORS = re.compile(r"#(?:[A-Z/0]+[!?]|N/A|NV|#+)|Err:[0-9]+")
# The parser accepts more than this, but here `3/1` or `3.1` is a date that the spreadsheet made of `3-1`.
_USUAL_HIT_DICE = re.compile(
    r"(?:hd:? ?)?(?:"
    r"(?:[1-9] )?(?:1 ?/ ?[2348]|[23] ?/ ?[34])|0?[.,](?:125|25|33+|5|75)0*"
    r"|(?:(?:0|[1-9][0-9]{0,2})(?:[.,](?:00?|50?))?|[0-9]{0,3}d[0-9]{1,2})\**(?: ?[+-] ?[1-9][0-9]?)?"
    r") ?\**(?: ?hd)?(?: ?\([^()]*\))?"
)
_SEVERAL_HIT_DICE = re.compile(
    r"(?:[0-9]{1,2}(?:\+[0-9])?\** ?(?:to|or) ?[0-9+]{1,4}|[0-9]{1,2} ?- ?(?:[4-9]|[12][0-9])"
    r"|[0-9d+-]{1,6} ?(?:hp|hit points?))\**(?: ?\([^()]*\))?"
)
_LIKE_A_DATE = re.compile(r"[0-9]+[-./ ]+(?:[^\W\d]{3}|[0-9])|[^\W\d]{3,4}[-./ ]+[0-9]|[0-9]{5}")
_LOWEST_USUAL_THAC0 = 7
_UNSTATED_COUNTS = ("varies", "variable", "special", "see below", "several", "many")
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
    return plain_signs(plain_text(text)).lower().strip()


def _numbers(text: str) -> tuple[int, int | None]:
    return parse_numbers(_plain(text))


def _whole(text: str) -> int:
    number, bracketed = _numbers(text)
    if bracketed is not None:
        raise RosterError(f"{quoted(text)} is not a whole number.")
    return number


def _armor_class(text: str) -> Armour:
    """Its direction is worked out later, from the whole file."""
    armour = read_armour(_plain(text))
    if armour is None or re.match(r"[-+]? ?[0-9]+(?:[.,][0-9]*[1-9]|-|/[0-9]+/|[a-z])", _plain(text)):
        raise RosterError(f"{quoted(text)} is not a whole number.")
    if (pair := re.match(r"[^\[(]*\[[-+ 0-9]+\]", _plain(text))) and (armour.ascending is None or not armour.sure):
        parse_armor_class(pair[0])
    return armour


def _one_armor_class(text: str) -> int:
    """Under "AAC" or "DAC", only a remark can follow the number."""
    return _whole(re.sub(r" ?\([^()]*\)$", "", text))


def _score(text: str) -> int:
    """`16 (+2)` is 16, and exceptional Strength such as `18/76` is 18."""
    if _plain(text).startswith(("+", "-")):
        raise RosterError(f'{quoted(text)} is a modifier, and not a score. Put a Strength modifier under "Str mod".')
    return 18 if re.fullmatch(r"18 ?/ ?[0-9]{2,3}", text) else _numbers(text)[0]


def _hit_dice(text: str) -> tuple[float, bool]:
    """Also return whether there is no doubt of them."""
    plain = _plain(text)
    if _SEVERAL_HIT_DICE.fullmatch(plain) and (printed := read_printed_hit_dice(plain)):
        return printed
    if _USUAL_HIT_DICE.fullmatch(plain):
        return parse_hit_dice(plain), True
    if _LIKE_A_DATE.match(text):
        raise RosterError(f"{quoted(text)} looks like a date. Spreadsheets turn 1/2 and 3-1 into dates. {_AS_TEXT}")
    raise RosterError(f'{quoted(text)} is not one number of Hit Dice, such as 3, "3+1" or 0.5.')


def _hit_points(text: str) -> list[int]:
    plain = re.sub(r"[.,]0$", "", _plain(text))
    totals = [int(plain)] if re.fullmatch("-[0-9]{1,4}", plain) else read_hit_points(plain)
    if not totals or re.match(r"[0-9]+(?:\.[0-9]|/[0-9]+/[0-9]{4})", plain):
        raise RosterError(f"{quoted(text)} is not a number of hit points, or a list of them.")
    return totals


class PrintedDamage(str):
    """Damage that is more than one roll of dice, such as `1-8/1-8/1-8` or `1d4 + poison`."""


def _weapon_damage(text: str) -> str:
    plain = _plain(text)
    has_dice = re.search(r"[0-9]d[0-9]|^d[0-9]|(?:^|[/ ])[0-9]{1,2} ?- ?[0-9]{1,2}(?![0-9]|-[0-9])", plain)
    has_more = re.search(r"[/,;(x×] ?[0-9d]|[a-z]{2}", plain)
    if (has_dice and has_more) or (re.search("[a-z]{4}", plain) and not _LIKE_A_DATE.fullmatch(plain[:5])):
        return PrintedDamage(plain_text(text))
    return _damage(text)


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


def _seizing_attack(text: str) -> dict[str, str]:
    """Read a preset or another word for it, with any dice for each round: `constrict 2d4`."""
    if text.lower() in (*_NO, "none"):
        return {}
    preset = "constrict" if text.lower() in _YES else find_choice(text, SEIZING_PRESETS) or preset_named(text)
    dice = re.search(DICE_PATTERN, _plain(text))
    preset = preset or read_choice(text, SEIZING_PRESETS, "a kind of seizing attack")
    return {"preset": preset} | ({"each_round": _damage(dice[0])} if dice else {})


def _to_hit(text: str) -> tuple[int, bool]:
    """Return the attack bonus, and whether it is sure. A high number with no sign is more likely to be a THAC0."""
    number = _numbers(text)[0]
    is_bonus = _plain(text).startswith(("+", "-")) or number < _LOWEST_USUAL_THAC0
    return (number, True) if is_bonus else (DESCENDING_BASE - number, False)


def _count(text: str) -> Counted:
    """A book's number appearing has a second number in brackets, for the lair. That is used only after a 0."""
    first, *others = re.split(r" ?[(,;] ?(?![0-9]{3})", re.sub(r"^[x×] ?|[.,]0+$|\)", "", _plain(text)))
    counted = read_count(others[0] if others and first == "0" else first)
    if counted.number is None and first in _UNSTATED_COUNTS:
        return Counted("", random=first)
    return counted if counted.number is not None or counted.random else Counted("", _whole(text))


CELL_READERS: dict[str, Callable[[str], Any]] = {
    **dict.fromkeys(("strength", "dexterity", "constitution"), _score),
    **dict.fromkeys(("strength_modifier", "damage_bonus", "attack_bonus", "weapon_attack_modifier"), _whole),
    **dict.fromkeys(("armor_class", "descending_armor_class"), _one_armor_class),
    "base_attack_bonus": _whole,
    "base_thac0": _numbers,
    "to_hit": _to_hit,
    "hit_points": _hit_points,
    **dict.fromkeys(("fighter", "counters", "breathes", "can_punch", "incorporeal", "defeated"), _flag),
    "weapon_damage": _weapon_damage,
    "touch_attack_damage": _damage,
    "seizing_attack": _seizing_attack,
    **{f"seizing_attack_{part}": _damage for part in ("damage", "each_round", "binding")},
    **{f"seizing_attack_{part}": _whole for part in ("limbs", "sever", "margin")},
    "seizing_attack_engulfs": _flag,
    "ac": _armor_class,
    "thac0": _numbers,
    "hit_dice": _hit_dice,
    "count": _count,
    "kind": partial(read_choice, choices=KINDS, noun="a kind of combatant"),
    "size": partial(read_choice, choices=SIZES, noun="a size"),
    "weapon_kind": partial(read_choice, choices=WEAPON_KINDS, noun="a kind of weapon"),
}
