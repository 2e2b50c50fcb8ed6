"""The app as the built-in engine runs it, and calling it without a server."""

import sys
from collections.abc import Mapping
from io import BytesIO
from typing import Any, NamedTuple
from urllib.parse import unquote_to_bytes

from flask import Flask, request

from tussle.api.core import core_app
from tussle.fights.asking_odds import RunOdds
from tussle.problems import Problem
from tussle.settings import Settings
from tussle.store import Store

KEY = "built-in"  # No secret: only the page that started the engine can reach it.

# What needs a server, a network or a second caller. The files in api/routes that hold nothing else are not imported.
_SERVICE_ROUTES = ("foundry", "lease", "page", "phone_links", "webhooks")
_SERVICE_PATHS = {
    "/v1/webhooks/": "Webhooks need",
    "/v1/keys/": "Keys and players' links need",
    "/v1/phone-links/": "Links for phones need",
    "/v1/lease/": "The lease needs",
    "/hook/": "Incoming hooks need",
    "/foundry/": "Downloading the Foundry module needs",
    "/docs/": "The API's reference needs",
    "/openapi.json/": "The API's reference needs",
}


class Answer(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    body: bytes


def create_app(settings: Settings, store: Store, run_odds: RunOdds) -> Flask:
    app = core_app(settings, store, run_odds, without=_SERVICE_ROUTES)
    app.before_request_funcs[None].insert(0, _refuse_what_needs_the_service)  # Before a hook's key is checked.
    return app


def call_app(app: Flask, method: str, path: str, headers: Mapping[str, str], body: bytes) -> Answer:
    """Make a request as the referee. `path` is percent-encoded, and may have a query."""
    path, _, query = path.partition("?")
    environ: dict[str, Any] = {f"HTTP_{name.upper().replace('-', '_')}": value for name, value in headers.items()}
    environ |= {
        "HTTP_AUTHORIZATION": f"Bearer {KEY}",
        "CONTENT_TYPE": environ.get("HTTP_CONTENT_TYPE", ""),
        "CONTENT_LENGTH": str(len(body)),
        "REQUEST_METHOD": method,
        "PATH_INFO": unquote_to_bytes(path).decode("latin-1"),
        "QUERY_STRING": query,
        "SERVER_NAME": "localhost",
        "SERVER_PORT": "80",
        "SERVER_PROTOCOL": "HTTP/1.1",
        "wsgi.url_scheme": "http",
        "wsgi.input": BytesIO(body),
        "wsgi.errors": sys.stderr,
    }
    started: list[Any] = []
    content = b"".join(app(environ, lambda *heading: started.extend(heading)))  # type: ignore[arg-type]
    return Answer(int(started[0][:3]), started[1], content)


def _refuse_what_needs_the_service() -> None:
    for prefix, subject in _SERVICE_PATHS.items():
        if f"{request.path}/".startswith(prefix):
            detail = f"{subject} the Tussle service, which is a separate program. This is the built-in engine."
            raise Problem("needs_service", detail)
