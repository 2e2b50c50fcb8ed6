import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.cast import dice
from tests.web.tab import BROM, ORC, PHONE, grab, stored

pytestmark = pytest.mark.browser

SETUP = {"type": "setup"}
CORA = {"id": "x7f3", "name": "Cora"}  # Her Strength is blank.


def names(service):
    return [token["name"] for token in stored(service)["tokens"].values()]


def add(tab, **fields):
    tab.press("roster", "Add a combatant")
    tab.fill(**fields)
    tab.submit("Add")


def roll(tab, prompt, *faces):
    expect(tab.part("dialog").get_by_role("heading")).to_have_text(prompt)
    for die, face in zip(tab.part("dialog").get_by_role("spinbutton").all(), faces, strict=True):
        die.fill(str(face))
    tab.press("dialog", "Use this roll")


def test_end_fight_is_one_step_and_keeps_a_rolled_strength_with_real_dice_and_a_lost_reply(tab, service):
    service.act("crypt", SETUP, combatants=[CORA], dice=dice(x7f3_strength=[1, 1, 1]))
    tab.poll_now()
    expect(tab.row("Cora")).to_be_visible()
    tab.use_real_dice("Cora")
    before = stored(service)
    tab.lose_replies(times=1)
    tab.press("bar", "End fight…")
    tab.submit("End fight")

    after = stored(service)
    assert {body["action"]["type"] for body in tab.sent} == {"end_fight"}
    assert after["revision"] == before["revision"] + 1
    assert [(each["name"], each["strength"]) for each in after["tokens"].values()] == [("Brom", 16), ("Cora", 4)]
    tab.play("bar", "Undo")
    assert names(service) == ["Brom", "Orc", "Cora"]
    tab.allow_failed_requests("ERR_FAILED")


def test_pressing_end_fight_again_after_every_reply_was_lost_ends_it_once(tab, service):
    before = stored(service)["revision"]
    tab.lose_replies(times=4)
    tab.press("bar", "End fight…")
    tab.press("dialog", "End fight")
    expect(tab.part("dialog").get_by_role("alert")).to_contain_text("did not answer")
    tab.submit("End fight")

    assert (stored(service)["revision"], names(service)) == (before + 1, ["Brom"])
    tab.allow_failed_requests("ERR_FAILED")


def test_fallen_monsters_leave_at_the_end_of_a_fight_and_so_does_anyone_unticked(tab, service):
    monsters = {"Rat": ["dead"], "Wolf": ["prone"], "Thug": ["unconscious"]}
    for name, conditions in monsters.items():
        entry = ORC | {"id": name, "name": name, "hit_points": 0 if name == "Wolf" else 5}
        service.act("crypt", {"type": "adjust", "target": name, "add": conditions}, combatants=[entry])
    service.act("crypt", {"type": "adjust", "target": "x7f3", "add": ["dead"]}, combatants=[CORA])
    tab.poll_now()
    expect(tab.row("Cora")).to_be_visible()
    tab.press("bar", "End fight…")
    tab.part("dialog").get_by_label("Cora").uncheck()
    tab.submit("End fight")

    assert names(service) == ["Brom", "Thug"]


@pytest.mark.parametrize(("typed", "faces"), [("1-6", [5]), ("2-8", [4, 3])])
def test_damage_typed_as_a_range_is_rolled_as_dice(tab, typed, faces):
    tab.press("roster", "Edit Orc")
    tab.page.get_by_label("Weapon in hand").select_option("large")
    tab.fill(**{"Weapon’s damage": typed})
    tab.submit("Save")
    tab.press("moves", "Swap actor and target")

    assert tab.dice(orc_attack=19, orc_damage=faces).play("moves", "Attack Brom")["tokens"]["brom"]["damage"] == sum(
        faces
    )


def test_a_modifier_on_an_intent_is_shown_until_it_is_cleared(tab, service):
    def bonuses():
        reply = tab.dice(brom_attack=15, brom_binding=1, orc_attack=2).play("bar", "End round")
        return [each["value"] for each in reply["rolls"][0]["modifiers"]]

    tab.dice(brom_attack=15).play("moves", "Grab Orc")
    for clear in ("button", "zero"):
        tab.set_modifier(3)
        tab.play("moves", "Bind Orc")
        expect(tab.row("Brom")).to_contain_text("+3 to hit each round")
        assert bonuses() == [4, 3]
        if clear == "zero":
            tab.set_modifier(0)
            tab.play("moves", "Bind Orc")
        else:
            tab.play("roster", "Clear Brom’s modifier")
        expect(tab.row("Brom")).not_to_contain_text("each round")
    assert bonuses() == [4]


def test_a_modifier_survives_a_reload_and_goes_with_a_button_on_a_card(tab):
    tab.dice(brom_attack=1).play("moves", "Grab Orc")
    tab.set_modifier(2)
    tab.page.reload()
    expect(tab.part("bar")).to_contain_text("Next action: +2 to hit")
    tab.dice(brom_attack=15).part("card").get_by_role("button", name="Grab").first.click()

    expect(tab.part("bar")).not_to_contain_text("Next action")
    assert tab.sent[-1]["action"]["modifier"] == 2


def test_undo_says_what_it_takes_back_and_takes_back_an_add_an_edit_and_a_defeat(tab, service):
    tab.dice(brom_attack=15).play("moves", "Grab Orc")
    before = stored(service)
    add(tab, Name="Goblin")
    tab.press("roster", "Edit Brom")
    tab.fill(Strength=3)
    tab.submit("Save")
    tab.press("roster", "Edit Orc")
    tab.page.get_by_label("Has no hit points left").check()
    tab.submit("Save")

    for mistake in ("the defeat of Orc", "the change to Brom", "adding Goblin"):
        expect(tab.button("bar", "Undo")).to_have_accessible_description(f"Undo takes back {mistake}.")
        tab.play("bar", "Undo")
    expect(tab.button("bar", "Undo")).to_have_accessible_description("Undo takes back Brom's “Grab” on Orc.")
    assert [stored(service)[part] for part in ("tokens", "combatants", "links")] == [
        before[part] for part in ("tokens", "combatants", "links")
    ]


def test_hit_points_are_asked_for_once_then_kept_for_every_browser_and_undone(tab, new_tab):
    tab.dice(brom_attack=15, brom_effect=6).play("moves", "Tackle Orc")
    tab.press("card", "Apply 1 damage to Orc")
    tab.fill(**{"Hit points before the damage": 6})
    tab.submit("Save")
    tab.dice(brom_attack=15, brom_effect=6).play("moves", "Tackle Orc")
    expect(new_tab().open().row("Orc")).to_contain_text("4 hp")
    expect(tab.part("log").get_by_role("button", name="Apply")).to_have_count(0)

    tab.row("Orc").get_by_role("button", name="hit points").click()
    tab.page.keyboard.type("5\n")
    expect(tab.row("Orc")).to_contain_text(re.compile("−1 hp.*Defeated"))
    for left in ("4 hp", "5 hp"):
        tab.play("bar", "Undo")
        expect(tab.row("Orc")).to_contain_text(left)


def test_an_old_tally_is_carried_into_hit_points_and_comes_back_on_undo(tab):
    wounds = json.dumps([{"action": "a1", "who": "orc", "amount": 3}])
    tab.page.evaluate("(wounds) => localStorage.setItem('tussle.damage.crypt', wounds)", wounds)
    tab.page.reload()
    tab.row("Orc").get_by_role("button", name="3 damage").click()
    tab.page.keyboard.type("8\n")
    expect(tab.row("Orc")).to_contain_text("5 hp")
    tab.play("bar", "Undo")
    expect(tab.row("Orc")).to_contain_text("3 damage")


@pytest.mark.parametrize("replies", ["quick", "held back"])
def test_three_presses_of_undo_take_back_three_actions(tab, service, replies):
    for _ in range(4):
        service.act("crypt", {"type": "end_round"})
    tab.poll_now()
    expect(tab.part("bar")).to_contain_text("Round 5")
    held = []
    if replies == "held back":
        tab.page.route("**/actions", lambda route: held.append(route), times=1)
    tab.button("bar", "Undo").hover()
    for count in (1, 2, 3):  # The browser counts clicks this close together as a double and a triple click.
        tab.page.mouse.down(click_count=count)
        tab.page.mouse.up(click_count=count)
        tab.page.wait_for_timeout(350)
    for route in held:
        route.continue_()

    expect(tab.part("bar")).to_contain_text("Round 2")


def test_later_copies_carry_on_the_numbering(tab, service):
    for copies in (6, 2, 1):
        add(tab, **{"Name": "Goblin", "How many": copies})
    add(tab, Name="Orc")

    assert names(service)[2:] == [*(f"Goblin {number}" for number in range(1, 10)), "Orc 2"]


def test_descending_armour_class_and_thac0_stay_as_they_were_entered(tab, new_tab):
    add(tab, **{"Name": "Aldric", "or descending AC": 2, "or THAC0": 17})
    other = new_tab().open()
    expect(other.row("Aldric")).to_contain_text("AC 2 · THAC0 17")
    expect(other.row("Brom")).to_contain_text("AC 14 · +4 to hit")
    other.press("roster", "Edit Aldric")
    expect(other.page.get_by_label("or descending AC")).to_have_value("2")
    expect(other.page.get_by_label("Ascending AC")).to_have_value("")

    tab.page.get_by_role("button", name="New encounter").click()
    tab.page.get_by_role("textbox", name="Name").fill("Gate")
    tab.page.get_by_label("Bring the 2 characters").check()
    tab.submit("Start")
    expect(tab.row("Orc")).to_have_count(0)
    expect(tab.row("Aldric")).to_contain_text("AC 2 · THAC0 17")


def test_real_dice_say_what_each_roll_is_for_in_the_lists_order(tab, service):
    aldric = {"id": "a", "name": "Aldric", "strength": 10, "weapon": {"kind": "large"}}
    grab(service, combatants=[aldric])
    service.act("crypt", {"type": "grab", "actor": "a", "target": "orc"}, dice=dice(a_attack=19))
    tab.poll_now()
    expect(tab.row("Aldric")).to_contain_text("Grappling")
    tab.use_real_dice("Brom", "Orc", "Aldric")
    tab.press("bar", "End round")
    roll(tab, "Brom rolls 1d20 to bind Orc", 18)
    roll(tab, "Orc rolls 1d20 to bind Brom", 2)
    roll(tab, "Aldric rolls 1d20 to bind Orc", 19)
    roll(tab, "Brom rolls 1d6 for Binding on Orc", 1)
    roll(tab, "Aldric rolls 1d6 for Binding on Orc", 2)
    expect(tab.row("Orc")).to_contain_text("5 / 11")

    service.act("crypt", {"type": "release", "actor": "a"})
    service.act("crypt", {"type": "clear", "target": "a", "status": "grappling"})
    tab.pick("Aldric", "Orc")
    tab.press("moves", "Attack Orc")
    roll(tab, "Aldric rolls 1d20 to hit Orc (Attack)", 2)
    expect(tab.part("dialog").get_by_role("listitem")).to_have_text(["It hits Brom", "It hits nobody"])
    roll(tab, "Aldric rolls 1d2 for where the blow at Orc goes", 2)
    expect(tab.part("card")).to_contain_text("misses")
    tab.allow_failed_requests("409")


def test_the_chart_of_a_pile_says_that_it_supposes_the_grab_and_explains_each_ending(tab, service):
    grab(service, combatants=[CORA | {"strength": 9}])
    tab.poll_now()
    tab.pick("Cora", "Orc")
    tab.page.get_by_label("Show chart").check()
    chart = tab.part("chart")
    expect(chart).to_contain_text(re.compile("An estimate.*supposing that Cora’s grab lands"), timeout=60_000)
    expect(chart.locator(".legend")).not_to_contain_text(re.compile(r"Both\s*0%"))

    tab.pick("Brom", "Orc")
    expect(chart).to_contain_text("“Both” means that Brom pins Orc while Orc pins Brom.")
    expect(chart).not_to_contain_text("supposing")


def test_the_screen_leads_a_newcomer_from_a_sample_to_a_pin_and_a_throw(new_tab):
    tab = new_tab().open()
    tab.load_sample("Take him alive")
    moves = tab.part("moves")
    expect(moves).to_contain_text("To pin Orc, start with Grab.")
    expect(moves.get_by_role("button", name="Pin")).to_contain_text("Pin a limb")
    assert moves.locator(".offers button").count() == moves.locator(".offers button small").count()
    tab.dice(brom_attack=15).play("moves", "Grab Orc")
    expect(moves).to_contain_text("Orc is pinned once Binding passes 11.")
    for _ in range(2):
        tab.dice(brom_attack=15, brom_binding=5, orc_attack=2).play("moves", "End the round")
    expect(moves).to_contain_text("Orc is pinned. Choose Throw or Harm")
    tab.play("moves", "Throw Orc down")
    tab.dice(brom_attack=15, brom_damage=3, orc_attack=2).play("moves", "End the round")

    expect(tab.row("Orc")).to_contain_text(re.compile("5 hp.*Prone"))


def test_the_form_refuses_a_blank_name_and_a_weapons_details_with_no_weapon(tab):
    tab.press("roster", "Add a combatant")
    tab.part("dialog").get_by_text("More", exact=True).click()
    tab.fill(**{"Name": "   ", "Weapon’s bonus to hit": 1})
    tab.press("dialog", "Add")

    assert tab.page.locator("dialog [name]:invalid").evaluate_all("(all) => all.map((each) => each.name)") == [
        "name",
        "weapon/kind",
    ]
    assert tab.sent == []


def test_a_paused_round_is_explained_before_any_form_opens(tab, service):
    grab(service)
    service.act("crypt", {"type": "end_round", "pause": True})
    tab.poll_now()
    expect(tab.button("bar", "Finish round")).to_be_visible()
    for name in ("Add a combatant", "Edit Orc", "adjust Orc", "End fight…"):
        tab.page.get_by_role("button", name=name).click()
        expect(tab.page.get_by_role("alert")).to_contain_text("Press Finish round")
        tab.page.get_by_role("button", name="Dismiss").click()
    expect(tab.page.locator("dialog")).to_have_count(0)


def test_end_round_is_two_keys_from_the_top_of_the_page(tab):
    tab.page.reload()
    expect(tab.row("Orc")).to_be_visible()
    tab.page.keyboard.press("Tab")
    tab.page.keyboard.press("Enter")
    expect(tab.button("bar", "End round")).to_be_focused()


def test_a_phones_bar_names_new_statuses(new_tab, service):
    grab(service, combatants=[BROM, ORC])
    service.act("crypt", {"type": "adjust", "target": "orc", "binding": 10})
    service.act("crypt", {"type": "end_round"}, dice=dice(brom_attack=15, brom_binding=6, orc_attack=2))

    expect(new_tab(**PHONE).open().part("bar").get_by_text("Orc: held and pinned.")).to_be_visible()
