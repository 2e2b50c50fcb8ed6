"""The Flask application as a server runs it: the core, with the API's reference, CORS and proxies."""

import re

from flask import Flask
from flask_cors import CORS
from werkzeug.middleware.proxy_fix import ProxyFix

from tussle.api import openapi
from tussle.api.core import core_app
from tussle.fights.asking_odds import RunOdds, run_here
from tussle.settings import Settings
from tussle.store import Store


def create_app(settings: Settings, store: Store, run_odds: RunOdds = run_here) -> Flask:
    """A host that has other processes passes `run_odds`, so that odds do not hold up actions."""
    app = core_app(settings, store, run_odds)
    _allow_browsers(app, settings)
    openapi.install(app)
    if hops := settings.proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=hops, x_proto=hops, x_host=hops)  # type: ignore[method-assign]
    return app


def _allow_browsers(app: Flask, settings: Settings) -> None:
    # Any origin is safe as a default: there are no cookies, so a page can do nothing without being given a key.
    CORS(
        app,
        origins=[re.compile(rf"{re.escape(origin)}\Z", re.IGNORECASE) for origin in settings.origins] or "*",
        allow_headers=["Authorization", "Content-Type", "Idempotency-Key"],
        expose_headers=["Retry-After"],
        allow_private_network=True,
        always_send=False,
        max_age=7200,
    )
