"""What a route can reach: this process's service, and the caller of this request."""

from flask import current_app, g

from tussle.api.rate_limits import FAILED_KEYS_A_MINUTE, RateLimiter
from tussle.fights.access import require_referee
from tussle.fights.asking_odds import RunOdds
from tussle.settings import Settings
from tussle.store import Store
from tussle.store.keys import Caller


class Service:
    def __init__(self, settings: Settings, store: Store, run_odds: RunOdds) -> None:
        self.settings, self.store, self.run_odds = settings, store, run_odds
        self.requests = RateLimiter(settings.rate_limit)
        self.failures = RateLimiter(FAILED_KEYS_A_MINUTE if settings.rate_limit else 0)
        self.repeats = RateLimiter(1 if settings.rate_limit else 0)  # The same wrong key counts once a minute.


def service() -> Service:
    found: Service = current_app.extensions["tussle"]
    return found


def store() -> Store:
    return service().store


def caller() -> Caller:
    found: Caller = g.caller
    return found


def referee() -> Caller:
    """The caller, who has to be a referee."""
    require_referee(caller())
    return caller()
