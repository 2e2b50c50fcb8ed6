"""Reading one cell. Whatever could mean two things is refused, with the way to say which."""

import re
import unicodedata
from collections.abc import Callable, Collection, Mapping
from typing import Any

from tussle.readers.lines.words import squash
from tussle.readers.rosters.records import RosterError, quoted
from tussle.rules import SIZES, Dice, parse_dice, parse_hit_dice
from tussle.rules.combatant import KINDS, WEAPON_KINDS
from tussle.rules.errors import unknown_name
from tussle.rules.limits import COMBATANTS, NAME_LENGTH

_SIGNS = str.maketrans("−–—‐⁄", "----/")
_BLANKS = ("", "-", "--", "—", "–", "n/a", "?", "null")
_ERRORS = re.compile(r"#(?:[A-Z/0]+[!?]|N/A|NV|#+)|Err:[0-9]+")
_WHOLE = r"([+-]? ?[0-9]{1,9})(?:[.,]0{1,2})?"
_HIT_DICE = re.compile(
    r"(?:hd:? ?)?(?:"
    r"(?:[1-9] )?(?:1 ?/ ?[2348]|[23] ?/ ?[34])|0?[.,](?:125|25|33+|5|75)0*"
    r"|(?:(?:0|[1-9][0-9]{0,2})(?:[.,](?:00?|50?))?|[0-9]{0,3}d[0-9]{1,2})\**(?: ?[+-] ?[1-9][0-9]?)?"
    r") ?\**(?: ?hd)?(?: ?\([^()]*\))?"
)
_LIKE_A_DATE = re.compile(r"[0-9]+[-./ ]+(?:[^\W\d]{3}|[0-9])|[^\W\d]{3,4}[-./ ]+[0-9]|[0-9]{5}")
_AS_TEXT = "Format that column as Text in the spreadsheet, and type the value again."
_YES = ("yes", "y", "true", "t", "1", "x", "on", "✓", "✔", "ja", "wahr", "oui", "vrai", "sí", "si", "verdadero")
_NO = ("no", "n", "false", "f", "0", "off", "nein", "falsch", "non", "faux", "falso")
_DICE_SIDES = (2, 3, 4, 6, 8, 10, 12, 20)
KIND_WORDS = {
    **dict.fromkeys(("character", "pc", "player", "playercharacter"), "character"),
    **dict.fromkeys(("monster", "npc"), "monster"),
}
_SIZE_WORDS = {size[0]: size for size in SIZES} | {"gargantuan": "gigantic", "mansized": "medium", "med": "medium"}


def tidy(cell: object) -> str | None:
    """Its text, or None if it is blank. The marks that keep a spreadsheet's hands off a value are dropped."""
    if isinstance(cell, list | dict):
        raise RosterError("Give one value here, not a list or a table.")
    text = " ".join(unicodedata.normalize("NFC", "" if cell is None else str(cell)).split())
    text = re.sub(r"""^="(.*)"$|^'(?=[-+0-9])""", r"\1", text)
    if _ERRORS.fullmatch(text) or text.startswith("="):
        raise RosterError(f"{quoted(text)} is a spreadsheet's formula or error, and not a value. {_AS_TEXT}")
    if len(text) > NAME_LENGTH or re.search("[\0\ud800-\udfff]", text):
        raise RosterError(f"Give text of at most {NAME_LENGTH} characters, with no NUL.")
    return None if text.lower() in _BLANKS else text


def plain(text: str) -> str:
    spaced = re.sub("([¼½¾⅓⅛])", r" \1", text)
    return unicodedata.normalize("NFKC", spaced).translate(_SIGNS).lower().strip()


def whole(text: str) -> int:
    if (found := re.fullmatch(_WHOLE, plain(text))) is None:
        raise RosterError(f"{quoted(text)} is not a whole number.")
    return int(found[1].replace(" ", ""))


def pair(text: str) -> tuple[int, int | None]:
    """A number, and the one in brackets after it, as in `5 [14]`."""
    found = re.fullmatch(rf"{_WHOLE} ?[\[(] ?{_WHOLE} ?[\])]", plain(text))
    return (whole(found[1]), whole(found[2])) if found else (whole(text), None)


def _score(text: str) -> int:
    """`16 (+2)` is 16, and exceptional Strength such as `18/76` is 18."""
    if plain(text).startswith(("+", "-")):
        raise RosterError(f'{quoted(text)} is a modifier, and not a score. That of Strength goes under "Str mod".')
    return 18 if re.fullmatch(r"18 ?/ ?[0-9]{2,3}", text) else pair(text)[0]


def _hit_dice(text: str) -> float:
    if _HIT_DICE.fullmatch(plain(text)):
        return parse_hit_dice(plain(text))
    if _LIKE_A_DATE.match(text):
        raise RosterError(f"{quoted(text)} looks like a date, which a spreadsheet makes of 1/2 or 3-1. {_AS_TEXT}")
    raise RosterError(f'{quoted(text)} is not one number of Hit Dice, such as 3, "3+1" or 0.5.')


def _damage(text: str) -> str:
    if re.fullmatch(r"[+-] ?[0-9]+", plain(text)):
        raise RosterError(f'{quoted(text)} is a bonus, and not dice. Head that column "Damage bonus".')
    if span := re.fullmatch(r"([1-9][0-9]?) ?- ?([1-9][0-9]?)", plain(text)):
        return _dice_for_range(int(span[1]), int(span[2]), text)
    if not re.search(r"(?<![a-z])d ?[0-9%]", plain(text)) and _LIKE_A_DATE.match(text):
        raise RosterError(f"{quoted(text)} looks like a date, which a spreadsheet makes of 1-6. Write dice: 1d6.")
    return str(parse_dice(plain(text)))


def _dice_for_range(least: int, most: int, text: str) -> str:
    if most % least == 0 and most // least in _DICE_SIDES:
        return str(Dice((most // least,) * least))
    if most - least + 1 in _DICE_SIDES:
        return str(Dice((most - least + 1,), least - 1))
    raise RosterError(f"No usual dice give {quoted(text)}. Write the dice, such as 2d4+1.")


def _flag(text: str) -> bool:
    if text.lower() not in (*_YES, *_NO):
        raise RosterError(f"{quoted(text)} is neither yes nor no.")
    return text.lower() in _YES


def _count(text: str) -> int:
    if not 0 <= (number := whole(text)) <= COMBATANTS:
        raise RosterError(f"Give a count from 0 to {COMBATANTS}.")
    return number


def _one_of(choices: Collection[str], others: Mapping[str, str], noun: str) -> Callable[[str], str]:
    def read(text: str) -> str:
        if (found := others.get(squash(text), squash(text))) not in choices:
            raise RosterError(unknown_name(text, choices, noun))
        return found

    return read


READERS: dict[str, Callable[[str], Any]] = {
    **dict.fromkeys(("strength", "dexterity", "constitution"), _score),
    **dict.fromkeys(("strength_modifier", "damage_bonus", "attack_bonus", "weapon_attack_modifier"), whole),
    **dict.fromkeys(("armor_class", "descending_armor_class"), whole),
    **dict.fromkeys(("ac", "thac0"), pair),
    **dict.fromkeys(("fighter", "counters", "breathes", "can_punch", "incorporeal", "defeated"), _flag),
    **dict.fromkeys(("weapon_damage", "touch_attack_damage"), _damage),
    "hit_dice": _hit_dice,
    "count": _count,
    "kind": _one_of(KINDS, KIND_WORDS, "a kind of combatant"),
    "size": _one_of(SIZES, _SIZE_WORDS, "a size"),
    "weapon_kind": _one_of(WEAPON_KINDS, {"ranged": "missile"}, "a kind of weapon"),
}
