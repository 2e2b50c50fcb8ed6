"""Real services, with the real waits: killed, restarted, and two on one database."""

import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.receiver import TOKEN, Receiver
from tests.support.service import Service, wait_until
from tests.webhooks.campaign import Campaign
from tussle.webhooks.policy import Policy


@pytest.fixture
def receiver():
    with Receiver() as started:
        yield started


def hanging_once_at(revision, receiver, reached):
    def answer(request):
        if request.data["revision"] != revision or reached.is_set():
            return 200
        reached.set()
        return receiver.hang(request)

    return answer


@pytest.mark.both_databases
def test_a_service_killed_in_mid_delivery_resumes_in_order_within_30_seconds(service, receiver):
    campaign, reached = Campaign(service), threading.Event()
    receiver.answer = hanging_once_at(3, receiver, reached)
    hook = campaign.add(receiver.url)
    campaign.pass_rounds(6)
    assert reached.wait(30)
    service.kill()
    restarted = time.monotonic()
    service.start()
    campaign.pass_rounds()
    assert receiver.wait_for(7)[2].at - restarted < 30
    assert receiver.tried() == [1, 2, 3, 3, 4, 5, 6, 7]
    assert receiver.received[2].headers["webhook-id"] == receiver.received[3].headers["webhook-id"]
    assert TOKEN not in service.output()
    assert hook.made["secret"] not in service.output()


def test_two_processes_keep_the_order_and_one_takes_over_from_the_other(postgresql, tmp_path, receiver):
    flags, reached = ("--database", postgresql), threading.Event()
    with Service(tmp_path / "a", *flags) as doomed, Service(tmp_path / "b", *flags) as heir:
        hook = Campaign(heir).add(receiver.url)
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda each: Campaign(each).pass_rounds(15), [doomed, heir] * 2))
        hook.drained()
        assert receiver.tried() == list(range(1, 61))

        heir.kill()  # So that the next delivery is surely in the hands of the other.
        receiver.answer = hanging_once_at(61, receiver, reached)
        Campaign(doomed).pass_rounds(3)
        assert reached.wait(30)
        heir.start()
        Campaign(heir).pass_rounds()
        assert receiver.tried()[60:] == [61]
        doomed.kill()
        hook.drained()
    assert receiver.tried()[60:] == [61, 61, 62, 63, 64]


@pytest.mark.skipif(sys.platform == "win32", reason="there a process cannot be asked to stop")
def test_a_silent_receiver_does_not_hold_up_stopping(service, receiver):
    receiver.answer = receiver.hang
    Campaign(service).add(receiver.url)
    Campaign(service).pass_rounds()
    wait_until(lambda: receiver.received)
    service.process.terminate()
    assert service.process.wait(Policy.answer_within - 1) == 0
    assert "Traceback" not in service.output()


def test_requests_is_not_imported_before_the_first_delivery():
    script = "import sys, tussle.server, tussle.api.routes.webhooks; sys.exit('requests' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
