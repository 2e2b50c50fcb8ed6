"""The campaign's options."""

from dataclasses import asdict
from typing import Any

from marshmallow import fields

from tussle.api.blueprint import Blueprint
from tussle.api.context import caller, referee, store
from tussle.api.routes.catalogue import NamedSchema
from tussle.api.schemas.generated import OptionsSchema
from tussle.api.schemas.replies import listing, many, texts
from tussle.presentation.public_shapes import only
from tussle.rules.options import CATALOGUE, merge_options, options_in_force
from tussle.store import campaigns

blueprint = Blueprint("Options", __name__, url_prefix="/v1")


class OptionSchema(NamedSchema):
    help = fields.String(required=True)
    type = fields.String(required=True, metadata={"enum": ["boolean", "choice", "integer"]})
    default = fields.Raw(required=True)
    choices = texts()
    min = fields.Integer()
    max = fields.Integer()


_OPTIONS = listing(
    "CampaignOptions",
    options=fields.Dict(required=True),
    stated=fields.Dict(required=True),
    catalogue=many(OptionSchema),
)


@blueprint.get("/options", reply=_OPTIONS, public=only("options", "stated", "catalogue"))
def show_options() -> dict[str, Any]:
    """Show the campaign's options, and what each means"""
    with store().read() as connection:
        return _described(campaigns.get(connection, caller().campaign).options)


@blueprint.patch("/options", body=OptionsSchema(), reply=_OPTIONS)
def change_options(changes: dict[str, Any]) -> dict[str, Any]:
    """Change some of the campaign's options

    `null` brings back the default. An encounter's own `rulings` come before these.
    """
    campaign = referee().campaign
    with store().write() as connection:
        stated = merge_options(campaigns.lock(connection, campaign).options, changes)
        campaigns.set_options(connection, campaign, stated)
    return _described(stated)


def _described(stated: dict[str, Any]) -> dict[str, Any]:
    return {"options": asdict(options_in_force(stated, {})), "stated": stated, "catalogue": list(CATALOGUE.values())}
