"""The campaign's webhooks."""

import time
from typing import Any

from marshmallow import fields
from sqlalchemy import Connection

from tussle.api.blueprint import Blueprint
from tussle.api.context import referee, service, store
from tussle.api.schemas.replies import listing, many
from tussle.api.schemas.webhooks import (
    FailureSchema,
    NewWebhookSchema,
    TrialSchema,
    WebhookChangesSchema,
    WebhookSchema,
)
from tussle.store import outbox, webhooks
from tussle.webhooks import wake_courier
from tussle.webhooks.messages import new_secret
from tussle.webhooks.outcomes import Verdict
from tussle.webhooks.trial import try_out
from tussle.webhooks.urls import format_for, host_of, read_url

blueprint = Blueprint("Webhooks", __name__, url_prefix="/v1")


@blueprint.get("/webhooks")
@blueprint.replies(200, listing("Webhooks", webhooks=many(WebhookSchema)))
def list_webhooks() -> dict[str, Any]:
    """List the campaign's webhooks, without their URLs and secrets"""
    campaign = referee().campaign
    with store().read() as connection:
        return {"webhooks": _shown(connection, campaign)}


@blueprint.post("/webhooks")
@blueprint.arguments(NewWebhookSchema())
@blueprint.replies(201, WebhookSchema())
def add_webhook(given: dict[str, Any]) -> tuple[dict[str, Any], int]:
    """Add a webhook

    It is told of the actions taken from now on. The reply is the only place where its secret can be read.
    """
    campaign = referee().campaign
    url = read_url(given["url"], private=service().settings.private_webhooks)
    chosen = {"name": "", "audience": "public", "events": [], **given}
    chosen |= {"url": url, "format": format_for(url, given.get("format"))}
    signing = {"secret": new_secret()} if chosen["format"] == "json" else {}
    with store().write() as connection:
        webhook_id = webhooks.add(connection, campaign, **chosen, **signing)
        return _shown(connection, campaign, webhook_id)[0] | signing, 201


@blueprint.patch("/webhooks/<webhook_id>")
@blueprint.arguments(WebhookChangesSchema())
@blueprint.replies(200, WebhookSchema())
def change_webhook(changes: dict[str, Any], webhook_id: str) -> dict[str, Any]:
    """Pause, resume or change a webhook

    A new audience or filter also applies to the deliveries that are waiting.
    """
    campaign = referee().campaign
    with store().write() as connection:
        webhooks.change(connection, campaign, webhook_id, **changes)
        (changed,) = _shown(connection, campaign, webhook_id)
    wake_courier(store())
    return changed


@blueprint.delete("/webhooks/<webhook_id>")
@blueprint.replies(204)
def remove_webhook(webhook_id: str) -> tuple[str, int]:
    """Remove a webhook, with its waiting deliveries and its failures"""
    campaign = referee().campaign
    with store().write() as connection:
        webhooks.remove(connection, campaign, webhook_id)
    return "", 204


@blueprint.post("/webhooks/<webhook_id>/test")
@blueprint.replies(200, TrialSchema())
def test_webhook(webhook_id: str) -> dict[str, Any]:
    """Send a test message, and wait for the receiver's answer"""
    outcome = try_out(store(), service().settings, referee().campaign, webhook_id)
    return {"delivered": outcome.verdict is Verdict.DELIVERED, "detail": outcome.detail}


@blueprint.get("/webhooks/<webhook_id>/failures")
@blueprint.replies(200, listing("Failures", failures=many(FailureSchema)))
def list_failures(webhook_id: str) -> dict[str, Any]:
    """List the deliveries that were given up, and the one that is being tried again"""
    campaign = referee().campaign
    with store().read() as connection:
        return {"failures": outbox.failures(connection, webhooks.get(connection, campaign, webhook_id).id)}


@blueprint.post("/webhooks/<webhook_id>/replay")
@blueprint.replies(200, listing("Replayed", queued=fields.Integer(required=True)))
def replay_failures(webhook_id: str) -> dict[str, Any]:
    """Queue the failures again, with the ids that they had"""
    campaign = referee().campaign
    with store().write() as connection:
        queued = outbox.replay(connection, webhooks.get(connection, campaign, webhook_id).id, time.time())
    wake_courier(store())
    return {"queued": queued}


def _shown(connection: Connection, campaign: str, only: str | None = None) -> list[dict[str, Any]]:
    entries = webhooks.listing(connection, campaign, only)
    for entry in entries:
        entry["host"] = host_of(entry.pop("url"))
    return entries
