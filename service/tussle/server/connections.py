"""waitress, set up so that no client can keep another waiting.

One thread reads and writes every socket. A request gets a worker only when all of it has arrived.
"""

import logging
import socket
import sys
from contextlib import suppress
from typing import Any
from wsgiref.types import WSGIApplication

from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import create_server
from waitress.utilities import RequestEntityTooLarge

from tussle.api.body import LARGEST_BODY

THREADS = 32
MOST_CONNECTIONS = 400  # Below the 512 sockets that select() can watch on Windows.
SILENT_SECONDS = 30

_OPEN_FILES = 4096


def http_server(app: WSGIApplication, listening: socket.socket) -> Any:
    """Call its `run`. All of its threads are daemons, so they cannot delay the exit."""
    _allow_more_open_files()
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # It warns whenever a request waits for a worker.
    server: Any = create_server(
        app,
        sockets=[listening],
        threads=THREADS,
        connection_limit=MOST_CONNECTIONS + 50,
        channel_timeout=SILENT_SECONDS,
        cleanup_interval=5,
        asyncore_use_poll=True,  # Windows has no poll(), and waitress uses select() there.
        max_request_header_size=64 * 2**10,
        max_request_body_size=LARGEST_BODY + 1,
        outbuf_high_watermark=2**30,  # Past this, a worker would wait for a client that does not read.
        clear_untrusted_proxy_headers=False,  # The app decides whether to trust them.
        log_socket_errors=False,
        ident="Tussle",
    )
    server.channel_class = _Connection
    return server


def _allow_more_open_files() -> None:
    """macOS starts a program with room for only 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < _OPEN_FILES:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (_OPEN_FILES if hard < 0 else min(_OPEN_FILES, hard), hard))


class _Request(HTTPRequestParser):
    def received(self, data: bytes) -> int:
        """Leaves a body that is too large for the app to refuse, with a problem document that a browser may read."""
        consumed = super().received(data)
        if not isinstance(self.error, RequestEntityTooLarge):
            return consumed
        self.error, self.expect_continue = None, False
        length = max(self.content_length, self.body_bytes_received)
        self.headers = {**self.headers, "CONNECTION": "close", "CONTENT_LENGTH": str(length)}
        return len(data)


class _Connection(HTTPChannel):
    parser_class = _Request

    def __init__(self, server: Any, *arguments: Any, **options: Any) -> None:
        """When there are too many connections, the one that has been silent longest makes room."""
        if len(server.active_channels) >= MOST_CONNECTIONS:
            idle = (each for each in server.active_channels.values() if not each.requests)
            if oldest := min(idle, key=lambda each: each.last_activity, default=None):
                oldest.handle_close()
        super().__init__(server, *arguments, **options)

    def writable(self) -> bool:
        """A worker sends its own reply. If the loop tried too, it would spin on the worker's lock and hold the GIL."""
        return not self.requests and super().writable()
