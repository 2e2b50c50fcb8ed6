"""The current state of encounters."""

from typing import Any

from marshmallow import fields

from tussle.api.blueprint import Blueprint
from tussle.api.context import caller, referee, store
from tussle.api.schemas.base import Integer, Strict, Text
from tussle.api.schemas.replies import EncounterSchema, OfferSchema, Open, listing, many
from tussle.fights import looking
from tussle.presentation.audience import public_state
from tussle.presentation.public_shapes import only
from tussle.store import encounters, secrecy

blueprint = Blueprint("Encounters", __name__, url_prefix="/v1/encounters")


class EncounterQuerySchema(Strict):
    after = Text(least=0, load_default="", metadata={"description": "The `next` of the page before."})
    limit = Integer(1, 1000, load_default=200)


class LegalQuerySchema(Strict):
    actor = Text(1000, required=True)
    target = Text(1000)


class SummarySchema(Open):
    id = fields.String(required=True)
    revision = fields.Integer(required=True)
    round = fields.Integer(required=True)
    combatants = fields.Integer(required=True)
    updated = fields.String(required=True)


_ENCOUNTERS = listing("Encounters", encounters=many(SummarySchema), next=fields.String(allow_none=True))
_PUBLIC_ENCOUNTERS = only("next", encounters=only("id", "revision", "round", "combatants", "updated"))
_OFFERS = listing("Offers", offers=many(OfferSchema))
_PUBLIC_OFFER = only(
    "action", "group", "tone", "has_odds", "standing", text=["label", "short_label", "help", "confirm"]
)


@blueprint.get("", query=EncounterQuerySchema(), reply=_ENCOUNTERS, public=_PUBLIC_ENCOUNTERS)
def list_encounters(after: str, limit: int) -> dict[str, Any]:
    """List the campaign's encounters, in order of id"""
    return looking.list_encounters(store(), caller(), after, limit)


@blueprint.get("/<encounter_id>", reply=EncounterSchema(), public=public_state)
def show_encounter(encounter_id: str) -> dict[str, Any]:
    """Show an encounter as it stands"""
    return looking.show_encounter(store(), caller(), encounter_id)


@blueprint.delete("/<encounter_id>")
def delete_encounter(encounter_id: str) -> None:
    """Delete an encounter and its log

    If its id is used again, the revision carries on from where it was.
    """
    campaign = referee().campaign
    with store().write() as connection:
        encounters.remove(connection, campaign, encounter_id)
        secrecy.forget(connection, campaign, encounter_id)
    store().give_back_space()


@blueprint.get("/<encounter_id>/legal", query=LegalQuerySchema(), reply=_OFFERS, public=only(offers=_PUBLIC_OFFER))
def list_legal_actions(encounter_id: str, actor: str, target: str | None = None) -> dict[str, Any]:
    """List what a combatant may do now, to one target or to anyone"""
    return {"offers": looking.list_offers(store(), caller(), encounter_id, actor, target)}
