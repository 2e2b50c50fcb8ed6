"""Choosing a combatant's weapon and its kind (B14), and their touch attack (B18), from the attacks on a sheet."""

import re
from dataclasses import dataclass
from typing import Any

from tussle.readers.guesses.words import known_as, mentions, vocabulary, words
from tussle.readers.systems.number import ZERO, Number
from tussle.readers.systems.reading import Reading, SheetWeapon
from tussle.readers.text import fit_name
from tussle.rules import Dice, InvalidInput, parse_dice
from tussle.rules.limits import SCORE
from tussle.rules.notation import DICE_PATTERN, average, plain_signs

_WORDS_FOR_KINDS = {
    "natural": vocabulary(
        "antler beak bite butt charge claw constrict constriction crush fang fist foot gore headbutt hoof hoove horn "
        "hug jaw kick mandible paw peck pincer proboscis pseudopod rake ram rend slam stinger sting stomp tail talon "
        "teeth tendril tentacle tongue trample tusk wing"
    ),
    "small": vocabulary(
        "awl blackjack cestus chisel dagger dirk knife knive knuckle kris razor sap shears shiv stiletto"
    ),
    "large": vocabulary(
        "axe battleaxe blade broadsword claymore club cudgel cutlass falchion flail glaive greataxe greatclub "
        "greatsword halberd hammer handaxe hatchet javelin katana lance longsword mace maul morningstar pick pike "
        "pitchfork polearm quarterstaff rapier saber sabre scimitar scythe shortsword sickle spear staff star sword "
        "trident warhammer weapon whip"
    ),
    "missile": vocabulary("arrow blowgun boulder bow crossbow dart longbow musket pistol rifle rock shortbow sling"),
}
_KINDS = {word: kind for kind, known in _WORDS_FOR_KINDS.items() for word in known}
_TOUCHES = vocabulary("touch")
_DRAINS = re.compile(r"(energy|life|level|strength) drain", re.IGNORECASE)
_PUNCHES = vocabulary("fist punch unarmed")
_SPECIAL_ATTACKS = vocabulary(
    "acid breath breathe charm cloud engulf gaze howl ray roar scream song spit spore spray swallow swallowed wail web"
)
# In "1d6 + 1d4 fire", only the first dice are the weapon's own.
_FIRST_DICE = re.compile(r"\d{0,3}d\d{1,4}(?: ?[+-] ?\d{1,4}(?![\dd]))*")
_MULTIPLE = re.compile(r"(\d{0,2})d(\d{1,3}) ?[*x×] ?(\d{1,2})")


@dataclass(frozen=True)
class _Attack:
    listed: SheetWeapon
    kind: str
    dice: Dice | None
    has_known_kind: bool
    sure: bool


def choose_weapon(reading: Reading, monster: bool) -> tuple[dict[str, Any] | None, bool]:
    """Return the melee weapon with the most damage, or else a missile, and whether it was read without guessing."""
    attacks = [attack for listed in reading.weapons if (attack := _attack(listed, monster))]
    if not attacks:
        return None, True
    best = max(attacks, key=_preference)
    to_hit, to_damage = _bonuses(best, reading)
    weapon = {
        "name": fit_name(best.listed.name) or None,
        "kind": best.kind,
        "damage": best.dice and str(Dice(best.dice.sides, _bounded(to_damage + best.dice.bonus))),
        "attack_modifier": _bounded(to_hit) or None,
    }
    return _without_blanks(weapon), best.sure and to_hit.sure and to_damage.sure


def find_touch_attack(reading: Reading, monster: bool) -> dict[str, Any] | None:
    for listed in reading.weapons:
        if (attack := _attack(listed, monster)) and attack.kind == "touch":
            return _without_blanks({"name": fit_name(listed.name), "damage": attack.dice and str(attack.dice)})
    return None


def _attack(listed: SheetWeapon, monster: bool) -> _Attack | None:
    kind, known = _kind(listed, monster)
    dice, exact = _dice(listed.damage)
    is_special = mentions(words(listed.name.partition("(")[0]), _SPECIAL_ATTACKS) and not _kind_by_name(listed.name)
    is_harmless = dice is None and kind in ("natural", "missile") and not _is_by_weapon(listed)
    if kind != "touch" and (is_special or is_harmless):
        return None
    return _Attack(listed, kind, dice, known, listed.sure and known and (exact or (kind == "touch" and dice is None)))


def _kind(listed: SheetWeapon, monster: bool) -> tuple[str, bool]:
    name = words(listed.name)
    if mentions(name, _TOUCHES) or _DRAINS.match(listed.name):
        return "touch", True
    if mentions(name, _PUNCHES) and not monster:
        return "punch", True
    if kind := listed.kind or _kind_by_name(listed.name):
        return kind, True
    return "natural" if monster and not _is_by_weapon(listed) else "large", False


def _kind_by_name(name: str) -> str | None:
    """Names such as "Cudgel (as dagger)" and "Bite (poison)" go by their last known word."""
    known = [_KINDS[word] for written in words(name) if (word := known_as(written, _KINDS))]
    return known[-1] if known else None


def _is_by_weapon(listed: SheetWeapon) -> bool:
    return listed.by_weapon or (isinstance(listed.damage, str) and "weapon" in listed.damage.lower())


def _dice(written: object) -> tuple[Dice | None, bool]:
    """Return the dice, and whether they are exactly what was written."""
    text = plain_signs(str(written)[:200]).lower().strip() if isinstance(written, str | int) else ""
    if multiple := _MULTIPLE.fullmatch(text):
        return _parsed(f"{int(multiple[1] or 1) * int(multiple[3])}d{multiple[2]}"), False
    if whole := _parsed(text):
        return whole, "d" in text or "-" not in text  # Different dice can give the same range, so a range is a guess.
    first = _FIRST_DICE.search(text) or re.search(DICE_PATTERN, text)
    return first and _parsed(first[0]), False


def _parsed(text: str) -> Dice | None:
    try:
        dice = parse_dice(text)
        parse_dice(str(Dice(dice.sides, -SCORE)))  # There must be room to write any bonus after them.
    except InvalidInput:
        return None
    return dice if dice.sides or dice.bonus > 0 else None


def _preference(attack: _Attack) -> tuple[bool, bool, bool, float]:
    return attack.kind != "punch", attack.kind != "missile", attack.has_known_kind, average(attack.dice or Dice(()))


def _bonuses(attack: _Attack, reading: Reading) -> tuple[Number, Number]:
    listed = attack.listed
    if attack.kind != "missile":
        return listed.attack_modifier, listed.extra_damage - listed.strength_in_damage
    melee, missile = reading.attack_bonus, reading.missile_attack_bonus
    return listed.attack_modifier + (missile - melee if melee and missile else ZERO), listed.extra_damage


def _bounded(number: Number) -> int:
    return max(-SCORE, min(SCORE, int(number.value)))


def _without_blanks(entry: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in entry.items() if value is not None}
