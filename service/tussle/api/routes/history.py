"""Each encounter's log, and the campaign's feed of changes."""

from collections.abc import Mapping
from typing import Any

from marshmallow import fields

from tussle.api.blueprint import Blueprint
from tussle.api.context import caller, store
from tussle.api.schemas.base import Integer, Strict
from tussle.api.schemas.replies import LogEntrySchema, listing, many
from tussle.fights.access import visible_reply
from tussle.problems import Problem
from tussle.rules.limits import COUNT
from tussle.store import campaigns, encounters, log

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


_FEED = listing(
    "Changes",
    changes=many(LogEntrySchema),
    deleted=fields.List(fields.String(), required=True),
    cursor=fields.Integer(required=True),
    more=_MORE,
)
_LOG = listing("Log", entries=many(LogEntrySchema), more=_MORE)


@blueprint.get("/changes", query=FeedQuerySchema(), reply=_FEED)
def list_changes(after: int, limit: int) -> dict[str, Any]:
    """Follow the campaign's feed of replies

    Ask again with the `cursor` of the reply. Forget the `deleted` encounters before applying the `changes`.
    """
    with store().read() as connection:
        latest = campaigns.get(connection, caller().campaign).cursor
        if latest <= after:
            return {"changes": [], "deleted": [], "cursor": latest, "more": False}
        page = log.after_cursor(connection, caller().campaign, after, latest, limit)
        cursor = page.entries[-1]["cursor"] if page.more else latest
        deleted = encounters.deleted_between(connection, caller().campaign, after, cursor)
    changes = [visible_reply(caller(), entry) for entry in page.entries]
    return {"changes": changes, "deleted": deleted, "cursor": cursor, "more": page.more}


@blueprint.get("/encounters/<encounter_id>/log", query=LogQuerySchema(), reply=_LOG)
def list_log(after: int, limit: int, encounter_id: str) -> dict[str, Any]:
    """List an encounter's replies, oldest first"""
    with store().read() as connection:
        encounters.get(connection, caller().campaign, encounter_id).required()
        page = log.after_revision(connection, caller().campaign, encounter_id, after, limit)
    return {"entries": [visible_reply(caller(), entry) for entry in page.entries], "more": page.more}


@blueprint.get("/encounters/<encounter_id>/log/<int:revision>", reply=LogEntrySchema())
def show_log_entry(encounter_id: str, revision: int) -> dict[str, Any]:
    """Show one reply again"""
    with store().read() as connection:
        entry = log.one(connection, caller().campaign, encounter_id, min(revision, COUNT))
    if entry is None:
        raise Problem("not_found", "That encounter has no such revision.")
    return visible_reply(caller(), entry)
