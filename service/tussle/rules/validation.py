"""Checks that the combatants, tables and snares named in some input exist in the encounter."""

from typing import Any

from tussle.rules.errors import InvalidInput, require_type, unknown_name
from tussle.rules.fields import CombatantId, Field, ListOf, Record, SnareName, TableName
from tussle.rules.maneuvers.built_in import TABLE_ALIASES
from tussle.rules.position import Position


def require_combatant(position: Position, who: str, *path: str | int) -> None:
    require_type(who, str, *path)
    if who not in position.stances:
        message = f'Nobody in this encounter has the id "{who}". Send them in "combatants" first.'
        raise InvalidInput(message, *path, code="unknown_combatant")


def require_known_names(position: Position, field: Field, value: Any, *path: str | int) -> None:
    """Check every combatant's id, table's name and snare's name in a value that `field` has read."""
    match field:
        case CombatantId():
            require_combatant(position, value, *path)
        case TableName() if position.table(value) is None:
            raise InvalidInput(unknown_name(value, [*position.tables, *TABLE_ALIASES], "a maneuver table"), *path)
        case SnareName() if position.snare_name(value) is None:
            raise InvalidInput(unknown_name(value, position.snares, "a ready-made snare"), *path)
        case ListOf():
            for index, item in enumerate(value):
                require_known_names(position, field.item, item, *path, index)
        case Record():
            # A misspelt table is reported before a combatant who has not been sent yet.
            for name in sorted(value, key=lambda name: isinstance(field.fields[name], CombatantId)):
                require_known_names(position, field.fields[name], value[name], *path, name)
