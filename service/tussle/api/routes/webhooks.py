"""The campaign's webhooks."""

from typing import Any

from marshmallow import fields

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
from tussle.fights import managing_webhooks
from tussle.store import outbox, webhooks

blueprint = Blueprint("Webhooks", __name__, url_prefix="/v1")


@blueprint.get("/webhooks")
@blueprint.replies(200, listing("Webhooks", webhooks=many(WebhookSchema)))
def list_webhooks() -> dict[str, Any]:
    """List the campaign's webhooks, without their URLs and secrets"""
    campaign = referee().campaign
    with store().read() as connection:
        return {"webhooks": managing_webhooks.listing(connection, campaign)}


@blueprint.post("/webhooks")
@blueprint.arguments(NewWebhookSchema())
@blueprint.replies(201, WebhookSchema())
def add_webhook(given: dict[str, Any]) -> tuple[dict[str, Any], int]:
    """Add a webhook

    It is told of the actions taken from now on. The reply is the only place where its secret can be read.
    """
    return managing_webhooks.add(store(), service().settings, referee().campaign, given), 201


@blueprint.patch("/webhooks/<webhook_id>")
@blueprint.arguments(WebhookChangesSchema())
@blueprint.replies(200, WebhookSchema())
def change_webhook(changes: dict[str, Any], webhook_id: str) -> dict[str, Any]:
    """Pause, resume or change a webhook

    A new audience or filter also applies to the deliveries that are waiting.
    """
    return managing_webhooks.change(store(), referee().campaign, webhook_id, changes)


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
    return managing_webhooks.send_test(store(), service().settings, referee().campaign, webhook_id)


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
    return {"queued": managing_webhooks.queue_failures_again(store(), referee().campaign, webhook_id)}
