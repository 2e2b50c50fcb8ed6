"""Starting and stopping the service: its store, its HTTP server, its webhooks and its odds."""

import errno
import logging
import signal
import socket
import threading
import time
from contextlib import ExitStack, suppress

from tussle.api.app import create_app
from tussle.problems import Problem
from tussle.server.connections import http_server
from tussle.server.odds_processes import OddsProcesses
from tussle.settings import Settings
from tussle.store import Store, open_store
from tussle.webhooks import start_courier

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
            listening = _listen(self._host, self._port)
            self._port = listening.getsockname()[1]
            self.store = open_or_explain(self._settings)
            closing.callback(self.store.close)
            odds = OddsProcesses()
            closing.callback(odds.close)
            self._http = http_server(create_app(self._settings, self.store, odds.run), listening)
            closing.callback(start_courier(self.store, self._settings).stop)
            self._closing = closing.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.close()

    @property
    def url(self) -> str:
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self._host, self._host)
        return f"http://{f'[{host}]' if ':' in host else host}:{self._port}"

    def serve(self) -> None:
        """Until Ctrl-C or SIGTERM. An action in progress is either committed whole or not at all."""
        for stop in (signal.SIGINT, signal.SIGTERM):  # A shell starts a background job with SIGINT ignored.
            signal.signal(stop, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            serving = threading.Thread(target=self._http.run, daemon=True)
            serving.start()
            while serving.is_alive():
                time.sleep(1)  # Unlike joining a thread, this can be interrupted on Windows too.


def _listen(host: str, port: int) -> socket.socket:
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        return socket.create_server(address, family=family, dualstack_ipv6=host == "::" and socket.has_dualstack_ipv6())
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) in _PORT_TAKEN:
            detail = (
                f"Port {port} is in use. If Tussle is already running, use that one; or choose another with --port."
            )
        else:
            detail = f"Tussle cannot listen on {host}, port {port}: {getattr(error, 'strerror', None) or error}."
        raise Problem("bad_request", detail) from None
