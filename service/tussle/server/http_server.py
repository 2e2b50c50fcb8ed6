"""Starting and stopping the service: its store, its HTTP server, its webhooks and its odds."""

import errno
import logging
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from cheroot import wsgi
from werkzeug.wsgi import ClosingIterator

from tussle.api.app import create_app
from tussle.api.body import LARGEST_BODY
from tussle.problems import Problem
from tussle.server.odds_processes import OddsProcesses
from tussle.settings import Settings
from tussle.store import Store, open_store
from tussle.webhooks import start_courier

_THREADS = 32
_CHUNK = 2**16
_KEPT_ALIVE = 400  # Below the 512 sockets that select() can watch on Windows.
_MOST_HEADER_BYTES = 64 * 2**10
_PORT_TAKEN = (errno.EADDRINUSE, getattr(errno, "WSAEADDRINUSE", errno.EADDRINUSE))


def start_logging() -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)


def open_or_explain(settings: Settings) -> Store:
    try:
        return open_store(settings.data_dir, settings.database)
    except Problem as problem:
        cause = str(getattr(problem.__cause__, "orig", "")).strip()
        where = f"The database said: {cause}" if settings.database and cause else ""
        where = where if settings.database else f"The data folder is {settings.data_dir}"
        raise Problem(problem.code, f"{problem.detail}\n{where}".strip()) from problem


class Server:
    """Entering it opens the database and the port, or raises a `Problem` that says why it cannot."""

    def __init__(self, settings: Settings, host: str, port: int) -> None:
        self._settings, self._host, self._port = settings, host, port
        self._closing = ExitStack()

    def __enter__(self) -> "Server":
        start_logging()
        with ExitStack() as closing:
            _check_port(self._host, self._port)
            self.store = open_or_explain(self._settings)
            closing.callback(self.store.close)
            odds = OddsProcesses()
            closing.callback(odds.close)
            self._http = self._listen(create_app(self._settings, self.store, odds.run))
            closing.callback(start_courier(self.store, self._settings).stop)
            self._closing = closing.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.close()

    @property
    def url(self) -> str:
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self._host, self._host)
        return f"http://{f'[{host}]' if ':' in host else host}:{self._http.bind_addr[1]}"

    def serve(self) -> None:
        """Until Ctrl-C or SIGTERM. An action in progress is either committed whole or not at all."""
        for stop in (signal.SIGINT, signal.SIGTERM):  # A shell starts a background job with SIGINT ignored.
            signal.signal(stop, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            serving = _in_background(self._http.serve)
            while serving.is_alive():
                time.sleep(1)  # Unlike joining a thread, this can be interrupted on Windows too.

    def _listen(self, app: WSGIApplication) -> Any:
        http: Any = wsgi.Server(
            (self._host, self._port), _discarding_unread_bodies(app), numthreads=_THREADS, request_queue_size=256
        )
        http.keep_alive_conn_limit = _KEPT_ALIVE
        http.max_request_header_size = _MOST_HEADER_BYTES
        _in_background(http.prepare).join()
        if not http.ready:
            raise Problem("bad_request", f"Tussle cannot listen on {self._host}, port {self._port}.")
        return http


def _in_background(work: Callable[[], None]) -> threading.Thread:
    """The threads that cheroot starts from this daemon thread are daemons too, so they cannot delay the exit."""
    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    return thread


def _discarding_unread_bodies(app: WSGIApplication) -> WSGIApplication:
    """Throw away a body that was refused unread. cheroot would load it whole, or reset the connection."""

    def serve(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        def discard() -> None:
            with suppress(OSError, ValueError):
                for _ in range(LARGEST_BODY // _CHUNK + 1):
                    if not environ["wsgi.input"].read(_CHUNK):
                        return

        def start(status: str, *rest: Any) -> Any:
            if not status.startswith("413"):  # A 413 is sent first, and then the connection is closed.
                discard()
            return start_response(status, *rest)

        return ClosingIterator(app(environ, start), discard)

    return serve


def _check_port(host: str, port: int) -> None:
    """Tries the port with a plain socket, whose error is clearer than cheroot's."""
    try:
        family, kind, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        with socket.socket(family, kind) as probe:
            if sys.platform != "win32":  # On Windows this would let two programs share the port.
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind(address)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) in _PORT_TAKEN:
            detail = (
                f"Port {port} is in use. If Tussle is already running, use that one; or choose another with --port."
            )
        else:
            detail = f"Tussle cannot listen on {host}, port {port}: {getattr(error, 'strerror', None) or error}."
        raise Problem("bad_request", detail) from None
