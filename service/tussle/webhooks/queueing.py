"""What an action does for webhooks. The wording is left to the courier, so this costs the action very little."""

import time
from collections.abc import Mapping
from typing import Any

from sqlalchemy import Connection

from tussle.store import log, outbox, webhooks
from tussle.store.webhooks import Webhook
from tussle.webhooks.filters import types_told


def queue_deliveries(connection: Connection, entry: log.Entry, reply: Mapping[str, Any]) -> bool:
    """Call this in the action's transaction. If it returns true, wake the courier after the commit."""
    told = [each.id for each in webhooks.listeners(connection, entry.campaign) if is_told(each, reply)]
    if told:
        outbox.add(connection, told, entry, reply["id"], time.time())
    return bool(told)


def is_told(webhook: Webhook, reply: Mapping[str, Any]) -> bool:
    """A public webhook's filter never fits a blind action: the delivery itself would give the event away."""
    types = types_told(webhook)
    if types is None:
        return True
    may_know = webhook.audience == "referee" or reply["visibility"] == "public"
    return may_know and any(event["type"] in types for event in reply["events"])
