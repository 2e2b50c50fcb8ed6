"""One attempt to send one message. It runs on its own thread, which never uses the database."""

import logging
import threading
import time
import traceback
from collections.abc import Callable

from tussle.store.webhooks import Webhook
from tussle.webhooks.guarded_socket import AddressRefused, GuardedSocket
from tussle.webhooks.messages import Message
from tussle.webhooks.outcomes import Answer, Outcome, Verdict, judge
from tussle.webhooks.urls import receiver_of

_logger = logging.getLogger("tussle")


class Attempt:
    """The time limit of `seconds` is enforced by `outcome` and `wait`, so the owner must call one of them."""

    def __init__(self, webhook: Webhook, compose: Callable[[], Message | None], seconds: float, private: bool) -> None:
        self._webhook, self._compose, self._seconds = webhook, compose, seconds
        self._guard = GuardedSocket(private=private)
        self._deadline = time.monotonic() + seconds
        self._so_far = Outcome(Verdict.FAILED, f"The receiver did not answer within {seconds:g} seconds.")
        self._final: Outcome | None = None
        self._ended = threading.Event()

    def start(self, when_ended: Callable[[], None] = lambda: None) -> "Attempt":
        try:
            threading.Thread(target=self._run, args=[when_ended], name="webhook", daemon=True).start()
        except RuntimeError:
            self._final = Outcome(Verdict.FAILED, "This computer would not start another thread.")
        return self

    def outcome(self) -> Outcome | None:
        """`None` while it is under way."""
        if self._final is None and (self._ended.is_set() or time.monotonic() >= self._deadline):
            self.abandon()
        return self._final

    def wait(self) -> Outcome:
        self._ended.wait(self._seconds)
        return self.abandon()

    def abandon(self) -> Outcome:
        """Nothing more is sent after this."""
        self._final = self._final or self._so_far
        self._guard.abort()
        return self._final

    def _run(self, when_ended: Callable[[], None]) -> None:
        try:
            self._send()
        except Exception as fault:  # Log the traceback without the message, which might quote the URL.
            where = "".join(traceback.format_tb(fault.__traceback__))
            _logger.error("Fault in webhook %s: %s\n%s", self._webhook.id, type(fault).__name__, where)
            self._so_far = Outcome(Verdict.UNSENDABLE, "Tussle had an internal error. Its window shows the details.")
        self._ended.set()
        when_ended()

    def _send(self) -> None:
        from tussle.webhooks import transport

        if (message := self._compose()) is None:
            self._so_far = Outcome(Verdict.SKIPPED, "There was nothing to send.")
            return
        try:
            transport.post(message, self._guard, self._seconds, self._on_answer)
        except AddressRefused as refused:
            self._so_far = Outcome(Verdict.UNSENDABLE, str(refused))
        except transport.Unreachable as unreachable:
            self._so_far = Outcome(Verdict.FAILED, str(unreachable))

    def _on_answer(self, answer: Answer) -> None:
        self._so_far = judge(answer, receiver_of(self._webhook.url, self._webhook.format))
