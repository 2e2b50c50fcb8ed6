import re

import pytest
from playwright.sync_api import expect

from tests.web.table import PHONE, grab, stored

pytestmark = pytest.mark.browser


def test_a_binding_fight_from_the_first_page_to_the_end(new_tab, service):
    table = new_tab().open()
    table.load_sample("Take him alive")
    table.dice(brom_attack=15).play("moves", "Grab Orc")
    expect(table.picture("Brom grabs Orc.")).to_be_visible()

    table.dice(brom_attack=15, brom_binding=5, orc_attack=19, orc_binding=3).play("bar", "End round")
    expect(table.picture("Brom holds Orc.")).to_have_accessible_name(re.compile("Orc holds Brom"))
    expect(table.row("Orc")).to_contain_text("7 / 11")
    assert table.part("card").locator(".tussle-meters i").first.bounding_box()["width"] > 0

    table.dice(brom_attack=15, brom_binding=5, orc_attack=2).play("card", "End round")
    expect(table.row("Orc")).to_contain_text("Pinned")
    table.play("bar", "Undo")
    expect(table.row("Orc")).not_to_contain_text("Pinned")
    expect(table.page.locator("#log .undone")).to_contain_text("End of round 2")
    table.dice(brom_attack=15, brom_binding=6, orc_attack=2).play("bar", "End round")

    table.page.get_by_label("Pause for choices").check()
    table.dice(brom_attack=15, orc_attack=2).play("bar", "End round")
    expect(table.row("Brom").get_by_text("Hit", exact=True)).to_be_visible()
    table.declare("Brom’s intent", "throw")
    table.declare("Brom’s throw", "5")
    reply = table.dice(brom_damage=3).play("bar", "Finish round")
    assert (reply["tokens"]["orc"]["damage"], reply["tokens"]["orc"]["pushed"]) == (3, 5)
    expect(table.row("Orc")).to_contain_text("Prone")

    table.press("bar", "End fight…")
    table.submit("End fight")
    expect(table.part("bar")).to_contain_text("Round 1")
    tokens = stored(service, "Take him alive")["tokens"]
    assert {who: token["statuses"] for who, token in tokens.items()} == {"brom": [], "orc": ["prone"]}
    assert tokens["brom"]["strength"] == 16


def test_a_brawl_on_a_phone(new_tab):
    table = new_tab(**PHONE).open()
    table.load_sample("Tavern brawl")
    table.dice(brom_attack=15, brom_effect=5).play("moves", "Bearhug Bouncer")
    expect(table.picture("Brom bearhugs Bouncer.")).to_be_visible()
    table.press("moves", "Swap actor and target")
    table.dice(bouncer_effect=6).play("moves", "Break free of Brom")
    expect(table.row("Bouncer")).not_to_contain_text("Bearhugged")

    for name in ("Dell", "Cutpurse"):
        table.picture(name).tap()
    table.dice(dell_attack=15, dell_effect=5).play("moves", "Disarm Cutpurse")
    expect(table.row("Cutpurse")).to_contain_text("Disarmed")
    expect(table.part("bar").get_by_role("status")).to_contain_text("Cutpurse")

    table.pick("Brom", "Drunk")
    table.dice(brom_attack=15, brom_effect=4).play("moves", "Choke Drunk")
    expect(table.row("Drunk")).to_contain_text("Unconscious")
    table.play("bar", "End round")
    table.press("moves", "Coup de grace on Drunk")
    expect(table.part("dialog")).to_contain_text("Kill Drunk?")
    table.submit("Cancel")
    assert table.sent[-1]["action"]["type"] == "end_round"
    table.press("moves", "Coup de grace on Drunk")
    table.play("dialog", "Coup de grace on Drunk")
    expect(table.row("Drunk")).to_contain_text("Dead")
    assert table.page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


def test_chances_and_the_chart_are_the_services_and_come_only_when_asked_for(table, service):
    asked = []
    table.page.on("request", lambda request: "/odds" in request.url and asked.append(request.url))
    table.dice(brom_attack=15).play("moves", "Grab Orc")
    assert asked == []

    def odds(route, **body):
        return service.request("POST", f"/v1/encounters/crypt/{route}", json=body).json()

    table.page.get_by_label("Show chances").check()
    trip = odds("odds", action={"type": "maneuver", "actor": "brom", "target": "orc", "maneuver": "trip"})
    expect(table.part("moves").get_by_role("button", name="Trip Orc")).to_contain_text(
        trip["summary"].split(": ", 1)[-1]
    )

    table.page.get_by_label("Show chart").check()
    duel = odds("odds/duel", actor="brom", target="orc")
    expect(table.picture(duel["summary"])).to_be_visible()
    heights = table.page.locator(".stack [data-ending=pins]").evaluate_all("(all) => all.map((i) => i.style.height)")
    assert [float(each[:-1]) for each in heights] == pytest.approx([100 * r["pins"] for r in duel["rounds"]], abs=0.01)

    service.act("crypt", {"type": "setup"}, combatants=[{"id": "cora", "name": "Cora"}])
    table.pick("Cora", "Orc")
    expect(table.part("chart")).to_contain_text("An estimate, ±", timeout=60_000)


def test_a_cards_buttons_act_tell_odds_correct_guesses_and_tally_damage(table, service):
    grab(service, combatants=[{"id": "orc", "size": "medium", "hit_dice": 1, "assumed": ["size", "hit_dice"]}])
    card = table.part("card")
    card.get_by_role("button", name="Odds").first.click()
    expect(card).to_contain_text("%")
    card.get_by_role("button", name="small", exact=True).click()
    expect(table.row("Orc")).to_contain_text("small")
    card.get_by_role("button", name="change…").click()
    table.fill(**{"Hit dice": "3+1"})
    table.submit("Save")
    assert stored(service)["tokens"]["orc"]["assumed"] == {}

    card.get_by_role("button", name="Break away", exact=True).first.click()
    expect(table.page.get_by_label("Brom’s intent")).to_have_value("break")

    table.dice(brom_attack=15, brom_effect=6).play("moves", "Tackle Orc")
    table.press("card", "Apply 1 damage to Orc")
    expect(table.row("Orc")).to_contain_text("1 damage")
    table.play("card", "Undo")
    expect(table.row("Orc")).not_to_contain_text("1 damage")


def test_real_dice_are_asked_for_one_roll_at_a_time(table, service):
    before = stored(service)["revision"]
    table.press("bar", "Real dice…")
    table.part("dialog").get_by_label("Brom").check()
    table.submit("Save")
    table.press("moves", "Trip Orc")
    table.submit("Cancel")
    assert stored(service)["revision"] == before

    table.press("moves", "Trip Orc")
    for die, face in (("d20", 17), ("d6", 5)):
        table.fill(**{die: face})
        table.page.keyboard.press("Enter")
    expect(table.row("Orc")).to_contain_text("Prone")
    rolls = service.request("GET", f"/v1/encounters/crypt/log/{before + 1}").json()["rolls"]
    assert [(roll["faces"], roll["supplied"]) for roll in rolls] == [([17], True), ([5], True)]
    table.forgive("409")


def test_a_modifier_and_a_limb_go_with_the_next_action_only(table):
    table.part("moves").get_by_text("Snares, magic and modifiers").click()
    table.page.get_by_label("To hit").press_sequentially("-2")
    table.page.get_by_label("Limb to pin").select_option("leg")
    action = table.dice(brom_attack=15, brom_effect=5).play("moves", "Pin Orc")["action"]
    assert (action["modifier"], action["limb"]) == (-2, "leg")
    expect(table.page.get_by_label("To hit")).to_have_value("")
    assert "modifier" not in table.dice(brom_attack=15).play("moves", "Net on Orc")["action"]


def test_the_referee_sets_binding_ends_a_hold_and_keeps_a_captive(table, service):
    grab(service)
    table.dice(brom_attack=15, brom_binding=1, orc_attack=19, orc_binding=1)
    expect(table.picture("Brom grabs Orc.")).to_be_visible()
    table.play("bar", "End round")
    table.row("Orc").get_by_role("button", name="Binding").click()
    table.page.keyboard.type("12\n")
    expect(table.row("Orc")).to_contain_text("Pinned")

    table.press("bar", "End fight…")
    table.page.get_by_role("group", name="captives").get_by_label("Orc").check()
    table.submit("End fight")
    assert stored(service)["links"] == [{"from": "brom", "to": "orc", "kind": "hold"}]

    table.row("Orc").get_by_role("button", name="Binding").click()
    table.part("dialog").get_by_label("Held").uncheck()
    table.part("dialog").get_by_label("Prone").check()
    table.submit("Save")
    assert stored(service)["tokens"]["orc"]["statuses"] == ["prone"]
