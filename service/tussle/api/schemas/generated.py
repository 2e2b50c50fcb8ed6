"""Generates marshmallow schemas from the rules' own specification of their fields."""

from collections.abc import Callable
from typing import Any

from marshmallow import Schema, fields

from tussle.api.schemas import base
from tussle.rules import fields as rules
from tussle.rules.binding.presets import SNARE_FORM
from tussle.rules.maneuvers.table import TABLE_FORM
from tussle.rules.options import OPTIONS
from tussle.rules.sheet import COMBATANT

_SCHEMAS: dict[rules.Record, type[Schema]] = {}  # OpenAPI needs one class for each name.


def schema_of(record: rules.Record, *, nullable: bool = True, **extra: fields.Field[Any]) -> type[Schema]:
    """With `nullable`, an optional field accepts null. `extra` adds fields, or replaces generated ones."""
    if record not in _SCHEMAS:
        declared = dict(extra)
        for name, field in record.fields.items():
            if name in extra:
                continue
            required = name in record.required
            options = {"metadata": {"description": record.help[name]}} if record.help else {}
            declared[name] = _field(field, nullable, required=required, allow_none=nullable and not required, **options)
        _SCHEMAS[record] = base.Strict.from_dict(declared, name=f"{record.name}Schema")
    return _SCHEMAS[record]


def _field(field: rules.Field, nullable: bool, **options: Any) -> fields.Field[Any]:
    match field:
        case rules.Record():
            return fields.Nested(schema_of(field, nullable=nullable), **options)
        case rules.ListOf():
            return base.BoundedList(_field(field.item, nullable), field.most, **options)
        case rules.Text():
            kind = base.StoredName if isinstance(field, rules.TableName | rules.SnareName) else base.Text
            return kind(field.most, field.least, **options)
        case rules.Integer():
            return base.Integer(field.least, field.most, **options)
        case rules.Choice():
            return base.Choice(field.choices, field.noun, **options)
    return _WITHOUT_ARGUMENTS[type(field)](**options)


_WITHOUT_ARGUMENTS: dict[type, Callable[..., fields.Field[Any]]] = {
    rules.Flag: base.Flag,
    rules.DiceText: base.dice_field,
    rules.HitDice: base.hit_dice_field,
}

# These have no defaults, since a field that is left out keeps what is stored.
CombatantSchema = schema_of(COMBATANT)
OptionsSchema = schema_of(OPTIONS)
SnareFormSchema = schema_of(SNARE_FORM)
# The fields that a GET adds are accepted and ignored, so that a table can be fetched, edited and stored again.
_HEADING: dict[str, Any] = {"name": base.Text(), "version": base.Integer(0, 2**31), "built_in": base.Flag()}
TableFormSchema = schema_of(TABLE_FORM, nullable=False, **_HEADING)
