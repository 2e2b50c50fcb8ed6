"""Adding, changing and trying a campaign's webhooks."""

import time
from typing import Any

from sqlalchemy import Connection

from tussle.settings import Settings
from tussle.store import Store, outbox, webhooks
from tussle.webhooks import wake_courier
from tussle.webhooks.messages import new_secret
from tussle.webhooks.outcomes import Verdict
from tussle.webhooks.urls import format_for, host_of, read_url

Data = dict[str, Any]


def listing(connection: Connection, campaign: str, only: str | None = None) -> list[Data]:
    """Each URL is replaced by its host, since the rest of it is often a secret."""
    entries = webhooks.listing(connection, campaign, only)
    for entry in entries:
        entry["host"] = host_of(entry.pop("url"))
    return entries


def add(store: Store, settings: Settings, campaign: str, given: Data) -> Data:
    url = read_url(given["url"], private=settings.private_webhooks)
    chosen = {"name": "", "audience": "public", "events": [], **given}
    chosen |= {"url": url, "format": format_for(url, given.get("format"))}
    signing = {"secret": new_secret()} if chosen["format"] == "json" else {}
    with store.write() as connection:
        return listing(connection, campaign, webhooks.add(connection, campaign, **chosen, **signing))[0] | signing


def change(store: Store, campaign: str, webhook_id: str, changes: Data) -> Data:
    with store.write() as connection:
        webhooks.change(connection, campaign, webhook_id, **changes)
        (changed,) = listing(connection, campaign, webhook_id)
    wake_courier(store)
    return changed


def send_test(store: Store, settings: Settings, campaign: str, webhook_id: str) -> Data:
    from tussle.webhooks import testing  # It imports requests, which would slow every start.

    outcome = testing.send_test(store, settings, campaign, webhook_id)
    return {"delivered": outcome.verdict is Verdict.DELIVERED, "detail": outcome.detail}


def queue_failures_again(store: Store, campaign: str, webhook_id: str) -> int:
    with store.write() as connection:
        queued = outbox.replay(connection, webhooks.get(connection, campaign, webhook_id).id, time.time())
    wake_courier(store)
    return queued
