"""Working out whether the numbers under a plain "AC" heading are ascending or descending."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from tussle.readers.rosters.printed import ONLY_ASCENDING, ONLY_DESCENDING, UNARMOURED
from tussle.readers.rosters.records import RosterError


class Direction(NamedTuple):
    name: str
    reason: str
    sure: bool = True


def direction_of(rows: Sequence[Mapping[str, Any]]) -> Direction | None:
    """Use the evidence of the whole file. Return None if no row has a single number under AC."""
    bare = [row["ac"].first for row in rows if "ac" in row and row["ac"].ascending is None]
    if not bare:
        return None
    columns = {column for row in rows for column in row}
    signs = {
        Direction("ascending", f"{max(bare)} is too high for a descending AC"): max(bare) > ONLY_ASCENDING,
        Direction("descending", f"{min(bare)} is too low for an ascending AC"): min(bare) <= ONLY_DESCENDING,
        Direction("descending", "the file uses THAC0"): "thac0" in columns and "attack_bonus" not in columns,
        Direction("descending", "the file also has AAC"): any({"ac", "armor_class"} <= row.keys() for row in rows),
    }
    hints = {
        Direction("ascending", f"none is under {UNARMOURED}", max(bare) == ONLY_ASCENDING): min(bare) >= UNARMOURED,
        Direction("descending", f"all are under {UNARMOURED}", False): max(bare) < UNARMOURED,
    }
    shown = [each for each, holds in signs.items() if holds] or [each for each, holds in hints.items() if holds]
    if len({direction.name for direction in shown}) != 1:
        values = f"{min(bare)} to {max(bare)}" if min(bare) < max(bare) else min(bare)
        raise RosterError(
            f'AC ({values}) could be ascending or descending. Head the column "AAC" or "DAC".', needs="ac"
        )
    return shown[0]
