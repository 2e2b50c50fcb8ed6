"""Whether the service is up. Neither route needs a key."""

from typing import Any

from marshmallow import fields

from tussle.api.blueprint import Blueprint
from tussle.api.context import store
from tussle.api.schemas.replies import listing
from tussle.settings import DEFAULT_CAMPAIGN
from tussle.store import campaigns
from tussle.version import API_VERSION, VERSION

blueprint = Blueprint("Health", __name__)

_TEXT = fields.String(required=True)
_HEALTH = listing("Health", status=_TEXT, service=_TEXT, version=_TEXT, api=fields.Integer(required=True))


@blueprint.get("/health", reply=_HEALTH)
def health() -> dict[str, Any]:
    """Answer while the process is alive"""
    return {"status": "ok", "service": "tussle", "version": VERSION, "api": API_VERSION}


@blueprint.get("/ready", reply=_HEALTH)
def ready() -> dict[str, Any]:
    """Answer 200 while the database does too, and 503 otherwise"""
    with store().read() as connection:
        campaigns.get(connection, DEFAULT_CAMPAIGN)
    return health()
