import json
import shutil

import pytest
from playwright.sync_api import expect

from tests.web.tab import BROM, ORC, grab, stored

pytestmark = pytest.mark.browser


def test_a_fight_is_played_by_keyboard_and_focus_survives_changes_made_elsewhere(tab, service):
    tab.button("moves", "Grab Orc").focus()
    tab.dice(brom_attack=15).page.keyboard.press("Enter")
    expect(tab.button("moves", "Bind Orc")).to_be_focused()
    tab.page.keyboard.press("Tab")
    service.act("crypt", {"type": "adjust", "target": "orc", "binding": 5})
    tab.poll_now()
    expect(tab.row("Orc")).to_contain_text("5 / 11")
    expect(tab.button("moves", "Escape from Orc")).to_be_focused()
    tab.page.keyboard.press("Space")
    expect(tab.page.get_by_label("Brom’s intent")).to_have_value("escape")

    tab.button("roster", "Edit Orc").press("Enter")
    tab.part("dialog").get_by_label("Name", exact=True).fill("Half-typed")
    service.act("crypt", {"type": "adjust", "target": "orc", "binding": 6})
    tab.poll_now()
    expect(tab.page.locator("#roster")).to_contain_text("6 / 11")
    expect(tab.page.locator(":focus")).to_have_value("Half-typed")
    tab.page.keyboard.press("Escape")
    expect(tab.button("roster", "Edit Orc")).to_be_focused()


def test_a_double_click_acts_once_even_if_the_reply_comes_between_its_halves(tab, service):
    tab.dice(brom_attack=15).button("moves", "Grab Orc").dblclick()
    expect(tab.picture("Brom grabs Orc.")).to_be_visible()
    tab.play("bar", "End round")
    expect(tab.part("bar")).to_contain_text("Round 2")
    tab.page.mouse.down(click_count=2)
    tab.page.mouse.up(click_count=2)
    tab.play("bar", "Undo")
    assert [body["action"]["type"] for body in tab.sent] == ["grab", "end_round", "undo"]


def test_an_action_whose_reply_is_lost_happens_once(tab, service):
    tab.lose_replies(times=1)
    tab.play("bar", "End round")
    assert len(tab.sent) == 2
    assert stored(service)["round"] == 2
    expect(tab.page.get_by_role("alert")).to_be_empty()
    tab.allow_failed_requests("ERR_FAILED")


def test_a_refusal_is_explained(tab, service):
    def somebody_gets_in_first(route):
        grab(service)
        route.fallback()

    tab.page.route("**/actions", somebody_gets_in_first, times=1)
    tab.press("moves", "Grab Orc")
    expect(tab.page.get_by_role("alert")).to_contain_text("already")
    expect(tab.button("moves", "Bind Orc")).to_be_visible()
    tab.allow_failed_requests("409")


def test_the_page_carries_on_after_a_restart_and_after_the_database_is_replaced(tab, service):
    tab.dice(brom_attack=15).play("moves", "Grab Orc")
    service.kill()
    expect(tab.page.get_by_role("alert")).to_contain_text("not answering")
    service.start()
    expect(tab.page.get_by_role("alert")).to_be_empty()
    tab.play("moves", "Escape from Orc")

    service.kill()
    expect(tab.page.get_by_role("alert")).to_contain_text("not answering")
    shutil.rmtree(service.data_dir)
    service.start()
    service.act("crypt", {"type": "setup"}, combatants=[BROM, ORC | {"name": "Troll"}])
    for _ in range(3):
        service.act("crypt", {"type": "end_round"})
    expect(tab.part("log")).to_contain_text("End of round 3")
    expect(tab.part("log")).not_to_contain_text("Orc")
    tab.allow_failed_requests("net::ERR_")


def test_a_long_log_shows_its_end_and_the_rest_on_request(new_tab, service, crypt):
    for _ in range(35):
        service.act(crypt, {"type": "end_round"})
    tab = new_tab().open()
    expect(tab.part("log").get_by_role("article")).to_have_count(30)
    tab.press("log", "Show earlier")
    expect(tab.part("log").get_by_role("article")).to_have_count(35)
    expect(tab.button("log", "Show earlier")).to_have_count(0)


def test_what_the_first_release_kept_in_the_browser_is_still_read(new_tab, service, crypt):
    kept = {
        "tussle.key": json.dumps(service.key),
        "tussle.encounter": '"crypt"',
        "tussle.theme": '"dark"',
        "tussle.showChances": "true",
        "tussle.showChart": "true",
        "tussle.pause": "true",
        "tussle.dice.crypt": '["brom"]',
        "tussle.damage.crypt": '[{"action":"a1","who":"orc","amount":3}]',
    }
    grab(service)
    grab(service, "lair", combatants=[BROM, ORC])
    tab = new_tab().reset()
    tab.page.evaluate("(kept) => Object.assign(localStorage, kept)", kept)
    tab.page.goto(service.url)
    expect(tab.row("Orc")).to_contain_text("3 damage")
    expect(tab.page.locator("html")).to_have_attribute("data-theme", "dark")
    for label in ("Show chances", "Show chart", "Pause for choices"):
        expect(tab.page.get_by_label(label)).to_be_checked()
    tab.press("bar", "Real dice: 1")
    expect(tab.part("dialog").get_by_label("Brom")).to_be_checked()
