"""The far end of `worker.py`: pickled questions in, pickled answers out. It imports little, to stay small."""

import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import IO

from tussle.rules import RulesError


def _serve(questions: IO[bytes], answers: IO[bytes]) -> None:
    lock = threading.Lock()

    def answer(number: int, question: Callable[[], object]) -> None:
        message = _reply(number, question)
        with lock, suppress(OSError):
            answers.write(message)
            answers.flush()

    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            threading.Thread(target=answer, args=pickle.load(questions), daemon=True).start()


def _reply(number: int, question: Callable[[], object]) -> bytes:
    try:
        return pickle.dumps((number, question(), None))
    except RulesError as error:
        return pickle.dumps((number, None, error))
    except Exception:
        import traceback

        return pickle.dumps((number, None, RuntimeError(traceback.format_exc())))


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the service, whose end is also ours.
    with suppress(AttributeError, OSError):  # On Windows, `worker.py` has lowered our priority already.
        os.nice(10)
    _serve(sys.stdin.buffer, sys.stdout.buffer)
    os._exit(0)  # Without waiting for answers that nobody will read.
