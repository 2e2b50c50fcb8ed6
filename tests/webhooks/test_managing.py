"""Adding, listing, changing, testing and removing webhooks."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import func, select

from tests.support.receiver import TOKEN
from tests.support.service import wait_until
from tests.webhooks.campaign import Campaign
from tussle.api.routes.webhooks import FailureSchema, WebhookSchema
from tussle.store import campaigns
from tussle.store.schema import outbox, webhooks
from tussle.store.webhooks import MOST_WEBHOOKS
from tussle.webhooks import testing
from tussle.webhooks.policy import Policy

ROUTES_OF_ONE = [("PATCH", ""), ("DELETE", ""), ("POST", "/test"), ("GET", "/failures"), ("POST", "/replay")]


def rows_in(store, stored):
    with store.read() as connection:
        return connection.execute(select(func.count()).select_from(stored)).scalar_one()


@pytest.mark.both_databases
def test_a_url_is_enough_and_gives_a_public_json_webhook(campaign, receiver):
    made = campaign.add(receiver.url).made
    assert (made["format"], made["audience"], made["events"], made["paused"]) == ("json", "public", [], False)
    assert made["secret"].startswith("whsec_")
    assert WebhookSchema().validate(made) == {}


def test_a_chat_webhook_has_no_secret(campaign, receiver):
    assert "secret" not in campaign.add(receiver.url, format="Discord").made


def test_only_the_host_of_the_url_is_ever_shown(campaign, receiver):
    hook = campaign.add(receiver.url.replace("//", f"//me:{TOKEN}@") + f"?key={TOKEN}", name="Overlay")
    shown = json.dumps([hook.listed(), hook.change(name="Stream")])
    assert hook.listed()["host"] == f"127.0.0.1:{receiver.port}"
    assert TOKEN not in shown + json.dumps(hook.made)
    assert hook.made["secret"] not in shown


@pytest.mark.both_databases
def test_a_change_leaves_the_other_fields_alone(campaign, receiver):
    hook = campaign.add(receiver.url, name="Overlay", events=["grab.*"])
    before = hook.listed()
    assert hook.change() == before
    assert hook.change(audience="referee", events=[]) == before | {"audience": "referee", "events": []}


@pytest.mark.both_databases
def test_a_paused_webhook_keeps_its_queue_and_never_hears_of_what_happened_meanwhile(campaign, receive, courier):
    receiver, witness = receive(), receive()
    hook = campaign.add(receiver.url)
    campaign.add(witness.url)
    campaign.pass_rounds()
    hook.change(paused=True)
    courier()
    campaign.pass_rounds()
    witness.wait_for(2)
    assert receiver.received == []
    hook.change(paused=False)
    receiver.wait_for(1)
    campaign.pass_rounds()
    hook.drained()
    assert receiver.revisions() == [1, 3]


@pytest.mark.both_databases
def test_removing_a_webhook_or_its_campaign_removes_its_deliveries(campaign, receiver, store):
    hook, other = campaign.add(receiver.url), campaign.another("other")
    other.add(receiver.url)
    campaign.pass_rounds(2)
    other.pass_rounds(1)
    assert campaign.request("DELETE", hook.path) == (204, None)
    assert (rows_in(store, webhooks), rows_in(store, outbox)) == (1, 1)
    with store.write() as connection:
        campaigns.remove(connection, "other")
    assert (rows_in(store, webhooks), rows_in(store, outbox)) == (0, 0)


@pytest.mark.both_databases
def test_a_campaign_neither_sees_nor_feeds_the_webhooks_of_another(campaign, receiver):
    hook, other = campaign.add(receiver.url), campaign.another("other")
    other.pass_rounds()
    assert other.call("GET", "webhooks") == {"webhooks": []}
    for method, tail in ROUTES_OF_ONE:
        assert other.request(method, hook.path + tail, {"paused": True})[0] == 404
    assert (hook.listed()["waiting"], hook.listed()["paused"], receiver.received) == (0, False, [])


@pytest.mark.parametrize("role", [("player", "brom"), ("viewer",)])
def test_webhooks_are_the_referees_alone(campaign, api, receiver, role):
    hook, other = campaign.add(receiver.url), Campaign(api, api.make_key(*role))
    assert other.request("GET", "webhooks")[0] == 403
    assert other.request("POST", "webhooks", {"url": receiver.url})[0] == 403
    for method, tail in ROUTES_OF_ONE:
        assert other.request(method, hook.path + tail, {})[0] == 403


def test_a_campaign_has_only_so_many_webhooks(campaign, receiver):
    for _ in range(MOST_WEBHOOKS):
        campaign.add(receiver.url)
    status, problem = campaign.request("POST", "webhooks", {"url": receiver.url})
    assert (status, f"at most {MOST_WEBHOOKS}" in problem["detail"]) == (422, True)


@pytest.mark.both_databases
def test_a_test_reports_how_it_went_even_while_paused(campaign, receiver):
    hook = campaign.add(receiver.url)
    hook.change(paused=True)
    receiver.answer = lambda _: 500
    assert hook.test() == {"delivered": False, "detail": "The receiver answered 500."}
    assert hook.listed()["last_error"] == "The receiver answered 500."
    receiver.answer = lambda _: 204
    assert hook.test()["delivered"]
    assert hook.listed()["last_error"] is None
    assert receiver.accepted[0].json["type"] == "tussle.test"


@pytest.mark.parametrize(
    "nudge", [lambda hook: hook.test(), lambda hook: hook.replay(), lambda hook: hook.change(paused=False)]
)
def test_a_good_test_a_replay_or_a_resume_ends_the_back_off(campaign, receive, courier, nudge):
    receiver = receive(lambda _: 503)
    hook = campaign.add(receiver.url)
    courier(back_off=(300,))
    campaign.pass_rounds()
    assert FailureSchema().validate(hook.first_failure()) == {}
    receiver.answer = lambda _: 200
    nudge(hook)
    hook.drained()
    assert receiver.revisions() == [1]


def test_a_test_of_a_silent_receiver_ends(campaign, receiver, monkeypatch):
    monkeypatch.setattr(Policy, "test_within", 0.3)
    receiver.answer = receiver.hang
    result = campaign.add(receiver.url).test()
    assert (result["delivered"], "did not answer" in result["detail"]) == (False, True)


def test_slow_tests_cannot_use_up_the_threads_that_actions_need(campaign, receiver):
    receiver.answer = receiver.hang
    others = [campaign.another(name) for name in "abc"]
    first, second, third = (each.add(receiver.url) for each in others)
    with ThreadPoolExecutor(testing.MOST_AT_ONCE) as pool:
        for count, (hook, refused) in enumerate([(first, first), (second, third)], 1):
            pool.submit(hook.test), pool.submit(hook.test)
            wait_until(lambda count=count: len(receiver.received) == 2 * count)
            assert refused.campaign.request("POST", f"{refused.path}/test")[1]["code"] == "rate_limited"
        receiver.closing.set()
    receiver.answer = lambda _: 200
    assert third.test()["delivered"]
