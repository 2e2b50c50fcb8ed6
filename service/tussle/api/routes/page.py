"""The web page and its files. They need no key and hold none: the page signs in from its link."""

from collections.abc import Callable
from pathlib import Path, PurePosixPath

import flask
from flask import Response, abort, send_from_directory

from tussle.api.blueprint import Blueprint
from tussle.foundry.bundled import bundled

blueprint = Blueprint("Page", __name__)

_WEB = Path(__file__).parents[2] / "web"
# Stated here because Python asks Windows' registry, which often says that a script is plain text.
_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}


def index() -> Response:
    return _send(_WEB, "index.html")


def card_styles() -> Response:
    return _send(bundled("module_manifest") / "styles", "cards.css")


def icon(name: str) -> Response:
    return _send(bundled("module_manifest") / "icons", name)


def asset(name: str) -> Response:
    return _send(_WEB, name)


def _send(folder: Path, name: str) -> Response:
    media_type = _TYPES.get(PurePosixPath(name).suffix) or abort(404)
    response = send_from_directory(folder, name, mimetype=media_type)
    response.headers.update(_HEADERS)
    return response


def _serve(rule: str, view: Callable[..., Response]) -> None:
    flask.Blueprint.add_url_rule(blueprint, rule, view_func=view)  # Flask's method keeps it out of /openapi.json.


_serve("/", index)
_serve("/web/cards.css", card_styles)
_serve("/web/icons/<name>", icon)
_serve("/web/<path:name>", asset)
