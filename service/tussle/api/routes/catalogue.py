"""The lists that are the same in every campaign."""

from typing import Any

from marshmallow import fields

from tussle.api.blueprint import Blueprint
from tussle.api.schemas.replies import Open, about, listing, many, texts
from tussle.presentation.catalogue import catalogue
from tussle.presentation.public_shapes import as_it_is
from tussle.rules.events import EVENT_TYPES

blueprint = Blueprint("Catalogue", __name__, url_prefix="/v1")


class NamedSchema(Open):
    name = fields.String(required=True)
    label = fields.String(required=True)


class StatusKindSchema(NamedSchema):
    kind = fields.String(required=True, metadata={"enum": ["derived", "restraint", "lasting"]})
    icon = fields.String(required=True, metadata=about("The name of its SVG file, without the ending."))
    caused_by = fields.String(required=True, metadata=about("The words before the names of those who cause it."))
    forbids = fields.String(required=True)
    stops = fields.Boolean(required=True, metadata=about("Whether it can be why someone cannot move."))


class LinkKindSchema(Open):
    name = fields.String(required=True)
    verb = fields.String(required=True)
    short_verb = fields.String(required=True)
    restraint = fields.Boolean(required=True)


class ActionKindSchema(Open):
    type = fields.String(required=True)
    label = fields.String(required=True)
    group = fields.String(required=True)
    referee_only = fields.Boolean(required=True)
    field_names = texts(required=True, data_key="fields")
    confirm = fields.String(required=True, allow_none=True, metadata=about("Ask this first, naming the `{target}`."))


class ManeuverKindSchema(NamedSchema):
    icon = fields.String(required=True)
    field_names = texts(required=True, data_key="fields", metadata=about("Those that only some maneuvers read."))


class OfferGroupSchema(NamedSchema):
    folded = fields.Boolean(required=True)


class IntentKindSchema(NamedSchema):
    before_foe = fields.String(required=True)
    help = fields.String(required=True)


class SeizingPresetSchema(NamedSchema):
    help = fields.String(required=True)
    binding = fields.String(required=True, allow_none=True, metadata=about("Null for the seizer's own Binding dice."))
    limbs = fields.Integer(required=True)
    sever = fields.Integer(required=True, allow_none=True)
    margin = fields.Integer(required=True)
    engulfs = fields.Boolean(required=True)


class RuleSetSchema(NamedSchema):
    help = fields.String(required=True)
    changes = fields.Dict(required=True, metadata=about("The options to which it gives other defaults."))


class CatalogueSchema(Open):
    statuses = many(StatusKindSchema)
    links = many(LinkKindSchema)
    actions = many(ActionKindSchema)
    maneuvers = many(ManeuverKindSchema)
    groups = many(OfferGroupSchema)
    intents = many(IntentKindSchema)
    on_pin = many(IntentKindSchema)
    abilities = many(NamedSchema)
    sizes = many(NamedSchema)
    limbs = many(NamedSchema)
    meters = many(NamedSchema)
    seizing_presets = many(SeizingPresetSchema)
    rule_sets = many(RuleSetSchema)
    max_throw = fields.Integer(required=True)


class EventTypeSchema(Open):
    type = fields.String(required=True)
    help = fields.String(required=True)


@blueprint.get("/catalogue", reply=CatalogueSchema(), public=as_it_is)
def show_catalogue() -> dict[str, Any]:
    """List the statuses, actions and intents, with their words"""
    return catalogue()


@blueprint.get("/event-types", reply=listing("EventTypes", event_types=many(EventTypeSchema)), public=as_it_is)
def list_event_types() -> dict[str, Any]:
    """List the types of event"""
    return {"event_types": [{"type": name, "help": meaning} for name, meaning in EVENT_TYPES.items()]}
