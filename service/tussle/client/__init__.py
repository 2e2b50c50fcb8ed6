"""The Python client. The names below are public."""

from tussle.client.errors import NoKey, ServiceError, TussleError, Unreachable
from tussle.client.routes import Client
from tussle.client.shapes import Card, EncounterState, Event, Reply, Token

__all__ = [
    "Card",
    "Client",
    "EncounterState",
    "Event",
    "NoKey",
    "Reply",
    "ServiceError",
    "Token",
    "TussleError",
    "Unreachable",
]
