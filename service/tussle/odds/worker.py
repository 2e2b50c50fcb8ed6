"""A second process for the service's odds. In a thread they would hold the GIL, and slow every table's clicks.

It starts with the first question, answers each in a thread of its own, and ends when its input closes: after a quiet
spell, or when the service ends in any way.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from itertools import count
from typing import Any, TypeVar

QUIET_SECONDS = 300

_ON_WINDOWS = getattr(subprocess, "CREATE_NO_WINDOW", 0) | getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)
_Answer = TypeVar("_Answer")


class WorkerFault(Exception):
    """The worker ended before it had answered."""


class Worker:
    def __init__(self, quiet_seconds: float = QUIET_SECONDS) -> None:
        self._quiet_seconds = quiet_seconds
        self._lock = threading.Lock()
        self._running: _Process | None = None
        self._timer: threading.Timer | None = None

    @property
    def pid(self) -> int | None:
        return self._running.pid if self._running and self._running.alive else None

    def ask(self, question: Callable[[], _Answer]) -> _Answer:
        """Call it in the worker, and wait. It and its answer have to be picklable."""
        with self._lock:
            if self._running is None or not self._running.alive:
                self._running = _Process()
            answer: Future[_Answer] = self._running.send(question)
        try:
            return answer.result()
        finally:
            self._stop_when_quiet()

    def _stop_when_quiet(self) -> None:
        with self._lock:
            if self._timer:
                self._timer.cancel()
            self._timer = threading.Timer(self._quiet_seconds, self._stop_if_idle)
            self._timer.daemon = True
            self._timer.start()

    def _stop_if_idle(self) -> None:
        with self._lock:
            if self._running and self._running.idle:
                self._running.close()
                self._running = None


class _Process:
    def __init__(self) -> None:
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-S", "-m", "tussle.odds.worker_process"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=environment,
            creationflags=_ON_WINDOWS,
        )
        assert self._process.stdin and self._process.stdout  # noqa: PT018
        self._questions, self._answers = self._process.stdin, self._process.stdout
        self._numbers = count()
        self._waiting: dict[int, Future[Any]] = {}
        self._lock = threading.Lock()
        self.pid, self.alive = self._process.pid, True
        threading.Thread(target=self._listen, name="odds", daemon=True).start()

    @property
    def idle(self) -> bool:
        return not self._waiting

    def send(self, question: Callable[[], Any]) -> Future[Any]:
        number, answer = next(self._numbers), Future[Any]()
        message = pickle.dumps((number, question))
        with self._lock:
            if not self.alive:
                raise WorkerFault("The process that works out odds has just ended.")
            self._waiting[number] = answer
        with suppress(OSError, ValueError):  # It has ended, and the listener will say so.
            self._questions.write(message)
            self._questions.flush()
        return answer

    def close(self) -> None:
        with suppress(OSError):
            self._questions.close()

    def _listen(self) -> None:
        try:
            with self._answers, suppress(EOFError, pickle.UnpicklingError):
                while True:
                    number, answer, error = pickle.load(self._answers)
                    waiting = self._waiting.pop(number)
                    waiting.set_exception(error) if error else waiting.set_result(answer)
        finally:
            self._give_up()

    def _give_up(self) -> None:
        with self._lock:
            self.alive = False
        self._process.kill()
        self._process.wait()
        self.close()
        for waiting in self._waiting.values():
            waiting.set_exception(WorkerFault("The process that works out odds ended before it had answered."))
