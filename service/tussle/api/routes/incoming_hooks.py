"""Typed lines, and the incoming hook for tools that cannot set a header."""

from typing import Any

from flask import Response, after_this_request

from tussle.api.blueprint import Blueprint
from tussle.api.body import idempotency_key
from tussle.api.context import caller, store
from tussle.api.routes.actions import ACTING
from tussle.api.schemas.actions import ACTION_REQUEST
from tussle.api.schemas.incoming_hooks import HOOK_QUERY, HOOK_REQUEST, LineRequestSchema, read_hook_request
from tussle.api.schemas.replies import ReplySchema
from tussle.fights import typed_lines
from tussle.presentation.audience import public_reply

blueprint = Blueprint("Lines and the incoming hook", __name__)

_HOOK_BODY = {
    "content": {
        "application/json": {"schema": HOOK_REQUEST, "example": {"line": "brom grabs ogre"}},
        "text/plain": {"schema": {"type": "string"}, "example": "brom grabs ogre"},
        "application/x-www-form-urlencoded": {"schema": HOOK_QUERY},
    }
}
_HOOK_REPLY = {
    200: {
        "description": "The action's reply; with `reply=text`, the text of its cards.",
        "content": {"application/json": {"schema": ReplySchema()}, "text/plain": {"schema": {"type": "string"}}},
    }
}


@blueprint.post("/v1/encounters/<encounter_id>/lines", body=LineRequestSchema(), **ACTING)
def take_line(given: dict[str, Any], encounter_id: str) -> dict[str, Any]:
    """Take an action that is written as a line

    A name that fits nobody, or several, is 422 with the `candidates`.
    """
    return typed_lines.take_line(store(), caller(), encounter_id, given, idempotency_key(), ACTION_REQUEST.load)


@blueprint.post(
    "/hook/<key>",
    doc={"parameters": [{"in": "query", "schema": HOOK_QUERY}], "requestBody": _HOOK_BODY, "responses": _HOOK_REPLY},
    public=public_reply,
)
def hook(key: str) -> dict[str, Any]:
    """Take an action from a tool that cannot set a header

    The body is a typed line, an action request or a bare action. The hook has its key's role and view.
    """
    given = read_hook_request()
    repeat_key, form = given.pop("idempotency_key", None) or idempotency_key(), given.pop("reply", "json")
    encounter_id = typed_lines.find_encounter(store(), caller(), given.pop("encounter", None), repeat_key)
    reply = typed_lines.take_line(store(), caller(), encounter_id, given, repeat_key, ACTION_REQUEST.load)
    if form == "text":
        after_this_request(_as_text)
    return reply


def _as_text(response: Response) -> Response:
    """Reads the finished reply, so that the text has passed the allow-list too."""
    if response.status_code != 200:
        return response
    audience = "referee" if caller().is_referee else "public"
    text = "\n\n".join(card["text"] for card in response.get_json()["cards"] if card["audience"] == audience)
    return Response(text or "Done.", mimetype="text/plain")
