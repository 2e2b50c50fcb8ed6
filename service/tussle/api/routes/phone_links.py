"""Links for phones."""

from typing import Any

from marshmallow import fields

from tussle.api.blueprint import Blueprint
from tussle.api.context import referee, service
from tussle.api.schemas.base import Strict, Text
from tussle.api.schemas.replies import Open, about, listing, many, texts
from tussle.fights.phone_links import phone_links

blueprint = Blueprint("Phone links", __name__, url_prefix="/v1")


class LinkRequestSchema(Strict):
    link = Text(700, required=True)  # At four bytes a character, this still fits in a QR code.


class PhoneLinkSchema(Open):
    link = fields.String(required=True)
    qr_code = texts(required=True, metadata=about('Its rows, with "1" for a dark square.'))


@blueprint.post(
    "/phone-links",
    body=LinkRequestSchema(),
    example={"link": "http://127.0.0.1:8733/#view=KEY"},
    reply=listing("PhoneLinks", links=many(PhoneLinkSchema)),
)
def make_phone_links(given: dict[str, Any]) -> dict[str, Any]:
    """Give the forms of a link that work from another device, with their QR codes

    A loopback address is replaced by each network address on which the service listens. Nothing is stored.
    """
    referee()
    return {"links": phone_links(given["link"], service().settings.host)}
