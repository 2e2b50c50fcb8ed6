"""Posting a message with requests, over a `GuardedSocket`. This is slow to import, so the first delivery imports it.

There is no `Session`, and so no redirect, cookie, proxy or .netrc.
"""

import logging
import socket
import ssl
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from functools import cache
from typing import Any

import requests
from requests.adapters import HTTPAdapter
from requests.utils import DEFAULT_CA_BUNDLE_PATH
from urllib3 import HTTPConnectionPool, HTTPSConnectionPool
from urllib3.connection import HTTPConnection, HTTPSConnection
from urllib3.exceptions import HTTPError
from urllib3.util import parse_url

from tussle.webhooks.guarded_socket import CONNECT_SECONDS, GuardedSocket
from tussle.webhooks.messages import Message
from tussle.webhooks.outcomes import Answer

_MOST_BODY_BYTES = 16 * 2**10
_BODY_SECONDS = 0.5
_EXPLANATIONS = (
    (socket.gaierror, "The receiver's name could not be looked up. Check the URL, and the connection to the internet."),
    (ConnectionRefusedError, "Nothing is listening at that address. Is the receiver running?"),
    (ssl.SSLCertVerificationError, "The receiver's certificate is out of date, untrusted or for another name."),
    (ssl.SSLError, "No secure connection could be made. Does the receiver speak HTTPS?"),
    (TimeoutError, "The receiver did not answer in time."),
    (requests.exceptions.InvalidURL, "The URL cannot be used."),
)

_posting = threading.local()
_trust_lock = threading.Lock()

for _module in ("connection", "connectionpool", "response"):  # Their warnings and debug lines quote the URL.
    logging.getLogger(f"urllib3.{_module}").addFilter(lambda _: not hasattr(_posting, "guard"))


class Unreachable(Exception):
    """Carries Tussle's own explanation, because the messages of requests quote the URL."""


def post(message: Message, guard: GuardedSocket, seconds: float, on_answer: Callable[[Answer], None]) -> None:
    """`on_answer` gets the answer as soon as its headers are in, and again with the start of its body."""
    _posting.guard = guard
    try:
        request = requests.Request("POST", message.url, message.headers, data=message.body).prepare()
        with closing(_Adapter()) as adapter, adapter.send(request, True, (CONNECT_SECONDS, seconds)) as response:
            answer = Answer(response.status_code, dict(response.headers.lower_items()))
            on_answer(answer)
            on_answer(answer._replace(body=_start_of_body(response, guard)))
    except (OSError, HTTPError, ValueError) as error:
        raise Unreachable(_explain(error)) from None
    finally:
        del _posting.guard


def _start_of_body(response: requests.Response, guard: GuardedSocket) -> bytes:
    body, deadline = b"", time.monotonic() + _BODY_SECONDS
    with suppress(OSError, HTTPError):
        guard.set_timeout(_BODY_SECONDS)
        while len(body) < _MOST_BODY_BYTES and time.monotonic() < deadline:
            if not (piece := response.raw.read1(_MOST_BODY_BYTES, decode_content=False)):
                break
            body += piece
    return body


def _explain(error: BaseException) -> str:
    causes = [error]
    while (earlier := causes[-1].__cause__ or causes[-1].__context__) is not None:
        causes.append(earlier)
    known = (words for kind, words in _EXPLANATIONS if any(isinstance(cause, kind) for cause in causes))
    return next(known, "The connection failed, or the answer was not HTTP.")


class _Plain(HTTPConnection):
    """Replaces all of the public `connect`, so that no change inside urllib3 can open a socket past the guard."""

    def connect(self) -> None:
        self.sock = _posting.guard.connect(self.host.strip("[]"), self.port)
        self._secure()
        _posting.guard.attach(self.sock)

    def _secure(self) -> None:
        """A plain connection stays as it is."""


class _Secure(_Plain, HTTPSConnection):
    def _secure(self) -> None:
        assert self.ssl_context is not None
        assert self.sock is not None
        self.sock = self.ssl_context.wrap_socket(self.sock, server_hostname=self.host.strip("[]"))
        self.is_verified = True


class _PlainPool(HTTPConnectionPool):
    ConnectionCls = _Plain


class _SecurePool(HTTPSConnectionPool):
    ConnectionCls = _Secure


class _Adapter(HTTPAdapter):
    def get_connection_with_tls_context(self, request: requests.PreparedRequest, *_: Any, **__: Any) -> Any:
        url = parse_url(request.url or "")
        if url.scheme == "http":
            return _PlainPool(url.host or "", url.port or 80)
        with _trust_lock:
            return _SecurePool(url.host or "", url.port or 443, ssl_context=_trust())

    def cert_verify(self, *_: Any, **__: Any) -> None:
        """Do nothing: the shared SSL context verifies. Otherwise requests reloads the certificates each time."""


@cache
def _trust() -> ssl.SSLContext:
    """The authorities that the computer trusts, and those that come with requests."""
    context = ssl.create_default_context()
    context.load_verify_locations(DEFAULT_CA_BUNDLE_PATH)
    return context
