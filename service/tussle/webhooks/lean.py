"""The short form of a reply, for receivers that keep to the 20 kB that Standard Webhooks advises."""

from collections.abc import Mapping
from typing import Any

from tussle.store.values import to_json

MOST_BYTES = 19_000  # This leaves room for the rest of the payload.

_HEADING = ("id", "encounter", "revision", "cursor", "round", "paused", "visibility", "outcome", "undoes", "undoes_id")
_TOKEN = ("name", "statuses", "damage", "pushed", "left")


def lean_form(reply: Mapping[str, Any]) -> dict[str, Any]:
    """What happened, and how it left those who were in it. If even that is too long, only its heading."""
    heading = {name: reply[name] for name in _HEADING if name in reply}
    events = [{name: value for name, value in event.items() if name != "rolls"} for event in reply["events"]]
    involved = {event.get(party) for event in events for party in ("actor", "target")}
    tokens = {
        who: {name: token[name] for name in _TOKEN}
        for who, token in reply["tokens"].items()
        if who in involved or token["statuses"] or token["damage"] or token["left"]
    }
    action = {"action": reply["action"]} if "action" in reply else {}
    whole = {**heading, **action, "events": events, "tokens": tokens, "abridged": False}
    return whole if len(to_json(whole)) <= MOST_BYTES else {**heading, "events": [], "tokens": {}, "abridged": True}
