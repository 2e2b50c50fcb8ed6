"""The web page and its files. They need no key and hold none: the page signs in from its link."""

from pathlib import Path, PurePosixPath

from flask import Blueprint, Response, abort, send_from_directory

from tussle.foundry.bundled import bundled

blueprint = Blueprint("Page", __name__)  # Flask's own class, so these routes stay out of /openapi.json.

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


@blueprint.get("/")
def index() -> Response:
    return _send(_WEB, "index.html")


@blueprint.get("/web/cards.css")
def card_styles() -> Response:
    return _send(bundled("module_manifest") / "styles", "cards.css")


@blueprint.get("/web/icons/<name>")
def icon(name: str) -> Response:
    return _send(bundled("module_manifest") / "icons", name)


@blueprint.get("/web/<path:name>")
def asset(name: str) -> Response:
    return _send(_WEB, name)


def _send(folder: Path, name: str) -> Response:
    media_type = _TYPES.get(PurePosixPath(name).suffix) or abort(404)
    response = send_from_directory(folder, name, mimetype=media_type)
    response.headers.update(_HEADERS)
    return response
