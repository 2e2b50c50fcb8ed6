"""A PostgreSQL server that stops answering, and keeps its connections open."""

import select
import socket
import threading
import time
from contextlib import closing, suppress

import pytest
from sqlalchemy import make_url, text

from tests.support.api import Api
from tests.support.cast import END_ROUND
from tussle.problems import Problem
from tussle.store import open_store


class Relay:
    """Passes connections on to the test server, but holds every byte while `flowing` is clear."""

    def __init__(self, url):
        self._target, self._listening = (url.host, url.port or 5432), socket.create_server(("127.0.0.1", 0))
        self.url = url.set(host="127.0.0.1", port=self._listening.getsockname()[1]).render_as_string(False)
        self.flowing = threading.Event()
        self.flowing.set()
        threading.Thread(target=self._accept, daemon=True).start()

    def close(self):
        self.flowing.set()
        self._listening.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                threading.Thread(target=self._pass_on, args=[self._listening.accept()[0]], daemon=True).start()

    def _pass_on(self, client):
        with suppress(OSError), client, socket.create_connection(self._target) as server:
            while data := (ready := select.select([client, server], [], [])[0][0]).recv(2**16):
                self.flowing.wait()
                (server if ready is client else client).sendall(data)


@pytest.fixture
def relay(postgresql):
    with closing(Relay(make_url(postgresql))) as started:
        yield started


def test_readiness_and_actions_are_refused_in_time_and_play_goes_on_afterwards(relay, data_dir, monkeypatch):
    monkeypatch.setattr("tussle.store.postgresql.CONNECT_SECONDS", 2)
    monkeypatch.setattr("tussle.store.postgresql.PING_SECONDS", 1)
    with closing(open_store(data_dir, relay.url)) as store:
        api = Api(store, data_dir)
        api.act("cave", END_ROUND)
        relay.flowing.clear()
        started = time.monotonic()

        assert api.request("GET", "/ready").status_code == 503
        assert api.attempt("cave", END_ROUND).json["code"] == "storage_unavailable"
        assert time.monotonic() - started < 20
        relay.flowing.set()
        assert api.act("cave", END_ROUND)["revision"] == 2


def test_a_transaction_that_is_under_way_gives_up_and_changes_nothing(relay, data_dir):
    def change_and_freeze():
        with store.write() as connection:
            connection.execute(text("UPDATE campaigns SET cursor = 99"))
            connection.connection.driver_connection.answer_seconds = 0.2
            relay.flowing.clear()
            connection.execute(text("SELECT 1"))

    with closing(open_store(data_dir, relay.url)) as store:
        with pytest.raises(Problem, match="cannot be reached"):
            change_and_freeze()
        relay.flowing.set()

        assert Api(store, data_dir).act("cave", END_ROUND)["cursor"] == 1
