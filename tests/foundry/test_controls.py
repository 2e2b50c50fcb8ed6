"""Keys, the hotbar and detached windows."""

from playwright.sync_api import expect

from tests.foundry import cast, plays
from tests.foundry.plays import service_only


@service_only
def test_a_player_who_loads_before_the_macros_are_made_gets_the_hotbar_without_reloading(table):
    brand = table.join("brand", referee_first=False)
    assert brand.run("return game.user.hotbar") == {}
    table.join("referee")
    names = brand.run("return Object.values(game.user.hotbar).map((id) => game.macros.get(id).name)")
    assert names == ["Grab", "Wrestling Actions", "Intent", "Wrestling Panel", "Pull Free"]


@service_only
def test_grab_leaves_g_to_rideable_and_takes_alt_g(new_table):
    table = new_table(cast.world() | {"modules": ["Rideable"]})
    referee = table.referee.select("Brand").target("Ogre")
    referee.key("g")
    assert table.actions() == []
    referee.key("Alt+g")
    assert (table.actions(), referee.run("return standIn.keyed")) == (["grab"], ["Rideable.grapple"])


@service_only
def test_shift_and_the_grab_key_asks_for_a_modifier(referee):
    referee.select("Brand").target("Ogre").key("Shift+G")
    expect(referee.window()).to_contain_text("Modifier to hit")


@service_only
def test_tab_and_space_work_a_windows_buttons_and_other_keys_still_reach_foundry(table, referee):
    plays.grab(table, "Bandit 1", "Cora")
    for open_window, label in (
        (lambda: referee.tool("Choose Options"), "Save"),
        (lambda: referee.tool("Map Paths"), "Save"),
        (lambda: referee.press("Wrestling Panel"), "Resolve"),
    ):
        open_window()
        button = referee.window().get_by_role("button", name=label)
        button.focus()
        referee.key("Tab")
        expect(button).not_to_be_focused()
        referee.key("Shift+Tab")
        expect(button).to_be_focused()
    referee.key("Space")
    assert (table.actions()[-1], referee.run("return standIn.keyed")) == ("end_round", [])
    button.focus()
    referee.key("k")
    expect(button).to_have_count(0)


def test_a_damage_button_in_a_detached_window_shows_that_it_was_applied(table, referee):
    table.load_dice({"Hob": {"attack": 20, "damage": 3}})
    referee.select("Hob").target("Bandit 1").press("Attack").run("standIn.detachChat()")
    button = referee.page.frame_locator("#detached").get_by_role("button", name="Apply 3 damage")
    referee.click(button)
    expect(button).to_be_disabled()
