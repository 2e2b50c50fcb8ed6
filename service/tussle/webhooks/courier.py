"""The thread that empties the outbox.

It alone uses the database, in short transactions that each serve several webhooks, so that actions never queue behind
a crowd. It never waits for a receiver: each attempt has a thread of its own.
"""

import logging
import secrets
import threading
import time
from functools import partial

from tussle.problems import Problem
from tussle.settings import Settings
from tussle.store import Store, outbox
from tussle.store.outbox import Busy
from tussle.webhooks import ledger
from tussle.webhooks.attempt import Attempt
from tussle.webhooks.ledger import Job
from tussle.webhooks.messages import message_for
from tussle.webhooks.outcomes import Outcome
from tussle.webhooks.policy import Policy
from tussle.webhooks.schedule import seconds_until_ready, with_room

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
        self._complaint: str | None = None
        self._woken, self._stopping = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._run, name="courier", daemon=True)
        self._thread.start()

    def wake(self) -> None:
        self._woken.set()

    def stop(self) -> None:
        """Waits for no receiver. What was under way is sent again by the next courier."""
        _running.pop(self._store, None)
        self._stopping.set()
        self.wake()
        self._thread.join(_STOP_SECONDS)

    def _run(self) -> None:
        while not self._stopping.is_set():
            began = time.monotonic()
            idle = self._guarded_round()
            self._stopping.wait(min(time.monotonic() - began + _REST_SECONDS, 0.1))  # Actions get their turn.
            self._woken.wait(idle)
            self._woken.clear()
        self._guarded_round()

    def _guarded_round(self) -> float:
        """Returns how long the courier may sleep. A fault that lasts is reported once."""
        try:
            idle = self._hand_back() if self._stopping.is_set() else self._round()
        except Exception as fault:
            complaint = fault.detail if isinstance(fault, Problem) else type(fault).__name__
            if complaint != self._complaint:
                _logger.error("Webhooks are held up: %s", complaint, exc_info=not isinstance(fault, Problem))
            self._complaint = complaint
            return self._policy.look_every
        self._complaint = None
        return idle

    def _round(self) -> float:
        ended = self._ended()
        ready, idle = self._look()
        if ended or ready or (self._under_way and time.monotonic() >= self._renew_at):
            self._exchange(ended[:_BATCH], ready[:_BATCH])
        if time.monotonic() >= self._prune_at:
            self._prune_at = time.monotonic() + self._policy.prune_every
            ledger.prune(self._store, self._policy)
        if ended or ready:
            return 0
        return min(idle, self._policy.lease / _RENEWALS_IN_A_LEASE) if self._under_way else idle

    def _ended(self) -> list[tuple[Job, Outcome]]:
        return [(job, outcome) for job, attempt in self._under_way.items() if (outcome := attempt.outcome())]

    def _look(self) -> tuple[list[Busy], float]:
        """The webhooks to take now, and the time until it is worth looking again."""
        if self._is_new:
            self._end_back_offs()
        with self._store.read() as connection:
            busy = outbox.busy(connection)
        now, mine = time.time(), {job.webhook.id for job in self._under_way}
        waits = {each: seconds_until_ready(each, now, self._policy) for each in busy if each.id not in mine}
        ready = with_room((each for each in waits if not waits[each]), len(mine), self._policy)
        return ready, min([self._policy.look_every, *filter(None, waits.values())])

    def _end_back_offs(self) -> None:
        """Whoever restarts the service expects it to try at once."""
        with self._store.read() as connection:
            any_waiting = bool(outbox.busy(connection))
        if any_waiting:
            with self._store.write() as connection:
                outbox.hurry_all(connection)
        self._is_new = False

    def _exchange(self, ended: list[tuple[Job, Outcome]], ready: list[Busy]) -> None:
        """Nothing is forgotten or sent until the transaction is committed."""
        with self._store.write() as connection:
            for job, outcome in ended:
                ledger.settle(connection, job, outcome, self._name, self._policy)
            if self._under_way and time.monotonic() >= self._renew_at:
                outbox.renew(connection, self._name, time.time() + self._policy.lease)
                self._renew_at = time.monotonic() + self._policy.lease / _RENEWALS_IN_A_LEASE
            taken = [ledger.take(connection, each, self._name, self._policy) for each in ready]
        for job, _ in ended:
            del self._under_way[job]
        for job in filter(None, taken):
            attempt = Attempt(job.webhook, partial(message_for, *job), self._policy.answer_within, self._private)
            self._under_way[job] = attempt.start(self.wake)

    def _hand_back(self) -> float:
        ended = self._ended()
        for attempt in self._under_way.values():
            attempt.abandon()
        if self._under_way:
            with self._store.write() as connection:
                for job, outcome in ended:
                    ledger.settle(connection, job, outcome, self._name, self._policy)
                outbox.renew(connection, self._name, 0)
            self._under_way.clear()
        return 0
