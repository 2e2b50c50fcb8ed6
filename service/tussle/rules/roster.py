"""Entering and leaving an encounter, with Quick Strength (B15) and stand-ins (B19)."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from tussle.rules import limits
from tussle.rules.encounter import Stance
from tussle.rules.errors import InvalidInput, require_type
from tussle.rules.fields import TableName
from tussle.rules.modifiers import AmountRoll
from tussle.rules.notation import parse_dice
from tussle.rules.play import Play
from tussle.rules.position import Position
from tussle.rules.records import Modifier
from tussle.rules.sheet import QuickStrength, Sheet
from tussle.rules.ties import cut_loose, end_carries
from tussle.rules.validation import require_known_names

_QUICK_STRENGTH = {  # The dice, and the points for each whole Hit Die.
    "tiny": ("2d6", 0),
    "small": ("2d8", 0),
    "medium": ("3d6", 1),
    "large": ("4d6", 1),
    "huge": ("4d6", 2),
    "gigantic": ("4d6", 2),
}


def merge_combatants(play: Play, entries: Iterable[Mapping[str, Any]]) -> None:
    require_type(entries, Iterable, "combatants")
    merged, present = set(), set(play.stances)
    for index, entry in enumerate(entries):
        try:
            merged.add(_merge(play, entry, present))
        except InvalidInput as error:
            raise error.within("combatants", index) from None
    for who in merged - present:
        play.stances[who] = entering_stance(play.encounter.sheets[who])
    for who in sorted(merged):
        _roll_quick_strength(play, who)


def _merge(play: Play, entry: Mapping[str, Any], present: set[str]) -> str:
    require_type(entry, Mapping)
    who = entry.get("id")
    if not isinstance(who, str) or not who:
        raise InvalidInput("Every combatant needs an id, as text.", "id")
    if who in present and "conditions" in entry:
        entry = {name: value for name, value in entry.items() if name != "conditions"}
    _enter(play, (play.encounter.sheets.get(who) or Sheet(who)).merged(entry))
    if (table := (entry.get("weapon") or {}).get("table")) is not None:
        require_known_names(play, TableName(), table, "weapon", "table")
    return who


def _enter(play: Play, sheet: Sheet) -> None:
    if sheet.id not in play.stances:
        if len(play.stances) >= limits.COMBATANTS:
            raise InvalidInput(
                f"An encounter holds at most {limits.COMBATANTS} combatants. To make room, end the fight and let "
                "the fallen leave, or remove those who are no longer there."
            )
        play.stances[sheet.id] = Stance()
    play.encounter.sheets[sheet.id] = sheet


def entering_stance(sheet: Sheet) -> Stance:
    return Stance(conditions=frozenset(sheet.values.get("conditions", ())))


def _roll_quick_strength(play: Play, who: str) -> None:
    sheet = play.encounter.sheets[who]
    if not sheet.needs_quick_strength:
        return
    size, hit_dice = sheet.combatant.size, sheet.combatant.hit_dice
    dice, per_hit_die = _QUICK_STRENGTH[size]
    bonus = per_hit_die * int(hit_dice)
    modifiers = (Modifier(bonus, "B15", "Hit Dice"),) if bonus else ()
    strength = play.amount(who, "strength", AmountRoll(parse_dice(dice), modifiers))
    play.encounter.sheets[who] = replace(sheet, quick_strength=QuickStrength(size, hit_dice, strength))
    play.tell("strength.rolled", target=who)


def grabbed(position: Position, target: str, item: str | None) -> str:
    """The id that a grab goes against: a stand-in's, when the grab names an item of an incorporeal creature."""
    return f"{target}:{item}" if item and position.combatant(target).incorporeal else target


def bring_stand_in(play: Play, owner: str, item: str) -> None:
    who = grabbed(play, owner, item)
    if who in play.stances:
        return
    creature = play.combatant(owner)
    values = {name: getattr(creature, name) for name in ("kind", "side", "armor_class", "attack_bonus")}
    _enter(play, Sheet(who, {"name": item, "size": "small", **values}, stand_in_for=owner))
    play.stand_ins.append(who)
    _roll_quick_strength(play, who)


def leave(play: Play, who: str) -> set[str]:
    """Take a combatant out of the encounter, and return whoever lost a grip, a snare or a seizure by it."""
    freed = cut_loose(play, who)
    end_carries(play, who)
    for stance in play.stances.values():
        if who in stance.openings:
            stance.openings -= {who}
    del play.stances[who]
    play.left[who] = play.encounter.sheets.pop(who)
    return freed - {who}
