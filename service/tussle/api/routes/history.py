"""Each encounter's log, and the campaign's feed of changes."""

from collections.abc import Mapping
from typing import Any

from marshmallow import fields

from tussle.api.blueprint import Blueprint
from tussle.api.context import caller, store
from tussle.api.schemas.base import Integer, Strict, Text
from tussle.api.schemas.replies import LogEntrySchema, about, listing, many, texts
from tussle.fights import looking
from tussle.presentation.audience import public_reply
from tussle.presentation.public_shapes import only
from tussle.rules.limits import COUNT

blueprint = Blueprint("History", __name__, url_prefix="/v1")

_MORE = fields.Boolean(required=True)


class Cursor(Integer):
    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any) -> int:
        return COUNT if value == "now" else super()._deserialize(value or 0, attr, data)


class LogQuerySchema(Strict):
    after = Integer(0, COUNT, load_default=0, metadata={"description": "A revision."})
    limit = Integer(1, 500, load_default=100)


class FeedQuerySchema(LogQuerySchema):
    after = Cursor(0, COUNT, load_default=0, metadata={"description": "The last `cursor` seen, or `now`."})
    epoch = Text(least=0, load_default="", metadata=about("The `epoch` that came with that cursor."))


_FEED = listing(
    "Changes",
    changes=many(LogEntrySchema),
    deleted=texts(required=True),
    imported=texts(required=True, metadata=about("Their history is in their logs, and not in the feed.")),
    cursor=fields.Integer(required=True),
    epoch=fields.String(required=True, metadata=about("It changes when the database is restored or replaced.")),
    more=_MORE,
)
_PUBLIC_FEED = only("deleted", "imported", "cursor", "epoch", "more", changes=public_reply)
_LOG = listing("Log", entries=many(LogEntrySchema), more=_MORE)


@blueprint.get("/changes", query=FeedQuerySchema(), reply=_FEED, public=_PUBLIC_FEED)
def list_changes(after: int, limit: int, epoch: str) -> dict[str, Any]:
    """Follow the campaign's feed of replies

    Ask again with the `cursor` and `epoch` of the reply. Forget the `deleted` encounters before applying the `changes`,
    and fetch the `imported` ones. If the `epoch` has changed, fetch every encounter afresh.
    """
    return looking.list_changes(store(), caller(), None if after == COUNT else after, limit, epoch)


@blueprint.get(
    "/encounters/<encounter_id>/log", query=LogQuerySchema(), reply=_LOG, public=only("more", entries=public_reply)
)
def list_log(after: int, limit: int, encounter_id: str) -> dict[str, Any]:
    """List an encounter's replies, oldest first"""
    return looking.list_log(store(), caller(), encounter_id, after, limit)


@blueprint.get("/encounters/<encounter_id>/log/<int:revision>", reply=LogEntrySchema(), public=public_reply)
def show_log_entry(encounter_id: str, revision: int) -> dict[str, Any]:
    """Show one reply again"""
    return looking.show_log_entry(store(), caller(), encounter_id, min(revision, COUNT))
