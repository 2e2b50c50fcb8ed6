import time

import pytest

pytestmark = pytest.mark.both_databases


def holds(api, holder):
    return api.request("POST", "/v1/lease", json={"holder": holder}).json["held"]


def test_one_tab_holds_the_lease_until_it_gives_it_up(api):
    assert [holds(api, tab) for tab in ("first", "second", "first")] == [True, False, True]
    api.request("DELETE", "/v1/lease/second")
    assert not holds(api, "second")
    api.request("DELETE", "/v1/lease/first")
    assert holds(api, "second")


@pytest.mark.parametrize("jump", [11, -3600])
def test_the_lease_passes_on_when_it_runs_out_or_the_clock_is_put_back(api, monkeypatch, jump):
    assert holds(api, "first")
    then = time.time() + jump
    monkeypatch.setattr(time, "time", lambda: then)

    assert holds(api, "second")


def test_a_long_lease_is_not_lost_to_a_tab_that_asks_for_a_short_one(api):
    assert api.request("POST", "/v1/lease", json={"holder": "first", "seconds": 120}).json["held"]

    assert not holds(api, "second")
