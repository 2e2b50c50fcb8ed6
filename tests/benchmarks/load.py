"""Starting servers and sending them requests, with as little work on this side as can be."""

import http.client
import json
import selectors
import socket
import statistics
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

from tests.support.cast import END_ROUND, GRAB, PAIR, dice
from tests.support.service import KEY, clean_environment, free_port

_BESIDE = {"combatants": [each | {"strength": 40} for each in PAIR], "dice": dice(hilda_attack=20, gnoll_attack=1)}
# A duel as a macro sends it, with both combatants in every request. It can be repeated for ever.
DUEL = [
    json.dumps({"action": action, **_BESIDE}).encode()
    for action in (GRAB, END_ROUND, END_ROUND, {"type": "release", "actor": "hilda"})
]


class Running(NamedTuple):
    port: int
    pid: int
    launch_seconds: float


@contextmanager
def running(*arguments):
    """`arguments` follow `python`, and the port follows them. A launch ends once the page and an action answer."""
    port, started = free_port(), time.perf_counter()
    command = [sys.executable, *map(str, arguments), str(port)]
    # Without cached bytecode, only Tussle would be compiled at each launch: pip has compiled the libraries.
    environment = clean_environment(TUSSLE_KEY=KEY, PYTHONDONTWRITEBYTECODE="")
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as process:
        try:
            while not _answers(port):
                assert process.poll() is None, "the server ended"
                time.sleep(0.005)
            timed(port, KEY, f"launch-{time.time_ns()}", DUEL[:1])
            yield Running(port, process.pid, time.perf_counter() - started)
        finally:
            process.kill()


def floor():
    return running(Path(__file__).with_name("floor.py"))


def tussle(data_dir, *flags):
    return running("-m", "tussle", "serve", "--data-dir", data_dir, *flags, "--port")


def fetch(port, path):
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=20)) as connection:
        connection.request("GET", path)
        return connection.getresponse().status


def _answers(port):
    try:
        return fetch(port, "/") == 200
    except ConnectionError:
        return False


def timed(port, key, encounter, bodies):
    """The seconds that each request takes, one after another on one connection."""
    times, headers = [], {"Authorization": f"Bearer {key}", "Content-Type": "application/json"}
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        for body in bodies:
            started = time.perf_counter()
            connection.request("POST", f"/v1/encounters/{encounter}/actions", body, headers)
            reply = connection.getresponse()
            text = reply.read()
            times.append(time.perf_counter() - started)
            assert reply.status == 200, text[:300]
    return times


def duel_median(port, key, encounter, duels=25):
    return statistics.median(timed(port, key, encounter, DUEL * duels))


class _Table:
    def __init__(self, port, key, encounter):
        head = f"POST /v1/encounters/{encounter}/actions HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {key}\r\n"
        head += "Content-Type: application/json\r\nContent-Length: %d\r\n\r\n"
        self.requests = cycle([(head % len(body)).encode() + body for body in DUEL])
        self.socket = socket.create_connection(("127.0.0.1", port))
        self.ask()

    def ask(self):
        self.received = b""
        self.socket.sendall(next(self.requests))

    def has_its_reply(self):
        piece = self.socket.recv(2**16)
        assert piece, "the server closed a connection"
        self.received += piece
        head, found, body = self.received.partition(b"\r\n\r\n")
        assert not found or head.startswith(b"HTTP/1.1 200"), self.received[:300]
        return bool(found) and len(body) == int(head.split(b"Content-Length: ")[1].split()[0])


def throughput(ports, keys, encounter, seconds=3):
    """Replies a second, with a table for each key that asks again as soon as it is answered. Any error ends the run."""
    with selectors.DefaultSelector() as selector:
        started, replies = time.perf_counter(), 0
        for table in [_Table(port, key, encounter) for port, key in zip(cycle(ports), keys)]:
            selector.register(table.socket, selectors.EVENT_READ, table)
        while selector.get_map():
            for table in [ready.data for ready, _ in selector.select() if ready.data.has_its_reply()]:
                replies += 1
                if time.perf_counter() - started < seconds:
                    table.ask()
                else:
                    selector.unregister(table.socket).fileobj.close()
        return replies / (time.perf_counter() - started)
