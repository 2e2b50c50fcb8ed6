import re

import pytest
from playwright.sync_api import expect

from tests.web.tab import PHONE, grab, stored
from tussle.rules.actions import MAX_THROW
from tussle.rules.statuses import LASTING_CONDITIONS

pytestmark = pytest.mark.browser


def test_a_binding_fight_from_the_first_page_to_the_end(new_tab, service):
    tab = new_tab().open()
    tab.load_sample("Take him alive")
    tab.dice(brom_attack=15).play("moves", "Grab Orc")
    expect(tab.picture("Brom grabs Orc.")).to_be_visible()

    tab.dice(brom_attack=15, brom_binding=5, orc_attack=19, orc_binding=3).play("bar", "End round")
    expect(tab.picture("Brom holds Orc.")).to_have_accessible_name(re.compile("Orc holds Brom"))
    expect(tab.row("Orc")).to_contain_text("7 / 11")
    assert tab.part("card").locator(".tussle-meters i").first.bounding_box()["width"] > 0

    tab.dice(brom_attack=15, brom_binding=5, orc_attack=2).play("card", "End round")
    expect(tab.row("Orc")).to_contain_text("Pinned")
    tab.play("bar", "Undo")
    expect(tab.row("Orc")).not_to_contain_text("Pinned")
    expect(tab.page.locator("#log .undone")).to_contain_text("End of round 2")
    tab.dice(brom_attack=15, brom_binding=6, orc_attack=2).play("bar", "End round")

    tab.page.get_by_label("Pause for choices").check()
    tab.dice(brom_attack=15, orc_attack=2).play("bar", "End round")
    expect(tab.row("Brom").get_by_text("Hit", exact=True)).to_be_visible()
    tab.declare("Brom’s intent", "throw")
    expect(tab.page.get_by_label("Brom’s throw").locator("option")).to_have_count(MAX_THROW + 1)
    tab.declare("Brom’s throw", "5")
    reply = tab.dice(brom_damage=3).play("bar", "Finish round")
    assert (reply["tokens"]["orc"]["damage"], reply["tokens"]["orc"]["pushed"]) == (3, 5)
    expect(tab.row("Orc")).to_contain_text("Prone")

    tab.press("bar", "End fight…")
    tab.submit("End fight")
    expect(tab.part("bar")).to_contain_text("Round 1")
    tokens = stored(service, "Take him alive")["tokens"]
    assert {who: token["statuses"] for who, token in tokens.items()} == {"brom": [], "orc": ["prone"]}
    assert tokens["brom"]["strength"] == 16


def test_a_brawl_on_a_phone(new_tab):
    tab = new_tab(**PHONE).open()
    tab.load_sample("Tavern brawl")
    tab.dice(brom_attack=15, brom_effect=5).play("moves", "Bearhug Bouncer")
    expect(tab.picture("Brom bearhugs Bouncer.")).to_be_visible()
    tab.press("moves", "Swap actor and target")
    tab.dice(bouncer_effect=6).play("moves", "Break free of Brom")
    expect(tab.row("Bouncer")).not_to_contain_text("Bearhugged")

    for name in ("Dell", "Cutpurse"):
        tab.picture(name).tap()
    tab.dice(dell_attack=15, dell_effect=5).play("moves", "Disarm Cutpurse")
    expect(tab.row("Cutpurse")).to_contain_text("Disarmed")
    expect(tab.part("bar").get_by_role("status")).to_contain_text("Cutpurse")

    tab.pick("Brom", "Drunk")
    tab.dice(brom_attack=15, brom_effect=4).play("moves", "Choke Drunk")
    expect(tab.row("Drunk")).to_contain_text("Unconscious")
    tab.play("bar", "End round")
    tab.press("moves", "Coup de grace on Drunk")
    expect(tab.part("dialog")).to_contain_text("Kill Drunk?")
    tab.submit("Cancel")
    assert tab.sent[-1]["action"]["type"] == "end_round"
    tab.press("moves", "Coup de grace on Drunk")
    tab.play("dialog", "Coup de grace on Drunk")
    expect(tab.row("Drunk")).to_contain_text("Dead")
    assert tab.page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


def test_chances_and_the_chart_are_the_services_and_come_only_when_asked_for(tab, service):
    asked = []
    tab.page.on("request", lambda request: "/odds" in request.url and asked.append(request.url))
    tab.dice(brom_attack=15).play("moves", "Grab Orc")
    assert asked == []

    def odds(route, **body):
        return service.request("POST", f"/v1/encounters/crypt/{route}", json=body).json()

    tab.page.get_by_label("Show chances").check()
    trip = odds("odds", action={"type": "maneuver", "actor": "brom", "target": "orc", "maneuver": "trip"})
    expect(tab.part("moves").get_by_role("button", name="Trip Orc")).to_contain_text(trip["short_summary"])

    tab.page.get_by_label("Show chart").check()
    duel = odds("odds/duel", actor="brom", target="orc")
    expect(tab.picture(duel["summary"])).to_be_visible()
    heights = tab.page.locator(".stack [data-ending=pins]").evaluate_all("(all) => all.map((i) => i.style.height)")
    assert [float(each[:-1]) for each in heights] == pytest.approx([100 * r["pins"] for r in duel["rounds"]], abs=0.01)

    service.act("crypt", {"type": "setup"}, combatants=[{"id": "cora", "name": "Cora"}])
    tab.poll_now()
    tab.pick("Cora", "Orc")
    expect(tab.part("chart")).to_contain_text("An estimate, ±", timeout=60_000)


def test_a_cards_buttons_act_tell_odds_and_correct_guesses(tab, service):
    grab(service, combatants=[{"id": "orc", "size": "medium", "hit_dice": 1, "assumed": ["size", "hit_dice"]}])
    tab.poll_now()
    card = tab.part("card")
    card.get_by_role("button", name="Odds").first.click()
    expect(card).to_contain_text("%")
    card.get_by_role("button", name="small", exact=True).click()
    expect(tab.row("Orc")).to_contain_text("small")
    card.get_by_role("button", name="change…").click()
    tab.fill(**{"Hit dice": "3+1"})
    tab.submit("Save")
    assert stored(service)["tokens"]["orc"]["assumed"] == {}

    card.get_by_role("button", name="Break away", exact=True).first.click()
    expect(tab.page.get_by_label("Brom’s intent")).to_have_value("break")

    tab.dice(brom_attack=15, brom_effect=6).play("moves", "Tackle Orc")
    tab.play("card", "Undo")
    expect(tab.row("Orc")).not_to_contain_text("Prone")


def test_real_dice_are_asked_for_one_roll_at_a_time(tab, service):
    before = stored(service)["revision"]
    tab.use_real_dice("Brom")
    tab.press("moves", "Trip Orc")
    tab.submit("Cancel")
    assert stored(service)["revision"] == before

    tab.press("moves", "Trip Orc")
    for die, face in (("d20", 17), ("d6", 5)):
        tab.fill(**{die: face})
        tab.page.keyboard.press("Enter")
    expect(tab.row("Orc")).to_contain_text("Prone")
    rolls = service.request("GET", f"/v1/encounters/crypt/log/{before + 1}").json()["rolls"]
    assert [(roll["faces"], roll["supplied"]) for roll in rolls] == [([17], True), ([5], True)]
    tab.allow_failed_requests("409")


def test_a_modifier_and_a_limb_go_with_the_next_action_only(tab):
    tab.part("moves").get_by_text("Snares, magic and modifiers").click()
    tab.page.get_by_label("To hit").press_sequentially("-2")
    tab.page.get_by_label("Limb to pin").select_option("leg")
    action = tab.dice(brom_attack=15, brom_effect=5).play("moves", "Pin Orc")["action"]
    assert (action["modifier"], action["limb"]) == (-2, "leg")
    expect(tab.page.get_by_label("To hit")).to_have_value("")
    assert "modifier" not in tab.dice(brom_attack=15).play("moves", "Net on Orc")["action"]


def test_the_referee_sets_binding_ends_a_hold_and_keeps_a_captive(tab, service):
    grab(service)
    tab.poll_now()
    tab.dice(brom_attack=15, brom_binding=1, orc_attack=19, orc_binding=1)
    expect(tab.picture("Brom grabs Orc.")).to_be_visible()
    tab.play("bar", "End round")
    tab.row("Orc").get_by_role("button", name="Binding").click()
    tab.page.keyboard.type("12\n")
    expect(tab.row("Orc")).to_contain_text("Pinned")

    tab.press("bar", "End fight…")
    tab.page.get_by_role("group", name="captives").get_by_label("Orc").check()
    tab.submit("End fight")
    assert stored(service)["links"] == [{"from": "brom", "to": "orc", "kind": "hold"}]

    tab.row("Orc").get_by_role("button", name="Binding").click()
    lasting = tab.page.get_by_role("group", name="Lasting conditions").locator("label")
    expect(lasting).to_have_text([each.title() for each in LASTING_CONDITIONS])
    tab.part("dialog").get_by_label("Held").uncheck()
    tab.part("dialog").get_by_label("Prone").check()
    tab.submit("Save")
    assert stored(service)["tokens"]["orc"]["statuses"] == ["prone"]
    tab.play("bar", "Undo")
    assert stored(service)["links"] == [{"from": "brom", "to": "orc", "kind": "hold"}]
