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

AT_ONCE = {"actions": 6, "duels": 3, "piles": 2}  # For one campaign.
MOST_IN_ALL = 24  # Each question waits in one of the server's threads, and some must stay free.
MOST_WITH_QUEUES = 12  # Past this, a campaign gets one question of each kind, which leaves room for the others.
PROCESSES_FOR_A_KIND = 4

_WINDOWS_BELOW_NORMAL_PRIORITY = 0x4000
_Answer = TypeVar("_Answer")


class OddsProcesses:
    """Processes for each kind of question, so that an action's odds never wait for a duel or a pile.

    A campaign's questions of one kind queue in one process, and another campaign's go to another.
    A process starts with its first question, and ends after `idle_seconds` without one, or with the service.
    """

    def __init__(self, idle_seconds: float = 300) -> None:
        self._idle_seconds = idle_seconds
        self._lock = threading.Lock()
        self._workers: list[_Worker] = []

    def run(self, kind: str, calculate: Callable[[], _Answer], campaign: str) -> _Answer:
        """Call `calculate` in another process, and wait for it. It and its result have to be picklable."""
        with self._lock:
            self._require_room(kind, campaign)
            worker, answer = self._submit(kind, campaign, calculate)
            worker.asking.append(campaign)
        try:
            return answer.result()
        finally:
            with self._lock:
                worker.asking.remove(campaign)
                self._restart_timer(worker)

    def close(self) -> None:
        """End every process now, even in the middle of a question."""
        with self._lock:
            while self._workers:
                self._workers.pop().stop()

    def _require_room(self, kind: str, campaign: str) -> None:
        own = sum(each.asking.count(campaign) for each in self._workers if each.kind == kind)
        if own >= AT_ONCE[kind]:
            detail = f"Tussle works out the odds of {AT_ONCE[kind]} {kind} at a time for a campaign."
        elif sum(len(each.asking) for each in self._workers) >= (MOST_WITH_QUEUES if own else MOST_IN_ALL):
            detail = "Tussle is working out many odds."
        else:
            return
        raise Problem("odds_busy", f"{detail} Try again in a moment.", retry_after=1)

    def _submit(self, kind: str, campaign: str, calculate: Callable[[], _Answer]) -> tuple["_Worker", Future[_Answer]]:
        alike = [each for each in self._workers if each.kind == kind]
        best = min(alike, key=lambda each: (campaign not in each.asking, len(each.asking)), default=None)
        if best and (campaign in best.asking or not best.asking or len(alike) >= PROCESSES_FOR_A_KIND):
            with suppress(BrokenExecutor):  # The process has died, so it is replaced below.
                return best, best.pool.submit(calculate)
            self._workers.remove(best)
            best.stop()
        self._workers.append(new := _Worker(kind))
        return new, new.pool.submit(calculate)

    def _restart_timer(self, worker: "_Worker") -> None:
        if worker.timer:
            worker.timer.cancel()
        worker.timer = threading.Timer(self._idle_seconds, self._stop_if_idle, [worker])
        worker.timer.daemon = True
        worker.timer.start()

    def _stop_if_idle(self, worker: "_Worker") -> None:
        with self._lock:
            if worker in self._workers and not worker.asking:
                self._workers.remove(worker)
                worker.stop()


class _Worker:
    """A pool of one process, which exits when a pipe closes. The system closes that pipe if the service is killed."""

    def __init__(self, kind: str) -> None:
        self.kind = kind
        self.asking: list[str] = []  # The campaign of each question that it has.
        self.timer: threading.Timer | None = None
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
