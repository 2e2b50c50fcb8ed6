"""No client can keep another waiting."""

import http.client
import json
import socket
import sys
import time
from contextlib import ExitStack, closing, suppress

import pytest

from tests.support.cast import END_ROUND
from tests.support.service import Service
from tussle.api.body import LARGEST_BODY
from tussle.server.connections import MOST_CONNECTIONS, THREADS

# As on Windows, which has only select().
WITHOUT_POLL = "import select; vars(select).pop('poll', None); from tussle.cli import main; main()"
UNFINISHED = [
    b"POST /v1/encounters/cave/actions HTTP/1.1\r\nContent-Length: 9999\r\n\r\n{",
    b"POST /v1/encounters/cave/actions HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\nfff\r\n{",
    b"GET /health HTTP/1.1\r\nX-Slow: ",
]


@pytest.fixture(scope="module", params=[("-m", "tussle"), ("-c", WITHOUT_POLL)], ids=["as it is", "with select"])
def running(request, tmp_path_factory):
    with Service(tmp_path_factory.mktemp("connections") / "data", command=(sys.executable, *request.param)) as service:
        yield service


@pytest.fixture
def connect(running):
    with ExitStack() as sockets:

        def open_one(sending=b""):
            opened = sockets.enter_context(socket.create_connection(("127.0.0.1", running.port)))
            opened.sendall(sending)
            return opened

        yield open_one


def quickest_click(service, before_each=lambda: None):
    """The best of several, so that a loaded machine does not fail the test. A stall would hold up all of them."""
    times = []
    for _ in range(5):
        before_each()
        started = time.monotonic()
        service.act("cave", END_ROUND)
        times.append(time.monotonic() - started)
    assert max(times) < 8
    return min(times)


def test_silent_and_trickling_connections_hold_up_no_click(running, connect):
    for _ in range(100):
        connect()
    trickling = [connect(UNFINISHED[number % len(UNFINISHED)]) for number in range(50)]

    assert quickest_click(running, lambda: [each.sendall(b"x") for each in trickling]) < 1


def test_clients_that_never_read_their_replies_hold_up_no_click(running, connect):
    for _ in range(THREADS + 2):
        connect(b"GET /docs/dist/swagger-ui-bundle.js HTTP/1.1\r\n\r\n" * 15)

    assert quickest_click(running) < 1


def test_past_the_limit_the_longest_silent_connection_makes_room(running, connect):
    with suppress(ImportError):
        import resource

        if resource.getrlimit(resource.RLIMIT_NOFILE)[0] < 2 * MOST_CONNECTIONS:
            pytest.skip("this process may not open enough sockets")
    first, *_ = (connect() for _ in range(MOST_CONNECTIONS + 100))

    assert quickest_click(running) < 1
    first.settimeout(8)
    assert first.recv(1) == b""


def test_a_browser_may_read_the_refusal_of_the_largest_body(running):
    headers = {"Content-Length": str(LARGEST_BODY + 1), "Origin": "https://foundry.example", "Expect": "100-continue"}
    with closing(http.client.HTTPConnection("127.0.0.1", running.port, timeout=20)) as connection:
        connection.request("POST", "/v1/encounters/cave/import", b"{", headers)
        refused = connection.getresponse()

        assert (refused.status, json.load(refused)["code"]) == (413, "too_large")
        assert refused.getheader("Access-Control-Allow-Origin")


def test_a_proxys_headers_reach_the_app(data_dir):
    with Service(data_dir, "--proxies", "1") as service:
        forwarded = {"X-Forwarded-Proto": "https", "X-Forwarded-Host": "tussle.example"}
        manifest = service.request("GET", "/foundry/module.json", headers=forwarded).json()

    assert manifest["download"].startswith("https://tussle.example/")
