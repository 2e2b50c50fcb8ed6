import pytest
from playwright.sync_api import expect

from tests.web.tab import BROM, ORC, grab, make_link, stored

pytestmark = pytest.mark.browser


def test_the_key_leaves_the_address_and_shows_only_when_asked_for(tab, service):
    assert tab.page.url == f"{service.url}/"
    tab.page.reload()
    tab.page.get_by_role("button", name="Foundry").click()
    pairing = tab.page.get_by_role("textbox", name="Pairing text")
    assert service.key not in pairing.input_value() + tab.page.content()
    tab.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    tab.press("dialog", "Copy")
    expect(tab.button("dialog", "Copied")).to_be_visible()
    assert tab.page.evaluate("navigator.clipboard.readText()") == f"{service.url}/#key={service.key}"
    tab.press("dialog", "Show")
    expect(pairing).to_have_value(f"{service.url}/#key={service.key}")


def test_without_a_key_the_page_explains_how_to_sign_in(new_tab, service, crypt):
    tab = new_tab()
    tab.page.goto(service.url)
    expect(tab.page.get_by_role("main")).to_contain_text("tussle pair")
    for typed, answer in (("wrong", "That key is wrong"), (f" {service.url}/#key={service.key} ", "Brom")):
        tab.page.get_by_label("Pairing link or key").fill(typed)
        tab.page.keyboard.press("Enter")
        expect(tab.page.get_by_role("main")).to_contain_text(answer)

    tab.open("key=mistyped")
    expect(tab.page.get_by_role("alert")).to_contain_text("The last one is still in use")
    tab.page.get_by_role("button", name="Sign out").click()
    tab.page.reload()
    expect(tab.page.get_by_role("heading", name="Sign in")).to_be_visible()
    assert service.key not in tab.page.evaluate("JSON.stringify(localStorage)")
    tab.allow_failed_requests("401")


def test_the_player_view_keeps_secrets_and_leaves_the_referee_signed_in(tab, new_tab, service):
    service.act("crypt", {"type": "setup"}, combatants=[{"id": "orc", "name": "Doppelganger", "public_name": "Orc"}])
    players = new_tab(same_profile_as=tab).open(make_link(tab, "Player view (read-only)"))
    tab.dice(brom_attack=15).play("moves", "Grab Doppelganger")
    tab.page.get_by_label("Roll in secret").check()
    tab.dice(brom_attack=15, brom_binding=1, orc_attack=1).play("bar", "End round")
    players.poll_now()

    expect(players.picture("Brom holds Orc.")).to_be_visible()
    expect(players.row("Orc")).to_contain_text("loose")
    expect(players.part("log")).to_contain_text("Brom grabs Orc")
    expect(players.part("log")).not_to_contain_text("End of round")
    assert "Doppelganger" not in players.page.content()
    assert "/ 11" not in players.page.inner_text("body")
    expect(players.page.get_by_role("main").get_by_role("button")).to_have_count(0)

    tab.page.reload()
    tab.page.get_by_role("button", name="Share").click()
    tab.press("dialog", "Revoke")
    tab.press("dialog", "Revoke")
    expect(players.page.get_by_role("main")).to_contain_text("This link no longer works")
    players.page.reload()
    expect(players.page.get_by_role("main")).to_contain_text("This link no longer works")
    players.allow_failed_requests("401")


def test_no_link_for_viewing_shows_the_referees_view(tab, new_tab, service):
    viewer = service.request("POST", "/v1/keys", json={"role": "viewer"}).json()["key"]
    grab(service)
    other = new_tab(same_profile_as=tab).open(f"key={viewer}")
    expect(other.row("Orc")).to_contain_text("free")
    expect(other.page.get_by_role("button", name="End round")).to_have_count(0)
    other.open(f"view={service.key}")
    expect(other.page.get_by_role("main")).to_contain_text("holds a referee’s key")
    tab.page.reload()
    expect(tab.button("bar", "End round")).to_be_visible()


def test_the_overlay_is_transparent_and_follows_the_play_but_not_the_preparation(tab, new_tab, service):
    grab(service)
    tab.poll_now()
    expect(tab.picture("Brom grabs Orc.")).to_be_visible()  # Until then, Share offers to show only this encounter.
    stream = new_tab().open(make_link(tab, "Stream overlay (transparent)"))
    expect(stream.picture("Brom grabs Orc.")).to_be_visible()
    backgrounds = "[document.documentElement, document.body].map((each) => getComputedStyle(each).backgroundColor)"
    assert stream.page.evaluate(backgrounds) == ["rgba(0, 0, 0, 0)"] * 2
    expect(stream.page.get_by_role("button")).to_have_count(0)

    service.act("lair", {"type": "setup"}, combatants=[BROM, ORC | {"name": "Dragon"}])
    stream.page.reload()
    expect(stream.picture("Brom grabs Orc.")).to_be_visible()
    grab(service, "lair")
    stream.poll_now()
    expect(stream.picture("Brom grabs Dragon.")).to_be_visible()


def test_a_players_link_acts_for_their_own_combatant_only(tab, new_tab, service):
    grab(service)
    player = new_tab().open(make_link(tab, "The player of Brom"))
    player.pick("Brom", "Orc")
    player.play("moves", "Escape from Orc")
    assert stored(service)["wrestlers"]["brom"]["intent"] == "escape"
    player.press("moves", "Swap actor and target")
    expect(player.part("moves")).to_contain_text("You do not play Orc")
    expect(player.page.get_by_role("button", name="End round")).to_have_count(0)


def test_a_link_opens_the_webhooks_once_and_only_for_the_referee_whose_key_it_holds(new_tab, service, crypt):
    grab(service)
    tab = new_tab().open(f"key={service.key}&open=webhooks")
    expect(tab.button("dialog", "Add webhook")).to_be_visible()
    assert tab.page.url == f"{service.url}/"
    tab.page.reload()
    expect(tab.row("Orc")).to_be_visible()
    expect(tab.page.locator("dialog")).to_have_count(0)

    viewer = service.request("POST", "/v1/keys", json={"role": "viewer"}).json()["key"]
    for key, shown in (("mistyped", "The last one is still in use"), (viewer, "Orc")):
        other = new_tab(same_profile_as=tab).open(f"key={key}&open=webhooks")
        expect(other.row("Orc")).to_be_visible()
        expect(other.page.locator("body")).to_contain_text(shown)
        expect(other.page.locator("dialog")).to_have_count(0)
        other.allow_failed_requests("401")
