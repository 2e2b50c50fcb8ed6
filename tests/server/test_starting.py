import http.client
import json
import os
import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import closing

import pytest

from tests.support.cast import END_ROUND
from tests.support.service import KEY, Service, free_port, run_tussle, wait_until
from tussle.api.body import MOST_BYTES
from tussle.cli.serve import serve, settings_from
from tussle.settings import HOSTED_RATE_LIMIT


def printed_keys(service):
    wait_until(lambda: "pair" in service.output())
    return set(re.findall(r"tsl_\w+", service.output()))


def test_the_first_start_makes_a_key_and_prints_it_only_then(data_dir):
    with Service(data_dir, key=None) as first:
        (key,) = printed_keys(first)
        assert f"{first.url}/#key={key}" in first.output()
        assert "Next, open that link" in first.output()
    with Service(data_dir, key=None) as second:
        assert printed_keys(second) == set()
        assert second.request("GET", "/v1/me", key=key).json()["role"] == "referee"
        assert run_tussle("pair", "--data-dir", data_dir).stdout.strip() == f"{second.url}/#key={key}"
    assert os.name == "nt" or (data_dir / "pairing.json").stat().st_mode & 0o077 == 0


def test_a_revoked_key_is_replaced_at_the_next_start(data_dir):
    with Service(data_dir, key=None) as first:
        (first.key,) = printed_keys(first)
        first.request("DELETE", f"/v1/keys/{first.request('GET', '/v1/keys').json()['keys'][0]['id']}")
    with Service(data_dir, key=None) as second:
        (second.key,) = printed_keys(second)
        assert second.request("GET", "/v1/me", key=first.key).status_code == 401
        assert second.request("GET", "/v1/me").status_code == 200


def test_a_key_from_the_environment_is_neither_printed_nor_stored(service, data_dir):
    service.act("cave", END_ROUND)
    assert printed_keys(service) == set()
    service.kill()

    assert KEY not in service.output()
    assert not any(KEY.encode() in file.read_bytes() for file in data_dir.iterdir())


@pytest.mark.skipif(os.name == "nt", reason="the stand-in browser is a shell script")
def test_open_gives_the_browser_the_pairing_link_without_waiting_for_it(data_dir, tmp_path):
    browser, link, closed = tmp_path / "browser", tmp_path / "link", tmp_path / "closed"
    script = f'#!/bin/sh\necho "$1" > "{link}"\nfor _ in $(seq 90); do [ -e "{closed}" ] && exit; sleep 1; done\n'
    browser.write_text(script, encoding="utf-8")
    browser.chmod(0o700)

    with Service(data_dir, "--open", BROWSER=str(browser)) as service:
        opened = wait_until(lambda: link.exists() and link.read_text(encoding="utf-8"))
        closed.touch()

    assert opened.strip() == f"{service.url}/#key={KEY}"


def test_a_port_in_use_gets_a_plain_message(data_dir):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        ended = run_tussle("serve", "--data-dir", data_dir, TUSSLE_PORT=str(port))

    assert ended.returncode == 1
    assert ended.stderr.startswith(f"Error: Port {port} is in use.")
    assert not data_dir.exists()


@pytest.mark.skipif(os.name == "nt", reason="a test cannot send Ctrl-C to one process on Windows")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_it_stops_without_waiting_for_idle_or_stalled_connections(service, name):
    idle = http.client.HTTPConnection("127.0.0.1", service.port)
    idle.request("GET", "/health")
    idle.getresponse().read()
    with socket.create_connection(("127.0.0.1", service.port)) as stalled:
        stalled.sendall(b"POST /v1/enc")
        service.act("cave", END_ROUND)
        started = time.monotonic()
        service.process.send_signal(getattr(signal, name))

        assert service.process.wait(30) == 0
        assert time.monotonic() - started < 4  # Waiting for the stalled one would take 5 s or more.
    idle.close()
    assert service.output().endswith("Every fight is saved.\n")
    assert service.start().act("cave", END_ROUND)["revision"] == 2


def test_a_large_body_is_refused_over_a_real_connection_whether_or_not_it_is_chunked(service):
    large = b" " * (2 * MOST_BYTES)

    for sent in (large, iter([large[:MOST_BYTES], large[:1000]])):
        assert service.request("POST", "/v1/encounters/cave/actions", data=sent).json()["code"] == "too_large"


def test_a_body_that_is_only_announced_is_refused_without_waiting_for_it(service):
    with closing(http.client.HTTPConnection("127.0.0.1", service.port, timeout=8)) as connection:
        connection.request("POST", "/v1/encounters/cave/actions", headers={"Content-Length": str(10**12)})

        assert json.load(connection.getresponse())["code"] == "too_large"


def test_a_body_refused_unread_does_not_spoil_its_connection(service):
    with closing(http.client.HTTPConnection("127.0.0.1", service.port)) as connection:
        connection.request("POST", "/v1/encounters/cave/actions", iter([b"{}" * 100_000]))
        assert json.load(connection.getresponse())["code"] == "unauthorized"
        connection.request("GET", "/health")
        assert connection.getresponse().status == 200


def test_an_encounter_id_is_opaque_text(service):
    assert service.act("Scene.h%C3%B6hle%20%E2%9A%94", END_ROUND)["encounter"] == "Scene.höhle ⚔"


@pytest.mark.parametrize(
    ("flags", "hosted", "expected"),
    [
        ([], False, (0, True, False)),
        ([], True, (HOSTED_RATE_LIMIT, False, True)),
        (["--proxies", "1"], False, (HOSTED_RATE_LIMIT, False, True)),
        (["--rate-limit", "0", "--private-webhooks", "--no-log-requests"], True, (0, True, False)),
    ],
)
def test_a_service_that_others_can_reach_is_guarded_by_default(flags, hosted, expected, monkeypatch):
    for name in [name for name in os.environ if name.startswith("TUSSLE_")]:
        monkeypatch.delenv(name)
    settings = settings_from(serve.make_context("serve", flags).params, hosted=hosted)

    assert (settings.rate_limit, settings.private_webhooks, settings.log_requests) == expected


def test_a_hosted_service_refuses_a_short_key(data_dir):
    ended = run_tussle("serve", "--port", free_port(), "--data-dir", data_dir, "--proxies", 1, TUSSLE_KEY="secret")

    assert "at least 16 characters" in ended.stderr


def test_serving_imports_nothing_that_it_does_not_need(data_dir):
    script = f"""
import sys, pathlib, tussle.cli.serve
from tussle.server.http_server import Server
from tussle.settings import Settings
with Server(Settings(pathlib.Path({str(data_dir)!r})), "127.0.0.1", 0):
    print(sorted({{"alembic", "flask_smorest", "requests", "rich", "psycopg"}} & sys.modules.keys()))
"""

    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout == "[]\n"
