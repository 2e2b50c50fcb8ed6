"""Identifying the caller by their key."""

import hmac

from flask import current_app, g, request

from tussle.api.context import Service, service
from tussle.fights.access import require_referee
from tussle.problems import Problem
from tussle.settings import DEFAULT_CAMPAIGN
from tussle.store import keys
from tussle.store.keys import Caller

_FROM_THE_ENVIRONMENT = Caller("environment", DEFAULT_CAMPAIGN, "referee")


def require_key() -> None:
    """Check the key, and refuse all but the referee at a route that does not say what others may be told."""
    if (key := _key_sent()) is not None:
        found, view = _authenticate(key), current_app.view_functions.get(request.endpoint or "")
        if view is not None and not getattr(view, "is_public", False):
            require_referee(found)


def _key_sent() -> str | None:
    """Everything under /v1 needs a key in its header, and a hook in its path. A browser's preflight carries none."""
    if request.method == "OPTIONS":
        return None
    if not request.path.startswith("/v1/"):
        return (request.view_args or {}).get("key")
    scheme, _, key = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not key.strip():
        raise Problem("unauthorized", 'Send a key, in the header "Authorization: Bearer KEY".')
    return key.strip()


def _authenticate(key: str) -> Caller:
    """Make the key's holder this request's caller, within the rate limits."""
    running, address = service(), request.remote_addr or ""
    found = _caller_with(running, key)
    # A stored key cannot be guessed, so it always works. The environment's is chosen by a person, and might be.
    if found in (None, _FROM_THE_ENVIRONMENT) and (wait := running.failures.wait(address, spend=False)):
        raise _too_many(f"An address may try at most {running.failures.each_minute} wrong keys a minute.", wait)
    if found is None:
        if not running.repeats.wait(f"{address} {keys.digest(key)}", spend=True):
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
