"""Bookmarks in the feed, from which a follower that was restored from a backup learns what it has already applied."""

from typing import Any

from marshmallow import fields

from tussle.api.blueprint import Blueprint
from tussle.api.context import referee, store
from tussle.api.schemas.base import Integer, Strict, Text
from tussle.api.schemas.replies import about, listing
from tussle.rules.limits import COUNT, ID_LENGTH
from tussle.store import bookmarks

blueprint = Blueprint("Bookmarks", __name__, url_prefix="/v1/bookmarks")


class BookmarkRequestSchema(Strict):
    name = Text(ID_LENGTH, required=True, metadata=about("The follower, such as a Foundry world's id."))
    cursor = Integer(0, COUNT, required=True)
    epoch = Text(least=0, load_default="")


_BOOKMARK = listing("Bookmark", cursor=fields.Integer(required=True), epoch=fields.String(required=True))


@blueprint.post("", body=BookmarkRequestSchema(), example={"name": "keep", "cursor": 0}, reply=_BOOKMARK)
def advance_bookmark(given: dict[str, Any]) -> dict[str, Any]:
    """Say how far a follower has read the feed, and learn the furthest that it ever has"""
    campaign = referee().campaign
    with store().write() as connection:
        cursor, epoch = bookmarks.advance(connection, campaign, **given)
    return {"cursor": cursor, "epoch": epoch}
