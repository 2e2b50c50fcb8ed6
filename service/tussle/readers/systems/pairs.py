"""Armour class and attack bonus, where a sheet stores both an ascending and a descending form."""

from tussle.readers.systems.figure import Figure

_PIVOT = 19


def ascending_of(ascending: Figure | None, descending: Figure | None, world_ascends: object) -> Figure | None:
    """The two can drift apart. The world's setting says which one the table plays by; a file does not."""
    converted = descending and _PIVOT - descending
    if ascending is None or converted is None:
        return _only_one(ascending or converted, is_played=world_ascends is not (ascending is None))
    if ascending.value == 0 and converted.value == _PIVOT:
        return None  # Both are 0, as on a new sheet.
    if isinstance(world_ascends, bool):
        return ascending if world_ascends else converted
    return (ascending if ascending.value else converted).doubted(ascending.value != converted.value)


def _only_one(figure: Figure | None, is_played: bool) -> Figure | None:
    return figure and figure.doubted(not is_played)
