"""Order, retries, failures and the bounds of the outbox."""

import time
from email.utils import formatdate

import pytest
from sqlalchemy import event

from tests.support.receiver import Answer
from tests.support.service import wait_until
from tests.webhooks.stand_ins import at_first
from tussle.problems import Problem
from tussle.store.outbox import Backlog
from tussle.webhooks import bookkeeping
from tussle.webhooks.outcomes import LONGEST_WAIT, judge
from tussle.webhooks.outcomes import Answer as Heard
from tussle.webhooks.policy import Policy, seconds_until_ready


def states(hook):
    return [(each["revision"], each["retrying"]) for each in hook.failures()]


@pytest.mark.both_databases
def test_a_delivery_is_repeated_as_it_was_until_it_arrives_and_nothing_overtakes_it(campaign, receive, courier):
    receiver = receive(at_first([500, 404, Answer(raw=[b"nonsense\r\n"]), Answer(raw=())], lambda _: 200))
    hook = campaign.add(receiver.url)
    courier()
    campaign.pass_rounds(3)
    listed = hook.drained()
    assert receiver.tried() == [1, 1, 1, 1, 1, 2, 3]
    assert len({(each.headers["webhook-id"], each.body) for each in receiver.received[:5]}) == 1
    assert (listed["failed"], listed["last_error"], hook.failures()) == (0, None, [])


def test_retries_back_off(campaign, receive, courier):
    receiver = receive(at_first([503, 503], lambda _: 200))
    campaign.add(receiver.url)
    courier(back_off=(0.1, 0.5))
    campaign.pass_rounds()
    receiver.wait_for(1)
    first, second, third = (each.at for each in receiver.received)
    assert second - first >= 0.07
    assert third - second >= 0.38


def test_the_first_retry_comes_within_a_second_and_none_waits_over_five_minutes():
    assert Policy().wait_after(1) <= 1
    assert 200 < Policy().wait_after(10_000) <= 300


@pytest.mark.parametrize(
    ("header", "seconds"),
    [("7", 7), ("1e99", LONGEST_WAIT), ("-3", 0), ("nan", 0), ("soon", 0), ("Wed, 21 Oct 2015 07:28:00 GMT", 0)],
)
def test_retry_after_is_read_within_bounds(header, seconds):
    assert judge(Heard(503, {"retry-after": header}, b"[" * 9000), "json").wait == seconds


def test_retry_after_may_be_a_date():
    assert 50 < judge(Heard(429, {"retry-after": formatdate(time.time() + 60, usegmt=True)}), "json").wait <= 60


@pytest.mark.both_databases
def test_a_message_that_is_always_rejected_is_set_aside_and_can_be_replayed(campaign, receive, courier):
    receiver = receive(lambda request: 422 if request.data["revision"] == 2 else 200)
    hook = campaign.add(receiver.url)
    courier()
    campaign.pass_rounds(3)
    hook.drained()
    (failure,) = hook.failures()
    assert receiver.tried() == [1, 2, 2, 2, 2, 2, 3]
    assert (failure["encounter"], failure["revision"], failure["attempts"]) == ("crypt", 2, 5)
    receiver.answer = lambda _: 200
    assert (hook.replay(), hook.drained()["failed"], hook.replay()) == (1, 0, 0)
    assert receiver.accepted[-1].headers["webhook-id"] == failure["id"] == receiver.received[1].headers["webhook-id"]


@pytest.mark.both_databases
def test_old_deliveries_to_a_dead_receiver_are_given_up_and_replay_in_order(campaign, receive, courier, monkeypatch):
    receiver = receive(lambda _: 503)
    hook = campaign.add(receiver.url)
    with monkeypatch.context() as patch:
        patch.setattr("time.time", lambda now=time.time: now() - Policy().give_up_after - 1)
        campaign.pass_rounds(2)
    campaign.pass_rounds(2)
    courier()
    wait_until(lambda: states(hook) == [(1, False), (2, False), (3, True)])
    assert receiver.tried()[:4] == [1, 1, 1, 3]
    hook.change(paused=True)
    assert hook.replay() == 3
    receiver.answer = lambda request: 200 if receiver.accepted or request.data["revision"] == 1 else 503
    hook.change(paused=False)
    hook.drained()
    assert receiver.revisions() == [1, 2, 3, 4]


@pytest.mark.both_databases
def test_a_new_courier_does_not_wait_out_the_old_ones_back_off(campaign, receive, courier):
    receiver = receive(at_first([503], lambda _: 200))
    hook, first = campaign.add(receiver.url), courier(back_off=(300,))
    campaign.pass_rounds()
    hook.first_failure()
    first.stop()
    courier(back_off=(300,))
    assert receiver.wait_for(1)[0].data["revision"] == 1


@pytest.mark.both_databases
def test_stopping_waits_for_no_receiver_and_hands_the_delivery_back(campaign, receiver, courier):
    receiver.answer = receiver.hang
    campaign.add(receiver.url)
    first = courier(lease=300)
    campaign.pass_rounds()
    wait_until(lambda: receiver.received)
    receiver.answer, began = (lambda _: 200), time.monotonic()
    first.stop()
    assert time.monotonic() - began < 5
    courier(lease=300, look_every=0.1)
    receiver.wait_for(1)
    assert receiver.tried() == [1, 1]


@pytest.mark.both_databases
def test_a_slow_attempt_keeps_its_lease_from_another_courier(campaign, receiver, courier):
    receiver.answer = lambda _: time.sleep(2.5) or 200
    hook = campaign.add(receiver.url)
    courier(lease=1.6, look_every=0.05), courier(lease=1.6, look_every=0.05)
    campaign.pass_rounds()
    hook.drained()
    assert receiver.tried() == [1]


def test_a_clock_that_is_put_back_strands_nothing():
    now, policy = 1_000_000, Policy()
    assert seconds_until_ready(Backlog("a", None, now + 30, 0, True), now, policy) == 30
    assert seconds_until_ready(Backlog("a", "dead", now + 3600, now + 86400, True), now, policy) == 0


def test_the_courier_outlasts_a_storage_fault_and_reports_it_once(campaign, receiver, courier, monkeypatch, caplog):
    faults, settle = [Problem("storage_full", "The disk is full.")] * 3, bookkeeping.record_outcome

    def failing_at_first(*arguments):
        if faults:
            raise faults.pop()
        settle(*arguments)

    monkeypatch.setattr(bookkeeping, "record_outcome", failing_at_first)
    hook = campaign.add(receiver.url)
    courier(look_every=0.02)
    campaign.pass_rounds(2)
    hook.drained()
    assert receiver.tried() == [1, 2]
    assert caplog.messages == ["Webhooks are held up: The disk is full."]


@pytest.mark.both_databases
def test_the_outbox_is_bounded_and_old_failures_are_forgotten(campaign, receiver, store, courier):
    hook = campaign.add(receiver.url)
    campaign.pass_rounds(5)
    small = campaign.add(receiver.url)
    campaign.pass_rounds(2)
    bookkeeping.prune(store, Policy(most_waiting=3, most_failed=2))
    assert (hook.listed()["waiting"], states(hook)) == (3, [(3, False), (4, False)])
    assert (small.listed()["waiting"], small.failures()) == (2, [])
    courier(failures_kept_for=0)
    wait_until(lambda: hook.failures() == [])
    hook.drained(), small.drained()
    assert sorted(receiver.tried()) == [5, 6, 6, 7, 7]


@pytest.mark.both_databases
def test_an_idle_courier_only_reads(campaign, receiver, store, courier):
    hook = campaign.add(receiver.url)
    courier(look_every=0.01, prune_every=0.01)
    campaign.pass_rounds()
    hook.drained()
    statements = []
    event.listen(store.engine, "before_cursor_execute", lambda _, __, statement, *___: statements.append(statement))
    wait_until(lambda: len(statements) > 20)
    assert {each.split()[0] for each in statements} == {"SELECT"}
