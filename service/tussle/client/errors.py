"""What the client raises."""

from collections.abc import Mapping
from typing import Any


class TussleError(Exception):
    """`code` is stable, for programs; `detail` is for people."""

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(code, detail)
        self.code = code
        self.detail = detail

    def __str__(self) -> str:
        return self.detail


class NoKey(TussleError):
    """No key was given, and none was found. Nothing was sent."""


class Unreachable(TussleError):
    """No answer came from Tussle. The `code` is `unreachable`, or `no_reply` if the request may have arrived."""


class ServiceError(TussleError):
    """The service refused the request. `problem` is the body of its error response."""

    def __init__(self, problem: Mapping[str, Any]) -> None:
        super().__init__(problem["code"], problem["detail"])
        self.args = (problem,)
        self.problem = problem
        self.status: int = problem["status"]
