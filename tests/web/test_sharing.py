"""The referee, two players and the overlay, each on a page of their own."""

import re
from contextlib import closing
from typing import NamedTuple

import pytest
from playwright.sync_api import expect

from tests.support.cast import dice
from tests.support.receiver import Answer, Receiver
from tests.web.tab import BROM, ORC, Tab, grab, make_link, stored
from tussle.store import open_store
from tussle.store.backup import back_up
from tussle.store.restoring import restore

pytestmark = pytest.mark.browser

SETUP = {"type": "setup"}
CORA = {"id": "cora", "name": "Cora", "strength": 13}
DRAGON = ORC | {"name": "Dragon"}


class Table(NamedTuple):
    referee: Tab
    brom: Tab
    cora: Tab
    overlay: Tab

    @property
    def links(self):
        """Each of them has just been told to poll."""
        for each in self[1:]:
            each.poll_now()
        return self[1:]

    def expect_links_to_show(self, picture):
        for each in self.links:
            expect(each.picture(picture)).to_be_visible()


@pytest.fixture
def table(new_tab, service, crypt):
    def link(role, *combatants):
        return (
            "view=" + service.request("POST", "/v1/keys", json={"role": role, "combatants": combatants}).json()["key"]
        )

    service.act(crypt, SETUP, combatants=[CORA])
    links = link("player", "brom"), link("player", "cora"), link("viewer") + "&overlay=1"
    return Table(new_tab().open(), *(new_tab().open(each) for each in links))


def open_encounter(tab, name):
    tab.poll_now()
    tab.page.get_by_label("Encounter", exact=True).select_option(name)
    expect(tab.page).to_have_title(f"{name} · Tussle")


def test_a_player_makes_the_first_move_once_the_encounter_is_shown(table):
    expect(table.brom.page.get_by_role("main")).to_contain_text("as soon as your referee shows it")
    expect(table.referee.part("standing")).to_contain_text("Players see no encounter")
    table.referee.press("standing", "Show this one")
    expect(table.referee.part("standing")).to_contain_text("Players see this encounter")

    for player, name in zip(table.links, ("Brom", "Cora"), strict=False):
        expect(player.part("standing")).to_have_text(f"You play {name}.")
        expect(player.page.get_by_label("Actor", exact=True)).to_have_value(name.lower())
    table.brom.play("moves", "Grab Orc")
    expect(table.overlay.page.get_by_role("main")).to_contain_text("Brom")

    table.referee.press("standing", "Hide it")
    expect(table.cora.page.get_by_role("main")).to_contain_text("No fight yet")


def test_making_the_first_link_shows_the_encounter_and_says_how_to_reach_phones(tab, new_tab):
    player = new_tab().open(make_link(tab, "The player of Brom", says="tussle serve --host 0.0.0.0"))

    expect(player.button("moves", "Grab Orc")).to_be_visible()


def test_share_gives_the_network_address_and_its_qr_code(tab, service):
    def listening_on_the_network(route):
        link = route.request.post_data_json["link"].replace("127.0.0.1", "192.168.1.20")
        route.continue_(post_data={"link": link})

    tab.page.route("**/phone-links", listening_on_the_network)
    tab.page.get_by_role("button", name="Share").click()
    tab.press("dialog", "Make link")
    expect(tab.part("dialog")).to_contain_text("Press Show for a QR code")
    expect(tab.picture("QR code")).to_have_count(0)
    tab.press("dialog", "Show")

    link = tab.page.get_by_role("textbox", name="Link").input_value()
    assert link.startswith(f"http://192.168.1.20:{service.port}/#view=")
    rows = service.request("POST", "/v1/phone-links", json={"link": link}).json()["links"][0]["qr_code"]
    drawn = """(path, side) => Array.from({length: side}, (_, y) =>
        Array.from({length: side}, (_, x) => +path.isPointInFill(new DOMPoint(x + 4.5, y + 4.5))).join(""))"""
    assert tab.picture("QR code").locator("path").evaluate(drawn, len(rows)) == rows
    assert tab.serious_findings() == []


@pytest.mark.parametrize("is_shown", [False, True], ids=["following the play", "shown"])
def test_tidying_another_encounter_leaves_everyone_where_they_are(table, service, is_shown):
    grab(service, "lair", combatants=[BROM, DRAGON, CORA])
    grab(service)
    if is_shown:
        table.referee.poll_now()
        table.referee.press("standing", "Keep them here")
    open_encounter(table.referee, "lair")
    expect(table.referee.part("standing")).to_contain_text("Players see “crypt”")
    table.referee.press("bar", "End fight…")
    table.referee.submit("End fight")
    if is_shown:
        table.referee.play("bar", "End round")

    service.act("crypt", SETUP, combatants=[ORC | {"name": "Old orc"}])
    table.expect_links_to_show("Brom grabs Old orc.")
    assert table.cora.play("moves", "Grab Old orc")["encounter"] == "crypt"


def test_links_find_the_fight_after_any_amount_of_set_up_elsewhere(table, service):
    grab(service)
    for number in range(31):
        service.act("lair", SETUP, combatants=[DRAGON | {"hit_dice": number}])
    for each in table.links:
        each.page.reload()

    table.expect_links_to_show("Brom grabs Orc.")


def test_a_link_that_names_its_encounter_stays_there(new_tab, service, crypt):
    service.act("lair", SETUP, combatants=[DRAGON])
    service.request("PUT", "/v1/showing", json={"encounter": "lair"})
    key = service.request("POST", "/v1/keys", json={"role": "viewer"}).json()["key"]

    expect(new_tab().open(f"view={key}&encounter=crypt").row("Orc")).to_be_visible()


def test_an_option_is_changed_for_one_encounter_and_shown_even_if_it_equals_the_campaigns(tab, service):
    tab.page.get_by_role("button", name="Options").click()
    tab.press("dialog", "For this encounter only…")
    tab.page.get_by_label("Natural rolls").select_option(label="On")
    tab.fill(**{"Rounds in a turn": 60})
    tab.submit("Save")
    tab.page.reload()

    expect(tab.part("standing")).to_contain_text("Here only: Natural rolls (On), Rounds in a turn (60)")
    assert service.request("GET", "/v1/options").json()["stated"] == {}
    tab.part("standing").get_by_role("button", name="Here only").click()
    tab.page.get_by_label("Natural rolls").select_option(label="As usual: On")
    tab.submit("Save")
    assert stored(service)["rulings"] == {"rounds_per_turn": 60}
    tab.play("bar", "Undo")
    expect(tab.part("standing")).to_contain_text("Natural rolls (On)")


def test_a_webhooks_health_stays_true_in_its_dialog_and_shows_outside_it(tab, service):
    status = [200]
    with Receiver(lambda *_: Answer(status[0])) as receiver:
        hook = service.request("POST", "/v1/webhooks", json={"url": receiver.url, "name": "Log"}).json()["id"]
        tab.page.get_by_role("button", name="Webhooks").click()
        tab.press("dialog", "Test")
        dialog = tab.part("dialog")
        expect(dialog).to_contain_text("The test message arrived.")
        status[0] = 500
        grab(service)
        expect(dialog).to_contain_text(re.compile("1 waiting.*500"))
        expect(dialog).not_to_contain_text("The test message arrived.")
        expect(tab.part("standing")).to_contain_text("Webhook “Log” is failing")
        status[0] = 200
        service.request("POST", f"/v1/webhooks/{hook}/replay")
        expect(dialog).not_to_contain_text("waiting")
        expect(tab.part("standing")).not_to_contain_text("Webhook")
    tab.press("dialog", "Pause")
    expect(dialog).to_contain_text("while it is paused are never sent")
    tab.page.reload()
    expect(tab.part("standing")).to_contain_text("Webhook “Log” is paused")


def test_signing_out_signs_out_every_tab_of_the_referee_but_no_player(tab, new_tab):
    second = new_tab(same_profile_as=tab).open()
    player = new_tab(same_profile_as=tab).open(make_link(tab, "The player of Brom"))
    second.page.get_by_role("button", name="Foundry").click()
    tab.page.get_by_role("button", name="Sign out").click()

    expect(second.page.get_by_role("heading", name="Sign in")).to_be_visible()
    expect(second.page.locator("body")).not_to_contain_text(re.compile("Orc|Pairing text"))
    expect(player.row("Orc")).to_be_visible()


def test_rolling_in_secret_survives_a_reload(table, service):
    grab(service)
    table.referee.page.get_by_label("Roll in secret").check()
    table.referee.page.reload()
    expect(table.referee.part("bar").get_by_text("in secret", exact=True)).to_be_visible()
    table.referee.dice(brom_attack=15, brom_binding=1, orc_attack=2).play("bar", "End round")

    table.expect_links_to_show("Brom holds Orc.")
    for each in table.links:
        expect(each.page.get_by_role("main")).not_to_contain_text("End of round")
    for _ in range(2):
        table.referee.play("bar", "Undo")
    expect(table.links[0].page.locator("#log .undone")).to_contain_text("Brom grabs Orc")


def test_a_stopped_service_fades_the_overlay_and_gives_each_page_its_own_advice(table, service):
    grab(service)
    table.expect_links_to_show("Brom grabs Orc.")
    service.kill()

    expect(table.overlay.page.get_by_role("status")).to_have_text("Connection lost")
    expect(table.overlay.page.get_by_role("article")).to_have_css("opacity", "0.25")
    expect(table.referee.page.get_by_role("alert")).to_contain_text("tussle serve")
    expect(table.brom.page.get_by_role("alert")).to_contain_text("ask your referee")
    expect(table.brom.page.locator("body")).not_to_contain_text("tussle serve")
    service.start()
    expect(table.overlay.page.get_by_role("article")).to_have_css("opacity", "1")
    for each in table:
        each.poll_now()
        each.allow_failed_requests("net::ERR_")


def test_a_hung_service_is_announced_before_the_request_gives_up(tab):
    held = []
    tab.page.route("**/v1/campaign", lambda route: held.append(route), times=1)
    tab.poll_now()
    expect(tab.page.get_by_role("alert")).to_contain_text("not answering")
    held[0].continue_()  # This would fail if the page had given the request up.
    expect(tab.page.get_by_role("alert")).to_be_empty()


def test_hiding_monsters_numbers_takes_them_off_old_cards_at_the_next_poll(table, service):
    service.request("PATCH", "/v1/options", json={"public_numbers": True})
    grab(service)
    service.act("crypt", {"type": "end_round"}, dice=dice(brom_attack=15, brom_binding=1, orc_attack=2))
    numbers = re.compile(r"/ ?11|vs 12")
    for each in table.links:
        expect(each.page.get_by_role("article").first).to_contain_text(numbers)
    service.request("PATCH", "/v1/options", json={"public_numbers": False})

    for each in table.links:
        expect(each.page.get_by_role("main")).not_to_contain_text(numbers)
        expect(each.page.get_by_role("article").first).to_contain_text("Brom")


def test_a_player_tells_apart_two_monsters_of_one_name_and_picks_either_in_one_click(table, service):
    grab(service, combatants=[ORC | {"public_name": "Guard"}, DRAGON | {"id": "second", "public_name": "Guard"}])
    table.cora.poll_now()
    table.cora.press("roster", "Guard (2)")

    assert table.cora.play("moves", "Grab Guard")["action"] == {"type": "grab", "actor": "cora", "target": "second"}


def test_a_dead_link_gives_a_player_no_command_to_run(new_tab):
    player = new_tab().open("view=revoked")

    expect(player.page.get_by_role("main")).to_contain_text("Ask your referee for a new one")
    expect(player.page.locator("code")).to_have_count(0)
    player.allow_failed_requests("401")


def test_a_fault_in_the_storage_gives_a_player_no_command_to_run(new_tab, service, crypt):
    key = service.request("POST", "/v1/keys", json={"role": "viewer"}).json()["key"]
    player = new_tab()
    fault = {"status": 503, "code": "storage_damaged", "detail": "Run `tussle restore`."}
    player.page.route("**/v1/campaign", lambda route: route.fulfill(status=503, json=fault))

    expect(player.open(f"view={key}").page.get_by_role("alert")).to_contain_text("Tell your referee.")
    player.reset()


def test_every_page_starts_afresh_when_a_backup_is_restored(table, service, tmp_path):
    grab(service)
    with closing(open_store(service.data_dir)) as store:
        backup = back_up(store, tmp_path / "backup.sqlite3")
    service.act("crypt", {"type": "adjust", "target": "orc", "add": ["prone"]})
    for each in table:
        expect(each.page.get_by_role("article").first).to_contain_text("now prone")
    held = []
    for each in table:  # No page may see the cursor go back.
        each.page.route("**/v1/campaign", lambda route: held.append(route), times=1)
        with each.page.expect_request("**/v1/campaign"):
            each.poll_now()
    restore(backup, service.data_dir)
    service.act("crypt", {"type": "adjust", "target": "orc", "add": ["crippled"]})
    for route in held:
        route.continue_()

    for each in table:
        expect(each.page.get_by_role("main")).to_contain_text("now crippled")
        expect(each.page.get_by_role("main")).not_to_contain_text("now prone")
