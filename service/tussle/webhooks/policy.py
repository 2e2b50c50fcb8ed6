"""The delays and limits of webhook delivery, and which webhooks they allow next. Times are in seconds."""

import random
from collections.abc import Iterable
from dataclasses import dataclass

from tussle.store.outbox import Backlog
from tussle.webhooks.outcomes import LONGEST_WAIT

_DAY = 24 * 3600.0


@dataclass(frozen=True)
class Policy:
    answer_within: float = 15
    test_within: float = 8
    back_off: tuple[float, ...] = (1, 2, 4, 8, 15, 15, 30, 30, 60, 60, 120, 300)  # The last is repeated.
    most_rejections: int = 5
    give_up_after: float = _DAY
    chat_expires_after: float = 600
    lease: float = 6  # Renewed while an attempt lasts, so a killed process delays a webhook this long.
    look_every: float = 3  # Polling finds other processes' deliveries. This process's actions wake the courier.
    most_attempts: int = 500  # At once, in one process.
    most_retries: int = 300  # How many of those may be for failing webhooks, which leaves room for working ones.
    prune_every: float = 60
    most_waiting: int = 5000
    most_failed: int = 1000
    failures_kept_for: float = 30 * _DAY

    def wait_after(self, attempts: int) -> float:
        return self.back_off[min(attempts, len(self.back_off)) - 1] * random.uniform(0.8, 1)


def seconds_until_ready(webhook: Backlog, now: float, policy: Policy) -> float:
    longest = policy.lease if webhook.holder else max(policy.back_off) * webhook.failing
    return max(seconds_left(webhook.due, now, longest), seconds_left(webhook.quiet_until, now, webhook.quiet_seconds))


def seconds_left(until: float, now: float, longest: float | None) -> float:
    """A wait of more than twice `longest` means that the clock was put back, so it counts as over.

    The first release did not store the length of a wait that a receiver asked for, so that may be None.
    """
    return until - now if 0 < until - now <= 2 * (LONGEST_WAIT if longest is None else longest) else 0.0


def within_capacity(ready: Iterable[Backlog], under_way: int, policy: Policy) -> list[Backlog]:
    """The webhooks that may start an attempt: working ones before failing ones, then by longest wait."""
    by_priority = sorted(ready, key=lambda each: (each.failing, each.due))
    return [
        each
        for number, each in enumerate(by_priority, under_way)
        if number < (policy.most_retries if each.failing else policy.most_attempts)
    ]
