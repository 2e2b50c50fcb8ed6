"""Sending one request: time-outs, retries where they are safe, and errors as exceptions."""

import time
from collections.abc import Mapping
from itertools import count
from typing import Any
from urllib.parse import urlsplit

import requests
from urllib3.exceptions import ConnectTimeoutError

from tussle.client.errors import NoKey, ServiceError, TussleError, Unreachable
from tussle.client.pairing import Pairing
from tussle.settings import is_loopback
from tussle.version import VERSION

_FIRST_PAUSE = 0.2
_LONGEST_PAUSE = 10.0
_PASSING_FAULTS = (502, 503, 504)


class Transport:
    def __init__(self, pairing: Pairing, timeout: float, retries: int) -> None:
        self.url, self._key = pairing
        self._timeout, self._retries = timeout, retries
        self._session = requests.Session()
        self._session.trust_env = not is_loopback(urlsplit(self.url).hostname or "")  # No proxy can reach it.
        self._session.headers["User-Agent"] = f"tussle/{VERSION}"
        self._session.auth = self._sign  # As `auth`, so that a .netrc file cannot replace it.

    def close(self) -> None:
        self._session.close()

    def send(self, method: str, path: str, *, repeatable: bool, **parts: Any) -> requests.Response:
        """One that is not `repeatable` is sent again only where it is certain that nothing was done."""
        if self._key is None and path.startswith("/v1/"):
            raise NoKey("no_key", f"There is no key for {self.url}. {_HOW_TO_PAIR}")
        for attempt in count():
            try:
                return self._attempt(method, path, parts)
            except TussleError as error:
                pause = _pause_before_retry(error, attempt, repeatable)
                if pause is None or attempt >= self._retries:
                    raise
                time.sleep(pause)
        raise AssertionError

    def _sign(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        if self._key:
            request.headers["Authorization"] = f"Bearer {self._key}"
        return request

    def _attempt(self, method: str, path: str, parts: Mapping[str, Any]) -> requests.Response:
        parts = {"timeout": self._timeout, **parts}
        try:
            response = self._session.request(method, self.url + path, allow_redirects=False, **parts)
        except requests.exceptions.InvalidJSONError as error:
            raise TussleError("invalid_request", f"That cannot be sent as JSON: {error}.") from None
        except requests.RequestException as error:
            raise self._unreachable(error) from error
        if response.status_code >= 300:
            raise self._turned_down(response)
        return response

    def _unreachable(self, error: requests.RequestException) -> Unreachable:
        if isinstance(error, requests.exceptions.SSLError):
            return Unreachable("no_reply", f"The secure connection to {self.url} failed. Check its certificate.")
        # urllib3 counts a refused connection and an unknown host as kinds of connect time-out.
        if isinstance(getattr(error.args[0] if error.args else None, "reason", None), ConnectTimeoutError):
            return Unreachable("unreachable", f"Tussle does not answer at {self.url}. Is `tussle serve` running?")
        detail = f"No reply came from {self.url}. The request may have arrived, so look before you repeat it."
        return Unreachable("no_reply", detail)

    def _turned_down(self, response: requests.Response) -> TussleError:
        try:
            return ServiceError(response.json())
        except (ValueError, LookupError, TypeError):
            if response.status_code in _PASSING_FAULTS:
                detail = f"The proxy at {self.url} cannot reach Tussle (status {response.status_code})."
                return Unreachable("no_reply", detail)
            return self.not_tussle(response)

    def not_tussle(self, response: requests.Response) -> TussleError:
        moved = f" It points to {response.headers['Location']}." if response.is_redirect else ""
        detail = f"Whatever answers at {self.url} is not Tussle (status {response.status_code}).{moved}"
        return TussleError("not_tussle", f"{detail} Check the address and its port.")


_HOW_TO_PAIR = "Run `tussle serve` on this computer, or give the pairing link of the service, or set TUSSLE_KEY."


def is_passing(error: TussleError) -> bool:
    """Whether waiting may cure it."""
    return isinstance(error, Unreachable) or (
        isinstance(error, ServiceError) and error.status in (429, *_PASSING_FAULTS)
    )


def _pause_before_retry(error: TussleError, attempt: int, repeatable: bool) -> float | None:
    was_not_done = error.code == "unreachable" or (isinstance(error, ServiceError) and error.status == 429)
    if not is_passing(error) or not (repeatable or was_not_done):
        return None
    asked: float = error.problem.get("retry_after", 0) if isinstance(error, ServiceError) else 0
    return None if asked > _LONGEST_PAUSE else max(asked, min(_FIRST_PAUSE * 2.0**attempt, _LONGEST_PAUSE))
