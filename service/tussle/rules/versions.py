"""The version of the rules. A log entry names the version under which its action was taken."""

from contextlib import suppress
from typing import Any

from tussle.rules.errors import InvalidInput
from tussle.rules.notation import read_dice, read_hit_dice

RULES_VERSION = 2  # Rises whenever the same action and dice would give another result.

_DICE_FIELDS = ("damage", "binding", "amount")
_DEEPEST_FIELD = 5  # A table's rows, a row, its effects, an effect, its amount.


def with_version_1_notation(data: Any, field: str = "", depth: int = 0) -> Any:
    """Copy a request or a table in JSON form, with its notation replaced by the values that version 1 read from it.

    Version 1 read damage of `1-6` as -5, and Hit Dice of `1d4` as 1. Invalid data is left for validation to report.
    """
    if isinstance(data, dict) and depth < _DEEPEST_FIELD:
        return {name: with_version_1_notation(value, name, depth + 1) for name, value in data.items()}
    if isinstance(data, list) and depth < _DEEPEST_FIELD:
        return [with_version_1_notation(value, field, depth + 1) for value in data]
    if isinstance(data, str) and field == "hit_dice" and (found := read_hit_dice(data, half_dice=False)):
        return found.number
    if isinstance(data, str) and field in _DICE_FIELDS:
        with suppress(InvalidInput):
            return str(read_dice(data, ranges=False))
    return data
