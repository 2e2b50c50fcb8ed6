"""Working out whether the numbers under a plain "AC" heading are ascending or descending."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from tussle.readers.rosters.records import RosterError
from tussle.rules.notation import parse_numbers

_ONLY_ASCENDING, _ONLY_DESCENDING = 13, 4  # An AC of 13 or more is ascending, and 4 or less is descending.
_HOW_TO_SAY = 'Head the column "AAC" or "DAC", or give --ac ascending or --ac descending.'


class Direction(NamedTuple):
    name: str
    reason: str


def direction_of(rows: Sequence[Mapping[str, Any]]) -> Direction | None:
    """Use the evidence of the whole file. Return None if no row has a single number under AC."""
    written = [parse_numbers(row["ac"]) for row in rows if "ac" in row]
    bare = [first for first, second in written if second is None]
    if not bare:
        return None
    columns = {column for row in rows for column in row}
    signs = {
        Direction("ascending", f"{max(bare)} is too high for a descending AC"): max(bare) >= _ONLY_ASCENDING,
        Direction("descending", f"{min(bare)} is too low for an ascending AC"): min(bare) <= _ONLY_DESCENDING,
        Direction("descending", "the file uses THAC0"): "thac0" in columns and "attack_bonus" not in columns,
        Direction("descending", "the file also has AAC"): any({"ac", "armor_class"} <= row.keys() for row in rows),
    }
    shown = [direction for direction, holds in signs.items() if holds]
    if len({direction.name for direction in shown}) != 1:
        values = f"{min(bare)} to {max(bare)}" if min(bare) < max(bare) else min(bare)
        raise RosterError(f"AC ({values}) could be ascending or descending. {_HOW_TO_SAY}")
    return shown[0]
