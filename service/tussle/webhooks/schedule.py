"""Which webhooks a courier should take next."""

from collections.abc import Iterable

from tussle.store.outbox import Backlog
from tussle.webhooks.outcomes import LONGEST_WAIT
from tussle.webhooks.policy import Policy


def seconds_until_ready(webhook: Backlog, now: float, policy: Policy) -> float:
    longest = policy.lease if webhook.holder else max(policy.back_off)
    return max(seconds_left(webhook.due, now, longest), seconds_left(webhook.quiet_until, now))


def seconds_left(until: float, now: float, longest: float = LONGEST_WAIT) -> float:
    """A wait of more than twice `longest` means that the clock was put back, so it counts as over."""
    return until - now if 0 < until - now <= 2 * longest else 0.0


def within_capacity(ready: Iterable[Backlog], under_way: int, policy: Policy) -> list[Backlog]:
    """The webhooks that may start an attempt: working ones before failing ones, then by longest wait."""
    by_priority = sorted(ready, key=lambda each: (each.failing, each.due))
    return [
        each
        for number, each in enumerate(by_priority, under_way)
        if number < (policy.most_retries if each.failing else policy.most_attempts)
    ]
