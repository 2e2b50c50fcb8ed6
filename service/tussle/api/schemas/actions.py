"""The body of an action. Each type's schema is made from the fields of its class in the rules."""

from collections.abc import Iterable
from typing import Any

from marshmallow import Schema, ValidationError, fields, post_load

from tussle.api.schemas.base import BoundedList, Choice, Integer, Parsed, Strict, Text
from tussle.api.schemas.generated import CombatantSchema, OptionsSchema, schema_of
from tussle.rules import Action, Group, limits, read_action
from tussle.rules.actions import ACTIONS
from tussle.rules.actions.group import NEEDS_AN_ACTOR
from tussle.rules.dice import PURPOSES
from tussle.rules.request import VISIBILITIES, ActionRequest

MOST_SUPPLIED_ROLLS = 5000

_TYPE = Choice(ACTIONS, "a type of action")


def _one_of(kinds: Iterable[type[Action]]) -> dict[str, Any]:
    return {"oneOf": [{"$ref": f"#/components/schemas/{kind.__name__}Action"} for kind in kinds]}


def _load_action(value: Any) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValidationError('Give a JSON object, such as {"type": "end_round"}.')
    try:
        kind = _TYPE.deserialize(value.get("type") or "")
    except ValidationError as error:
        raise ValidationError({"type": error.messages}) from None
    loaded: dict[str, Any] = ACTION_SCHEMAS[kind].load(value)
    return loaded


def _load_member(value: Any) -> dict[str, Any]:
    if isinstance(value, dict) and value.get("actor") is None:
        raise ValidationError(NEEDS_AN_ACTOR)
    return _load_action(value)


def _schema(kind: type[Action]) -> Schema:
    extra: dict[str, Any] = {"type": Choice([kind.type], "this type", required=True)}
    if kind is Group:
        with_actor = [each for each in ACTIONS.values() if "actor" in each.record().fields]
        member = Parsed(_load_member, metadata=_one_of(with_actor))
        extra["actions"] = BoundedList(member, limits.GROUP, required=True, metadata={"minItems": 2})
    return schema_of(kind.record(), **extra)()


ACTION_SCHEMAS = {name: _schema(kind) for name, kind in ACTIONS.items()}


class SuppliedRollSchema(Strict):
    by = Text(limits.ID_LENGTH, required=True)
    purpose = Choice(PURPOSES, "a purpose of a roll", required=True, data_key="for", attribute="for")
    faces = BoundedList(Integer(-limits.COUNT, limits.COUNT), limits.DICE, required=True)


class ActionRequestSchema(Strict):
    action = Parsed(lambda value: read_action(_load_action(value)), required=True, metadata=_one_of(ACTIONS.values()))
    combatants = BoundedList(fields.Nested(CombatantSchema), limits.COMBATANTS, allow_none=True)
    rulings = fields.Nested(OptionsSchema, allow_none=True)
    dice = BoundedList(fields.Nested(SuppliedRollSchema), MOST_SUPPLIED_ROLLS, allow_none=True)
    physical_dice = BoundedList(Text(limits.ID_LENGTH), limits.COMBATANTS, allow_none=True)
    once = Text(allow_none=True)
    if_revision = Integer(0, limits.COUNT, allow_none=True)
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
