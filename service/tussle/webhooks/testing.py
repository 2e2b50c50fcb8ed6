"""Testing a webhook while the referee waits."""

import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from tussle.problems import Problem
from tussle.settings import Settings
from tussle.store import Store, outbox, webhooks
from tussle.webhooks import bookkeeping
from tussle.webhooks.attempt import Attempt
from tussle.webhooks.courier import wake_courier
from tussle.webhooks.messages import test_message_for
from tussle.webhooks.outcomes import Outcome, Verdict
from tussle.webhooks.policy import Policy, seconds_left

MOST_AT_ONCE = 4  # Each holds one of the server's threads, which actions need.
MOST_FOR_A_CAMPAIGN = 2

_LONGEST_WAIT_SECONDS = 2.0

_testing: list[str] = []
_lock = threading.Lock()


def send_test(store: Store, settings: Settings, campaign: str, webhook_id: str) -> Outcome:
    """Send a test message at once, ahead of the queue, even if the webhook is paused. A success ends its back-off."""
    with store.read() as connection:
        webhook = webhooks.get(connection, campaign, webhook_id)
    if (wait := seconds_left(webhook.quiet_until, time.time(), webhook.quiet_seconds)) > _LONGEST_WAIT_SECONDS:
        return Outcome(Verdict.FAILED, f"The receiver has asked for a pause. Try again in {math.ceil(wait)} s.")
    with _reserve_slot(campaign):
        time.sleep(wait)
        compose = partial(test_message_for, webhook)
        outcome = Attempt(webhook, compose, Policy.test_within, settings.private_webhooks).start().wait()
    with store.write() as connection:
        bookkeeping.update_webhook(connection, webhook.id, outcome)
        if outcome.verdict is Verdict.DELIVERED:
            outbox.end_back_off(connection, webhook.id)
    wake_courier(store)
    return outcome


@contextmanager
def _reserve_slot(campaign: str) -> Iterator[None]:
    with _lock:
        if len(_testing) >= MOST_AT_ONCE or _testing.count(campaign) >= MOST_FOR_A_CAMPAIGN:
            raise Problem("rate_limited", "Other webhooks are being tested. Try again in a moment.", retry_after=2)
        _testing.append(campaign)
    try:
        yield
    finally:
        with _lock:
            _testing.remove(campaign)
