"""The Python client. The names below are public."""

from importlib import import_module
from typing import TYPE_CHECKING

from tussle.client.errors import NoKey, ServiceError, TussleError, Unreachable
from tussle.client.shapes import Card, EncounterState, Event, Reply, Token

if TYPE_CHECKING:
    from tussle.client.routes import Client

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


def __getattr__(name: str) -> object:
    """`Client` is imported on first use, so that `tussle serve` can use `pairing` without importing requests."""
    if name == "Client":
        return import_module("tussle.client.routes").Client
    raise AttributeError(f"module 'tussle.client' has no attribute {name!r}")
