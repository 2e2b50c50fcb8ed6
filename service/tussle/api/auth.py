"""Identifying the caller by their key."""

import hmac

from flask import g, request

from tussle.api.context import Service, service
from tussle.problems import Problem
from tussle.settings import DEFAULT_CAMPAIGN
from tussle.store import keys
from tussle.store.keys import Caller

_FROM_THE_ENVIRONMENT = Caller("environment", DEFAULT_CAMPAIGN, "referee")


def require_key() -> None:
    """Everything under /v1 needs a key, except a browser's preflight, which cannot carry one."""
    if request.path.startswith("/v1/") and request.method != "OPTIONS":
        scheme, _, key = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer" or not key.strip():
            raise Problem("unauthorized", 'Send a key, in the header "Authorization: Bearer KEY".')
        authenticate(key.strip())


def authenticate(key: str) -> Caller:
    """Make the key's holder this request's caller, within the rate limits."""
    running, address = service(), request.remote_addr or ""
    if wait := running.failures.wait(address, spend=False):
        raise _too_many(f"An address may try at most {running.failures.each_minute} wrong keys a minute.", wait)
    found = _caller_with(running, key)
    if found is None:
        running.failures.wait(address, spend=True)
        raise Problem("unauthorized", "That key is wrong, or has been revoked. `tussle pair` prints the referee's.")
    g.caller = found
    if wait := running.requests.wait(found.key_id, spend=True):
        raise _too_many(f"A key may make at most {running.requests.each_minute} requests a minute.", wait)
    return found


def _caller_with(running: Service, key: str) -> Caller | None:
    if running.settings.key and hmac.compare_digest(keys.digest(key), keys.digest(running.settings.key)):
        return _FROM_THE_ENVIRONMENT
    with running.store.read() as connection:
        return keys.find(connection, key)


def _too_many(limit: str, wait: int) -> Problem:
    return Problem("rate_limited", f"{limit} Try again in {wait} s.", retry_after=wait)
