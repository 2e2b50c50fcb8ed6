"""`python -m tests.first_run`: the README's serve command and a fight, as on a referee's first evening.

It needs only the standard library, since the command does its own set-up. It is meant for a fresh clone on Windows.
"""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

RUN = [sys.executable, str(Path(__file__).parents[1] / "service" / "run.py")]
KEY = "first-run-0123456789abcdef0123456789"
NAME = "Łukasz"
CAST = [{"id": "brom", "name": NAME, "strength": 16}, {"id": "orc", "name": "Orc", "kind": "monster", "strength": 3}]
DICE = [
    {"by": "brom", "for": "attack", "faces": [20]},
    {"by": "brom", "for": "binding", "faces": [6]},
    {"by": "orc", "for": "attack", "faces": [1]},
]


def ask(url, body=None):
    request = urllib.request.Request(url, body and json.dumps(body).encode(), {"Authorization": f"Bearer {KEY}"})
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=120) as response:
        return response.read().decode()


def wait_for(url, service):
    for _ in range(1200):
        assert service.poll() is None, "the service ended"
        try:
            return ask(f"{url}/health")
        except OSError:
            time.sleep(0.5)
    raise AssertionError("the service did not start in ten minutes")


def fight(url):
    def act(**action):
        return json.loads(
            ask(f"{url}/v1/encounters/crypt/actions", {"action": action, "combatants": CAST, "dice": DICE})
        )

    assert "<title>" in ask(url)
    assert act(type="grab", actor="brom", target="orc")["outcome"] == "landed"
    assert "pinned" in act(type="end_round")["tokens"]["orc"]["statuses"]
    assert json.loads(ask(f"{url}/v1/encounters/crypt/odds/duel", {"actor": "brom", "target": "orc"}))["rounds"]
    act(type="declare", actor="brom", intent="throw")
    assert act(type="end_round")["tokens"]["orc"]["statuses"] == ["prone"]


def use_the_command_line(url, environment):
    shown = subprocess.run([*RUN, "show", "--url", url], env=environment, capture_output=True, check=True)
    assert NAME in shown.stdout.decode(), shown.stdout

    demo = subprocess.Popen([*RUN, "demo"], env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    demo.stdout.close()  # As `head` does, once it has its lines.
    complaint = demo.stderr.read()
    demo.wait()
    assert not complaint, complaint.decode(errors="replace")


def stop(service):
    """On Windows, the command runs the service as a process of its own."""
    if os.name == "nt":
        subprocess.run(["taskkill", "/f", "/t", "/pid", str(service.pid)], capture_output=True, check=False)
    service.kill()
    service.wait()


def main():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    data = tempfile.mkdtemp(prefix="Données ")
    environment = os.environ | {"TUSSLE_KEY": KEY, "TUSSLE_DATA_DIR": data}
    service = subprocess.Popen([*RUN, "serve", "--port", str(port)], env=environment, stdin=subprocess.DEVNULL)
    try:
        wait_for(url := f"http://127.0.0.1:{port}", service)
        fight(url)
        use_the_command_line(url, environment)
    finally:
        stop(service)
        shutil.rmtree(data, ignore_errors=True)
    print("The first run works.")


if __name__ == "__main__":
    main()
