"""The courier's bookkeeping: taking a webhook's next delivery, and recording how it went."""

import logging
import math
import time
from typing import NamedTuple

from sqlalchemy import Connection

from tussle.presentation.hindsight import Secrecy
from tussle.store import Store, campaigns, outbox, secrecy
from tussle.store.outbox import Backlog, Delivery
from tussle.store.webhooks import Webhook
from tussle.webhooks.outcomes import Outcome, Verdict
from tussle.webhooks.policy import Policy

_STALE = "It waited too long to be useful in a chat, so it expired."
_CROWDED_OUT = "Too many newer deliveries were waiting."

_logger = logging.getLogger("tussle")


class Job(NamedTuple):
    webhook: Webhook
    delivery: Delivery
    secrecy: Secrecy | None  # For a public webhook: what is secret by the time of this attempt.


def claim_next(connection: Connection, seen: Backlog, courier: str, policy: Policy) -> Job | None:
    now = time.time()
    if (webhook := outbox.claim_lease(connection, seen, courier, now + policy.lease)) is None:
        return None
    if webhook.format != "json":
        outbox.give_up(connection, webhook.id, _STALE, queued_by=now - policy.chat_expires_after, now=now)
    if (delivery := outbox.next_delivery(connection, webhook.id)) is None:
        outbox.release_lease(connection, webhook.id, courier, now)
        return None
    if webhook.audience == "referee":
        return Job(webhook, delivery, None)
    campaign = campaigns.get(connection, webhook.campaign)
    return Job(webhook, delivery, secrecy.of_encounter(connection, campaign, delivery.encounter, delivery.revision))


def record_outcome(connection: Connection, job: Job, outcome: Outcome, courier: str, policy: Policy) -> None:
    """Record an attempt's outcome, unless another courier has taken over the lease and will send it again."""
    (webhook, delivery, _), now = job, time.time()
    again = outcome.verdict is Verdict.FAILED
    if outcome.verdict is Verdict.REJECTED:  # It must not hold up the rest for ever. A chat's rejection is final.
        again = webhook.format == "json" and delivery.attempts + 1 < policy.most_rejections
    due = now + again * policy.wait_after(delivery.attempts + 1)
    if not outbox.release_lease(connection, webhook.id, courier, due):
        return
    if outcome.verdict in (Verdict.DELIVERED, Verdict.SKIPPED):
        outbox.remove(connection, webhook.id, delivery.cursor)
    else:
        outbox.count_attempt(connection, webhook.id, delivery.cursor, outcome.detail, None if again else now)
    if again and delivery.attempts >= len(policy.back_off):  # Age alone is not enough: the computer may have been off.
        outbox.give_up(connection, webhook.id, outcome.detail, queued_by=now - policy.give_up_after, now=now)
    update_webhook(connection, webhook.id, outcome)


def update_webhook(connection: Connection, webhook_id: str, outcome: Outcome) -> None:
    """Update the webhook's last error, wait and paused state after an attempt or a test."""
    now = time.time()
    if outcome.verdict is Verdict.GONE:
        outbox.record_result(connection, webhook_id, outcome.detail, paused=True)
        outbox.give_up(connection, webhook_id, outcome.detail, queued_by=math.inf, now=now)
        _logger.warning("Webhook %s: %s", webhook_id, outcome.detail)
    elif outcome.verdict is not Verdict.SKIPPED:
        error = None if outcome.verdict is Verdict.DELIVERED else outcome.detail
        wait = {"quiet_until": now + outcome.wait, "quiet_seconds": outcome.wait} if outcome.wait else {}
        outbox.record_result(connection, webhook_id, error, **wait)


def prune(store: Store, policy: Policy) -> None:
    """This writes only if there is something to prune."""
    now = time.time()
    bounds = outbox.Bounds(policy.most_waiting, policy.most_failed, now - policy.failures_kept_for)
    with store.read() as connection:
        over_bounds = outbox.over_bounds(connection, bounds)
    for webhook_id in over_bounds:
        with store.write() as connection:
            outbox.prune(connection, webhook_id, bounds, _CROWDED_OUT, now)
