"""The campaign's webhooks."""

import time
from collections.abc import Mapping
from typing import Any

from marshmallow import ValidationError, fields
from sqlalchemy import Connection

from tussle.api.blueprint import IDEMPOTENT, Blueprint
from tussle.api.body import idempotency_key
from tussle.api.context import referee, service, store
from tussle.api.schemas.base import BoundedList, Choice, Flag, Strict, Text
from tussle.api.schemas.replies import Open, about, listing, many
from tussle.fights.acting import stored_idempotency_key
from tussle.rules import InvalidInput
from tussle.store import outbox, webhooks
from tussle.webhooks import wake_courier
from tussle.webhooks.filters import read_pattern
from tussle.webhooks.messages import AUDIENCES, FORMATS, new_secret
from tussle.webhooks.outcomes import Verdict
from tussle.webhooks.urls import MOST_CHARACTERS, format_for, host_of, read_url

blueprint = Blueprint("Webhooks", __name__, url_prefix="/v1")


_MOST_PATTERNS = 100


class _Pattern(Text):
    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any) -> str:
        pattern = super()._deserialize(value, attr, data)
        self._validate(pattern)
        try:
            return read_pattern(pattern)
        except InvalidInput as error:
            raise ValidationError(str(error)) from None


class _ChoicesSchema(Strict):
    name = Text(least=0)
    audience = Choice(AUDIENCES, "an audience", metadata=about("A new webhook is `public` unless this says otherwise."))
    events = BoundedList(
        _Pattern(), _MOST_PATTERNS, metadata=about("Event types, or patterns such as `throw.*`. Empty: no filter.")
    )
    lean = Flag(metadata=about("For `json`: a short payload, without cards, rolls or legal actions."))


class NewWebhookSchema(_ChoicesSchema):
    url = Text(MOST_CHARACTERS, required=True, metadata=about("It is never shown again."))
    format = Choice(FORMATS, "a format", metadata=about("By default `discord` or `slack` for their URLs, else `json`."))


class WebhookChangesSchema(_ChoicesSchema):
    paused = Flag(metadata=about("A paused webhook is never told of the actions taken meanwhile."))


class WebhookSchema(Open):
    id = fields.String(required=True)
    name = fields.String(required=True)
    host = fields.String(required=True)
    format = fields.String(required=True)
    audience = fields.String(required=True)
    events = fields.List(fields.String(), required=True)
    lean = fields.Boolean(required=True)
    paused = fields.Boolean(required=True)
    created = fields.String(required=True)
    waiting = fields.Integer(required=True, metadata=about("How many deliveries are queued."))
    failed = fields.Integer(required=True, metadata=about("How many were given up."))
    last_delivered = fields.String(required=True, allow_none=True)
    last_error = fields.String(required=True, allow_none=True, metadata=about("Null if the latest attempt succeeded."))
    secret = fields.String(metadata=about("Of a `json` webhook. Given once, when it is added."))


class FailureSchema(Open):
    id = fields.String(required=True, metadata=about("The delivery's `webhook-id`."))
    encounter = fields.String(required=True)
    revision = fields.Integer(required=True)
    at = fields.String(required=True, metadata=about("When the action was taken."))
    attempts = fields.Integer(required=True)
    detail = fields.String(required=True)
    retrying = fields.Boolean(required=True, metadata=about("False once it has been given up."))


class TrialSchema(Open):
    delivered = fields.Boolean(required=True)
    detail = fields.String(required=True)


@blueprint.get("/webhooks", reply=listing("Webhooks", webhooks=many(WebhookSchema)))
def list_webhooks() -> dict[str, Any]:
    """List the campaign's webhooks, without their URLs and secrets"""
    campaign = referee().campaign
    with store().read() as connection:
        return {"webhooks": _listing(connection, campaign)}


@blueprint.post("/webhooks", body=NewWebhookSchema(), reply=WebhookSchema(), status=201, doc=IDEMPOTENT)
def add_webhook(given: dict[str, Any]) -> dict[str, Any]:
    """Add a webhook

    It is told of the actions taken from now on. The reply is the only place where its secret can be read.
    """
    campaign = referee().campaign
    url = read_url(given["url"], private=service().settings.private_webhooks)
    chosen = {"name": "", "audience": "public", "events": [], "lean": False, **given}
    chosen |= {"url": url, "format": format_for(url, given.get("format"))}
    mark = stored_idempotency_key(referee(), sent) if (sent := idempotency_key()) else None
    with store().write() as connection:
        added = webhooks.add(connection, campaign, mark, new_secret() if chosen["format"] == "json" else None, **chosen)
        return _listing(connection, campaign, added.id)[0] | ({"secret": added.secret} if added.secret else {})


@blueprint.patch("/webhooks/<webhook_id>", body=WebhookChangesSchema(), reply=WebhookSchema())
def change_webhook(changes: dict[str, Any], webhook_id: str) -> dict[str, Any]:
    """Pause, resume or change a webhook

    A new audience or filter also applies to the deliveries that are waiting.
    """
    campaign = referee().campaign
    with store().write() as connection:
        webhooks.change(connection, campaign, webhook_id, **changes)
        (changed,) = _listing(connection, campaign, webhook_id)
    wake_courier(store())
    return changed


@blueprint.delete("/webhooks/<webhook_id>")
def remove_webhook(webhook_id: str) -> None:
    """Remove a webhook, with its waiting deliveries and its failures"""
    campaign = referee().campaign
    with store().write() as connection:
        webhooks.remove(connection, campaign, webhook_id)


@blueprint.post("/webhooks/<webhook_id>/test", reply=TrialSchema())
def test_webhook(webhook_id: str) -> dict[str, Any]:
    """Send a test message, and wait for the receiver's answer"""
    from tussle.webhooks import testing  # It imports requests, which would slow every start.

    outcome = testing.send_test(store(), service().settings, referee().campaign, webhook_id)
    return {"delivered": outcome.verdict is Verdict.DELIVERED, "detail": outcome.detail}


@blueprint.get("/webhooks/<webhook_id>/failures", reply=listing("Failures", failures=many(FailureSchema)))
def list_failures(webhook_id: str) -> dict[str, Any]:
    """List the deliveries that were given up, and the one that is being tried again"""
    campaign = referee().campaign
    with store().read() as connection:
        return {"failures": outbox.failures(connection, webhooks.get(connection, campaign, webhook_id).id)}


@blueprint.post("/webhooks/<webhook_id>/replay", reply=listing("Replayed", queued=fields.Integer(required=True)))
def replay_failures(webhook_id: str) -> dict[str, Any]:
    """Queue the failures again, with the ids that they had"""
    campaign = referee().campaign
    with store().write() as connection:
        queued = outbox.replay(connection, webhooks.get(connection, campaign, webhook_id).id, time.time())
    wake_courier(store())
    return {"queued": queued}


def _listing(connection: Connection, campaign: str, only: str | None = None) -> list[dict[str, Any]]:
    """Each URL is replaced by its host, since the rest of it is often a secret."""
    entries = webhooks.listing(connection, campaign, only)
    for entry in entries:
        entry["host"] = host_of(entry.pop("url"))
    return entries
