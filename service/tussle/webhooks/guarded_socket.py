"""A socket that connects only to allowed addresses, and that another thread can abort."""

import socket
import threading
from contextlib import suppress

from tussle.webhooks.addresses import why_forbidden

CONNECT_SECONDS = 5.0


class AddressRefused(Exception):
    """Not an `OSError`, because urllib3 would treat that as a network failure."""


class GuardedSocket:
    def __init__(self, *, private: bool) -> None:
        self._private = private
        self._lock = threading.Lock()
        self._socket: socket.socket | None = None
        self._is_aborted = False

    def connect(self, host: str, port: int) -> socket.socket:
        """Look the name up once, and connect only to the addresses that passed the check."""
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        judged = [(family, address, self._why_forbidden(address[0])) for family, _, _, _, address in found]
        failure: Exception = AddressRefused(judged[0][2])
        for family, address, refused in judged:
            if not refused and not self._is_aborted:
                try:
                    return self._open(family, address)
                except OSError as error:
                    failure = error
        raise TimeoutError if self._is_aborted else failure

    def attach(self, connected: socket.socket) -> None:
        """Call this before the request is sent, with the socket that will carry it."""
        with self._lock:
            if self._is_aborted:
                raise TimeoutError
            self._socket = connected

    def set_timeout(self, seconds: float) -> None:
        """Shorten the wait for each further piece of the answer."""
        if self._socket is not None:
            self._socket.settimeout(seconds)

    def abort(self) -> None:
        """Shut the socket down. A time-out alone would never stop a receiver that sends a byte now and then."""
        with self._lock, suppress(OSError):
            self._is_aborted = True
            if self._socket is not None:
                socket.socket.shutdown(self._socket, socket.SHUT_RDWR)  # Bypasses TLS, which is not thread-safe.

    def _open(self, family: int, address: tuple[object, ...]) -> socket.socket:
        opened = socket.socket(family, socket.SOCK_STREAM)
        try:
            opened.settimeout(CONNECT_SECONDS)
            opened.connect(address)
            if refused := self._why_forbidden(opened.getpeername()[0]):
                raise AddressRefused(refused)
            opened.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        except BaseException:
            opened.close()
            raise
        return opened

    def _why_forbidden(self, address: object) -> str | None:
        return why_forbidden(str(address), private=self._private)
