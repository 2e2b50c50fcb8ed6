"""The request that a webhook is sent, in its format and for its audience."""

import base64
import hmac
import secrets
import time
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from tussle.presentation.audience import public_preparation, public_reply
from tussle.presentation.hindsight import Secrecy, with_hindsight
from tussle.store.outbox import Delivery
from tussle.store.values import timestamp, to_json, unpack
from tussle.store.webhooks import Webhook
from tussle.version import VERSION
from tussle.webhooks import chat
from tussle.webhooks.filters import wanted_types, wants_reply
from tussle.webhooks.lean import lean_form
from tussle.webhooks.urls import receiver_of

FORMATS = ("json", "discord", "slack")
AUDIENCES = ("public", "referee")

_SECRET_PREFIX = "whsec_"
_HEADERS = {"Content-Type": "application/json", "User-Agent": f"Tussle/{VERSION}", "Connection": "close"}
_DISCORD_AGENT = f"DiscordBot (tussle, {VERSION})"
_TEST_TEXT = "Tussle is connected. Wrestling news will appear here."


class Message(NamedTuple):
    url: str
    headers: Mapping[str, str]
    body: bytes


def new_secret() -> str:
    return _SECRET_PREFIX + base64.b64encode(secrets.token_bytes(33)).decode("ascii")


def signature(secret: str, message_id: str, sent_at: int, body: bytes) -> str:
    """The `v1` signature of the Standard Webhooks specification."""
    key = base64.b64decode(secret.removeprefix(_SECRET_PREFIX))
    digest = hmac.digest(key, f"{message_id}.{sent_at}.".encode("ascii") + body, "sha256")
    return "v1," + base64.b64encode(digest).decode("ascii")


def message_for(webhook: Webhook, delivery: Delivery, secrecy: Secrecy | None) -> Message | None:
    """Build the message with the webhook's current audience and filter. Return `None` if nothing is left to send."""
    reply = unpack(delivery.reply)
    if not wants_reply(webhook, reply):
        return None
    if webhook.audience != "referee":
        assert secrecy is not None
        reply = with_hindsight(reply, secrecy)
        reply = public_preparation(reply) if reply["action"]["type"] == "setup" else public_reply(reply)
    if webhook.format == "json":
        data = lean_form(reply) if webhook.lean else reply
        return _signed(webhook, delivery.id, {"type": "tussle.action", "timestamp": delivery.at, "data": data})
    lines = chat.lines_of(reply, wanted_types(webhook) or ())
    return _chat(webhook, chat.heading_of(reply), lines) if lines else None


def test_message_for(webhook: Webhook) -> Message:
    if webhook.format != "json":
        return _chat(webhook, "", [_TEST_TEXT])
    payload = {"type": "tussle.test", "timestamp": timestamp(), "data": {"webhook": webhook.id}}
    return _signed(webhook, f"msg_{secrets.token_hex(14)}", payload)


def _signed(webhook: Webhook, message_id: str, payload: Mapping[str, Any]) -> Message:
    assert webhook.secret
    body, now = to_json(payload).encode("ascii"), int(time.time())
    proof = signature(webhook.secret, message_id, now, body)
    headers = {"webhook-id": message_id, "webhook-timestamp": str(now), "webhook-signature": proof}
    return Message(webhook.url, _HEADERS | headers, body)


def _chat(webhook: Webhook, heading: str, lines: Sequence[str]) -> Message:
    if receiver_of(webhook.url, webhook.format) == "slack":
        return Message(webhook.url, _HEADERS, to_json(chat.for_slack(heading, lines)).encode("ascii"))
    message = chat.for_discord(heading, lines)
    # Discord ignores `mrkdwn` in Slack's format, so the text needs Discord's own escapes there too.
    body = to_json({"text": message["content"]} if webhook.format == "slack" else message).encode("ascii")
    return Message(_with_wait(webhook.url), _HEADERS | {"User-Agent": _DISCORD_AGENT}, body)


def _with_wait(url: str) -> str:
    """Without `wait=true`, Discord reports success even for a message that it does not save."""
    parts = urlsplit(url)
    kept = [pair for pair in parts.query.split("&") if pair and not pair.startswith("wait=")]
    return parts._replace(query="&".join([*kept, "wait=true"])).geturl()
