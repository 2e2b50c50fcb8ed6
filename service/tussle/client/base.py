"""The client's constructor, and the method that every route is called through."""

from pathlib import Path
from typing import Any, Self
from urllib.parse import quote

from tussle.client.address import find_service
from tussle.client.errors import TussleError
from tussle.client.transport import Transport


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
        self._transport = Transport(find_service(url, key, data_dir), timeout, retries)

    @property
    def url(self) -> str:
        return self._transport.url

    def close(self) -> None:
        self._transport.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<tussle.Client of {self.url}>"

    def _call(self, method: str, *steps: str | int, repeatable: bool | None = None, **parts: Any) -> Any:
        """Return the reply's JSON. `repeatable` means safe to send twice; by default a POST or DELETE is not."""
        repeatable = method in ("GET", "PUT", "PATCH") if repeatable is None else repeatable
        response = self._transport.send(method, path_of(*steps), repeatable=repeatable, **parts)
        try:
            return None if response.status_code == 204 else response.json()
        except ValueError:
            raise self._transport.not_tussle(response) from None


def path_of(*steps: str | int) -> str:
    for step in map(str, steps):
        if step in ("", ".", "..") or "/" in step:
            raise TussleError("invalid_request", f'"{step}" cannot be an id or a name: it needs text, with no slash.')
    return "".join("/" + quote(str(step), safe="", errors="replace") for step in steps)
