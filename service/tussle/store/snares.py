"""A campaign's own snares. They need no versions, because a log entry holds the form of any that it used."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from sqlalchemy import Connection, update

from tussle.problems import Problem
from tussle.rules.binding.presets import SnareKind, read_snare
from tussle.store import campaigns, schema
from tussle.store.values import from_json, to_json

MOST_SNARES = 50


class OwnSnares(NamedTuple):
    kinds: Mapping[str, SnareKind]
    forms: Mapping[str, dict[str, Any]]

    @classmethod
    def read(cls, forms: Mapping[str, dict[str, Any]]) -> "OwnSnares":
        return cls({name: read_snare(name, form) for name, form in forms.items()}, forms)


def in_use(campaign: campaigns.Campaign) -> OwnSnares:
    return _parsed(campaign.snares or "{}")


@lru_cache(maxsize=256)
def _parsed(stored: str) -> OwnSnares:
    return OwnSnares.read(from_json(stored))


def put(connection: Connection, campaign: str, name: str, form: dict[str, Any]) -> None:
    forms = {**in_use(campaigns.lock(connection, campaign)).forms, name: form}
    if len(forms) > MOST_SNARES:
        raise Problem("invalid_request", f"A campaign has at most {MOST_SNARES} snares of its own. Delete one first.")
    _save(connection, campaign, forms)


def remove(connection: Connection, campaign: str, name: str) -> None:
    forms = dict(in_use(campaigns.lock(connection, campaign)).forms)
    if forms.pop(name, None) is None:
        raise Problem("not_found", "This campaign has no snare of its own with that name.")
    _save(connection, campaign, forms)


def _save(connection: Connection, campaign: str, forms: Mapping[str, Any]) -> None:
    connection.execute(
        update(schema.campaigns).where(schema.campaigns.c.name == campaign).values(snares=to_json(forms))
    )
