"""Putting the Flask application together."""

import pkgutil
import re
from importlib import import_module

from flask import Flask
from flask.json.provider import DefaultJSONProvider
from flask_cors import CORS
from werkzeug.middleware.proxy_fix import ProxyFix

from tussle.api import auth, errors, openapi, request_log, routes
from tussle.api.body import MOST_BYTES, check_length, check_path
from tussle.api.context import Service
from tussle.fights.asking_odds import RunOdds, run_here
from tussle.settings import Settings
from tussle.store import Store


class _Json(DefaultJSONProvider):
    sort_keys = False
    compact = True


def create_app(settings: Settings, store: Store, run_odds: RunOdds = run_here) -> Flask:
    """A host that has other processes passes `run_odds`, so that odds do not hold up actions."""
    app = Flask("tussle", static_folder=None)
    app.json = _Json(app)
    app.config["MAX_CONTENT_LENGTH"] = MOST_BYTES
    app.url_map.merge_slashes = False
    app.extensions["tussle"] = Service(settings, store, run_odds)
    if settings.log_requests:
        request_log.install(app)
    for check in (check_length, auth.require_key, check_path):
        app.before_request(check)
    app.register_error_handler(Exception, errors.respond)
    _allow_browsers(app, settings)
    for module in pkgutil.iter_modules(routes.__path__):
        app.register_blueprint(import_module(f"{routes.__name__}.{module.name}").blueprint)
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
