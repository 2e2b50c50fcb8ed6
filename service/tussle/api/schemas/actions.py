"""The body of an action. Each type's schema is made from the fields of its class in the rules."""

import dataclasses
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from marshmallow import Schema, ValidationError, fields, post_load

from tussle.api.schemas.base import BoundedList, Choice, Flag, Integer, Sparse, Strict, TableName, Text, dice_field
from tussle.api.schemas.combatants import CombatantSchema, OptionsSchema, WeaponSchema
from tussle.rules import Action, limits, read_action
from tussle.rules.actions import ABILITIES, ACTIONS, MAX_THROW
from tussle.rules.binding.presets import SNARE_PRESETS
from tussle.rules.dice import PURPOSES
from tussle.rules.encounter import INTENTS, LIMBS, ON_PIN
from tussle.rules.request import VISIBILITIES, ActionRequest
from tussle.rules.statuses import LASTING_CONDITIONS, STATUSES
from tussle.rules.validation import RECOVERABLE

MOST_COUNTED = 2**53 - 1  # The largest revision, cursor or round: all that JavaScript can count exactly.
MOST_SUPPLIED_ROLLS = 5000

_ID_LENGTH = 2 * limits.NAME_LENGTH + 1  # A stand-in's id joins a creature's id to an item's name.
_TYPE = Choice(ACTIONS, "a type of action")
_FIELDS: dict[str, Callable[..., fields.Field[Any]]] = {
    **dict.fromkeys(("actor", "target"), partial(Text, _ID_LENGTH)),
    **dict.fromkeys(("item", "name"), Text),
    **dict.fromkeys(("modifier", "effect_modifier", "armor_class"), Integer),
    **dict.fromkeys(("pause", "fragile", "gentle", "attack_roll"), Flag),
    **dict.fromkeys(("add", "remove"), partial(BoundedList, Choice(LASTING_CONDITIONS, "a lasting condition"), 20)),
    "intent": partial(Choice, INTENTS, "an intent"),
    "distance": partial(Integer, 0, MAX_THROW),
    "on_pin": partial(Choice, ON_PIN, "a choice against a really large foe"),
    "round": partial(Integer, 0, MOST_COUNTED),
    "weapon": partial(fields.Nested, WeaponSchema),
    "maneuver": TableName,
    "limb": partial(Choice, LIMBS, "a limb"),
    "snare.binding": dice_field,
    "preset": partial(Choice, SNARE_PRESETS, "a ready-made snare"),
    "ability": partial(Choice, ABILITIES, "a kind of ability"),
    "condition": partial(Choice, RECOVERABLE, "a condition to recover from"),
    "adjust.binding": partial(Integer, 0, limits.BINDING),
    "status": partial(Choice, STATUSES, "a status"),
    "keep": partial(BoundedList, Text(_ID_LENGTH), limits.COMBATANTS),
}


def _schema_of(kind: type[Action]) -> Schema:
    declared: dict[str, fields.Field[Any]] = {"type": Choice([kind.type], "this type", required=True)}
    for each in dataclasses.fields(kind):
        required = each.default is dataclasses.MISSING
        make = _FIELDS.get(f"{kind.type}.{each.name}") or _FIELDS[each.name]
        declared[each.name] = make(required=required, allow_none=not required)
    return Sparse.from_dict(declared, name=f"{kind.__name__}ActionSchema")()


ACTION_SCHEMAS = {name: _schema_of(kind) for name, kind in ACTIONS.items()}


class ActionField(fields.Field[Action]):
    def __init__(self, **options: Any) -> None:
        forms = [{"$ref": f"#/components/schemas/{kind.__name__}Action"} for kind in ACTIONS.values()]
        super().__init__(metadata={"oneOf": forms}, **options)

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any) -> Action:
        if not isinstance(value, dict):
            raise ValidationError('Give a JSON object, such as {"type": "end_round"}.')
        try:
            kind = _TYPE.deserialize(value.get("type") or "")
        except ValidationError as error:
            raise ValidationError({"type": error.messages}) from None
        return read_action(ACTION_SCHEMAS[kind].load(value))


class SuppliedRollSchema(Sparse):
    by = Text(_ID_LENGTH, required=True)
    purpose = Choice(PURPOSES, "a purpose of a roll", required=True, data_key="for", attribute="for")
    faces = BoundedList(Integer(-MOST_COUNTED, MOST_COUNTED), limits.DICE, required=True)


class ActionRequestSchema(Strict):
    action = ActionField(required=True)
    combatants = BoundedList(fields.Nested(CombatantSchema), limits.COMBATANTS, allow_none=True)
    rulings = fields.Nested(OptionsSchema, allow_none=True)
    dice = BoundedList(fields.Nested(SuppliedRollSchema), MOST_SUPPLIED_ROLLS, allow_none=True)
    physical_dice = BoundedList(Text(_ID_LENGTH), limits.COMBATANTS, allow_none=True)
    once = Text(allow_none=True)
    if_revision = Integer(0, MOST_COUNTED, allow_none=True)
    visibility = Choice(VISIBILITIES, "a visibility", allow_none=True)

    @post_load
    def _as_request(self, loaded: dict[str, Any], **_: Any) -> ActionRequest:
        return ActionRequest(**{name: value for name, value in loaded.items() if value is not None})


ACTION_REQUEST = ActionRequestSchema()
ACTION_EXAMPLE = {
    "action": {"type": "grab", "actor": "brom", "target": "orc"},
    "combatants": [
        {"id": "brom", "name": "Brom", "strength": 16, "armor_class": 14, "attack_bonus": 3},
        {"id": "orc", "name": "Orc", "kind": "monster", "descending_armor_class": 6, "thac0": 19},
    ],
}
