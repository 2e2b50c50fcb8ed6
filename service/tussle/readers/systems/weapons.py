"""Choosing a combatant's weapon and its kind (B14), and their touch attack (B18), from the attacks on a sheet."""

from dataclasses import dataclass
from typing import Any

from tussle.readers.guesses.attacks import acts_as_a_touch, is_named_a_touch, kind_by_name, role_of, without_count
from tussle.readers.guesses.creature import Attack
from tussle.readers.guesses.dice import read_damage
from tussle.readers.guesses.words import mentions, vocabulary, words
from tussle.readers.systems.number import ZERO, Number
from tussle.readers.systems.reading import Reading, SheetWeapon
from tussle.readers.text import fit_name
from tussle.rules import Dice
from tussle.rules.limits import SCORE
from tussle.rules.notation import average

_PUNCHES = vocabulary("fist punch unarmed")
_MOST_WEAPONS = 100


@dataclass(frozen=True)
class _Candidate:
    listed: SheetWeapon
    kind: str
    dice: Dice | None
    has_known_kind: bool
    is_ordinary: bool
    sure: bool


def choose_weapon(reading: Reading, monster: bool) -> tuple[dict[str, Any] | None, bool]:
    """Return the ordinary melee attack with the most damage, or else a missile, and whether that is certain."""
    candidates = _candidates(reading, monster)
    if not candidates:
        return None, not any(read_damage(listed.damage)[0] for listed in reading.weapons[:_MOST_WEAPONS])
    best = max(candidates, key=_preference)
    to_hit, to_damage = _bonuses(best, reading)
    weapon = {
        "name": _name(best.listed) or None,
        "kind": best.kind,
        "damage": best.dice and _plus(best.dice, to_damage),
        "attack_modifier": _bounded(to_hit) or None,
    }
    has_no_rival = len(candidates) == 1 and kind_by_name(best.listed.name) is not None
    return _without_blanks(weapon), best.sure and (best.is_ordinary or has_no_rival) and to_hit.sure and to_damage.sure


def main_melee_weapon(reading: Reading, monster: bool) -> SheetWeapon | None:
    melee = [candidate for candidate in _candidates(reading, monster) if candidate.kind != "missile"]
    return max(melee, key=_preference).listed if melee else None


def find_touch_attack(reading: Reading, monster: bool) -> dict[str, Any] | None:
    for candidate in _candidates(reading, monster):
        if candidate.kind == "touch":
            return _without_blanks({"name": _name(candidate.listed), "damage": candidate.dice and str(candidate.dice)})
    return None


def as_attacks(reading: Reading) -> list[Attack]:
    """Every listed attack, with all its bonuses worked into its dice, since a seizing attack takes none."""
    attacks = []
    for listed in reading.weapons[:_MOST_WEAPONS]:
        dice = read_damage(listed.damage)[0]
        bonus = listed.extra_damage - listed.strength_in_damage + (reading.damage_bonus or ZERO)
        attacks.append(_as_attack(listed, _plus(dice, bonus) if dice and bonus.value else None))
    return attacks


def _as_attack(listed: SheetWeapon, damage: str | None = None) -> Attack:
    printed = str(listed.damage)[:200] if isinstance(listed.damage, str | int) else ""
    return Attack(listed.name, damage or printed, listed.text, listed.count)


def _candidates(reading: Reading, monster: bool) -> list[_Candidate]:
    return [found for listed in reading.weapons[:_MOST_WEAPONS] if (found := _candidate(listed, reading, monster))]


def _candidate(listed: SheetWeapon, reading: Reading, monster: bool) -> _Candidate | None:
    """A power counts only where the system itself lists it as a blow or a missile."""
    attack = _as_attack(listed)
    role = role_of(attack)
    if role in ("breath", "follow_up") or (role == "power" and listed.kind is None):
        return None
    dice, exact = read_damage(listed.damage)
    if is_named_a_touch(_name(listed)) or (monster and acts_as_a_touch(attack, reading.traits)):
        return _Candidate(listed, "touch", dice, True, True, listed.sure and (exact or dice is None))
    kind, known = _kind(listed, monster)
    if dice is None and kind in ("natural", "missile") and not _is_by_weapon(listed):
        return None
    is_ordinary = role == "ordinary" or (not monster and known)
    return _Candidate(listed, kind, dice, known, is_ordinary, listed.sure and known and exact)


def _kind(listed: SheetWeapon, monster: bool) -> tuple[str, bool]:
    if mentions(words(listed.name), _PUNCHES) and not monster:
        return "punch", True
    if kind := listed.kind or kind_by_name(listed.name):
        return kind, not (monster and words(listed.name) == ["maul"])  # It may be the verb.
    return "natural" if monster and not _is_by_weapon(listed) else "large", False


def _is_by_weapon(listed: SheetWeapon) -> bool:
    return listed.by_weapon or (isinstance(listed.damage, str) and "weapon" in listed.damage.lower())


def _preference(one: _Candidate) -> tuple[bool, bool, bool, bool, bool, float]:
    harms = one.dice is not None or one.kind != "touch"
    is_melee = one.kind != "missile"
    return one.kind != "punch", is_melee, harms, one.is_ordinary, one.has_known_kind, average(one.dice or Dice(()))


def _bonuses(candidate: _Candidate, reading: Reading) -> tuple[Number, Number]:
    listed = candidate.listed
    if candidate.kind != "missile":
        return listed.attack_modifier, listed.extra_damage - listed.strength_in_damage
    melee, missile = reading.attack_bonus, reading.missile_attack_bonus
    return listed.attack_modifier + (missile - melee if melee and missile else ZERO), listed.extra_damage


def _name(listed: SheetWeapon) -> str:
    return fit_name(without_count(listed.name)[0])


def _plus(dice: Dice, bonus: Number) -> str:
    return str(Dice(dice.sides, _bounded(bonus + dice.bonus)))


def _bounded(number: Number) -> int:
    return max(-SCORE, min(SCORE, int(number.value)))


def _without_blanks(entry: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in entry.items() if value is not None}
