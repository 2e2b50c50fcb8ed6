"""No receiver can hold up an action, another webhook, or a thread for long."""

import threading
import time

import pytest

from tests.support.receiver import Answer
from tests.support.service import wait_until
from tussle.store import campaigns, webhooks
from tussle.store.outbox import Backlog
from tussle.webhooks.messages import new_secret
from tussle.webhooks.policy import Policy, within_capacity


def endless(start, piece, pause=0.0):
    def pieces():
        yield start
        while True:
            time.sleep(pause)
            yield piece

    return lambda _: Answer(raw=pieces())


def attempts_under_way():
    return sum(thread.name == "webhook" for thread in threading.enumerate())


def test_trickled_headers_are_cut_off_at_the_deadline(campaign, receive, courier):
    hook = campaign.add(receive(endless(b"HTTP/1.1 200 OK\r\nX-Slow: ", b"a", 0.05)).url)
    courier(answer_within=0.5, lease=0.4, back_off=(300,))
    campaign.pass_rounds()
    assert hook.first_failure()["detail"] == "The receiver did not answer within 0.5 seconds."
    wait_until(lambda: not attempts_under_way(), 10, "the thread to end")


@pytest.mark.parametrize(
    "answer",
    [
        endless(b"HTTP/1.1 200 OK\r\n\r\n", b"a" * 65536),
        endless(b"HTTP/1.1 200 OK\r\nContent-Length: 99999\r\n\r\n", b"a", 0.05),
        endless(b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n", b"0", 0.05),
    ],
    ids=["endless", "trickled", "trickled chunk"],
)
def test_a_success_counts_whatever_its_body_does(campaign, receive, courier, answer):
    receiver = receive(answer)
    hook = campaign.add(receiver.url)
    courier(answer_within=1.5, lease=1)
    campaign.pass_rounds()
    assert (hook.drained()["failed"], len(receiver.received)) == (0, 1)
    wait_until(lambda: not attempts_under_way(), 10, "the thread to end")


def test_a_look_up_that_outlasts_the_deadline_sends_nothing_afterwards(campaign, receiver, network, courier):
    answered = threading.Event()
    network.names["slow.test"] = lambda: answered.wait(30) and ["127.0.0.1"]
    hook = campaign.add(receiver.url.replace("127.0.0.1", "slow.test"))
    courier(answer_within=0.2, lease=0.4, back_off=(300,))
    campaign.pass_rounds()
    hook.first_failure()
    answered.set()
    wait_until(lambda: not attempts_under_way(), 10, "the thread to end")
    assert network.dialled == []


@pytest.mark.both_databases
def test_silent_receivers_at_many_campaigns_delay_neither_actions_nor_a_working_webhook(
    campaign, receive, courier, store
):
    """They stay silent to the end, so whatever waited for one would never finish."""
    silent, working, crowd = receive(), receive(), [campaign.another(f"campaign-{n}") for n in range(20)]
    silent.answer = silent.hang
    given = {"name": "", "url": silent.url, "secret": new_secret(), "format": "json", "audience": "public"}
    with store.write() as connection:
        for each in campaigns.listing(connection):
            for _ in range(5):
                webhooks.add(connection, each["name"], None, events=[], **given)
    campaign.add(working.url)
    courier(answer_within=600)
    for each in crowd:
        each.pass_rounds()
    wait_until(lambda: len(silent.received) == 100)
    campaign.pass_rounds(5)
    working.wait_for(5)
    assert working.revisions() == [1, 2, 3, 4, 5]


def test_failing_webhooks_leave_room_for_working_ones():
    policy = Policy(most_attempts=4, most_retries=2)
    ready = [
        Backlog("failing", None, 1, 0, True),
        Backlog("later", None, 3, 0, False),
        Backlog("sooner", None, 2, 0, False),
    ]
    assert [each.id for each in within_capacity(ready[:2], 0, policy)] == ["later", "failing"]
    assert [each.id for each in within_capacity(ready, 2, policy)] == ["sooner", "later"]
    assert [each.id for each in within_capacity(ready, 3, policy)] == ["sooner"]
