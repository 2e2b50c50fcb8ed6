"""The lists that are the same in every campaign."""

from typing import Any

from marshmallow import fields

from tussle.api.blueprint import Blueprint
from tussle.api.schemas.catalogue import CatalogueSchema, EventTypeSchema, SnarePresetSchema
from tussle.api.schemas.replies import listing, many
from tussle.presentation.catalogue import catalogue
from tussle.rules.binding.presets import PRESET_NOTE, SNARE_PRESETS
from tussle.rules.events import EVENT_TYPES

blueprint = Blueprint("Catalogue", __name__, url_prefix="/v1")


@blueprint.get("/catalogue")
@blueprint.replies(200, CatalogueSchema())
def show_catalogue() -> dict[str, Any]:
    """List the statuses, actions and intents, with their words"""
    return catalogue()


@blueprint.get("/snares")
@blueprint.replies(200, listing("Snares", snares=many(SnarePresetSchema), note=fields.String(required=True)))
def list_snares() -> dict[str, Any]:
    """List the ready-made snares"""
    return {"snares": [{"preset": name, **kind._asdict()} for name, kind in SNARE_PRESETS.items()], "note": PRESET_NOTE}


@blueprint.get("/event-types")
@blueprint.replies(200, listing("EventTypes", event_types=many(EventTypeSchema)))
def list_event_types() -> dict[str, Any]:
    """List the types of event"""
    return {"event_types": [{"type": name, "help": meaning} for name, meaning in EVENT_TYPES.items()]}
