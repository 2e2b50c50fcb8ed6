import shutil

import pytest
from playwright.sync_api import expect

from tests.web.table import BROM, ORC, grab, stored

pytestmark = pytest.mark.browser


def test_a_fight_is_played_by_keyboard_and_focus_survives_changes_made_elsewhere(table, service):
    table.button("moves", "Grab Orc").focus()
    table.dice(brom_attack=15).page.keyboard.press("Enter")
    expect(table.button("moves", "Bind Orc")).to_be_focused()
    table.page.keyboard.press("Tab")
    service.act("crypt", {"type": "adjust", "target": "orc", "binding": 5})
    expect(table.row("Orc")).to_contain_text("5 / 11")
    expect(table.button("moves", "Escape from Orc")).to_be_focused()
    table.page.keyboard.press("Space")
    expect(table.page.get_by_label("Brom’s intent")).to_have_value("escape")

    table.button("roster", "Edit Orc").press("Enter")
    table.part("dialog").get_by_label("Name", exact=True).fill("Half-typed")
    service.act("crypt", {"type": "adjust", "target": "orc", "binding": 6})
    expect(table.page.locator("#roster")).to_contain_text("6 / 11")
    expect(table.page.locator(":focus")).to_have_value("Half-typed")
    table.page.keyboard.press("Escape")
    expect(table.button("roster", "Edit Orc")).to_be_focused()


def test_a_double_click_acts_once_even_if_the_reply_comes_between_its_halves(table, service):
    table.dice(brom_attack=15).button("moves", "Grab Orc").dblclick()
    expect(table.picture("Brom grabs Orc.")).to_be_visible()
    table.play("bar", "End round")
    expect(table.part("bar")).to_contain_text("Round 2")
    table.page.mouse.down(click_count=2)
    table.page.mouse.up(click_count=2)
    table.play("bar", "Undo")
    assert [body["action"]["type"] for body in table.sent] == ["grab", "end_round", "undo"]


def test_an_action_whose_reply_is_lost_happens_once(table, service):
    def lose_the_reply(route):
        route.fetch()
        route.abort()

    table.page.route("**/actions", lose_the_reply, times=1)
    table.play("bar", "End round")
    assert len(table.sent) == 2
    assert stored(service)["round"] == 2
    expect(table.page.get_by_role("alert")).to_be_empty()
    table.forgive("ERR_FAILED")


def test_a_refusal_is_explained(table, service):
    def somebody_gets_in_first(route):
        grab(service)
        route.fallback()

    table.page.route("**/actions", somebody_gets_in_first, times=1)
    table.press("moves", "Grab Orc")
    expect(table.page.get_by_role("alert")).to_contain_text("already")
    expect(table.button("moves", "Bind Orc")).to_be_visible()
    table.forgive("409")


def test_the_page_carries_on_after_a_restart_and_after_the_database_is_replaced(table, service):
    table.dice(brom_attack=15).play("moves", "Grab Orc")
    service.kill()
    expect(table.page.get_by_role("alert")).to_contain_text("not answering")
    service.start()
    expect(table.page.get_by_role("alert")).to_be_empty()
    table.play("moves", "Escape from Orc")

    service.kill()
    expect(table.page.get_by_role("alert")).to_contain_text("not answering")
    shutil.rmtree(service.data_dir)
    service.start()
    service.act("crypt", {"type": "setup"}, combatants=[BROM, ORC | {"name": "Troll"}])
    for _ in range(3):
        service.act("crypt", {"type": "end_round"})
    expect(table.part("log")).to_contain_text("End of round 3")
    expect(table.part("log")).not_to_contain_text("Orc")
    table.forgive("net::ERR_")


def test_a_long_log_shows_its_end_and_the_rest_on_request(new_tab, service, crypt):
    for _ in range(35):
        service.act(crypt, {"type": "end_round"})
    table = new_tab().open()
    expect(table.part("log").get_by_role("article")).to_have_count(30)
    table.press("log", "Show earlier")
    expect(table.part("log").get_by_role("article")).to_have_count(35)
    expect(table.button("log", "Show earlier")).to_have_count(0)
