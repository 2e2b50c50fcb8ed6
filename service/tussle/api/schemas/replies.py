"""What replies hold, for the OpenAPI document. Later releases may add fields, so none of these is closed."""

from typing import Any

from marshmallow import INCLUDE, Schema, fields

from tussle.presentation.replies import METER_WORDS
from tussle.rules.request import VISIBILITIES


class Open(Schema):
    class Meta:
        unknown = INCLUDE


def _about(description: str, **more: Any) -> dict[str, Any]:
    return {"description": description, **more}


def many(schema: type[Schema], **options: Any) -> fields.List[Any]:
    return fields.List(fields.Nested(schema), required=True, **options)


def _by_id(value: fields.Field[Any], **options: Any) -> fields.Dict:
    return fields.Dict(fields.String(), value, required=True, **options)


def _texts(**options: Any) -> fields.List[str]:
    return fields.List(fields.String(), **options)


class FaultSchema(Open):
    pointer = fields.String(required=True, metadata=_about("A JSON Pointer to the field."))
    detail = fields.String(required=True)


class ProblemSchema(Open):
    type = fields.String(required=True)
    title = fields.String(required=True)
    status = fields.Integer(required=True)
    code = fields.String(required=True, metadata=_about("Stable: programs should test this."))
    detail = fields.String(required=True)
    public_detail = fields.String(metadata=_about("For the referee: the same, free of secret names."))
    errors = fields.List(fields.Nested(FaultSchema))


class ModifierSchema(Open):
    value = fields.Integer(required=True)
    rule = fields.String(required=True)
    label = fields.String(required=True)


class RollSchema(Open):
    by = fields.String(required=True)
    purpose = fields.String(required=True, data_key="for")
    dice = fields.String(required=True)
    sides = fields.List(fields.Integer(), required=True)
    faces = fields.List(fields.Integer(), required=True)
    supplied = fields.Boolean(required=True)
    total = fields.Integer(required=True)
    modifiers = many(ModifierSchema)
    target = fields.String()
    against = fields.Integer(metadata=_about("Attack rolls only, and not where the target's numbers are secret."))
    hit = fields.Boolean()


class TokenSchema(Open):
    name = fields.String(required=True)
    public_name = fields.String(required=True)
    secret = fields.Boolean(required=True, metadata=_about("Players do not get `binding` and `strength`."))
    statuses = _texts(required=True, metadata=_about("The whole set that the token should now show."))
    binding = fields.Integer()
    strength = fields.Integer()
    meter = fields.String(required=True, metadata=_about("Binding in a word.", examples=list(METER_WORDS)))
    can_move = fields.Boolean(required=True)
    stuck = fields.String(required=True, allow_none=True, metadata=_about("Why he cannot move."))
    rounds_to_live = fields.Integer(allow_none=True, metadata=_about("For the referee, of the suffocating."))
    damage = fields.Integer(required=True, metadata=_about("Done by this action; negative on an undo."))
    pushed = fields.Integer(required=True, metadata=_about("Feet that this action threw him."))
    pushed_by = fields.String(required=True, allow_none=True)
    interrupted = fields.Boolean(required=True)
    left = fields.Boolean(required=True)
    stand_in = fields.Boolean(required=True)
    assumed = fields.Dict(metadata=_about("For the referee: each guessed field, with the value in use."))
    by = _by_id(_texts(), metadata=_about("For each status, who causes it."))
    notes = _by_id(fields.String(), metadata=_about("For each status, who holds him and what that forbids."))


class EventSchema(Open):
    type = fields.String(required=True)
    actor = fields.String()
    target = fields.String()
    rolls = fields.List(fields.Integer(), metadata=_about("Places in the reply's `rolls`."))
    clinch = fields.Integer()


class CardSchema(Open):
    id = fields.String(required=True)
    audience = fields.String(required=True, metadata=_about("Who may see it.", enum=["public", "referee"]))
    html = fields.String(required=True)
    text = fields.String(required=True)
    dice = fields.List(fields.Dict())


class StandingSchema(Open):
    encounter = fields.String(required=True)
    revision = fields.Integer(required=True)
    cursor = fields.Integer(required=True)
    round = fields.Integer(required=True)
    paused = fields.Boolean(required=True)
    tokens = _by_id(fields.Nested(TokenSchema))


class ReplySchema(StandingSchema):
    id = fields.String(required=True)
    visibility = fields.String(required=True, metadata=_about("Who is told.", enum=list(VISIBILITIES)))
    action = fields.Dict()
    outcome = fields.String(metadata=_about("Absent from a blind action, for all but the referee."))
    undoes = fields.Integer()
    undoes_id = fields.String()
    undoes_type = fields.String()
    rolls = many(RollSchema)
    events = many(EventSchema)
    legal = _by_id(fields.List(fields.Dict()), metadata=_about("The next actions of those involved, ready to send."))
    cards = many(CardSchema)


class LogEntrySchema(ReplySchema):
    at = fields.String(required=True)
    undone = fields.Boolean(required=True)


class EncounterSchema(StandingSchema):
    can_undo = fields.Boolean()
    clinches = fields.List(_texts(), required=True)
    links = fields.List(fields.Dict(), required=True)
    wrestlers = _by_id(fields.Dict())
    options = fields.Dict(required=True)
    combatants = fields.List(fields.Dict(), metadata=_about("For the referee: what is stored of each."))


def listing(name: str, **declared: fields.Field[Any]) -> Schema:
    """The schema of a reply that only one route gives."""
    return Open.from_dict(declared, name=f"{name}Schema")()
