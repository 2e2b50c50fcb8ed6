"""Many writers on one encounter, with the service killed under them."""

import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
import requests

from tests.support.cast import END_ROUND, PAIR
from tests.support.databases import database_flags
from tests.support.service import Service, wait_until

WRITERS = 8
ACTIONS = "/v1/encounters/pile/actions"


def write(service, writer, count, acknowledged):
    """Each action ends a round, so the round counts how many were applied. Retries carry the same key."""
    for number in range(count):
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
    acknowledged, each, kills_under_load = [], 40, 0
    with ThreadPoolExecutor(WRITERS) as pool:
        writers = [pool.submit(write, service, writer, each, acknowledged) for writer in range(WRITERS)]
        for mark in sorted(random.Random(1).sample(range(10, 200), 5)):
            wait_until(lambda mark=mark: len(acknowledged) >= mark or any(w.done() and w.exception() for w in writers))
            service.kill()
            kills_under_load += len(acknowledged) < WRITERS * each
            service.start()
        for writer in writers:
            writer.result()

    assert kills_under_load >= 3
    assert_applied_once_each(service, acknowledged, WRITERS * each)


@pytest.mark.both_databases
def test_two_processes_on_one_database_keep_revisions_consecutive(data_dir, database):
    acknowledged, services = [], [Service(data_dir, *database_flags(database)) for _ in range(2)]
    with ExitStack() as running, ThreadPoolExecutor(WRITERS) as pool:
        for service in services:
            running.callback(service.kill)
        list(pool.map(Service.start, services))  # Together, so that they race to create the tables.
        for writer in [pool.submit(write, services[n % 2], n, 20, acknowledged) for n in range(WRITERS)]:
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
