"""Which way a bare "AC" runs: 5 is good armour in one game, and next to none in another."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from tussle.readers.rosters.records import RosterError

DIRECTIONS = {"ascending": "armor_class", "descending": "descending_armor_class"}

_BOTH_FORMS_SUM = 19
_ONLY_ASCENDING, _ONLY_DESCENDING = 13, 4  # From this up, and from this down.
_HOW_TO_SAY = 'Head the column "AAC" or "DAC", or give --ac ascending or --ac descending.'


class Direction(NamedTuple):
    name: str
    reason: str


def direction_of(rows: Sequence[Mapping[str, Any]]) -> Direction | None:
    """By what the whole file shows. None if no row needs it."""
    bare = [row["ac"][0] for row in rows if "ac" in row and row["ac"][1] is None]
    if not bare:
        return None
    columns = {column for row in rows for column in row}
    signs = {
        Direction("ascending", f"{max(bare)} is too high to descend"): max(bare) >= _ONLY_ASCENDING,
        Direction("descending", f"{min(bare)} is too low to ascend"): min(bare) <= _ONLY_DESCENDING,
        Direction("descending", "it stands beside THAC0"): "thac0" in columns and "attack_bonus" not in columns,
        Direction("descending", "it stands beside AAC"): any({"ac", "armor_class"} <= row.keys() for row in rows),
    }
    shown = [direction for direction, holds in signs.items() if holds]
    if len({direction.name for direction in shown}) != 1:
        values = f"{min(bare)} to {max(bare)}" if min(bare) < max(bare) else min(bare)
        raise RosterError(f"AC ({values}) could be ascending or descending. {_HOW_TO_SAY}")
    return shown[0]


def armour_class(written: tuple[int, int | None], direction: str | None) -> tuple[str, int]:
    """The field and its value. `5 [14]` has both forms, the descending one first as a rule."""
    first, second = written
    if second is None:
        return DIRECTIONS[direction or "ascending"], first
    if first + second != _BOTH_FORMS_SUM:
        raise RosterError(f"The two forms of AC {first} [{second}] should add up to {_BOTH_FORMS_SUM}. Give only one.")
    return "descending_armor_class", first
