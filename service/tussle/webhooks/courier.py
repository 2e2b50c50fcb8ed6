"""The thread that empties the outbox.

Only this thread uses the database, in short transactions that each serve several webhooks, so deliveries do not
delay actions. It never waits for a receiver, because each attempt has its own thread.
"""

import logging
import secrets
import threading
import time
from functools import partial

from tussle.problems import Problem
from tussle.settings import Settings
from tussle.store import Store, outbox
from tussle.store.outbox import Backlog
from tussle.webhooks import bookkeeping
from tussle.webhooks.attempt import Attempt
from tussle.webhooks.bookkeeping import Job
from tussle.webhooks.messages import message_for
from tussle.webhooks.outcomes import Outcome
from tussle.webhooks.policy import Policy, seconds_until_ready, within_capacity

_BATCH = 8
_REST_SECONDS = 0.005
_STOP_SECONDS = 0.3
_RENEWALS_IN_A_LEASE = 4

_logger = logging.getLogger("tussle")
_running: dict[Store, "Courier"] = {}


def start_courier(store: Store, settings: Settings, policy: Policy | None = None) -> "Courier":
    """Deliver this store's webhooks until `stop()` or the end of the process. Call it once in each process."""
    _running[store] = Courier(store, settings.private_webhooks, policy or Policy())
    return _running[store]


def wake_courier(store: Store) -> None:
    if courier := _running.get(store):
        courier.wake()


class Courier:
    def __init__(self, store: Store, private: bool, policy: Policy) -> None:
        self._store, self._private, self._policy = store, private, policy
        self._name = secrets.token_hex(8)
        self._under_way: dict[Job, Attempt] = {}
        self._is_new = True
        self._renew_at = self._prune_at = 0.0
        self._last_error: str | None = None
        self._woken, self._stopping = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._run, name="courier", daemon=True)
        self._thread.start()

    def wake(self) -> None:
        self._woken.set()

    def stop(self) -> None:
        """Stop without waiting for receivers. The next courier sends unfinished deliveries again."""
        _running.pop(self._store, None)
        self._stopping.set()
        self.wake()
        self._thread.join(_STOP_SECONDS)

    def _run(self) -> None:
        while not self._stopping.is_set():
            began = time.monotonic()
            idle = self._cycle_or_report()
            self._stopping.wait(min(time.monotonic() - began + _REST_SECONDS, 0.1))  # Lets actions write.
            self._woken.wait(idle)
            self._woken.clear()
        self._cycle_or_report()

    def _cycle_or_report(self) -> float:
        """Returns how long the courier may sleep. A fault that lasts is reported once."""
        try:
            idle = self._release_all() if self._stopping.is_set() else self._cycle()
        except Exception as fault:
            cause = fault.detail if isinstance(fault, Problem) else type(fault).__name__
            if cause != self._last_error:
                _logger.error("Webhooks are held up: %s", cause, exc_info=not isinstance(fault, Problem))
            self._last_error = cause
            return self._policy.look_every
        self._last_error = None
        return idle

    def _cycle(self) -> float:
        ended = self._ended()
        ready, idle = self._find_ready()
        if ended or ready or (self._under_way and time.monotonic() >= self._renew_at):
            self._record_and_claim(ended[:_BATCH], ready[:_BATCH])
        if time.monotonic() >= self._prune_at:
            self._prune_at = time.monotonic() + self._policy.prune_every
            bookkeeping.prune(self._store, self._policy)
        if ended or ready:
            return 0
        return min(idle, self._policy.lease / _RENEWALS_IN_A_LEASE) if self._under_way else idle

    def _ended(self) -> list[tuple[Job, Outcome]]:
        return [(job, outcome) for job, attempt in self._under_way.items() if (outcome := attempt.outcome())]

    def _find_ready(self) -> tuple[list[Backlog], float]:
        """The webhooks to take now, and the time until it is worth looking again."""
        with self._store.read() as connection:
            backlogs = outbox.backlogs(connection)
        if self._is_new and backlogs:  # After a restart, failing webhooks are tried again at once.
            with self._store.write() as connection:
                outbox.end_all_back_offs(connection)
                backlogs = outbox.backlogs(connection)
        self._is_new = False
        now, mine = time.time(), {job.webhook.id for job in self._under_way}
        waits = {each: seconds_until_ready(each, now, self._policy) for each in backlogs if each.id not in mine}
        ready = within_capacity((each for each in waits if not waits[each]), len(mine), self._policy)
        return ready, min([self._policy.look_every, *filter(None, waits.values())])

    def _record_and_claim(self, ended: list[tuple[Job, Outcome]], ready: list[Backlog]) -> None:
        """Record the ended attempts and claim new deliveries. The new attempts start only after the commit."""
        with self._store.write() as connection:
            for job, outcome in ended:
                bookkeeping.record_outcome(connection, job, outcome, self._name, self._policy)
            if self._under_way and time.monotonic() >= self._renew_at:
                outbox.renew_leases(connection, self._name, time.time() + self._policy.lease)
                self._renew_at = time.monotonic() + self._policy.lease / _RENEWALS_IN_A_LEASE
            taken = [bookkeeping.claim_next(connection, each, self._name, self._policy) for each in ready]
        for job, _ in ended:
            del self._under_way[job]
        for job in filter(None, taken):
            attempt = Attempt(job.webhook, partial(message_for, *job), self._policy.answer_within, self._private)
            self._under_way[job] = attempt.start(self.wake)

    def _release_all(self) -> float:
        ended = self._ended()
        for attempt in self._under_way.values():
            attempt.abandon()
        if self._under_way:
            with self._store.write() as connection:
                for job, outcome in ended:
                    bookkeeping.record_outcome(connection, job, outcome, self._name, self._policy)
                outbox.renew_leases(connection, self._name, 0)
            self._under_way.clear()
        return 0
