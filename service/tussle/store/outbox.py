"""Waiting and failed deliveries, and the leases that give each webhook to one courier at a time.

A delivery is sent only after all earlier ones have left the queue, so the order holds across processes.
To avoid deadlocks, every transaction changes a webhook's row before it changes that webhook's deliveries.
"""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, case, delete, exists, func, insert, or_, select, update

from tussle.store import log
from tussle.store.schema import outbox, webhooks
from tussle.store.values import timestamp
from tussle.store.webhooks import COLUMNS, WITHOUT_BACK_OFF, Webhook


class Delivery(NamedTuple):
    cursor: int
    id: str
    at: str
    attempts: int
    reply: bytes
    encounter: str
    revision: int


class Backlog(NamedTuple):
    """A webhook with deliveries waiting."""

    id: str
    holder: str | None
    due: float
    quiet_until: float
    failing: bool
    quiet_seconds: float | None = None


_WAITS = outbox.c.failed.is_(None)
_QUEUE = (outbox.c.webhook == bindparam("hook"), _WAITS)
_THIS = (outbox.c.webhook == bindparam("hook"), outbox.c.cursor == bindparam("place"))
_HOOK = webhooks.c.id == bindparam("hook")
_MINE = webhooks.c.holder == bindparam("courier")

_INSERT = insert(outbox)
_BACKLOGS = select(
    *webhooks.c["id", "holder", "due", "quiet_until"], webhooks.c.last_error.is_not(None), webhooks.c.quiet_seconds
).where(~webhooks.c.paused, exists().where(outbox.c.webhook == webhooks.c.id, _WAITS))
_AS_SEEN = (_HOOK, ~webhooks.c.paused, webhooks.c.due == bindparam("seen"))
_UNLOCKED = select(webhooks.c.id).where(*_AS_SEEN).with_for_update(skip_locked=True, key_share=True)
_CLAIM = update(webhooks).where(webhooks.c.id.in_(_UNLOCKED.correlate(None)))
_CLAIMED = select(*COLUMNS).where(_HOOK)
_RENEW = update(webhooks).where(_MINE)
_RELEASE = update(webhooks).where(_HOOK, _MINE).values(holder=None)
_UPDATE_WEBHOOK = update(webhooks).where(_HOOK)
# `failed` is null in all of these rows, but PostgreSQL uses the index only if the order includes it.
_FIRST = select(*(outbox.c[name] for name in Delivery._fields)).where(*_QUEUE)
_FIRST = _FIRST.order_by(outbox.c.failed, outbox.c.cursor).limit(1)
_REMOVE = delete(outbox).where(*_THIS)
_ATTEMPTED = update(outbox).where(*_THIS).values(attempts=outbox.c.attempts + 1)
_GIVE_UP = update(outbox).where(*_QUEUE, outbox.c.queued <= bindparam("before"))


def add(connection: Connection, webhook_ids: Sequence[str], entry: log.Entry, action_id: str, now: float) -> None:
    action = {name: getattr(entry, name) for name in ("cursor", "encounter", "revision", "at", "reply")}
    action |= {"queued": now, "attempts": 0}
    connection.execute(_INSERT, [{"webhook": each, "id": f"msg_{action_id}{each}", **action} for each in webhook_ids])


def backlogs(connection: Connection) -> list[Backlog]:
    return [Backlog._make(row) for row in connection.execute(_BACKLOGS)]


def claim_lease(connection: Connection, seen: Backlog, courier: str, until: float) -> Webhook | None:
    """Take a webhook's lease, unless another courier has taken or used it since it was `seen`."""
    if not connection.execute(_CLAIM, {"hook": seen.id, "seen": seen.due, "holder": courier, "due": until}).rowcount:
        return None
    return Webhook(*connection.execute(_CLAIMED, {"hook": seen.id}).one())


def renew_leases(connection: Connection, courier: str, until: float) -> None:
    connection.execute(_RENEW, {"courier": courier, "due": until})


def release_lease(connection: Connection, webhook_id: str, courier: str, due: float) -> bool:
    """Give the lease back, and return whether it was still this courier's."""
    return connection.execute(_RELEASE, {"hook": webhook_id, "courier": courier, "due": due}).rowcount == 1


def record_result(connection: Connection, webhook_id: str, error: str | None, **more: float | bool) -> None:
    """Record how the latest attempt went. `more` may set `quiet_until`, `quiet_seconds` and `paused`."""
    delivered = {} if error else {"last_delivered": timestamp()}
    connection.execute(_UPDATE_WEBHOOK, {"hook": webhook_id, "last_error": error, **delivered, **more})


def next_delivery(connection: Connection, webhook_id: str) -> Delivery | None:
    row = connection.execute(_FIRST, {"hook": webhook_id}).first()
    return None if row is None else Delivery(*row)


def remove(connection: Connection, webhook_id: str, cursor: int) -> None:
    connection.execute(_REMOVE, {"hook": webhook_id, "place": cursor})


def count_attempt(connection: Connection, webhook_id: str, cursor: int, detail: str, failed: float | None) -> None:
    """Count a failed attempt. If `failed` is a time, the delivery is given up and leaves the queue."""
    connection.execute(_ATTEMPTED, {"hook": webhook_id, "place": cursor, "detail": detail, "failed": failed})


def give_up(connection: Connection, webhook_id: str, detail: str, *, queued_by: float, now: float) -> None:
    connection.execute(_GIVE_UP, {"hook": webhook_id, "before": queued_by, "detail": detail, "failed": now})


def end_back_off(connection: Connection, webhook_id: str) -> None:
    connection.execute(_UPDATE_WEBHOOK.values(due=WITHOUT_BACK_OFF), {"hook": webhook_id})


def end_all_back_offs(connection: Connection) -> None:
    backing_off = select(webhooks.c.id).where(webhooks.c.holder.is_(None), webhooks.c.last_error.is_not(None))
    unlocked = backing_off.with_for_update(skip_locked=True, key_share=True).correlate(None)
    connection.execute(update(webhooks).where(webhooks.c.id.in_(unlocked)).values(due=0.0))


def failures(connection: Connection, webhook_id: str) -> list[dict[str, Any]]:
    """The deliveries that were given up, and the one that is being retried, oldest first."""
    columns = [outbox.c[name] for name in ("id", "encounter", "revision", "at", "attempts", "detail")]
    query = select(*columns, _WAITS.label("retrying")).where(*_with_error(webhook_id)).order_by(outbox.c.cursor)
    return [row._asdict() for row in connection.execute(query)]


def replay(connection: Connection, webhook_id: str, now: float) -> int:
    """Queue the failures again, each in its original place."""
    end_back_off(connection, webhook_id)
    requeue = update(outbox).values(failed=None, detail=None, attempts=0, queued=now)
    return connection.execute(requeue.where(*_with_error(webhook_id))).rowcount


def _with_error(webhook_id: str) -> tuple[ColumnElement[bool], ...]:
    return outbox.c.webhook == webhook_id, outbox.c.detail.is_not(None)


class Bounds(NamedTuple):
    most_waiting: int
    most_failed: int
    failed_since: float


def over_bounds(connection: Connection, bounds: Bounds) -> Collection[str]:
    """The webhooks that `prune` would change."""
    past_bounds = or_(
        func.count(case((_WAITS, 1))) > bounds.most_waiting,
        func.count(outbox.c.failed) > bounds.most_failed,
        func.min(outbox.c.failed) < bounds.failed_since,
    )
    return connection.execute(select(outbox.c.webhook).group_by(outbox.c.webhook).having(past_bounds)).scalars().all()


def prune(connection: Connection, webhook_id: str, bounds: Bounds, detail: str, now: float) -> None:
    """Give up the oldest waiting deliveries, and delete the oldest failures, until both are within `bounds`."""
    connection.execute(select(webhooks.c.id).where(_HOOK).with_for_update(key_share=True), {"hook": webhook_id})
    own, has_failed = outbox.c.webhook == webhook_id, outbox.c.failed.is_not(None)
    crowded_out = update(outbox).where(own, _WAITS, _older_than_newest(bounds.most_waiting, own, _WAITS))
    connection.execute(crowded_out.values(failed=now, detail=detail))
    too_old = or_(outbox.c.failed < bounds.failed_since, _older_than_newest(bounds.most_failed, own, has_failed))
    connection.execute(delete(outbox).where(own, has_failed, too_old))


def _older_than_newest(count: int, *among: ColumnElement[bool]) -> ColumnElement[bool]:
    newest_to_go = select(outbox.c.cursor).where(*among).order_by(outbox.c.cursor.desc()).offset(count).limit(1)
    return outbox.c.cursor <= newest_to_go.correlate(None).scalar_subquery()
