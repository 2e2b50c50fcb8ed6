"""Which webhooks a courier should take next."""

from collections.abc import Iterable

from tussle.store.outbox import Busy
from tussle.webhooks.outcomes import LONGEST_WAIT
from tussle.webhooks.policy import Policy


def seconds_until_ready(webhook: Busy, now: float, policy: Policy) -> float:
    longest = policy.lease if webhook.holder else max(policy.back_off)
    return max(seconds_left(webhook.due, now, longest), seconds_left(webhook.quiet_until, now))


def seconds_left(until: float, now: float, longest: float = LONGEST_WAIT) -> float:
    """A wait far longer than any that is ever set means that the clock has been put back, so it is over."""
    return until - now if 0 < until - now <= 2 * longest else 0.0


def with_room(ready: Iterable[Busy], under_way: int, policy: Policy) -> list[Busy]:
    """Sound webhooks go before failing ones, and of each kind whichever has waited longest."""
    in_turn = sorted(ready, key=lambda each: (each.failing, each.due))
    return [
        each
        for number, each in enumerate(in_turn, under_way)
        if number < (policy.most_retries if each.failing else policy.most_attempts)
    ]
