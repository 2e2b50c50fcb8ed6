"""Encounters and checkpoints as plain JSON data. Whatever this writes, every later release has to read."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import fields
from typing import Any

from tussle.rules.encounter import (
    Checkpoint,
    Declaration,
    Encounter,
    Entanglement,
    Restraint,
    Seizure,
    Stance,
    WrestlingRoll,
)
from tussle.rules.errors import InvalidInput
from tussle.rules.sheet import QuickStrength, Sheet

FORMAT = 2  # Format 1 is the same without the additions, so it is read in the same way.

Data = dict[str, Any]

_AT_EASE = Stance()
_STANCE_FIELDS = [(each.name, getattr(_AT_EASE, each.name)) for each in fields(Stance)]
_WRITERS: dict[str, Callable[[Any], Any]] = {
    "grips": lambda grips: [list(grip) for grip in grips.items()],  # A list, since a JSON object need not keep order.
    "restraints": lambda restraints: [each._asdict() for each in restraints],
    "snares": lambda snares: [each._asdict() for each in snares],
    "seizures": lambda seizures: [each._asdict() for each in seizures],
    "carrier": str,
    "conditions": sorted,
    "declaration": lambda declaration: declaration._asdict(),
    "openings": sorted,
}
_READERS: dict[str, Callable[[Any], Any]] = {
    "grips": dict,
    "restraints": lambda restraints: tuple(Restraint(**each) for each in restraints),
    "snares": lambda snares: tuple(Entanglement(**each) for each in snares),
    "seizures": lambda seizures: tuple(Seizure(**each) for each in seizures),
    "carrier": str,
    "conditions": frozenset,
    "declaration": lambda declaration: Declaration(**declaration),
    "openings": frozenset,
}


def dump_encounter(encounter: Encounter) -> Data:
    sheets = [_dump_sheet(sheet) for sheet in encounter.sheets.values()]
    return {**_dump_fight(encounter), "sheets": sheets, "rulings": dict(encounter.rulings)}


def load_encounter(data: Mapping[str, Any]) -> Encounter:
    """Read what `dump_encounter` wrote, in this release or an earlier one."""
    try:
        stances, round_number, paused = _load_fight(data)
        sheets, rulings = _load_sheets(data["sheets"]), dict(data["rulings"])
    except (AttributeError, KeyError, TypeError) as error:
        raise InvalidInput(f"This is not an encounter as dump_encounter writes one ({error!r}).") from error
    return Encounter(sheets, {who: stances.get(who) or Stance() for who in sheets}, round_number, paused, rulings)


def dump_checkpoint(checkpoint: Checkpoint) -> Data:
    left = [_dump_sheet(sheet) for sheet in checkpoint.left.values()]
    written = {"left": left, "stand_ins": list(checkpoint.stand_ins), "damage": checkpoint.damage}
    if checkpoint.order:
        written["order"] = list(checkpoint.order)
    if checkpoint.edited:
        written["edited"] = {who: sheet and _dump_sheet(sheet) for who, sheet in checkpoint.edited.items()}
    if checkpoint.rulings is not None:
        written["rulings"] = checkpoint.rulings
    return _dump_fight(checkpoint, checkpoint.entered_with_conditions) | written


def load_checkpoint(data: Mapping[str, Any]) -> Checkpoint:
    return Checkpoint(
        *_load_fight(data),
        left=_load_sheets(data["left"]),
        stand_ins=tuple(data["stand_ins"]),
        damage=dict(data["damage"]),
        order=tuple(data.get("order", ())),
        edited={who: sheet and _load_sheet(sheet) for who, sheet in data.get("edited", {}).items()},
        rulings=data.get("rulings"),
        entered_with_conditions=tuple(who for who, written in data["stances"].items() if not written),
    )


def _dump_fight(fight: Encounter | Checkpoint, always: Collection[str] = ()) -> Data:
    """Anyone who is at ease is left out, unless they are among `always`."""
    stances = {who: data for who, stance in fight.stances.items() if (data := _dump_stance(stance)) or who in always}
    paused = None if fight.paused is None else {who: roll._asdict() for who, roll in fight.paused.items()}
    return {"format": FORMAT, "round": fight.round, "paused": paused, "stances": stances}


def _load_fight(data: Mapping[str, Any]) -> tuple[dict[str, Stance], int, dict[str, WrestlingRoll] | None]:
    if data["format"] not in range(1, FORMAT + 1):
        message = f"This encounter is in format {data['format']}, from a newer release of Tussle. Upgrade to open it."
        raise InvalidInput(message, "format", code="newer_format")
    stances = {who: _load_stance(written) for who, written in data["stances"].items()}
    rolls = data["paused"]
    return stances, data["round"], None if rolls is None else {who: WrestlingRoll(**rolls[who]) for who in rolls}


def _dump_stance(stance: Stance) -> Data:
    changed = ((name, value) for name, default in _STANCE_FIELDS if (value := getattr(stance, name)) != default)
    return {name: _WRITERS.get(name, int)(value) for name, value in changed}


def _load_stance(written: Mapping[str, Any]) -> Stance:
    return Stance(**{name: _READERS.get(name, int)(value) for name, value in written.items()})


def _dump_sheet(sheet: Sheet) -> Data:
    extras = {
        "assumed": sorted(sheet.assumed),
        "quick_strength": sheet.quick_strength and sheet.quick_strength._asdict(),
        "stand_in_for": sheet.stand_in_for,
        "reported": sorted(sheet.reported),
        "descending": sorted(sheet.descending),
    }
    return {"id": sheet.id, "values": dict(sheet.values), **{name: value for name, value in extras.items() if value}}


def _load_sheets(written: list[Data]) -> dict[str, Sheet]:
    return {each["id"]: _load_sheet(each) for each in written}


def _load_sheet(written: Data) -> Sheet:
    quick = QuickStrength(**written["quick_strength"]) if "quick_strength" in written else None
    assumed, reported, descending = (frozenset(written.get(name, ())) for name in ("assumed", "reported", "descending"))
    return Sheet(written["id"], written["values"], assumed, quick, written.get("stand_in_for"), reported, descending)
