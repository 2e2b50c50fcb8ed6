import pytest
from playwright.sync_api import expect

from tests.web.table import BROM, ORC, grab, stored

pytestmark = pytest.mark.browser


def make_link(table, kind):
    table.page.get_by_role("button", name="Share").click()
    table.page.get_by_label("Link for").select_option(label=kind)
    table.press("dialog", "Make link")
    table.press("dialog", "Show")
    link = table.page.get_by_role("textbox", name="Link").input_value()
    table.submit("Close")
    return link.partition("#")[2]


def test_the_key_leaves_the_address_and_shows_only_when_asked_for(table, service):
    assert table.page.url == f"{service.url}/"
    table.page.reload()
    table.page.get_by_role("button", name="Foundry").click()
    pairing = table.page.get_by_role("textbox", name="Pairing text")
    assert service.key not in pairing.input_value() + table.page.content()
    table.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    table.press("dialog", "Copy")
    expect(table.button("dialog", "Copied")).to_be_visible()
    assert table.page.evaluate("navigator.clipboard.readText()") == f"{service.url}/#key={service.key}"
    table.press("dialog", "Show")
    expect(pairing).to_have_value(f"{service.url}/#key={service.key}")


def test_without_a_key_the_page_explains_how_to_sign_in(new_tab, service, crypt):
    table = new_tab()
    table.page.goto(service.url)
    expect(table.page.get_by_role("main")).to_contain_text("tussle pair")
    for typed, answer in (("wrong", "That key is wrong"), (f" {service.url}/#key={service.key} ", "Brom")):
        table.page.get_by_label("Pairing link or key").fill(typed)
        table.page.keyboard.press("Enter")
        expect(table.page.get_by_role("main")).to_contain_text(answer)

    table.open("key=mistyped")
    expect(table.page.get_by_role("alert")).to_contain_text("The last one is still in use")
    table.page.get_by_role("button", name="Sign out").click()
    table.page.reload()
    expect(table.page.get_by_role("heading", name="Sign in")).to_be_visible()
    assert service.key not in table.page.evaluate("JSON.stringify(localStorage)")
    table.forgive("401")


def test_the_player_view_keeps_secrets_and_leaves_the_referee_signed_in(table, new_tab, service):
    service.act("crypt", {"type": "setup"}, combatants=[{"id": "orc", "name": "Doppelganger", "public_name": "Orc"}])
    players = new_tab(beside=table).open(make_link(table, "Player view (read-only)"))
    table.dice(brom_attack=15).play("moves", "Grab Doppelganger")
    table.page.get_by_label("Roll in secret").check()
    table.dice(brom_attack=15, brom_binding=1, orc_attack=1).play("bar", "End round")

    expect(players.picture("Brom holds Orc.")).to_be_visible()
    expect(players.row("Orc")).to_contain_text("loose")
    expect(players.part("log")).to_contain_text("Brom grabs Orc")
    expect(players.part("log")).not_to_contain_text("End of round")
    assert "Doppelganger" not in players.page.content()
    assert "/ 11" not in players.page.inner_text("body")
    expect(players.page.get_by_role("main").get_by_role("button")).to_have_count(0)

    table.page.reload()
    table.page.get_by_role("button", name="Share").click()
    table.press("dialog", "Revoke")
    table.press("dialog", "Revoke")
    expect(players.page.get_by_role("main")).to_contain_text("This link no longer works")
    players.page.reload()
    expect(players.page.get_by_role("main")).to_contain_text("This link no longer works")
    players.forgive("401")


def test_no_link_for_viewing_shows_the_referees_view(table, new_tab, service):
    viewer = service.request("POST", "/v1/keys", json={"role": "viewer"}).json()["key"]
    grab(service)
    other = new_tab(beside=table).open(f"key={viewer}")
    expect(other.row("Orc")).to_contain_text("free")
    expect(other.page.get_by_role("button", name="End round")).to_have_count(0)
    other.open(f"view={service.key}")
    expect(other.page.get_by_role("main")).to_contain_text("holds a referee’s key")
    table.page.reload()
    expect(table.button("bar", "End round")).to_be_visible()


def test_the_overlay_is_transparent_and_follows_the_play_but_not_the_preparation(table, new_tab, service):
    grab(service)
    stream = new_tab().open(make_link(table, "Stream overlay (transparent)"))
    expect(stream.picture("Brom grabs Orc.")).to_be_visible()
    backgrounds = "[document.documentElement, document.body].map((each) => getComputedStyle(each).backgroundColor)"
    assert stream.page.evaluate(backgrounds) == ["rgba(0, 0, 0, 0)"] * 2
    expect(stream.page.get_by_role("button")).to_have_count(0)

    service.act("lair", {"type": "setup"}, combatants=[BROM, ORC | {"name": "Dragon"}])
    stream.page.reload()
    expect(stream.picture("Brom grabs Orc.")).to_be_visible()
    grab(service, "lair")
    expect(stream.picture("Brom grabs Dragon.")).to_be_visible()


def test_a_players_link_acts_for_his_own_combatant_only(table, new_tab, service):
    grab(service)
    player = new_tab().open(make_link(table, "The player of Brom"))
    player.pick("Brom", "Orc")
    player.play("moves", "Escape from Orc")
    assert stored(service)["wrestlers"]["brom"]["intent"] == "escape"
    player.press("moves", "Swap actor and target")
    expect(player.part("moves")).to_contain_text("You do not play Orc")
    expect(player.page.get_by_role("button", name="End round")).to_have_count(0)
