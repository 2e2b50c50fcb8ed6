"""Which of the attacks on a sheet a combatant fights with, of what kind (B14), and his touch attack (B18)."""

import re
from dataclasses import dataclass
from typing import Any

from tussle.readers.systems.figure import ZERO, Figure
from tussle.readers.systems.formula import plain_signs
from tussle.readers.systems.reading import Arm, Reading
from tussle.readers.systems.words import fit_name, known_as, mentions, vocabulary, words
from tussle.rules import Dice, InvalidInput, parse_dice
from tussle.rules.limits import SCORE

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
_NO_BLOWS = vocabulary(
    "acid breath breathe charm cloud engulf gaze howl ray roar scream song spit spore spray swallow swallowed wail web"
)
_ONE_SUM = re.compile(r"\d{0,3}d\d{1,4}(?: ?[+-] ?\d{1,4}(?![\dd]))*")
_MULTIPLE = re.compile(r"(\d{0,2})d(\d{1,3}) ?[*x×] ?(\d{1,2})")
_RANGE = re.compile(r"([1-9]) ?- ?(\d{1,2})")


@dataclass(frozen=True)
class _Attack:
    arm: Arm
    kind: str
    dice: Dice | None
    has_known_kind: bool
    sure: bool


def missile_if(ranged: bool) -> str | None:
    return "missile" if ranged else None


def choose_weapon(reading: Reading, monster: bool) -> tuple[dict[str, Any] | None, bool]:
    """The melee weapon that does most damage, else a missile, and whether it was read without guessing."""
    attacks = [attack for arm in reading.arms if (attack := _attack(arm, monster))]
    if not attacks:
        return None, True
    best = max(attacks, key=_worth)
    to_hit, to_damage = _bonuses(best, reading)
    weapon = {
        "name": fit_name(best.arm.name) or None,
        "kind": best.kind,
        "damage": best.dice and str(Dice(best.dice.sides, _bounded(to_damage + best.dice.bonus))),
        "attack_modifier": _bounded(to_hit) or None,
    }
    return _without_blanks(weapon), best.sure and to_hit.sure and to_damage.sure


def find_touch_attack(reading: Reading, monster: bool) -> dict[str, Any] | None:
    for arm in reading.arms:
        if (attack := _attack(arm, monster)) and attack.kind == "touch":
            return _without_blanks({"name": fit_name(arm.name), "damage": attack.dice and str(attack.dice)})
    return None


def _attack(arm: Arm, monster: bool) -> _Attack | None:
    kind, known = _kind(arm, monster)
    dice, exact = _dice(arm.damage)
    is_special = mentions(words(arm.name.partition("(")[0]), _NO_BLOWS) and not _kind_by_name(arm.name)
    is_harmless = dice is None and kind in ("natural", "missile") and not _is_by_weapon(arm)
    if kind != "touch" and (is_special or is_harmless):
        return None
    return _Attack(arm, kind, dice, known, arm.sure and known and (exact or (kind == "touch" and dice is None)))


def _kind(arm: Arm, monster: bool) -> tuple[str, bool]:
    name = words(arm.name)
    if mentions(name, _TOUCHES) or _DRAINS.match(arm.name):
        return "touch", True
    if mentions(name, _PUNCHES) and not monster:
        return "punch", True
    if kind := arm.kind or _kind_by_name(arm.name):
        return kind, True
    return "natural" if monster and not _is_by_weapon(arm) else "large", False


def _kind_by_name(name: str) -> str | None:
    """Names such as "Cudgel (as dagger)" and "Bite (poison)" go by their last known word."""
    known = [_KINDS[word] for written in words(name) if (word := known_as(written, _KINDS))]
    return known[-1] if known else None


def _is_by_weapon(arm: Arm) -> bool:
    return arm.by_weapon or (isinstance(arm.damage, str) and "weapon" in arm.damage.lower())


def _dice(written: object) -> tuple[Dice | None, bool]:
    """The dice, and whether they are all that was written."""
    text = plain_signs(str(written)[:200]).lower().strip() if isinstance(written, str | int) else ""
    if (span := _RANGE.fullmatch(text)) and int(span[2]) > int(span[1]):
        return Dice((int(span[2]) - int(span[1]) + 1,), int(span[1]) - 1), False
    if multiple := _MULTIPLE.fullmatch(text):
        return _parsed(f"{int(multiple[1] or 1) * int(multiple[3])}d{multiple[2]}"), False
    first = _ONE_SUM.search(text)
    whole = _parsed(text)
    return whole or (_parsed(first[0]) if first else None), whole is not None


def _parsed(text: str) -> Dice | None:
    try:
        dice = parse_dice(text)
        parse_dice(str(Dice(dice.sides, -SCORE)))  # There must be room to write any bonus after them.
    except InvalidInput:
        return None
    return dice if dice.sides or dice.bonus > 0 else None


def _worth(attack: _Attack) -> tuple[bool, bool, bool, float]:
    dice = attack.dice or Dice(())
    average = sum(sides + 1 for sides in dice.sides) / 2 + dice.bonus
    return attack.kind != "punch", attack.kind != "missile", attack.has_known_kind, average


def _bonuses(attack: _Attack, reading: Reading) -> tuple[Figure, Figure]:
    arm = attack.arm
    if attack.kind != "missile":
        return arm.attack_modifier, arm.extra_damage - arm.strength_in_damage
    melee, missile = reading.attack_bonus, reading.missile_attack_bonus
    return arm.attack_modifier + (missile - melee if melee and missile else ZERO), arm.extra_damage


def _bounded(figure: Figure) -> int:
    return max(-SCORE, min(SCORE, int(figure.value)))


def _without_blanks(entry: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in entry.items() if value is not None}
