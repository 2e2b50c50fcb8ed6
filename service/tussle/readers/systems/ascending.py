"""Armour class and attack bonus, where a sheet stores both an ascending and a descending form."""

from tussle.readers.systems.number import Number
from tussle.rules.notation import DESCENDING_BASE


def ascending_of(ascending: Number | None, descending: Number | None, world_ascends: object) -> Number | None:
    """The two forms can disagree. The world's setting says which is in use, but an exported file lacks it."""
    converted = descending and DESCENDING_BASE - descending
    if ascending is None or converted is None:
        only = ascending or converted
        return only and only.as_guess(world_ascends is (ascending is None))  # The world uses the missing form.
    if ascending.value == 0 and converted.value == DESCENDING_BASE:
        return None  # Both are 0, as on a new sheet.
    if isinstance(world_ascends, bool):
        return ascending if world_ascends else converted
    return (ascending if ascending.value else converted).as_guess(ascending.value != converted.value)
