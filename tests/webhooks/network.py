"""A resolver and a `connect` that stand between the code under test and the network.

Only the tests' own receivers can be reached, so even a broken guard sends nothing anywhere else.
"""

import socket
from ipaddress import ip_address
from weakref import WeakKeyDictionary


class Network:
    """`names` gives a name its addresses. `pretend` makes an address lead to a receiver, as if that were there."""

    def __init__(self, monkeypatch):
        self.names, self.looked_up, self.dialled = {"localhost": ["127.0.0.1"]}, [], []
        self._routes, self._peers = {}, WeakKeyDictionary()
        connect, getpeername = socket.socket.connect, socket.socket.getpeername
        monkeypatch.setattr(socket, "getaddrinfo", self._resolve)
        monkeypatch.setattr(socket.socket, "connect", lambda own, address: connect(own, self._route(own, address)))
        monkeypatch.setattr(socket.socket, "getpeername", lambda own: self._peers.get(own) or getpeername(own))

    def pretend(self, address, receiver, peer=None):
        """`peer` is the address that the connected socket then reports."""
        self._routes[address, receiver.port] = (peer or address, receiver.port)

    def _resolve(self, host, port, *_, **__):
        self.looked_up.append(host)
        found = self.names.get(host) or [_numeric(host)]
        found = found() if callable(found) else found
        return [
            (socket.AF_INET6 if ":" in each else socket.AF_INET, socket.SOCK_STREAM, 0, "", (each, port))
            for each in found
        ]

    def _route(self, own, address):
        self.dialled.append(address[0])
        if address[:2] not in self._routes:
            raise ConnectionRefusedError
        self._peers[own] = self._routes[address[:2]]
        return "127.0.0.1", address[1]


def _numeric(host):
    try:
        return str(ip_address(host))
    except ValueError:
        raise socket.gaierror(socket.EAI_NONAME, f"{host} is not known") from None
