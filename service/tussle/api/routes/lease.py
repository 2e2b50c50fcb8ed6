"""A short lease, which makes sure that only one referee's browser tab relays actions and applies results."""

from typing import Any

from marshmallow import fields

from tussle.api.blueprint import Blueprint
from tussle.api.context import referee, store
from tussle.api.schemas.base import Integer, Strict, Text
from tussle.api.schemas.replies import listing
from tussle.store import campaigns

blueprint = Blueprint("Lease", __name__, url_prefix="/v1/lease")


class LeaseRequestSchema(Strict):
    holder = Text(required=True, metadata={"description": "A random id of this tab."})
    seconds = Integer(1, 120, load_default=10)


_LEASE = listing("Lease", held=fields.Boolean(required=True), seconds=fields.Integer(required=True))


@blueprint.post("", body=LeaseRequestSchema(), reply=_LEASE)
def take_lease(given: dict[str, Any]) -> dict[str, Any]:
    """Take or renew the campaign's lease, unless another holder has it"""
    campaign = referee().campaign
    with store().write() as connection:
        return {"held": campaigns.take_lease(connection, campaign, **given), "seconds": given["seconds"]}


@blueprint.delete("/<holder>")
def give_up_lease(holder: str) -> None:
    """Give the lease up, if this holder has it"""
    campaign = referee().campaign
    with store().write() as connection:
        campaigns.give_up_lease(connection, campaign, holder)
