"""Keys. Only their digests are stored: they are random and long, so a plain SHA-256 cannot be reversed."""

import hashlib
import hmac
import secrets
from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, insert, select

from tussle.problems import Problem, idempotency_mismatch
from tussle.store import campaigns
from tussle.store.prepared import Prepared
from tussle.store.schema import keys, revoked_keys
from tussle.store.values import from_json, timestamp, to_json

ROLES = ("referee", "player", "viewer")
MOST_KEYS = 200

_FIND = Prepared(
    select(keys.c.id, keys.c.campaign, keys.c.role, keys.c.combatants).where(keys.c.digest == bindparam("digest"))
)


class Caller(NamedTuple):
    """The holder of a key. `combatants` are the ids that a player may act for."""

    key_id: str
    campaign: str
    role: str
    combatants: tuple[str, ...] = ()

    @property
    def is_referee(self) -> bool:
        return self.role == "referee"


def digest(key: str) -> str:
    return hashlib.sha256(key.encode("utf-8", "replace")).hexdigest()


def find(connection: Connection, key: str) -> Caller | None:
    """Look up a key by its digest, so that the time taken reveals nothing about the stored keys."""
    for key_id, campaign, role, combatants in _FIND.rows(connection, digest=digest(key)):
        return Caller(key_id, campaign, role, tuple(from_json(combatants)))
    return None


def make(
    connection: Connection, campaign: str, role: str, name: str, combatants: Sequence[str] = (), seed: str | None = None
) -> dict[str, Any]:
    """Create a key. The result includes the `key` itself, which cannot be read again later.

    A `seed` is a secret that only a repeat of this request has. The key is derived from it and from a random id, so
    the repeat gets the same key although none is stored.
    """
    campaigns.lock(connection, campaign)
    if seed and (first := _made_from(connection, campaign, seed)):
        if (first["role"], first["name"], first["combatants"]) != (role, name, list(combatants)):
            raise idempotency_mismatch()
        return first
    if connection.execute(select(func.count()).where(keys.c.campaign == campaign)).scalar_one() >= MOST_KEYS:
        raise Problem("invalid_request", f"A campaign has at most {MOST_KEYS} keys. Revoke one first.")
    entry = {"id": secrets.token_hex(6), "name": name, "role": role, "created": timestamp()}
    key = _derived(seed, entry["id"]) if seed else f"tsl_{secrets.token_hex(24)}"
    stored = {"campaign": campaign, "digest": digest(key), "combatants": to_json(list(combatants))}
    connection.execute(insert(keys).values(**entry, **stored))
    return {**entry, "combatants": list(combatants), "key": key}


def _derived(seed: str, key_id: str) -> str:
    return "tsl_" + hmac.digest(seed.encode("utf-8", "replace"), key_id.encode("utf-8"), "sha256")[:24].hex()


def _made_from(connection: Connection, campaign: str, seed: str) -> dict[str, Any] | None:
    candidates = (entry | {"key": _derived(seed, entry["id"])} for entry in listing(connection, campaign))
    return next((each for each in candidates if find(connection, each["key"])), None)


def listing(connection: Connection, campaign: str) -> list[dict[str, Any]]:
    query = select(keys.c.id, keys.c.name, keys.c.role, keys.c.combatants, keys.c.created)
    rows = connection.execute(query.where(keys.c.campaign == campaign).order_by(keys.c.created, keys.c.id))
    return [row._asdict() | {"combatants": from_json(row.combatants)} for row in rows]


def revoke(connection: Connection, campaign: str, key_id: str) -> None:
    campaigns.lock(connection, campaign)
    found = connection.execute(select(keys.c.digest).where(keys.c.campaign == campaign, keys.c.id == key_id)).scalar()
    if found is None:
        raise Problem("not_found", "This campaign has no key with that id.")
    revoke_digests(connection, {found})


def revoked_digests(connection: Connection) -> set[str]:
    return set(connection.execute(select(revoked_keys.c.digest)).scalars())


def revoke_digests(connection: Connection, digests: set[str]) -> None:
    if new := digests - revoked_digests(connection):
        connection.execute(insert(revoked_keys), [{"digest": each} for each in new])
    connection.execute(delete(keys).where(keys.c.digest.in_(select(revoked_keys.c.digest))))
