"""A campaign's own path mappings, for game systems that Tussle has no reader for."""

from typing import Any

from sqlalchemy import Connection, delete, func, insert, select

from tussle.problems import Problem
from tussle.store import campaigns
from tussle.store.schema import mappings
from tussle.store.values import from_json, to_json

MOST_MAPPINGS = 50


def get(connection: Connection, campaign: str, system: str) -> Any:
    """The stored mapping, or `None`."""
    query = select(mappings.c.mapping).where(mappings.c.campaign == campaign, mappings.c.system == system)
    return from_json(connection.execute(query).scalar() or "null")


def put(connection: Connection, campaign: str, system: str, mapping: Any) -> None:
    campaigns.lock(connection, campaign)
    remove(connection, campaign, system)
    if connection.execute(select(func.count()).where(mappings.c.campaign == campaign)).scalar_one() >= MOST_MAPPINGS:
        raise Problem("invalid_request", f"A campaign has at most {MOST_MAPPINGS} mappings. Delete one first.")
    connection.execute(insert(mappings).values(campaign=campaign, system=system, mapping=to_json(mapping)))


def remove(connection: Connection, campaign: str, system: str) -> bool:
    removal = delete(mappings).where(mappings.c.campaign == campaign, mappings.c.system == system)
    return connection.execute(removal).rowcount > 0
