"""Working out odds in another worker, so that they never hold up an action.

A request that comes to a calculation stops there, and the calculation is pickled. `scripts/odds.js` has another worker
make it, and then sends the same request again with the result. The pickles never leave the engine.
"""

import pickle
from collections.abc import Callable
from typing import Any

from tussle.rules import RulesError


class OddsNeeded(BaseException):
    """Not an `Exception`, so that it passes through the app's error handler."""

    def __init__(self, kind: str, calculation: bytes) -> None:
        self.kind, self.calculation = kind, calculation


class OddsElsewhere:
    """The engine's `RunOdds`. `result` is set for a request that is being sent again."""

    result: bytes | None = None

    def __call__(self, kind: str, calculate: Callable[[], dict[str, Any]], campaign: str) -> dict[str, Any]:
        if self.result is None:
            raise OddsNeeded(kind, pickle.dumps(calculate))
        answer: dict[str, Any] | RulesError = pickle.loads(self.result)
        if isinstance(answer, RulesError):
            raise answer
        return answer


def work_out(calculation: bytes) -> bytes:
    try:
        return pickle.dumps(pickle.loads(calculation)())
    except RulesError as error:
        return pickle.dumps(error)
