"""The body of an action. Each type's schema is made from the fields of its class in the rules."""

from collections.abc import Mapping
from typing import Any

from marshmallow import ValidationError, fields, post_load

from tussle.api.schemas.base import BoundedList, Choice, Integer, Strict, Text
from tussle.api.schemas.generated import CombatantSchema, OptionsSchema, schema_of
from tussle.rules import Action, limits, read_action
from tussle.rules.actions import ACTIONS
from tussle.rules.dice import PURPOSES
from tussle.rules.request import VISIBILITIES, ActionRequest

MOST_SUPPLIED_ROLLS = 5000

_TYPE = Choice(ACTIONS, "a type of action")


ACTION_SCHEMAS = {
    name: schema_of(kind.record(), type=Choice([name], "this type", required=True))() for name, kind in ACTIONS.items()
}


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


class SuppliedRollSchema(Strict):
    by = Text(limits.ID_LENGTH, required=True)
    purpose = Choice(PURPOSES, "a purpose of a roll", required=True, data_key="for", attribute="for")
    faces = BoundedList(Integer(-limits.COUNT, limits.COUNT), limits.DICE, required=True)


class ActionRequestSchema(Strict):
    action = ActionField(required=True)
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
