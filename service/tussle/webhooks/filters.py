"""Which events a webhook is told of."""

from collections.abc import Iterable
from fnmatch import fnmatchcase
from functools import lru_cache

from tussle.rules import InvalidInput
from tussle.rules.errors import unknown_name
from tussle.rules.events import EVENT_TYPES
from tussle.store.values import from_json
from tussle.store.webhooks import Webhook

_FAMILIES = frozenset(each.partition(".")[0] for each in EVENT_TYPES)
_SMALL_TALK = frozenset({
    *("strength.rolled", "intent.declared", "hold.kept", "binding.halved", "binding.faded", "action.interrupted"),
    *("round.ended", "round.paused", "grappling.started", "grappling.ended"),
})  # fmt: skip


def read_pattern(given: str) -> str:
    """An event type, or a pattern with `*` that fits some. A bare `throw` is `throw.*`."""
    pattern = given.strip().lower()
    if pattern in _FAMILIES:
        return f"{pattern}.*"
    if not _matching(pattern):
        raise InvalidInput(unknown_name(pattern, _alike(pattern), "an event type"))
    return pattern


def _alike(pattern: str) -> Iterable[str]:
    """The right names that have the same shape."""
    if "*" in pattern:
        return [f"{family}.*" for family in _FAMILIES]
    return EVENT_TYPES if "." in pattern else _FAMILIES


def types_told(webhook: Webhook) -> frozenset[str] | None:
    """`None` stands for every action, even one with no event. With no filter, a chat is spared the small talk."""
    return _types_told(webhook.events, is_chat=webhook.format != "json")


@lru_cache(maxsize=256)
def _types_told(events: str, *, is_chat: bool) -> frozenset[str] | None:
    if patterns := from_json(events):
        return frozenset(each for pattern in patterns for each in _matching(pattern))
    return frozenset(EVENT_TYPES.keys() - _SMALL_TALK) if is_chat else None


def _matching(pattern: str) -> list[str]:
    return [each for each in EVENT_TYPES if fnmatchcase(each, pattern)]
