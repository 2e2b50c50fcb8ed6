"""Serves the module to Foundry's installer. It cannot send a key, so these routes need none."""

from flask import Response, make_response, request

from tussle.api.blueprint import Blueprint
from tussle.api.schemas.replies import listing
from tussle.foundry.archive import build_zip, manifest

blueprint = Blueprint("Foundry module", __name__, url_prefix="/foundry")

_ZIP = "application/zip"


@blueprint.get("/module.json", reply=listing("Manifest"))
def show_manifest() -> Response:
    """The manifest URL, for Install Module in a Foundry that can reach this service"""
    return make_response(manifest(_served_at()), {"Cache-Control": "no-store"})


@blueprint.get("/tussle.zip", doc={"responses": {200: {"description": "OK", "content": {_ZIP: {}}}}})
def download_module() -> Response:
    """The module with its macros, as a zip"""
    headers = {"Cache-Control": "no-store", "Content-Disposition": "attachment; filename=tussle.zip"}
    return Response(build_zip(_served_at()), mimetype=_ZIP, headers=headers)


def _served_at() -> str:
    """Uses the address that the caller asked for, since that one is known to work for them."""
    return f"{request.root_url}foundry"
