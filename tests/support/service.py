"""A real `tussle serve` in a process of its own, on a free loopback port."""

import os
import socket
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import requests

from tussle.settings import DEFAULT_CAMPAIGN
from tussle.store import campaigns, open_store

KEY = "tests-0123456789abcdef0123456789abcdef"


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def clean_environment(**variables):
    """This process's environment, without any Tussle settings of whoever runs the tests."""
    return {name: value for name, value in os.environ.items() if not name.startswith("TUSSLE_")} | variables


def wait_until(condition, seconds=30, what="the condition"):
    """Return the condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"waited {seconds} s for {what}"
        time.sleep(0.02)
    return value


def run_tussle(*arguments, check=False, **variables):
    command = [sys.executable, "-m", "tussle", *map(str, arguments)]
    environment = clean_environment(PYTHONIOENCODING="utf-8") | variables
    return subprocess.run(command, env=environment, capture_output=True, encoding="utf-8", timeout=120, check=check)


class Service:
    """With `key=None` it makes its own, as on a first start. `command` is how to run Tussle."""

    def __init__(self, data_dir, *flags, key=KEY, command=(sys.executable, "-m", "tussle"), **variables):
        self.data_dir, self.flags, self.key, self.command = Path(data_dir), flags, key, command
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = self.data_dir.with_name(f"{self.data_dir.name}-{self.port}.log")
        self.process = None
        self._variables = variables | ({"TUSSLE_KEY": key} if key else {})

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    def start(self):
        arguments = [*self.command, "serve", "--port", self.port, "--data-dir", self.data_dir, *self.flags]
        self.log.parent.mkdir(parents=True, exist_ok=True)
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                list(map(str, arguments)), env=clean_environment(**self._variables), stdout=log, stderr=log
            )
        try:
            wait_until(self._answers, 60, "the service to start")
        except BaseException:
            self.kill()
            raise
        return self

    def _answers(self):
        assert self.process.poll() is None, f"the service ended:\n{self.output()}"
        try:
            return self.request("GET", "/health").ok
        except requests.ConnectionError:
            return False

    def kill(self):
        """As `kill -9` does."""
        if self.process is not None:
            self.process.kill()
            self.process.wait()

    def emptied(self):
        """Replace the default campaign with a new one, which is much quicker than starting another service."""
        if self.process.poll() is not None:
            self.start()
        with closing(open_store(self.data_dir)) as store, store.write() as connection:
            campaigns.remove(connection, DEFAULT_CAMPAIGN)
            campaigns.ensure(connection, DEFAULT_CAMPAIGN)
        return self

    def output(self):
        return self.log.read_text(encoding="utf-8", errors="replace")

    def request(self, method, path, *, key=None, headers=None, **options):
        sent = {"Authorization": f"Bearer {key or self.key}", **(headers or {})}
        with requests.Session() as session:
            session.trust_env = False
            return session.request(method, self.url + path, headers=sent, timeout=30, **options)

    def act(self, encounter, action, **beside):
        """The reply to an action that has to be accepted."""
        response = self.request("POST", f"/v1/encounters/{encounter}/actions", json={"action": action, **beside})
        assert response.status_code == 200, response.text
        return response.json()
