"""The courier's bookkeeping: taking a webhook's next delivery, and recording how it went."""

import logging
import time
from typing import NamedTuple

from sqlalchemy import Connection

from tussle.store import Store, outbox
from tussle.store.outbox import Busy, Delivery
from tussle.store.webhooks import Webhook
from tussle.webhooks.outcomes import Outcome, Verdict
from tussle.webhooks.policy import Policy

_STALE = "It was too old to be news in a chat, and expired."
_CROWDED_OUT = "Too many newer deliveries were waiting."

_logger = logging.getLogger("tussle")


class Job(NamedTuple):
    webhook: Webhook
    delivery: Delivery


def take(connection: Connection, seen: Busy, courier: str, policy: Policy) -> Job | None:
    now = time.time()
    if (webhook := outbox.claim(connection, seen, courier, now + policy.lease)) is None:
        return None
    if webhook.format != "json":
        outbox.give_up(connection, webhook.id, _STALE, queued_by=now - policy.chat_expires_after, now=now)
    if (delivery := outbox.first(connection, webhook.id)) is None:
        outbox.release(connection, webhook.id, courier, now)
        return None
    return Job(webhook, delivery)


def settle(connection: Connection, job: Job, outcome: Outcome, courier: str, policy: Policy) -> None:
    """If the lease has passed to another courier, the delivery is that one's to repeat and record."""
    (webhook, delivery), now = job, time.time()
    again = _is_tried_again(job, outcome, policy)
    if not outbox.release(connection, webhook.id, courier, now + again * policy.wait_after(delivery.attempts + 1)):
        return
    if outcome.verdict in (Verdict.DELIVERED, Verdict.SKIPPED):
        outbox.remove(connection, webhook.id, delivery.cursor)
    else:
        outbox.count_attempt(connection, webhook.id, delivery.cursor, outcome.detail, None if again else now)
    if again and delivery.attempts >= len(policy.back_off):  # Age alone is not enough: the computer may have been off.
        outbox.give_up(connection, webhook.id, outcome.detail, queued_by=now - policy.give_up_after, now=now)
    note(connection, webhook.id, outcome)


def note(connection: Connection, webhook_id: str, outcome: Outcome) -> None:
    """What an attempt, or a test, has shown about the webhook itself."""
    now = time.time()
    if outcome.verdict is Verdict.GONE:
        outbox.note(connection, webhook_id, outcome.detail, paused=True)
        outbox.give_up(connection, webhook_id, outcome.detail, queued_by=now, now=now)
        _logger.warning("Webhook %s: %s", webhook_id, outcome.detail)
    elif outcome.verdict is not Verdict.SKIPPED:
        error = None if outcome.verdict is Verdict.DELIVERED else outcome.detail
        wait = {"quiet_until": now + outcome.wait} if outcome.wait else {}
        outbox.note(connection, webhook_id, error, **wait)


def prune(store: Store, policy: Policy) -> None:
    """This writes only if there is something to prune."""
    now = time.time()
    bounds = outbox.Bounds(policy.most_waiting, policy.most_failed, now - policy.failures_kept_for)
    with store.read() as connection:
        overgrown = outbox.overgrown(connection, bounds)
    for webhook_id in overgrown:
        with store.write() as connection:
            outbox.prune(connection, webhook_id, bounds, _CROWDED_OUT, now)


def _is_tried_again(job: Job, outcome: Outcome, policy: Policy) -> bool:
    """A message that is always rejected must not hold up the rest. A chat's rejection is final."""
    if outcome.verdict is Verdict.REJECTED:
        return job.webhook.format == "json" and job.delivery.attempts + 1 < policy.most_rejections
    return outcome.verdict is Verdict.FAILED
