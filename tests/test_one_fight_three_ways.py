import pytest
import requests
from playwright.sync_api import expect
from standardwebhooks import Webhook

from tests.foundry import plays
from tests.foundry.plays import GRAPPLING, HELD, MISS, PINNED
from tests.foundry.table import Table
from tests.support.receiver import Receiver
from tests.support.service import wait_until
from tussle import Client

BANDIT = "Bandit 1"


def assert_shows(seat, entries, audience):
    """Each entry's card, once and in order, and no other."""
    wanted = [card["id"] for entry in entries for card in entry["cards"] if card["audience"] == audience]
    shown = seat.cards.locator(f".tussle-{audience}")
    expect(shown).to_have_count(len(entries))
    expect(seat.cards).to_have_count(len(entries))
    assert shown.evaluate_all("cards => cards.map((card) => card.dataset.tussleCard)") == wanted


@pytest.mark.browser
def test_foundry_the_client_and_a_hook_share_one_fight_across_a_killed_service(browser, service):
    with Receiver() as receiver, Client(service.url, service.key) as client, Table(browser, service) as table:
        secret = client.add_webhook(receiver.url)["secret"]
        brand, referee = table.join("brand"), table.referee
        plays.enlist(table, "Brand", BANDIT)
        player_key = client.make_key("player", combatants=[table.id("Brand")])["key"]
        end_round = {"type": "end_round"}

        def hook(key, line):
            reply = requests.post(f"{service.url}/hook/{key}", data=line, timeout=30)
            assert reply.ok, reply.text
            return reply.json()

        def assert_all_agree(reply, statuses, icons):
            table.wait_for_feed()
            views = (reply, client.encounter(table.encounter))
            assert [view["tokens"][table.id(BANDIT)]["statuses"] for view in views] == [statuses] * 2
            assert [sorted(seat.icons(BANDIT)) for seat in (referee, brand)] == [sorted(icons)] * 2

        table.load_dice({BANDIT: MISS, "Brand": {"attack": 20}})
        brand.target(BANDIT).press("Grab")
        assert_all_agree(table.log()[-1], ["grappling"], [GRAPPLING])

        binding = table.dice({BANDIT: MISS, "Brand": {"attack": 20, "binding": 6}})
        assert_all_agree(client.act(table.encounter, end_round, dice=binding), ["grappling", "held"], [GRAPPLING, HELD])

        receiver.answer = lambda _: 503  # So that deliveries are still waiting when the service dies.
        hook(player_key, "brand binds")
        pinned = client.act(table.encounter, end_round, dice=binding)
        service.kill()
        assert pinned["revision"] not in receiver.revisions()
        receiver.answer = lambda _: 200
        service.start()
        assert_all_agree(pinned, ["grappling", "held", "pinned"], [GRAPPLING, HELD, PINNED])

        hook(player_key, "BRAND  throws")
        table.wait_for_feed()
        table.load_dice({BANDIT: MISS, "Brand": {"attack": 20, "damage": 3}})
        referee.press("End Round")
        assert_all_agree(table.log()[-1], ["prone"], ["prone"])

        assert_all_agree(hook(service.key, f'"{BANDIT}" stands up'), [], [])

        log = list(client.log(table.encounter))
        assert log[0]["visibility"] == "referee"  # The bandit's Quick Strength: not for the player or the webhook.
        assert_shows(referee, log, "referee")
        assert_shows(brand, log[1:], "public")
        wait_until(lambda: log[-1]["revision"] in receiver.revisions(), what="the last delivery")
        assert receiver.revisions() == list(range(1, len(log) + 1))
        delivered = {
            each.headers["webhook-id"]: Webhook(secret).verify(each.body, each.headers) for each in receiver.accepted
        }
        told = [event["type"] for payload in delivered.values() for event in payload["data"]["events"]]
        assert told == [event["type"] for entry in log[1:] for event in entry["events"]]
        assert {"grab.landed", "pinned.started", "throw.landed", "prone.ended"} <= set(told)
