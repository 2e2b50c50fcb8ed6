"""The campaign's keys."""

from typing import Any

from flask import request
from marshmallow import ValidationError, fields, validates_schema

from tussle.api.blueprint import IDEMPOTENT, Blueprint
from tussle.api.body import idempotency_key
from tussle.api.context import caller, referee, store
from tussle.api.schemas.base import BoundedList, Choice, Strict, Text
from tussle.api.schemas.replies import Open, listing, many
from tussle.presentation.public_shapes import only
from tussle.rules.limits import COMBATANTS
from tussle.store import keys
from tussle.version import API_VERSION, VERSION

blueprint = Blueprint("Keys", __name__, url_prefix="/v1")


class NewKeySchema(Strict):
    role = Choice(keys.ROLES, "a role", required=True)
    name = Text(least=0, load_default="")
    combatants = BoundedList(
        Text(), COMBATANTS, load_default=list, metadata={"description": "The ids that a player acts for."}
    )

    @validates_schema
    def _only_players_have_combatants(self, given: dict[str, Any], **_: Any) -> None:
        if bool(given["combatants"]) != (given["role"] == "player"):
            raise ValidationError(
                "A player's key names the combatants that it acts for; other keys do not.", "combatants"
            )


class HolderSchema(Open):
    role = fields.String(required=True)
    combatants = fields.List(fields.String(), required=True)


class KeySchema(HolderSchema):
    id = fields.String(required=True)
    name = fields.String(required=True)
    created = fields.String(required=True)
    key = fields.String(metadata={"description": "Given once, when the key is made."})


class MeSchema(HolderSchema):
    campaign = fields.String(required=True)
    version = fields.String(required=True)
    api = fields.Integer(required=True)


@blueprint.get("/me", reply=MeSchema(), public=only("role", "campaign", "combatants", "version", "api"))
def show_caller() -> dict[str, Any]:
    """Show what this key is"""
    me = caller()
    return {
        "role": me.role,
        "campaign": me.campaign,
        "combatants": me.combatants,
        "version": VERSION,
        "api": API_VERSION,
    }


@blueprint.get("/keys", reply=listing("Keys", keys=many(KeySchema)))
def list_keys() -> dict[str, Any]:
    """List the campaign's keys, without the keys themselves"""
    with store().read() as connection:
        return {"keys": keys.listing(connection, referee().campaign)}


@blueprint.post("/keys", body=NewKeySchema(), reply=KeySchema(), status=201, doc=IDEMPOTENT)
def make_key(given: dict[str, Any]) -> dict[str, Any]:
    """Make a key

    The reply is the only place where it can be read.
    """
    campaign = referee().campaign
    mark = idempotency_key()
    seed = mark and f"{request.headers['Authorization'].split()[-1]} {mark}"
    with store().write() as connection:
        return keys.make(connection, campaign, seed=seed, **given)


@blueprint.delete("/keys/<key_id>")
def revoke_key(key_id: str) -> None:
    """Revoke a key, at once"""
    campaign = referee().campaign
    with store().write() as connection:
        keys.revoke(connection, campaign, key_id)
