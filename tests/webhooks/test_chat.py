"""Discord and Slack, against stand-ins."""

import re
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.receiver import Answer
from tests.support.service import wait_until
from tests.webhooks.campaign import BROM, SECRET_NAME
from tests.webhooks.stand_ins import at_first, discord, slack
from tussle.webhooks import chat

NASTY = "# @everyone <@1> <!channel> **b** _i_ ||s|| `c` ~x~ [a](https://e.example) \\ & e.example :poop:"


def contents(receiver):
    return [each.json["content"] for each in receiver.accepted]


@pytest.fixture
def channel(receive):
    return receive(discord)


def test_a_fight_reads_as_a_few_short_messages(campaign, channel, courier):
    hook = campaign.add(channel.url, format="discord")
    courier()
    campaign.act({"type": "setup"}, combatants=[BROM])
    campaign.grab_pin_and_throw()
    assert hook.drained()["failed"] == 0
    grab, pin, throw = contents(channel)
    assert grab == "Brom grabs Stranger."
    assert pin.startswith("**End of round 1**\n")
    assert pin.endswith("\nStranger is held and pinned.")
    assert "Brom throws Stranger" in throw


def test_with_a_filter_a_pin_or_a_throw_is_one_line(campaign, channel, courier):
    hook = campaign.add(channel.url, format="discord", events=["pinned.started", "throw.*"])
    courier()
    campaign.grab_pin_and_throw()
    hook.drained()
    pin, throw = contents(channel)
    assert pin == "**End of round 1**\nStranger is pinned."
    assert re.fullmatch(r"\*\*End of round 2\*\*\nBrom throws Stranger down for \d+ damage\.", throw)


def test_a_blind_action_reaches_only_the_referees_channel(campaign, receive, courier):
    players, referee = receive(discord), receive(discord)
    public, private = (
        campaign.add(players.url, format="discord"),
        campaign.add(referee.url, format="discord", audience="referee"),
    )
    courier()
    campaign.grab(visibility="referee")
    public.drained(), private.drained()
    assert players.received == []
    assert contents(referee) == [f"**Hidden from the players**\nBrom grabs {SECRET_NAME}."]


def test_a_name_cannot_format_ping_or_link_in_discord(campaign, channel, courier):
    campaign.add(channel.url, format="discord")
    courier()
    campaign.grab(brom={"name": NASTY})
    sent = channel.wait_for(1)[0].json
    assert sent["allowed_mentions"] == {"parse": []}
    assert not re.search(r"[*_~`|\[\]<>#\\]|@\w|://|\w\.\w|:\w+:", re.sub(r"\\.", " ", sent["content"]))
    assert re.sub(r"\\(.)", r"\1", sent["content"]).replace("\u2060", "") == f"{NASTY} grabs Stranger."


@pytest.mark.parametrize(("line", "shown"), [("- x", "\\- x"), ("  1. x", "1\\. x"), ("-# x", "\\-\\# x")])
def test_a_name_cannot_start_a_list_in_discord(line, shown):
    assert chat.for_discord("", [line])["content"] == shown


def test_a_name_cannot_format_ping_or_link_in_slack(campaign, receive, courier):
    receiver = receive(slack)
    campaign.add(receiver.url, format="slack")
    courier()
    campaign.grab(brom={"name": NASTY})
    sent = receiver.wait_for(1)[0].json
    assert sent["mrkdwn"] is False
    assert not re.search(r"[<>]|&(?!amp;|lt;|gt;)|@\w|://|\w\.\w", sent["text"])
    assert "&lt;!channel&gt;" in sent["text"]


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(
    st.lists(
        st.builds(str.__mul__, st.text("a*&@🐻\\", min_size=1, max_size=3), st.integers(1, 900)),
        min_size=1,
        max_size=40,
    )
)
def test_no_message_is_too_long_and_each_says_how_much_it_leaves_out(lines):
    for text in (chat.for_discord("End of round 9", lines)["content"], chat.for_slack("End of round 9", lines)["text"]):
        _, *told = text.split("\n")
        left_out = int(found[1]) if (found := re.fullmatch(r"… and (\d+) more\.", told[-1])) else 0
        assert len(text.encode("utf-16-le")) <= 2 * 2000
        assert 0 < len(told) - bool(left_out) == len(lines) - left_out <= chat.MOST_LINES


def test_discord_is_asked_to_confirm_and_a_thread_is_kept(campaign, channel):
    assert campaign.add(f"{channel.url}?thread_id=7&wait=false", format="discord").test()["delivered"]
    assert channel.received[0].path.endswith("?thread_id=7&wait=true")


@pytest.mark.parametrize(
    "answer",
    [
        Answer(429, body={"message": "You are being rate limited.", "retry_after": 0.6, "global": False}),
        Answer(429, {"Retry-After": "0.6"}),
        Answer(200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "0.6"}),
    ],
)
def test_a_wait_that_discord_asks_for_is_obeyed_even_by_a_replay(campaign, receive, courier, answer):
    channel = receive(at_first([answer], discord))
    hook = campaign.add(channel.url, format="discord")
    campaign.grab(), campaign.win_round()
    courier()
    wait_until(lambda: hook.replay() == 0 and hook.listed()["waiting"] == 0)
    assert channel.received[1].at - channel.received[0].at >= 0.55
    assert len(channel.accepted) == 2


@pytest.mark.both_databases
def test_a_long_wait_outlasts_a_restart_and_a_test(campaign, receive, courier):
    channel, witness = receive(at_first([Answer(429, {"Retry-After": "90"})], discord)), receive()
    hook, first = campaign.add(channel.url, format="discord"), courier()
    campaign.grab()
    hook.first_failure()
    first.stop()
    campaign.add(witness.url)
    campaign.win_round()
    courier()
    witness.wait_for(1)
    assert "asked for a pause" in hook.test()["detail"]
    assert len(channel.received) == 1


def test_slack_gets_one_message_a_second(campaign, receive, courier):
    receiver = receive(slack)
    campaign.add(receiver.url, format="slack")
    campaign.grab(), campaign.win_round()
    courier()
    first, second = receiver.wait_for(2)
    assert second.at - first.at >= 0.95
    assert second.json["text"].startswith("End of round 1:\n")


@pytest.mark.both_databases
@pytest.mark.parametrize(
    ("kind", "answer"),
    [
        ("discord", Answer(404, body={"code": 10015, "message": "Unknown Webhook"})),
        ("slack", Answer(410, body="channel_is_archived")),
        ("json", Answer(410)),
    ],
)
def test_a_deleted_hook_is_switched_off_after_one_call(campaign, receive, courier, kind, answer):
    receiver = receive(lambda _: answer)
    hook = campaign.add(receiver.url, format=kind)
    campaign.grab(), campaign.win_round()
    courier()
    hook.drained()
    campaign.act({"type": "undo"})
    listed = hook.listed()
    assert (listed["paused"], listed["waiting"], listed["failed"], len(receiver.received)) == (True, 0, 2, 1)
    assert "switched off" in listed["last_error"]


def test_a_rejected_message_is_not_repeated_and_a_forum_is_explained(campaign, receive, courier):
    channel = receive(at_first([Answer(400, body={"code": 220001})], discord))
    hook = campaign.add(channel.url, format="discord")
    courier()
    campaign.grab(), campaign.win_round()
    hook.drained()
    assert (len(channel.received), len(channel.accepted)) == (2, 1)
    assert "thread_id" in hook.first_failure()["detail"]


@pytest.mark.both_databases
def test_stale_chat_messages_expire_while_json_waits_on(campaign, channel, receiver, courier, monkeypatch):
    hook = campaign.add(channel.url, format="discord")
    campaign.add(receiver.url)
    with monkeypatch.context() as patch:
        patch.setattr("time.time", lambda now=time.time: now() - 7 * 24 * 3600)
        campaign.grab()
    campaign.win_round()
    courier()
    receiver.wait_for(2)
    hook.drained()
    assert [each[:18] for each in contents(channel)] == ["**End of round 1**"]
    assert "expired" in hook.first_failure()["detail"]
    assert hook.replay() == 1
    assert channel.wait_for(2)[1].json["content"] == "Brom grabs Stranger."


def test_once_an_encounter_is_shown_a_chat_passes_over_set_up_elsewhere(campaign, channel, receive, courier):
    program = receive()
    hooks = [campaign.add(channel.url, format="discord"), campaign.add(program.url, format="json")]
    courier()
    prone = {"type": "adjust", "target": "brom", "add": ["prone"]}
    campaign.act(prone, combatants=[BROM])
    campaign.call("PUT", "showing", {"encounter": "crypt"})
    campaign.act(prone, "lair", combatants=[BROM | {"name": "Dragon"}])
    campaign.act({"type": "undo"}, "lair")
    campaign.act({"type": "end_fight"}, "lair")
    campaign.grab(encounter="lair")
    campaign.act({"type": "remove", "target": "brom"})
    for hook in hooks:
        hook.drained()

    first_lines = [content.splitlines()[0] for content in contents(channel)]
    assert first_lines == ["The referee adjusts Brom: now prone.", "Brom grabs Stranger.", "Brom leaves the fight."]
    assert len(program.accepted) == 6


def test_discords_slack_url_gets_discords_escapes_and_is_paused_by_its_401(campaign, receive, courier):
    receiver = receive(at_first([Answer(200)], lambda _: Answer(401)))
    hook = campaign.add(f"http://127.0.0.1:{receiver.port}/api/webhooks/1/token/slack", format="slack")
    courier()
    campaign.grab(brom={"name": "**Brom**"})
    campaign.win_round()

    assert receiver.wait_for(1)[0].json["text"].startswith(r"\*\*Brom\*\*")
    assert hook.drained()["paused"]


def test_a_blank_line_of_a_table_makes_no_message(campaign, receiver, courier):
    campaign.call("PUT", "tables/stare", {"rows": [{"from": 1, "outcome": "failed", "text": " "}]})
    campaign.grab()
    hook = campaign.add(receiver.url, format="discord", events=["maneuver.resolved"])
    courier()
    hit = [{"by": "brom", "for": "attack", "faces": [20]}]
    campaign.act({"type": "maneuver", "maneuver": "stare", "actor": "brom", "target": "foe"}, dice=hit)

    assert hook.drained()["failed"] == 0
    assert all(each.json["content"].strip() for each in receiver.received)


@pytest.mark.parametrize("jump", [60, 3600])
def test_slack_is_not_silenced_when_the_clock_is_put_back(campaign, receive, courier, monkeypatch, jump):
    receiver, real = receive(slack), time.time
    hook = campaign.add(receiver.url, format="slack")
    courier()
    campaign.grab()
    hook.drained()
    monkeypatch.setattr(time, "time", lambda: real() - jump)
    campaign.win_round()

    assert len(receiver.wait_for(2)) == 2
