import logging
import time

import pytest

from tests.support.api import Api
from tests.support.cast import SETUP
from tussle.api.rate_limits import FAILED_KEYS_A_MINUTE


def statuses(api, times, **options):
    return [api.request("GET", "/v1/me", **options).status_code for _ in range(times)]


@pytest.fixture
def clock(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    return now


def test_each_key_has_its_own_allowance_which_comes_back(store, data_dir, clock):
    api = Api(store, data_dir, rate_limit=3)
    other = api.make_key("viewer")

    assert statuses(api, 4, key=other) == [200, 200, 200, 429]
    assert statuses(api, 1) == [200]
    refused = api.request("GET", "/v1/me", key=other)
    assert (refused.json["code"], refused.headers["Retry-After"]) == ("rate_limited", "20")
    assert "3 requests a minute" in refused.json["detail"]
    clock[0] += 20
    assert statuses(api, 2, key=other) == [200, 429]


def test_an_address_that_guesses_keys_is_shut_out_and_others_are_not(store, data_dir, clock):
    api = Api(store, data_dir, rate_limit=1000, proxies=1)
    guesser, neighbour = {"X-Forwarded-For": "192.0.2.1"}, {"X-Forwarded-For": "192.0.2.2"}
    stored = api.make_key("viewer")

    guessed = [statuses(api, 1, key=f"guess{number}", headers=guesser) for number in range(FAILED_KEYS_A_MINUTE + 1)]

    assert guessed == [[401]] * FAILED_KEYS_A_MINUTE + [[429]]
    assert statuses(api, 1, headers=guesser) == [429]  # The key from TUSSLE_KEY, which a person chose.
    assert statuses(api, 1, key=stored, headers=guesser) == [200]
    assert statuses(api, 1, headers=neighbour) == [200]


def test_a_revoked_link_that_keeps_polling_locks_nobody_out(store, data_dir, clock):
    api = Api(store, data_dir, rate_limit=1000)

    for _ in range(130):
        clock[0] += 1
        assert statuses(api, 1, key="revoked") + statuses(api, 1) == [401, 200]


def test_there_is_no_rate_limit_by_default(api):
    assert set(statuses(api, 3 * FAILED_KEYS_A_MINUTE, key="guess")) == {401}


def test_the_request_log_names_routes_and_holds_no_key(store, data_dir, caplog):
    api = Api(store, data_dir, log_requests=True)
    key = api.make_key("referee")
    with caplog.at_level(logging.INFO):
        api.act("cave", SETUP, key=key)
        api.request("POST", f"/hooks/{key}", data="end round")
        api.request("GET", f"/nowhere/{key}?key={key}")

    assert "POST /v1/encounters/<encounter_id>/actions 200" in caplog.text
    assert "campaign=default" in caplog.text
    assert key not in caplog.text
