"""Choosing a rule set, in the options and in a new world's one offer."""

from playwright.sync_api import expect

from tests.foundry import cast
from tests.foundry.plays import built_in_only, service_only

NEW = {"Setting": []}


def stated(table):
    return table.service.request("GET", "/v1/options").json()["stated"]


@service_only
def test_the_other_options_follow_the_rule_set_unless_the_referee_has_set_them(table, referee):
    form = referee.tool("Choose Options").window()
    expect(form).to_contain_text("Dungeon. For monsters and swords")
    form.locator("[name=prone_modifier]").fill("4")
    form.get_by_label("Rule set").focus()
    form.get_by_label("Rule set").select_option("dungeon")
    expect(form.locator("[name=overbearing]")).to_have_value("3")
    expect(form.locator("[name=prone_modifier]")).to_have_value("4")
    expect(form).to_contain_text("Default (Dungeon): 2.")
    form.locator("[name=clinch_lapses]").check()
    referee.choose("Save")
    assert stated(table) == {"rule_set": "dungeon", "prone_modifier": 4, "clinch_lapses": True}
    referee.tool("Choose Options").window().locator("[name=clinch_lapses]").uncheck()
    referee.choose("Save")
    assert stated(table) == {"rule_set": "dungeon", "prone_modifier": 4}


@built_in_only
def test_a_new_world_offers_the_rule_sets_once_and_a_grab_need_not_wait(new_table):
    table = new_table(cast.world() | NEW)
    referee, brand = table.referee, table.join("brand")
    expect(brand.cards).to_have_count(0)
    brand.target("Ogre").press("Grab")
    assert (table.actions(), stated(table)) == (["grab"], {})
    referee.press_on_card("Dungeon (recommended)")
    assert stated(table) == {"rule_set": "dungeon"}
    referee.reload()
    expect(referee.cards).to_have_count(2)
    expect(referee.cards.first).to_contain_text("You chose the rule set Dungeon.")


@service_only
def test_a_world_of_the_first_release_gets_the_new_macros_and_no_offer(table, referee):
    referee.do("""
        await game.macros.find((macro) => macro.name === "Tie Up").delete();
        await game.settings.set("tussle", "ruleSetsOffered", false);
    """)
    referee.reload()
    expect(referee.macro("Tie Up")).to_be_visible()
    assert (referee.cards.count(), stated(table)) == (0, {})
