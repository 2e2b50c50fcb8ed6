"""Putting the Flask application together."""

import pkgutil
import re
import threading
from collections.abc import Iterable
from importlib import import_module
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask
from flask.json.provider import DefaultJSONProvider
from flask_cors import CORS
from werkzeug.middleware.proxy_fix import ProxyFix

from tussle.api import auth, errors, request_log, routes
from tussle.api.body import MOST_BYTES, check_length, check_path
from tussle.api.context import Service
from tussle.settings import Settings
from tussle.store import Store

_FIRST_ROUTES = ("health", "actions")


class _Json(DefaultJSONProvider):
    sort_keys = False
    compact = True


class StagedApp:
    """Takes actions as soon as it can. The other routes, and all that they import, load when one is first asked for."""

    def __init__(self, settings: Settings, store: Store) -> None:
        self._service = Service(settings, store)
        self._first = _app(self._service, _FIRST_ROUTES)
        self._first_routes = self._first.url_map.bind("")
        self._whole: Flask | None = None
        self._loading = threading.Lock()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        return (self._whole or self._app_for(environ))(environ, start_response)

    def _app_for(self, environ: WSGIEnvironment) -> Flask:
        if self._first_routes.test(environ["PATH_INFO"], environ["REQUEST_METHOD"]):
            return self._first
        with self._loading:
            self._whole = self._whole or _whole_app(self._service)
            return self._whole


def create_app(settings: Settings, store: Store) -> Flask:
    return _whole_app(Service(settings, store))


def _whole_app(service: Service) -> Flask:
    from tussle.api import openapi

    app = _app(service, [found.name for found in pkgutil.iter_modules(routes.__path__)])
    openapi.install(app)
    return app


def _app(service: Service, route_modules: Iterable[str]) -> Flask:
    app = Flask("tussle", static_folder=None)
    app.json = _Json(app)
    app.config["MAX_CONTENT_LENGTH"] = MOST_BYTES
    app.url_map.merge_slashes = False
    app.extensions["tussle"] = service
    if service.settings.log_requests:
        request_log.install(app)
    for check in (check_length, auth.guard, check_path):
        app.before_request(check)
    errors.install(app)
    _allow_browsers(app, service.settings)
    for name in route_modules:
        app.register_blueprint(import_module(f"{routes.__name__}.{name}").blueprint)
    if hops := service.settings.proxies:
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
