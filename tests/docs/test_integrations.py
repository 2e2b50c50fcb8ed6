"""The page on integrations lists every event and method, and its examples work."""

import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
import requests

from tests.docs.pages import blocks, page, section
from tests.support.service import clean_environment, free_port, wait_until
from tussle import Client
from tussle.rules.events import EVENT_TYPES
from tussle.rules.statuses import STATUSES

INTEGRATIONS = page("integrating/integrations")


def test_the_list_of_event_types_is_the_codes():
    text = section(INTEGRATIONS, "Event types")
    listed = dict(re.findall(r"^\| `([a-z_.]+)` \| (.*) \|$", text, re.MULTILINE))
    for status in re.findall("`([a-z_]+)`", text.partition("`STATUS` is")[2]):
        listed[f"{status}.started"] = f"`target` is now `{status}`."
        listed[f"{status}.ended"] = f"`target` is no longer `{status}`."
    assert listed == EVENT_TYPES
    assert {f"{status}.ended" for status in STATUSES} <= listed.keys()


def test_every_method_of_the_client_is_documented():
    assert {name for name in dir(Client) if name[0] != "_"} <= set(re.findall(r"`(\w+)[(`]", INTEGRATIONS))


@pytest.fixture
def variables(shared, tmp_path):
    found = {"TUSSLE_URL": shared.url, "TUSSLE_KEY": shared.key, "TUSSLE_DATA_DIR": str(tmp_path / "nothing")}
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    return clean_environment(**found, PATH=path, PYTHONIOENCODING="utf-8", PYTHONUNBUFFERED="1", no_proxy="127.0.0.1")


def run(command, variables):
    done = subprocess.run(command, env=variables, capture_output=True, encoding="utf-8", timeout=120, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.skipif(os.name == "nt" or not shutil.which("curl"), reason="needs sh and curl")
def test_the_curl_and_hook_examples_run(shared, variables):
    printed = run(["sh", "-ec", "\n".join(blocks(INTEGRATIONS, "sh"))], variables)
    taken = [entry["action"]["type"] for entry in Client(shared.url, shared.key).log("crypt")]
    assert taken == ["grab", "maneuver", "end_round", "end_round"]
    assert "End of round 2" in printed


def test_the_client_example_runs(variables):
    example, _ = blocks(INTEGRATIONS, "python")
    assert run([sys.executable, "-c", example], variables) == blocks(INTEGRATIONS, "text")[0]


def test_the_receiver_example_takes_a_signed_delivery_and_refuses_a_forged_one(shared, variables, tmp_path):
    client, port, printed = Client(shared.url, shared.key), free_port(), tmp_path / "printed"
    hook = client.add_webhook(f"http://127.0.0.1:{port}/tussle")
    command = [sys.executable, "-c", blocks(INTEGRATIONS, "python")[1]]
    variables |= {"WEBHOOK_SECRET": hook["secret"], "PORT": str(port)}
    with printed.open("wb") as output, subprocess.Popen(command, env=variables, stdout=output) as receiver:
        try:
            wait_until(lambda: client.test_webhook(hook["id"])["delivered"], 60)
            client.act("yard", "mark ogre prone", combatants=[{"id": "ogre"}])
            wait_until(lambda: b"yard prone.started" in printed.read_bytes())
            assert forge(port).status_code == 401
        finally:
            receiver.kill()
            client.delete_webhook(hook["id"])


def forge(port):
    headers = {"webhook-id": "1", "webhook-timestamp": str(int(time.time())), "webhook-signature": "v1,AAAA"}
    with requests.Session() as session:
        session.trust_env = False
        return session.post(f"http://127.0.0.1:{port}/tussle", json={}, headers=headers, timeout=30)
