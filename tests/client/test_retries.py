import threading
from types import SimpleNamespace

import pytest

from tests.client.conftest import CAST
from tests.support.receiver import Answer, Receiver
from tussle import Client
from tussle.client import ServiceError, TussleError, Unreachable


def address(receiver):
    return f"http://127.0.0.1:{receiver.port}"


def losing_the_first_reply(service):
    """A proxy that passes every request on."""

    def answer(request):
        passed_on = {name: value for name, value in request.headers.items() if name == "idempotency-key"}
        response = service.request("POST", request.path, data=request.body, headers=passed_on)
        return Answer(raw=()) if len(proxy.received) == 1 else Answer(response.status_code, body=response.text)

    proxy = Receiver(answer)
    return proxy


@pytest.mark.parametrize("action", [{"type": "end_round"}, "remove ogre"])
def test_an_action_whose_reply_is_lost_is_retried_and_taken_once(shared, client, fight, action):
    with losing_the_first_reply(shared) as proxy:
        assert Client(address(proxy), "key").act(fight, action)["revision"] == 2
    assert (len(proxy.received), client.encounter(fight)["revision"]) == (2, 2)


def test_what_cannot_be_repeated_safely_is_not(shared, client):
    with losing_the_first_reply(shared) as proxy, pytest.raises(Unreachable) as raised:
        Client(address(proxy), "key").make_key("viewer", name="once")
    assert (raised.value.code, [each["name"] for each in client.list_keys()].count("once")) == ("no_reply", 1)


@pytest.fixture
def pauses(monkeypatch):
    """The seconds that the client would have slept before each retry."""
    asked = []
    monkeypatch.setattr("urllib3.util.retry.time", SimpleNamespace(sleep=asked.append))
    return asked


def wait_for(seconds, status=429):
    problem = {"code": "rate_limited", "status": status, "detail": "Wait.", "retry_after": seconds}
    return Answer(status, {"Retry-After": seconds}, problem)


def test_a_wait_that_the_service_asks_for_is_kept(pauses):
    with Receiver(lambda _: wait_for(7) if len(service.received) == 1 else Answer(body={"id": "k"})) as service:
        assert Client(address(service), "key").make_key("viewer") == {"id": "k"}
    assert pauses == [7]


@pytest.mark.parametrize("answer", [wait_for(11), wait_for(1, 503)], ids=["a long wait", "may have been carried out"])
def test_a_wait_that_is_too_long_or_not_safe_is_an_error_at_once(answer, pauses):
    with Receiver(lambda _: answer) as service, pytest.raises(ServiceError) as raised:
        Client(address(service), "key").make_key("viewer")
    assert (raised.value.problem, len(service.received), pauses) == (answer.body, 1, [])


def test_a_reply_that_is_cut_off_is_asked_for_again_only_where_that_is_safe():
    cut_off = Answer(raw=[b"HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n{"])
    with Receiver(lambda _: cut_off if len(service.received) < 3 else Answer(body={"revision": 1})) as service:
        with pytest.raises(Unreachable, match="may have arrived"):
            Client(address(service), "key").make_key("viewer")
        assert Client(address(service), "key").act("crypt", "end round") == {"revision": 1}
    assert service.received[1].headers["idempotency-key"] == service.received[2].headers["idempotency-key"]


def test_a_refused_connection_is_retried_for_any_request_with_growing_pauses(pauses):
    with pytest.raises(Unreachable) as raised:
        Client(key="key").make_key("viewer")
    assert (raised.value.code, pauses) == ("unreachable", [0.2, 0.4, 0.8])


@pytest.mark.parametrize(("status", "attempts"), [(409, 1), (503, 2)])
def test_only_a_temporary_error_is_retried_and_only_so_often(status, attempts):
    problem = Answer(status, body={"code": "any", "status": status, "detail": "No."})
    with Receiver(lambda _: problem) as service, pytest.raises(ServiceError):
        Client(address(service), "key", retries=1).act("crypt", "end round")
    assert len(service.received) == attempts


def test_a_service_that_never_answers_times_out():
    with Receiver(lambda request: service.hang(request)) as service, pytest.raises(Unreachable) as raised:
        Client(address(service), "key", timeout=0.1, retries=0).me()
    assert (raised.value.code, "timed out" in str(raised.value.__cause__)) == ("no_reply", True)


def test_a_service_that_is_not_running_is_named():
    with pytest.raises(Unreachable, match="tussle serve") as raised:
        Client(key="key", retries=0).me()
    assert raised.value.code == "unreachable"


@pytest.mark.parametrize(
    "answer", [Answer(200, body="<html>"), Answer(404, body="{}"), Answer(302, {"Location": "/x"})]
)
def test_another_program_on_the_port_is_told_apart_and_not_followed(answer):
    with Receiver(lambda _: answer) as other, pytest.raises(TussleError) as raised:
        Client(address(other), "key").me()
    assert (raised.value.code, len(other.received)) == ("not_tussle", 1)


def test_events_are_those_of_one_encounter_from_the_call_on(client, fight):
    events = client.events(fight, seconds=0)
    client.setup("elsewhere", CAST)
    client.act("elsewhere", "brom grabs ogre")
    client.act(fight, "mark ogre prone")
    assert [(each["type"], each["revision"]) for each in events] == [("combatant.adjusted", 2), ("prone.started", 2)]


def test_following_misses_nothing_across_a_killed_service(service):
    client = Client(service.url, service.key, retries=0)
    replies = client.follow("crypt", seconds=90)
    client.setup("crypt", CAST)
    assert next(replies)["revision"] == 1
    client.act("crypt", "end round")
    service.kill()
    restart = threading.Thread(target=lambda: service.start().act("crypt", {"type": "end_round"}))
    restart.start()
    revisions = [next(replies)["revision"], next(replies)["revision"]]
    restart.join()
    assert revisions == [2, 3]


def test_following_ends_with_an_error_when_the_key_is_revoked(shared, client):
    made = client.make_key("viewer")
    replies = Client(shared.url, made["key"]).follow(seconds=30)
    client.revoke_key(made["id"])
    with pytest.raises(ServiceError, match="revoked"):
        next(replies)
