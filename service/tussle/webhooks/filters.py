"""Which webhooks an action is queued for. The courier builds the messages later, which keeps the action fast."""

import time
from collections.abc import Iterable, Mapping
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import Any

from sqlalchemy import Connection

from tussle.rules import InvalidInput
from tussle.rules.errors import unknown_name
from tussle.rules.events import EVENT_TYPES
from tussle.store import log, outbox, webhooks
from tussle.store.values import from_json
from tussle.store.webhooks import Webhook

_SELF_TEST_ENDING = ".TussleSelfTest00"  # The Foundry module's self-test plays on a scene with this id.
_FAMILIES = frozenset(each.partition(".")[0] for each in EVENT_TYPES)
_MINOR_EVENTS = frozenset({
    *("strength.rolled", "intent.declared", "hold.kept", "binding.halved", "binding.faded", "action.interrupted"),
    *("round.ended", "round.paused", "grappling.started", "grappling.ended"),
})  # fmt: skip


def read_pattern(given: str) -> str:
    """Read an event type, or a pattern with `*` that matches at least one. `throw` is short for `throw.*`."""
    pattern = given.strip().lower()
    if pattern in _FAMILIES:
        return f"{pattern}.*"
    if not _matching(pattern):
        raise InvalidInput(unknown_name(pattern, _suggestions(pattern), "an event type"))
    return pattern


def _suggestions(pattern: str) -> Iterable[str]:
    """The valid names of the same kind as this one: patterns, event types or families."""
    if "*" in pattern:
        return [f"{family}.*" for family in _FAMILIES]
    return EVENT_TYPES if "." in pattern else _FAMILIES


def queue_deliveries(connection: Connection, entry: log.Entry, reply: Mapping[str, Any], *, to_chats: bool) -> bool:
    """Call this in the action's transaction. If it returns true, wake the courier after the commit."""
    if reply["encounter"].endswith(_SELF_TEST_ENDING):
        return False
    listeners = [each for each in webhooks.listeners(connection, entry.campaign) if to_chats or each.format == "json"]
    wanting = [each.id for each in listeners if wants_reply(each, reply)]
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


def wanted_types(webhook: Webhook) -> frozenset[str] | None:
    """`None` means every action, even one with no event. A chat with no filter gets all but the minor events."""
    return _wanted_types(webhook.events, is_chat=webhook.format != "json")


@lru_cache(maxsize=256)
def _wanted_types(events: str, *, is_chat: bool) -> frozenset[str] | None:
    if patterns := from_json(events):
        return frozenset(each for pattern in patterns for each in _matching(pattern))
    return frozenset(EVENT_TYPES.keys() - _MINOR_EVENTS) if is_chat else None


def _matching(pattern: str) -> list[str]:
    return [each for each in EVENT_TYPES if fnmatchcase(each, pattern)]
