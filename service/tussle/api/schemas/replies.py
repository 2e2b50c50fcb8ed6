"""What replies hold, for the OpenAPI document. Later releases may add fields, so none of these is closed."""

from typing import Any

from marshmallow import INCLUDE, Schema, fields

from tussle.presentation.words import METER_WORDS
from tussle.rules.request import VISIBILITIES


class Open(Schema):
    class Meta:
        unknown = INCLUDE


def about(description: str, **more: Any) -> dict[str, Any]:
    return {"description": description, **more}


def many(schema: type[Schema], **options: Any) -> fields.List[Any]:
    return fields.List(fields.Nested(schema), required=True, **options)


def _by_id(value: fields.Field[Any], **options: Any) -> fields.Dict:
    return fields.Dict(fields.String(), value, required=True, **options)


def texts(**options: Any) -> fields.List[str]:
    return fields.List(fields.String(), **options)


class FaultSchema(Open):
    pointer = fields.String(required=True, metadata=about("A JSON Pointer to the field."))
    detail = fields.String(required=True)


class NeededRollSchema(Open):
    by = fields.String(required=True)
    purpose = fields.String(required=True, data_key="for")
    dice = fields.String(required=True)
    sides = fields.List(fields.Integer(), required=True)


class ProblemSchema(Open):
    type = fields.String(required=True)
    title = fields.String(required=True)
    status = fields.Integer(required=True)
    code = fields.String(required=True, metadata=about("Stable: programs should test this."))
    detail = fields.String(required=True)
    public_detail = fields.String(metadata=about("For the referee: the same, free of secret names."))
    errors = fields.List(fields.Nested(FaultSchema))
    needed = fields.Nested(NeededRollSchema)
    dice = fields.List(fields.Dict(), metadata=about("With `needed`: the rolls so far, to send again."))
    prompt = fields.String(metadata=about("With `needed`: who rolls, what for and at whom, for the referee to read."))
    face_meanings = texts(metadata=about("With `needed`, for a stray blow: what each face does, from 1 up."))


class ActionSchema(Open):
    type = fields.String(required=True)
    actor = fields.String()
    target = fields.String()


class ChoiceSchema(Open):
    action = fields.Nested(ActionSchema, required=True)
    label = fields.String(required=True)
    help = fields.String(required=True)
    standing = fields.Boolean(required=True, allow_none=True, metadata=about("For a `declare`: it is in force."))


class OfferSchema(ChoiceSchema):
    short_label = fields.String(required=True, metadata=about("The label without the target's name."))
    group = fields.String(required=True, metadata=about("One of the catalogue's `groups`."))
    tone = fields.String(required=True, metadata={"enum": ["", "primary", "grave"]})
    has_odds = fields.Boolean(required=True)
    confirm = fields.String(required=True, allow_none=True, metadata=about("A question to ask before sending it."))


class ModifierSchema(Open):
    value = fields.Integer(required=True)
    rule = fields.String(required=True)
    label = fields.String(required=True)


class RollSchema(NeededRollSchema):
    faces = fields.List(fields.Integer(), required=True)
    supplied = fields.Boolean(required=True)
    total = fields.Integer(required=True)
    modifiers = many(ModifierSchema)
    target = fields.String()
    against = fields.Integer(metadata=about("Attack rolls only, and not where the target's numbers are secret."))
    hit = fields.Boolean()


class TokenSchema(Open):
    name = fields.String(required=True)
    public_name = fields.String(required=True)
    secret_names = texts(metadata=about("For the referee, in a past reply: other names that are secret by now."))
    kind = fields.String(metadata=about("For the referee: `character` or `monster`."))
    hidden = fields.Boolean(metadata=about("For the referee: nobody else is told of this combatant."))
    secret = fields.Boolean(required=True, metadata=about("Players do not get `binding`, `strength` and `hit_points`."))
    statuses = texts(required=True, metadata=about("The whole set that the token should now show."))
    binding = fields.Integer()
    strength = fields.Integer()
    hit_points = fields.Integer(allow_none=True, metadata=about("What is left, or null where none are kept."))
    follows = fields.String(allow_none=True, metadata=about("The id of whoever takes this token along."))
    meter = fields.String(required=True, metadata=about("Binding in a word.", examples=list(METER_WORDS)))
    can_move = fields.Boolean(required=True)
    stuck = fields.String(required=True, allow_none=True, metadata=about("Why they cannot move."))
    rounds_to_live = fields.Integer(allow_none=True, metadata=about("For the referee, while suffocating."))
    damage = fields.Integer(required=True, metadata=about("Done by this action; negative on an undo."))
    pushed = fields.Integer(required=True, metadata=about("Feet that this action threw or shoved them."))
    pushed_by = fields.String(required=True, allow_none=True)
    interrupted = fields.Boolean(required=True)
    left = fields.Boolean(required=True)
    stand_in = fields.Boolean(required=True)
    assumed = fields.Dict(metadata=about("For the referee: each guessed field, with the value in use."))
    by = _by_id(texts(), metadata=about("For each status, who causes it."))
    notes = _by_id(fields.String(), metadata=about("For each status, who holds them and what that forbids."))


class EventSchema(ActionSchema):
    rolls = fields.List(fields.Integer(), metadata=about("Places in the reply's `rolls`."))
    clinch = fields.Integer()


class CardDiceSchema(Open):
    sides = fields.List(fields.Integer(), required=True)
    faces = fields.List(fields.Integer(), required=True)
    total = fields.Integer(required=True)


class CardSchema(Open):
    id = fields.String(required=True)
    audience = fields.String(required=True, metadata=about("Who may see it.", enum=["public", "referee"]))
    html = fields.String(required=True)
    text = fields.String(required=True)
    dice = many(CardDiceSchema)


class StandingSchema(Open):
    encounter = fields.String(required=True)
    revision = fields.Integer(required=True)
    cursor = fields.Integer(required=True)
    round = fields.Integer(required=True)
    paused = fields.Boolean(required=True)
    tokens = _by_id(fields.Nested(TokenSchema))


class ReplySchema(StandingSchema):
    id = fields.String(required=True)
    visibility = fields.String(required=True, metadata=about("Who is told.", enum=list(VISIBILITIES)))
    action = fields.Nested(ActionSchema)
    outcome = fields.String(metadata=about("Absent from a blind action, for all but the referee."))
    outcomes = texts(metadata=about("For a `group`: each member's outcome, or the code of its refusal."))
    guessed = texts(metadata=about("For the referee: those whose guesses this action is the first to report."))
    undoes = fields.Integer()
    undoes_id = fields.String()
    undoes_type = fields.String()
    secret_names = texts(metadata=about("For the referee: secret names that the campaign's tables mention."))
    rolls = many(RollSchema)
    events = many(EventSchema)
    legal = _by_id(many(ActionSchema), metadata=about("The next actions of those involved, ready to send."))
    cards = many(CardSchema)


class LogEntrySchema(ReplySchema):
    at = fields.String(required=True)
    undone = fields.Boolean(required=True)


class LinkSchema(Open):
    source = fields.String(required=True, data_key="from")
    to = fields.String(required=True)
    kind = fields.String(required=True, metadata=about("One of the catalogue's `links`."))


class WrestlerSchema(Open):
    foe = fields.String(required=True)
    foes = texts(required=True)
    intent = fields.String(required=True)
    intents = texts(required=True)
    distance = fields.Integer(required=True)
    modifier = fields.Integer(metadata=about("For the referee: declared with the intent, and added to every roll."))
    on_pin = fields.String(required=True)
    can_cling = fields.Boolean(required=True)
    hit = fields.Boolean(required=True, allow_none=True, metadata=about("The roll, in a paused round."))
    choices = many(ChoiceSchema, metadata=about("The intents against `foe`, ready to send."))
    pin_choices = many(ChoiceSchema, metadata=about("What to do on overwhelming a really large `foe`."))


class StoredCombatantSchema(Open):
    id = fields.String(required=True)
    weapon = fields.Dict(allow_none=True)
    assumed = texts(required=True)


class NextUndoSchema(Open):
    action = fields.Nested(ActionSchema, required=True)
    takes_back = fields.String(required=True, metadata=about('Words that end "Undo takes back …".'))


class EncounterSchema(StandingSchema):
    can_undo = fields.Boolean()
    undo = fields.Nested(NextUndoSchema, allow_none=True, metadata=about("For the referee. It counts set-up too."))
    rulings = fields.Dict(metadata=about("For the referee: the options that this encounter sets itself."))
    descending = fields.Dict(
        fields.String(),
        fields.Dict(fields.String(), fields.Integer()),
        metadata=about("For the referee: by id, each `descending_armor_class` and `thac0` that was given as such."),
    )
    clinches = fields.List(texts(), required=True)
    links = many(LinkSchema)
    wrestlers = _by_id(fields.Nested(WrestlerSchema))
    options = fields.Dict(required=True)
    combatants = fields.List(fields.Nested(StoredCombatantSchema), metadata=about("For the referee."))


def listing(name: str, **declared: fields.Field[Any]) -> Schema:
    """The schema of a reply that only one route gives."""
    return Open.from_dict(declared, name=f"{name}Schema")()
