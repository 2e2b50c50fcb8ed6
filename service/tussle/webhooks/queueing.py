"""Queueing an action's deliveries. The courier builds the messages later, which keeps the action fast."""

import time
from collections.abc import Mapping
from typing import Any

from sqlalchemy import Connection

from tussle.store import log, outbox, webhooks
from tussle.store.webhooks import Webhook
from tussle.webhooks.filters import wanted_types


def queue_deliveries(connection: Connection, entry: log.Entry, reply: Mapping[str, Any]) -> bool:
    """Call this in the action's transaction. If it returns true, wake the courier after the commit."""
    wanting = [each.id for each in webhooks.listeners(connection, entry.campaign) if wants_reply(each, reply)]
    if wanting:
        outbox.add(connection, wanting, entry, reply["id"], time.time())
    return bool(wanting)


def wants_reply(webhook: Webhook, reply: Mapping[str, Any]) -> bool:
    """A public webhook's filter never matches a hidden action, because the delivery would reveal the event."""
    types = wanted_types(webhook)
    if types is None:
        return True
    may_know = webhook.audience == "referee" or reply["visibility"] == "public"
    return may_know and any(event["type"] in types for event in reply["events"])
