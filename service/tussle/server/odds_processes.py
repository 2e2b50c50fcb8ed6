"""Runs the service's odds in other processes. In a thread they would hold the GIL and slow every action."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from types import ModuleType
from typing import TypeVar

from tussle.problems import Problem

AT_ONCE = {"actions": 6, "duels": 3, "piles": 2}  # Each waits in one of the server's threads, and some must stay free.

_WINDOWS_BELOW_NORMAL_PRIORITY = 0x4000
_Answer = TypeVar("_Answer")


class OddsProcesses:
    """One process for each kind of question, so that an action's odds never wait for a duel or a pile.

    A process starts with its first question, and ends after `idle_seconds` without one, or with the service.
    """

    def __init__(self, idle_seconds: float = 300) -> None:
        self._idle_seconds = idle_seconds
        self._lock = threading.Lock()
        self._waiting = dict.fromkeys(AT_ONCE, 0)
        self._workers: dict[str, _Worker] = {}
        self._timers: dict[str, threading.Timer] = {}

    def run(self, kind: str, calculate: Callable[[], _Answer]) -> _Answer:
        """Call `calculate` in that kind's process, and wait for it. It and its result have to be picklable."""
        with self._lock:
            if self._waiting[kind] >= AT_ONCE[kind]:
                detail = f"Tussle works out the odds of {AT_ONCE[kind]} {kind} at a time. Try again in a moment."
                raise Problem("odds_busy", detail, retry_after=1)
            answer = self._submit(kind, calculate)
            self._waiting[kind] += 1
        try:
            return answer.result()
        finally:
            with self._lock:
                self._waiting[kind] -= 1
                self._restart_timer(kind)

    def close(self) -> None:
        """End every process now, even in the middle of a question."""
        with self._lock:
            while self._workers:
                self._workers.popitem()[1].stop()

    def _submit(self, kind: str, calculate: Callable[[], _Answer]) -> Future[_Answer]:
        if kind in self._workers:
            with suppress(BrokenExecutor):  # The process has died, so it is replaced below.
                return self._workers[kind].pool.submit(calculate)
            self._workers.pop(kind).stop()
        self._workers[kind] = _Worker()
        return self._workers[kind].pool.submit(calculate)

    def _restart_timer(self, kind: str) -> None:
        if kind in self._timers:
            self._timers[kind].cancel()
        timer = self._timers[kind] = threading.Timer(self._idle_seconds, self._stop_if_idle, [kind])
        timer.daemon = True
        timer.start()

    def _stop_if_idle(self, kind: str) -> None:
        with self._lock:
            if kind in self._workers and not self._waiting[kind]:
                self._workers.pop(kind).stop()


class _Worker:
    """A pool of one process, which exits when a pipe closes. The system closes that pipe if the service is killed."""

    def __init__(self) -> None:
        childs_end, self._pipe = multiprocessing.Pipe(duplex=False)
        self.pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _set_up_child, (childs_end,))
        multiprocessing.current_process().daemon = False  # Some WSGI servers set this, which forbids child processes.
        # A child imports `__main__` again, which would run a host's own start-up script twice. So it is hidden
        # during the first submit, which is what starts the child.
        main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
        try:
            self.pool.submit(os.getpid)
        finally:
            sys.modules["__main__"] = main

    def stop(self) -> None:
        self._pipe.close()
        self.pool.shutdown(wait=False)


def _set_up_child(pipe: Connection) -> None:
    def exit_when_closed() -> None:
        with suppress(OSError):
            wait([pipe])
        os._exit(0)

    threading.Thread(target=exit_when_closed, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C stops the service, which then stops this process.
    if sys.platform == "win32":
        from ctypes import c_void_p, windll

        windll.kernel32.SetPriorityClass(c_void_p(-1), _WINDOWS_BELOW_NORMAL_PRIORITY)  # -1 means this process.
    else:
        with suppress(OSError):
            os.nice(10)
