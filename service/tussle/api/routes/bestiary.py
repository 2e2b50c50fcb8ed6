"""The campaign's saved creatures and parties."""

from typing import Any

from marshmallow import fields, validate

from tussle.api.blueprint import Blueprint
from tussle.api.context import caller, store
from tussle.api.schemas.base import Strict, Text
from tussle.api.schemas.creatures import CreatureSchema, given_creatures
from tussle.api.schemas.replies import Open, listing, many
from tussle.fights import bestiary

blueprint = Blueprint("Bestiary", __name__, url_prefix="/v1/bestiary")


class BestiaryQuerySchema(Strict):
    search = Text(least=0, load_default="", metadata={"description": "The beginnings of words in the name."})


class SavingSchema(Strict):
    creatures = given_creatures(required=True, validate=validate.Length(1, error="Give at least one creature."))
    party = Text(load_default=None, metadata={"description": "Save them together, as a party with this name."})


class BestiaryEntrySchema(Open):
    id = fields.String(required=True)
    name = fields.String(required=True)
    party = fields.Boolean(required=True)
    creatures = many(CreatureSchema)


_SAVED = listing("Saved", entries=many(BestiaryEntrySchema), replaced=fields.List(fields.String(), required=True))


@blueprint.get("", query=BestiaryQuerySchema(), reply=listing("Bestiary", entries=many(BestiaryEntrySchema)))
def search_bestiary(search: str) -> dict[str, Any]:
    """List the saved creatures and parties, in order of name"""
    return {"entries": bestiary.search(store(), caller(), search)}


@blueprint.post("", body=SavingSchema(), reply=_SAVED)
def save_to_bestiary(given: dict[str, Any]) -> dict[str, Any]:
    """Save creatures, each under its own name or together as a party

    An entry with the same name is replaced.
    """
    return bestiary.save(store(), caller(), given["creatures"], given["party"])


@blueprint.get("/<name>", reply=BestiaryEntrySchema())
def show_bestiary_entry(name: str) -> dict[str, Any]:
    """Show one entry, by its id or name"""
    return bestiary.find(store(), caller(), name)


@blueprint.delete("/<name>")
def delete_bestiary_entry(name: str) -> None:
    """Delete one entry, by its id or its whole name"""
    bestiary.remove(store(), caller(), name)
