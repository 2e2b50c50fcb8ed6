"""One connection to a receiver: made only to an allowed address, and open to being cut from another thread."""

import socket
import threading
from contextlib import suppress

from tussle.webhooks.addresses import refusal

CONNECT_SECONDS = 5.0


class AddressRefused(Exception):
    """Not an `OSError`, which urllib3 would take for a fault of the network."""


class Line:
    def __init__(self, *, private: bool) -> None:
        self._private = private
        self._lock = threading.Lock()
        self._socket: socket.socket | None = None
        self._is_cut = False

    def connect(self, host: str, port: int) -> socket.socket:
        """The name is looked up once, and the very addresses that were checked are dialled."""
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        judged = [(family, address, self._refusal(address[0])) for family, _, _, _, address in found]
        failure: Exception = AddressRefused(judged[0][2])
        for family, address, refused in judged:
            if not refused and not self._is_cut:
                try:
                    return self._dial(family, address)
                except OSError as error:
                    failure = error
        raise TimeoutError if self._is_cut else failure

    def hold(self, connected: socket.socket) -> None:
        """Call this before the request is sent, with the socket that will carry it."""
        with self._lock:
            if self._is_cut:
                raise TimeoutError
            self._socket = connected

    def hurry(self, seconds: float) -> None:
        """Shorten the wait for each further piece of the answer."""
        if self._socket is not None:
            self._socket.settimeout(seconds)

    def cut(self) -> None:
        """A time-out on the socket is not enough: a receiver that trickles its answer would never meet it."""
        with self._lock, suppress(OSError):
            self._is_cut = True
            if self._socket is not None:
                socket.socket.shutdown(self._socket, socket.SHUT_RDWR)  # Beneath TLS, whose state is another thread's.

    def _dial(self, family: int, address: tuple[object, ...]) -> socket.socket:
        dialled = socket.socket(family, socket.SOCK_STREAM)
        try:
            dialled.settimeout(CONNECT_SECONDS)
            dialled.connect(address)
            if refused := self._refusal(dialled.getpeername()[0]):
                raise AddressRefused(refused)
            dialled.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        except BaseException:
            dialled.close()
            raise
        return dialled

    def _refusal(self, address: object) -> str | None:
        return refusal(str(address), private=self._private)
