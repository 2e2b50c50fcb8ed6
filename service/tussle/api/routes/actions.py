"""Taking an action."""

from flask import Response, jsonify

from tussle.api.blueprint import Blueprint
from tussle.api.body import idempotency_key
from tussle.api.context import caller, store
from tussle.api.schemas.actions import ACTION_EXAMPLE, ACTION_REQUEST
from tussle.api.schemas.replies import ReplySchema
from tussle.fights import acting
from tussle.presentation.audience import public_reply
from tussle.rules.request import ActionRequest

blueprint = Blueprint("Actions", __name__, url_prefix="/v1")

IDEMPOTENCY_HEADER = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "A repeat with the same key and body gets the first reply again, and rolls nothing.",
    "schema": {"type": "string"},
}


@blueprint.post("/encounters/<encounter_id>/actions")
@blueprint.doc(parameters=[IDEMPOTENCY_HEADER])
@blueprint.arguments(ACTION_REQUEST, example=ACTION_EXAMPLE)
@blueprint.replies(200, ReplySchema())
def take_action(action_request: ActionRequest, encounter_id: str) -> Response:
    """Take an action

    The first action that succeeds makes the encounter. After a refusal, everything is as it was.
    """
    reply = acting.act(store(), caller(), encounter_id, action_request, idempotency_key())
    return (
        Response(reply.text, mimetype="application/json") if caller().is_referee else jsonify(public_reply(reply.data))
    )
