"""Taking an action."""

from typing import Any

from flask import Response

from tussle.api.blueprint import IDEMPOTENT, Blueprint
from tussle.api.body import idempotency_key
from tussle.api.context import caller, store
from tussle.api.schemas.actions import ACTION_EXAMPLE, ACTION_REQUEST
from tussle.api.schemas.replies import ReplySchema
from tussle.fights import acting
from tussle.presentation.audience import public_reply
from tussle.rules.request import ActionRequest

blueprint = Blueprint("Actions", __name__, url_prefix="/v1")

ACTING: dict[str, Any] = {"doc": IDEMPOTENT, "reply": ReplySchema(), "public": public_reply}


@blueprint.post("/encounters/<encounter_id>/actions", body=ACTION_REQUEST, example=ACTION_EXAMPLE, **ACTING)
def take_action(action_request: ActionRequest, encounter_id: str) -> Response | dict[str, Any]:
    """Take an action

    The first action that succeeds makes the encounter. After a refusal, everything is as it was.
    """
    reply = acting.act(store(), caller(), encounter_id, action_request, idempotency_key())
    return Response(reply.text, mimetype="application/json") if caller().is_referee else reply.data
