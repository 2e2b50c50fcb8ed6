"""The part of the Flask application that the service and the built-in engine share."""

import pkgutil
from collections.abc import Callable, Collection
from functools import cache, partial
from importlib import import_module
from typing import Any

from flask import Flask
from flask.json.provider import DefaultJSONProvider
from werkzeug.routing import Rule

from tussle.api import auth, errors, request_log, routes
from tussle.api.body import MOST_BYTES, check_length, check_path
from tussle.api.context import Service
from tussle.fights.asking_odds import RunOdds
from tussle.settings import Settings
from tussle.store import Store


class _Json(DefaultJSONProvider):
    sort_keys = False
    compact = True


class _App(Flask):
    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        """No view is a coroutine, so Flask need not inspect each function at each request."""
        return func


class _Rule(Rule):
    """Compiles the functions that build its URL when they are first used, which saves a twentieth of the start."""

    def _compile_builder(self, append_unknown: bool = True) -> Callable[..., tuple[str, str]]:
        builder = cache(partial(super()._compile_builder, append_unknown))
        return lambda *arguments, **values: builder()(*arguments, **values)


def core_app(settings: Settings, store: Store, run_odds: RunOdds, without: Collection[str] = ()) -> Flask:
    """`without` names files in routes/ to leave out."""
    app = _App("tussle", static_folder=None)
    app.url_rule_class = _Rule
    app.json = _Json(app)
    app.config["MAX_CONTENT_LENGTH"] = MOST_BYTES
    app.url_map.merge_slashes = False
    app.extensions["tussle"] = Service(settings, store, run_odds)
    if settings.log_requests:
        request_log.install(app)
    for check in (check_length, auth.require_key, check_path):
        app.before_request(check)
    app.register_error_handler(Exception, errors.respond)
    for module in pkgutil.iter_modules(routes.__path__):
        if module.name not in without:
            app.register_blueprint(import_module(f"{routes.__name__}.{module.name}").blueprint)
    return app
