"""A webhook receiver on a free loopback port.

    with Receiver() as receiver:
        service.request("POST", "/v1/webhooks", json={"url": receiver.url, "format": "json"})
        ...
        first, second = receiver.wait_for(2)

`receiver.answer` decides each answer: it gets the `Received`, and returns a status or an `Answer`.
"""

import json
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from typing import NamedTuple

from tests.support.service import wait_until

TOKEN = "s3cret-t0ken"  # In every receiver's URL, so that a test can look for it where it must not be.


class Received(NamedTuple):
    path: str
    headers: dict  # Names in lower case.
    body: bytes
    at: float  # By `time.monotonic`.

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def data(self):
        return self.json["data"]


class Answer(NamedTuple):
    """If `raw` is given, its bytes are written instead of an HTTP response."""

    status: int = 200
    headers: dict | None = None
    body: str | dict = ""
    raw: Iterable[bytes] | None = None


class Receiver:
    """`received` has every request, and `accepted` those that were answered with a 2xx."""

    def __init__(self, answer=lambda _: 200, port=0, tls=None):
        self.answer = answer
        self.received, self.accepted = [], []
        self.connections = 0
        self.closing = threading.Event()
        self._server = _Server(("127.0.0.1", port), _Handler)
        self._server.receiver = self
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.port = self._server.server_address[1]
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.port}/hook/{TOKEN}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()

    def wait_for(self, count, seconds=30):
        """The accepted requests, once there are at least so many."""
        wait_until(lambda: len(self.accepted) >= count, seconds, f"{count} accepted deliveries")
        return list(self.accepted)

    def revisions(self):
        """The revisions of the accepted `json` deliveries, in order of arrival and without repeats."""
        once = {each.headers["webhook-id"]: each.data.get("revision") for each in list(self.accepted)}
        return [revision for revision in once.values() if revision is not None]

    def tried(self):
        """The revision of every `json` request, including repeats and those that were refused."""
        return [each.data["revision"] for each in self.received]

    def hang(self, _):
        """An `answer` that never comes."""
        self.closing.wait()
        return Answer(raw=())


class _Server(ThreadingTCPServer):
    daemon_threads = True
    allow_reuse_address = True
    request_queue_size = 1024

    def verify_request(self, *_):
        self.receiver.connections += 1
        return True


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        receiver, length = self.server.receiver, int(self.headers.get("Content-Length", 0))
        headers = {name.lower(): value for name, value in self.headers.items()}
        request = Received(self.path, headers, self.rfile.read(length), time.monotonic())
        if len(request.body) < length:  # The sender was killed.
            return
        receiver.received.append(request)
        answer = receiver.answer(request)
        answer = Answer(answer) if isinstance(answer, int) else answer
        if answer.raw is None and 200 <= answer.status < 300:
            receiver.accepted.append(request)
        for piece in [_written(answer)] if answer.raw is None else answer.raw:
            self.wfile.write(piece)

    do_GET = do_POST

    def handle(self):
        with suppress(OSError):
            super().handle()


def _written(answer):
    body = (answer.body if isinstance(answer.body, str) else json.dumps(answer.body)).encode()
    headers = {"Content-Length": len(body), "Connection": "close", **(answer.headers or {})}
    lines = [f"HTTP/1.1 {answer.status} Answer", *(f"{name}: {value}" for name, value in headers.items())]
    return "\r\n".join([*lines, "", ""]).encode() + body
