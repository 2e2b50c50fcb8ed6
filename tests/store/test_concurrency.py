"""Many writers on one encounter, with the service killed under them."""

import os
import random
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import count, takewhile

import pytest
import requests

from tests.support.cast import END_ROUND, PAIR
from tests.support.databases import database_flags
from tests.support.service import Service, wait_until

WRITERS = 8
KILLS = int(os.environ.get("KILLS", "5"))
ACTIONS = "/v1/encounters/pile/actions"


def write(service, writer, numbers, acknowledged):
    """Each action ends a round, so the round counts how many were applied. Retries carry the same key."""
    for number in numbers:
        sent = {"json": {"action": END_ROUND, "combatants": PAIR}, "headers": {"Idempotency-Key": f"{writer}-{number}"}}
        (response,) = wait_until(lambda sent=sent: attempt(service, sent), 90, "a reply")
        assert response.status_code == 200, response.text
        acknowledged.append(response.json())


def attempt(service, sent):
    try:
        return [service.request("POST", ACTIONS, **sent)]
    except (requests.ConnectionError, requests.exceptions.ChunkedEncodingError):
        return None


def whole_feed(service):
    changes, page = [], {"cursor": 0, "more": True}
    while page["more"]:
        page = service.request("GET", f"/v1/changes?after={page['cursor']}").json()
        changes += page["changes"]
    return changes


def assert_applied_once_each(service, acknowledged, total):
    logged = whole_feed(service)
    assert sorted(reply["revision"] for reply in acknowledged) == list(range(1, total + 1))
    assert [(each["revision"], each["id"]) for each in logged] == sorted(
        (each["revision"], each["id"]) for each in acknowledged
    )
    assert service.request("GET", "/v1/encounters/pile").json()["round"] == total + 1


@pytest.mark.both_databases
def test_every_acknowledged_action_survives_repeated_kills_and_none_is_applied_twice(service):
    acknowledged, over, chance = [], threading.Event(), random.Random(1)
    with ThreadPoolExecutor(WRITERS) as pool:
        numbers = [takewhile(lambda _: not over.is_set(), count()) for _ in range(WRITERS)]
        writers = [pool.submit(write, service, writer, each, acknowledged) for writer, each in enumerate(numbers)]
        try:
            for _ in range(KILLS):
                mark = len(acknowledged) + chance.randint(1, 30)
                wait_until(lambda mark=mark: len(acknowledged) >= mark or any(each.done() for each in writers), 90)
                service.kill()
                service.start()
        finally:
            over.set()
        for writer in writers:
            writer.result()

    assert len(acknowledged) >= KILLS
    assert_applied_once_each(service, acknowledged, len(acknowledged))


@pytest.mark.both_databases
def test_two_processes_on_one_database_keep_revisions_consecutive(data_dir, database):
    acknowledged, services = [], [Service(data_dir, *database_flags(database)) for _ in range(2)]
    with ExitStack() as running, ThreadPoolExecutor(WRITERS) as pool:
        for service in services:
            running.callback(service.kill)
        list(pool.map(Service.start, services))  # Together, so that they race to create the tables.
        for writer in [pool.submit(write, services[n % 2], n, range(20), acknowledged) for n in range(WRITERS)]:
            writer.result()

        assert_applied_once_each(services[0], acknowledged, WRITERS * 20)


@pytest.mark.both_databases
@pytest.mark.parametrize(
    ("guard", "statuses"),
    [
        ({"headers": {"Idempotency-Key": "click"}, "json": {"action": END_ROUND}}, [200] * WRITERS),
        ({"json": {"action": END_ROUND, "once": "round 1"}}, [200] + [409] * (WRITERS - 1)),
        ({"json": {"action": END_ROUND, "if_revision": 0}}, [200] + [409] * (WRITERS - 1)),
    ],
    ids=["Idempotency-Key", "once", "if_revision"],
)
def test_a_guarded_click_sent_many_times_at_once_happens_once(api, guard, statuses):
    with ThreadPoolExecutor(WRITERS) as pool:
        replies = list(pool.map(lambda _: api.request("POST", ACTIONS, **guard), range(WRITERS)))

    assert sorted(reply.status_code for reply in replies) == statuses
    assert api.get("/v1/encounters/pile")["revision"] == 1
