"""A campaign's webhooks."""

import hashlib
import secrets
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, case, delete, func, insert, select, update

from tussle.problems import Problem, idempotency_mismatch
from tussle.store import campaigns
from tussle.store.prepared import Prepared
from tussle.store.schema import outbox, webhooks
from tussle.store.values import from_json, timestamp, to_json

MOST_WEBHOOKS = 20

WITHOUT_BACK_OFF = case((webhooks.c.holder.is_(None), 0.0), else_=webhooks.c.due)

_ACTIVE = (webhooks.c.campaign == bindparam("owner"), ~webhooks.c.paused)
_LISTENERS = Prepared(select(*webhooks.c["id", "format", "audience", "events"]).where(*_ACTIVE))


class Webhook(NamedTuple):
    """`events` is the filter as JSON text, which is the cache key for the event types that it matches."""

    id: str
    format: str
    audience: str
    events: str
    url: str = ""
    secret: str | None = None
    quiet_until: float = 0.0
    quiet_seconds: float | None = None
    lean: bool = False
    campaign: str = ""

    def __repr__(self) -> str:
        return f"Webhook({self.id})"


COLUMNS = tuple(webhooks.c[name] for name in Webhook._fields)


def listeners(connection: Connection, campaign: str) -> list[Webhook]:
    """The webhooks that are not paused, without their URLs or secrets. This runs for every action."""
    return [Webhook(*row) for row in _LISTENERS.rows(connection, owner=campaign)]


def get(connection: Connection, campaign: str, webhook_id: str) -> Webhook:
    row = connection.execute(select(*COLUMNS).where(*_this(campaign, webhook_id))).first()
    if row is None:
        raise Problem("not_found", "This campaign has no webhook with that id.")
    return Webhook(*row)


def add(connection: Connection, campaign: str, mark: str | None, secret: str | None, **chosen: Any) -> Webhook:
    """`chosen` has its `name`, `url`, `format`, `audience`, `events` and `lean`.

    A `mark` names the request. The id is made from it, so that a repeat finds the webhook that the first one added.
    """
    campaigns.lock(connection, campaign)
    webhook_id = hashlib.sha256(f"{campaign}:{mark}".encode()).hexdigest()[:24] if mark else secrets.token_hex(6)
    for first in listing(connection, campaign, webhook_id) if mark else ():
        if any(first[name] != value for name, value in chosen.items()):
            raise idempotency_mismatch()
        return get(connection, campaign, webhook_id)
    if connection.execute(select(func.count()).where(webhooks.c.campaign == campaign)).scalar_one() >= MOST_WEBHOOKS:
        raise Problem("invalid_request", f"A campaign has at most {MOST_WEBHOOKS} webhooks. Remove one first.")
    fresh = {"id": webhook_id, "paused": False, "created": timestamp(), "due": 0.0, "quiet_until": 0.0}
    stored = chosen | {"events": to_json(chosen["events"])}
    connection.execute(insert(webhooks).values(campaign=campaign, secret=secret, **stored, **fresh))
    return get(connection, campaign, webhook_id)


def change(connection: Connection, campaign: str, webhook_id: str, **changes: Any) -> None:
    """Resuming also ends any back-off."""
    campaigns.lock(connection, campaign)
    get(connection, campaign, webhook_id)
    if "events" in changes:
        changes["events"] = to_json(changes["events"])
    if changes.get("paused") is False:
        changes["due"] = WITHOUT_BACK_OFF
    if changes:
        connection.execute(update(webhooks).where(*_this(campaign, webhook_id)).values(changes))


def remove(connection: Connection, campaign: str, webhook_id: str) -> None:
    campaigns.lock(connection, campaign)  # Stops an action from queueing a delivery for the deleted webhook.
    get(connection, campaign, webhook_id)
    connection.execute(delete(webhooks).where(*_this(campaign, webhook_id)))


def listing(connection: Connection, campaign: str, only: str | None = None) -> list[dict[str, Any]]:
    """Each entry has its `url`, which the caller must not pass on."""
    names = ["id", "name", "url", "format", "audience", "events", "lean", "paused", "created"]
    names += ["last_delivered", "last_error"]
    counts = _count(outbox.c.failed.is_(None), "waiting"), _count(outbox.c.failed.is_not(None), "failed")
    query = select(*(webhooks.c[name] for name in names), *counts).order_by(webhooks.c.created, webhooks.c.id)
    rows = connection.execute(query.where(*_this(campaign, only)) if only else query.filter_by(campaign=campaign))
    return [row._asdict() | {"events": from_json(row.events)} for row in rows]


def _count(condition: ColumnElement[bool], name: str) -> ColumnElement[int]:
    return select(func.count()).where(outbox.c.webhook == webhooks.c.id, condition).scalar_subquery().label(name)


def _this(campaign: str, webhook_id: str) -> tuple[ColumnElement[bool], ...]:
    return webhooks.c.campaign == campaign, webhooks.c.id == webhook_id
