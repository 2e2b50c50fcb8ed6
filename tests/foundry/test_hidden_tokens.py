"""A hidden token reaches no player's chat, panel, notices or webhook, whatever caused the action."""

import json

import pytest
from playwright.sync_api import expect

from tests.foundry import plays
from tests.foundry.plays import GRAPPLING, HELD, MISS, service_only

GIVEAWAYS = ("Ogre", "Doppelganger", "Unknown creature")


def on_screen(seat):
    windows = seat.page.locator("#chat, .application").evaluate_all("(all) => all.map((each) => each.innerHTML)")
    return " ".join([*windows, *seat.notices])


def giveaways(text):
    return [word for word in GIVEAWAYS if word in text]


def lurk_and_wrestle(table, referee):
    """One hidden monster holds another, and then everything happens to them that sends a request of its own."""
    referee.hide("Ogre", "Doppelganger")
    plays.hold(table, "Doppelganger", "Ogre")
    referee.hud("Doppelganger", HELD)
    referee.press("Undo").tool("Begin Combat")
    table.load_dice({"Ogre": {"attack": 20}, "Doppelganger": MISS})
    referee.tool("Next Round")
    referee.do("await game.combats.contents[0].combatants.get(id).delete()", "Ogre")
    referee.press("Undo").set_hit_points("Ogre", 0)
    referee.select("Doppelganger").key("Delete")
    referee.press("Undo")


def test_a_clinch_of_hidden_tokens_is_not_in_a_players_panel_until_they_are_revealed(table, referee, cora):
    panel = cora.press("Wrestling Panel").window()
    referee.hide("Ogre", "Bandit 1")
    plays.hold(table, "Bandit 1", "Ogre")
    expect(panel).to_contain_text("Nobody on this scene is wrestling")
    assert cora.run("return game.modules.get('tussle').api.fight().fighters") == []
    referee.hide("Ogre", "Bandit 1", hidden=False)
    expect(panel.get_by_role("group", name="Bandit 1")).to_contain_text("Held by Ogre")


def test_nothing_that_happens_to_hidden_tokens_gives_a_player_a_card(table, referee, cora):
    plays.enlist(table, "Cora")
    lurk_and_wrestle(table, referee)
    assert (cora.cards.all_inner_texts(), cora.notices) == ([], [])
    expect(referee.cards.filter(has_text="no longer held").first).to_be_visible()


@service_only
def test_nothing_that_happens_to_hidden_tokens_reaches_a_public_webhook(table, referee, receiver):
    table.service.request("POST", "/v1/webhooks", json={"url": receiver.url, "format": "json"}).raise_for_status()
    lurk_and_wrestle(table, referee)
    referee.press("Clear All")
    deliveries = [delivery.json["data"] for delivery in receiver.wait_for(table.state()["revision"])]
    assert giveaways(json.dumps(deliveries)) == []
    assert not any(delivery["events"] or delivery["tokens"] for delivery in deliveries)


@service_only
def test_a_token_hidden_in_a_paused_round_reaches_no_webhook_when_another_tool_ends_it(table, referee, receiver):
    referee.set("rounds", "pause")
    plays.hold(table, "Cora", "Ogre")
    referee.press("End Round").hide("Ogre")
    table.service.request("POST", "/v1/webhooks", json={"url": receiver.url, "format": "json"}).raise_for_status()
    assert not table.service.act(table.encounter, {"type": "end_round"})["paused"]
    assert giveaways(json.dumps(receiver.wait_for(1)[0].json)) == []


def test_a_round_tells_players_of_the_clinch_that_they_can_see(table, referee, cora):
    referee.hide("Ogre", "Doppelganger")
    plays.grab(table, "Doppelganger", "Ogre")
    plays.grab(table, "Bandit 1", "Cora")
    referee.press("End Round")
    expect(referee.cards.filter(has_text="End of round")).to_have_count(2)
    expect(cora.cards.filter(has_text="End of round")).to_contain_text("Bandit 1")
    assert giveaways(on_screen(cora)) == []


def test_a_character_whom_a_hidden_token_holds_is_told_only_that_and_can_fight_back(table, referee, cora):
    referee.hide("Ogre", "Doppelganger")
    plays.enlist(table, "Doppelganger")
    plays.hold(table, "Cora", "Ogre")
    assert (cora.icons("Cora"), cora.can_move("Cora")) == ([GRAPPLING, HELD], False)
    cora.expect_notice("Cora is held by something unseen")
    cora.press("Wrestling Actions")
    assert "Doppelganger" not in table.everything_sent_to_players().split('"offers"')[-1]
    cora.choose("Escape").expect_notice("Only the referee sees the result")
    assert table.state()["wrestlers"][table.id("Cora")]["intent"] == "escape"
    cora.press("Wrestling Panel")
    assert giveaways(on_screen(cora) + json.dumps(cora.effects("Cora"))) == []


@pytest.mark.parametrize(("ogres_attack", "cards_for_cora"), [(20, 0), (1, 2)], ids=["still held", "the hold lapses"])
def test_a_token_that_is_hidden_in_a_paused_round_stays_out_of_sight(
    table, referee, cora, ogres_attack, cards_for_cora
):
    referee.set("rounds", "pause")
    plays.hold(table, "Cora", "Ogre")
    panel = cora.press("Wrestling Panel").window()
    table.load_dice({"Ogre": {"attack": ogres_attack}, "Cora": MISS})
    referee.press("End Round").hide("Ogre")
    expect(panel).not_to_contain_text("Ogre")
    cards = cora.cards.count()
    plays.act(table, "end_round", dice={"Ogre": {"binding": [1, 1]}})
    table.wait_for_feed()
    referee.press("Undo")
    new_cards = cora.cards.all_inner_texts()[cards:]
    assert (len(new_cards), giveaways(" ".join(new_cards))) == (cards_for_cora, [])
