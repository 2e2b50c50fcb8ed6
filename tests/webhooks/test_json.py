"""Signed deliveries, their audiences and their filters."""

import pytest
from standardwebhooks import Webhook, WebhookVerificationError

from tests.webhooks.campaign import BROM, SECRET_NAME
from tussle.presentation.audience import public_reply

PINS_AND_THROWS = ["pinned.started", "throw.*"]


def test_the_official_verifier_accepts_deliveries_and_tests_and_only_with_their_own_secret(campaign, receive, courier):
    receiver = receive()
    hook, other = campaign.add(receiver.url), campaign.add(receive().url)
    courier()
    campaign.grab(brom={"name": "Brøm 🐻"})
    hook.test()
    for each in receiver.wait_for(2):
        assert Webhook(hook.made["secret"]).verify(each.body, each.headers) == each.json
        assert each.headers["content-type"] == "application/json"
        with pytest.raises(WebhookVerificationError):
            Webhook(hook.made["secret"]).verify(each.body + b" ", each.headers)
        with pytest.raises(WebhookVerificationError):
            Webhook(other.made["secret"]).verify(each.body, each.headers)


@pytest.mark.both_databases
def test_each_accepted_action_is_one_delivery_of_its_reply(campaign, receiver, courier):
    hook = campaign.add(receiver.url, audience="referee")
    courier()
    replies = [campaign.act({"type": "setup"}, combatants=[BROM]), *campaign.grab_pin_and_throw()]
    replies += [campaign.act({"type": "undo"}), campaign.act({"type": "end_round"}, "tavern")]
    hook.drained()
    assert [each.data for each in receiver.received] == replies
    assert {each.json["type"] for each in receiver.received} == {"tussle.action"}
    assert len({each.headers["webhook-id"] for each in receiver.received}) == len(replies)


@pytest.mark.both_databases
def test_a_refused_or_repeated_action_queues_nothing(campaign, api, receiver):
    hook = campaign.add(receiver.url)
    assert api.attempt("crypt", {"type": "undo"}).status_code == 409
    for _ in range(2):
        api.act("crypt", {"type": "end_round"}, headers={"Idempotency-Key": "one"})
    assert hook.listed()["waiting"] == 1


@pytest.mark.both_databases
def test_an_action_whose_deliveries_cannot_be_queued_does_not_happen(campaign, api, receiver, monkeypatch):
    campaign.add(receiver.url)
    monkeypatch.setattr("tussle.store.outbox.add", lambda *_: 1 / 0)
    assert api.attempt("crypt", {"type": "end_round"}).status_code == 500
    assert campaign.request("GET", "encounters/crypt")[0] == 404


@pytest.mark.both_databases
def test_deliveries_outlive_their_encounter(campaign, receiver, courier):
    campaign.add(receiver.url)
    campaign.grab()
    campaign.call("DELETE", "encounters/crypt")
    courier()
    assert receiver.wait_for(1)[0].data["outcome"] == "landed"


def test_a_public_webhook_gets_what_players_get(campaign, receiver, courier):
    campaign.add(receiver.url)
    courier()
    replies = campaign.grab_pin_and_throw()
    delivered = receiver.wait_for(4)
    assert [each.data for each in delivered] == [public_reply(each) for each in replies]
    assert not any(SECRET_NAME.encode() in each.body for each in delivered)
    assert "strength" not in delivered[0].data["tokens"]["foe"]
    assert "against" not in delivered[0].data["rolls"][0]


@pytest.mark.parametrize("visibility", ["referee", "whisper"])
def test_a_blind_action_and_its_undo_reach_a_public_webhook_with_nothing_told(campaign, receiver, courier, visibility):
    campaign.add(receiver.url)
    courier()
    campaign.grab(visibility=visibility)
    campaign.act({"type": "undo"})
    for revision, each in enumerate(receiver.wait_for(2), 1):
        assert (each.data["encounter"], each.data["revision"]) == ("crypt", revision)
        assert each.data["rolls"] == each.data["events"] == each.data["cards"] == []
        assert not {"action", "outcome"} & each.data.keys()


def test_a_filter_does_not_betray_a_blind_action(campaign, receiver):
    public, private = (campaign.add(receiver.url, events=["grab.*"], audience=each) for each in ("public", "referee"))
    campaign.grab(visibility="referee")
    assert (public.listed()["waiting"], private.listed()["waiting"]) == (0, 1)


def test_making_a_webhook_public_also_covers_what_is_waiting(campaign, receiver, courier):
    hook = campaign.add(receiver.url, audience="referee", events=["grab.*", "pinned.*"])
    campaign.grab(visibility="referee")
    campaign.win_round()
    hook.change(audience="public")
    courier()
    assert hook.drained()["failed"] == 0
    assert receiver.revisions() == [2]
    assert SECRET_NAME.encode() not in receiver.received[0].body


@pytest.mark.parametrize(
    ("events", "revisions"),
    [(PINS_AND_THROWS, [2, 4]), ([" Throw "], [4]), (["*.landed"], [1, 4]), (["*"], [1, 2, 3, 4]), (["dead.*"], [])],
)
def test_a_filter_lets_through_the_actions_with_such_an_event(campaign, receiver, courier, events, revisions):
    hook = campaign.add(receiver.url, events=events)
    courier()
    campaign.grab_pin_and_throw()
    hook.drained()
    assert receiver.revisions() == revisions


@pytest.mark.parametrize(
    ("given", "nearest"),
    [("pined.started", "pinned.started"), ("thorw.*", "throw.*"), ("throws", "throw"), ("pins", "pinned")],
)
def test_a_misspelt_event_is_refused_with_the_nearest(campaign, receiver, given, nearest):
    status, problem = campaign.request("POST", "webhooks", {"url": receiver.url, "events": ["grab.*", given]})
    assert (status, problem["errors"][0]["pointer"]) == (422, "#/events/1")
    assert f'Did you mean "{nearest}"?' in problem["detail"]
