"""Typed lines, and the incoming hook for tools that cannot set a header."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from flask import Response, jsonify

from tussle.api.auth import authenticate
from tussle.api.blueprint import Blueprint
from tussle.api.body import idempotency_key
from tussle.api.context import caller, store
from tussle.api.routes.actions import IDEMPOTENCY_HEADER
from tussle.api.schemas.actions import ACTION_REQUEST
from tussle.api.schemas.incoming_hooks import HOOK_QUERY, HOOK_REQUEST, LineRequestSchema, read_hook_request
from tussle.api.schemas.replies import ReplySchema
from tussle.fights import acting
from tussle.fights.access import require_right_to_act
from tussle.presentation.audience import public_reply, public_state
from tussle.presentation.replies import describe_encounter
from tussle.problems import Problem
from tussle.readers.lines import Cast, read_line
from tussle.readers.lines.scenes import scene_ending
from tussle.rules import Setup
from tussle.rules.request import ActionRequest
from tussle.store import encounters as stored_encounters
from tussle.store import log
from tussle.store.latest import latest_id

blueprint = Blueprint("Lines and the incoming hook", __name__)

Data = dict[str, Any]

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


@blueprint.post("/v1/encounters/<encounter_id>/lines")
@blueprint.doc(parameters=[IDEMPOTENCY_HEADER])
@blueprint.arguments(LineRequestSchema())
@blueprint.replies(200, ReplySchema())
def take_line(given: Data, encounter_id: str) -> Response:
    """Take an action that is written as a line

    A name that fits nobody, or several, is 422 with the `candidates`.
    """
    receipt = idempotency_key()
    return jsonify(_take(encounter_id, given, receipt, _first_reply(receipt)))


@blueprint.post("/hook/<key>")
@blueprint.doc(parameters=[{"in": "query", "schema": HOOK_QUERY}], requestBody=_HOOK_BODY, responses=_HOOK_REPLY)
def hook(key: str) -> Response:
    """Take an action from a tool that cannot set a header

    The body is a typed line, an action request or a bare action. The hook has its key's role and view.
    """
    authenticate(key)
    given = read_hook_request()
    receipt, form = given.pop("idempotency_key", None) or idempotency_key(), given.pop("reply", "json")
    first = _first_reply(receipt)
    reply = _take(_encounter_meant(given.pop("encounter", None), first), given, receipt, first)
    return Response(_card_text(reply), mimetype="text/plain") if form == "text" else jsonify(reply)


def _first_reply(receipt: str | None) -> Data | None:
    """A repeat has to be read as the first was, though names have changed or another encounter is the latest."""
    if receipt is None:
        return None
    with store().read() as connection:
        found = log.by_idempotency_key(connection, caller().campaign, f"{caller().key_id}:{receipt}")
    return found[1] if found else None


def _encounter_meant(given: str | None, first: Data | None) -> str:
    if given is None and first:
        return str(first["encounter"])
    if given and "/" in given:
        raise Problem("invalid_request", "encounter: An encounter's id has no slash.")
    ending = scene_ending(given) if given else ""
    with store().read() as connection:
        if given and (ending is None or stored_encounters.get(connection, caller().campaign, given).exists):
            return given
        if found := latest_id(connection, caller().campaign, ending or "") or given:
            return found
    raise Problem("unknown_encounter", "There is no encounter yet. Start one in Foundry, or with `tussle load FILE`.")


def _take(encounter_id: str, given: Data, receipt: str | None, first: Data | None) -> Data:
    line, action = given.pop("line", None), given.pop("action", None)
    beside = ActionRequest(Setup(), **given)
    if caller().role == "viewer":
        require_right_to_act(caller(), beside)
    loaded = acting.load(store(), caller().campaign, encounter_id)
    if not beside.combatants:
        loaded.stored.required()  # A mistyped id must not start an encounter of nobody.
    cast = _cast(first or describe_encounter(loaded.position), beside)
    tables = {name: table.label for name, table in loaded.position.tables.items()}
    said = {"action": _with_ids(action, cast)} if line is None else read_line(line, cast, tables)
    reply = acting.act(store(), caller(), encounter_id, _joined(ACTION_REQUEST.load(said), beside), receipt)
    return reply.data if caller().is_referee else public_reply(reply.data)


def _cast(state: Mapping[str, Any], beside: ActionRequest) -> Cast:
    """For anyone but the referee it is made from the public view, so that a secret name is not there to be matched."""
    if not caller().is_referee:
        return Cast.of_tokens(public_state(state)["tokens"], caller().combatants)
    tokens = dict(state["tokens"])
    for entry in beside.combatants:
        known = tokens.get(entry["id"], {})
        name = entry.get("name") or known.get("name") or entry["id"]
        tokens[entry["id"]] = {"name": name, "public_name": entry.get("public_name") or known.get("public_name", name)}
    return Cast.of_tokens(tokens)


def _with_ids(action: Data, cast: Cast) -> Data:
    """Nobody can type a Foundry token's id, so a name will do."""
    named = {party: name for party in ("actor", "target") if isinstance(name := action.get(party), str)}
    return action | {party: cast.find(name[:500]) for party, name in named.items() if name not in cast}


def _joined(said: ActionRequest, beside: ActionRequest) -> ActionRequest:
    return replace(
        beside,
        action=said.action,
        combatants=[*beside.combatants, *said.combatants],
        dice=[*said.dice, *beside.dice],
        visibility=beside.visibility if said.visibility == "public" else said.visibility,
    )


def _card_text(reply: Mapping[str, Any]) -> str:
    audience = "referee" if caller().is_referee else "public"
    return "\n\n".join(card["text"] for card in reply["cards"] if card["audience"] == audience) or "Done."
