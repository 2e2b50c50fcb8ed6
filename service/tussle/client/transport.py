"""The base of the client, which sends each request: time-outs, safe retries, and errors as exceptions."""

from pathlib import Path
from typing import Any, Self
from urllib.parse import quote, urlsplit

import requests
from requests.adapters import HTTPAdapter
from urllib3 import Retry
from urllib3.exceptions import ConnectTimeoutError

from tussle.client.address import find_service
from tussle.client.errors import NoKey, ServiceError, TussleError, Unreachable
from tussle.settings import is_loopback
from tussle.version import VERSION

_LONGEST_PAUSE = 10
_GATEWAY_ERRORS = (502, 503, 504)
_TEMPORARY = (429, *_GATEWAY_ERRORS)
_HOW_TO_PAIR = "Run `tussle serve` on this computer, or give the pairing link of the service, or set TUSSLE_KEY."


class _Retry(Retry):
    """Retries only the listed statuses, and gives up at once if the service asks for a long wait."""

    RETRY_AFTER_STATUS_CODES = frozenset()

    def increment(self, *arguments: Any, **details: Any) -> Self:
        response = details.get("response")
        is_too_long = response is not None and (self.get_retry_after(response) or 0) > _LONGEST_PAUSE
        return Retry.increment(self.new(total=0) if is_too_long else self, *arguments, **details)

    def get_backoff_time(self) -> float:
        return max(super().get_backoff_time(), self.backoff_factor)  # urllib3 would make the first retry at once.


class BaseClient:
    def __init__(
        self,
        url: str | None = None,
        key: str | None = None,
        *,
        data_dir: str | Path | None = None,
        timeout: float = 15,
        retries: int = 3,
    ) -> None:
        """`url` may be a pairing link. The defaults are TUSSLE_URL and TUSSLE_KEY, then this computer's service."""
        self.url, self._key = find_service(url, key, data_dir)
        self._timeout, self._retries = timeout, retries
        retry = _Retry(
            retries, allowed_methods=None, backoff_factor=0.2, backoff_max=_LONGEST_PAUSE, raise_on_status=False
        )
        self._repeating = self._session(retry.new(status_forcelist=_TEMPORARY))
        self._cautious = self._session(retry.new(status_forcelist=(429,), read=False, other=0))

    def close(self) -> None:
        self._repeating.close()
        self._cautious.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<tussle.Client of {self.url}>"

    def _call(self, method: str, *steps: str | int, repeatable: bool | None = None, **parts: Any) -> Any:
        """Return the reply's JSON. `repeatable` means safe to send twice; by default a POST or DELETE is not.

        A request that is not repeatable is retried only after a failed connection or a 429.
        """
        repeatable = method in ("GET", "PUT", "PATCH") if repeatable is None else repeatable
        path = _path_of(*steps)
        if self._key is None and path.startswith("/v1/"):
            raise NoKey("no_key", f"There is no key for {self.url}. {_HOW_TO_PAIR}")
        parts = {"timeout": self._timeout, "allow_redirects": False, "stream": True, **parts}
        try:
            response = self._fetch(method, self.url + path, repeatable, parts)
        except requests.exceptions.InvalidJSONError as error:
            raise TussleError("invalid_request", f"That cannot be sent as JSON: {error}.") from None
        except requests.RequestException as error:
            raise self._unreachable(error) from error
        if response.status_code >= 300:
            raise self._error_from(response)
        try:
            return None if response.status_code == 204 else response.json()
        except ValueError:
            raise self._not_tussle(response) from None

    def _fetch(self, method: str, url: str, repeatable: bool, parts: dict[str, Any]) -> requests.Response:
        """urllib3 stops retrying once the headers have arrived, so a reply whose body is cut off is retried here."""
        session, retries_left = (self._repeating, self._retries) if repeatable else (self._cautious, 0)
        while True:
            response = session.request(method, url, **parts)
            try:
                _ = response.content
                return response
            except requests.RequestException:
                if (retries_left := retries_left - 1) < 0:
                    raise

    def _session(self, retry: Retry) -> requests.Session:
        session = requests.Session()
        session.trust_env = not is_loopback(urlsplit(self.url).hostname or "")  # A proxy cannot reach loopback.
        session.headers["User-Agent"] = f"tussle/{VERSION}"
        session.auth = self._sign  # Set as `auth`, so that a .netrc file cannot replace the key.
        for scheme in ("http://", "https://"):
            session.mount(scheme, HTTPAdapter(max_retries=retry))
        return session

    def _sign(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        if self._key:
            request.headers["Authorization"] = f"Bearer {self._key}"
        return request

    def _unreachable(self, error: requests.RequestException) -> Unreachable:
        if isinstance(error, requests.exceptions.SSLError):
            return Unreachable("no_reply", f"The secure connection to {self.url} failed. Check its certificate.")
        # urllib3 counts a refused connection and an unknown host as kinds of connect time-out.
        if isinstance(getattr(error.args[0] if error.args else None, "reason", None), ConnectTimeoutError):
            return Unreachable("unreachable", f"Tussle does not answer at {self.url}. Is `tussle serve` running?")
        detail = f"No reply came from {self.url}. The request may have arrived, so check before you repeat it."
        return Unreachable("no_reply", detail)

    def _error_from(self, response: requests.Response) -> TussleError:
        try:
            return ServiceError(response.json())
        except (ValueError, LookupError, TypeError):
            if response.status_code in _GATEWAY_ERRORS:
                detail = f"The proxy at {self.url} cannot reach Tussle (status {response.status_code})."
                return Unreachable("no_reply", detail)
            return self._not_tussle(response)

    def _not_tussle(self, response: requests.Response) -> TussleError:
        moved = f" It points to {response.headers['Location']}." if response.is_redirect else ""
        detail = f"Whatever answers at {self.url} is not Tussle (status {response.status_code}).{moved}"
        return TussleError("not_tussle", f"{detail} Check the address and its port.")


def _path_of(*steps: str | int) -> str:
    for step in map(str, steps):
        if step in ("", ".", "..") or "/" in step:
            raise TussleError("invalid_request", f'"{step}" cannot be an id or a name: it needs text, with no slash.')
    return "".join("/" + quote(str(step), safe="", errors="replace") for step in steps)


def is_temporary(error: TussleError) -> bool:
    """Whether the same request may succeed later."""
    return error.status in _TEMPORARY if isinstance(error, ServiceError) else isinstance(error, Unreachable)
