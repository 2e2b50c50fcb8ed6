"""Bots, scripts, webhooks and other modules."""

import time

from playwright.sync_api import expect

from tests.foundry import plays
from tests.foundry.plays import GRAPPLING, MISS, service_only


def test_another_tools_action_shows_within_two_seconds_with_its_icons_and_one_card(table, referee):
    referee.select("Brand", "Ogre").press("Wrestling Panel")
    referee.window().get_by_text("Bots and other tools").click()
    expect(referee.window()).to_contain_text(table.encounter)
    referee.choose("Add the Selected Tokens")

    referee.run("Hooks.on('tussle.result', ({ action }) => { standIn[action.type] = Date.now(); })")
    plays.act(table, "grab", "Brand", "Ogre", {"Ogre": MISS, "Brand": {"attack": 20}})
    accepted = time.time()
    table.wait_for(lambda: referee.run("return standIn.grab"), "the module's own timer to find the action")
    assert referee.run("return standIn.grab") / 1000 - accepted < 2
    assert referee.icons("Ogre") == [GRAPPLING]
    expect(referee.cards.filter(has_text="Brand grabs Ogre")).to_have_count(1)


def test_combatants_with_no_token_and_encounters_with_no_scene_are_passed_over(table, referee):
    plays.enlist(table, "Brand")
    grab = {"type": "grab", "actor": "imp", "target": table.id("Brand")}
    dice = [{"by": "imp", "for": "attack", "faces": [20]}, *table.dice({"Brand": MISS})]
    table.service.act(table.encounter, grab, combatants=[{"id": "imp"}], dice=dice)
    table.service.act("elsewhere", grab, combatants=[{"id": "imp"}, {"id": table.id("Brand")}], dice=dice)
    table.wait_for_feed()
    referee.reload()
    referee.press("Wrestling Panel")
    assert (referee.icons("Brand"), referee.notices) == ([GRAPPLING], [])
    expect(referee.window().get_by_role("group", name="imp")).to_be_visible()
    expect(referee.cards).to_have_count(1)


def test_another_module_can_veto_an_action_follow_the_fight_and_name_its_own_status(table, referee):
    referee.run("""
        const { api } = game.modules.get("tussle");
        api.statusIds.grappling = "restrain";
        Hooks.on("tussle.preAction", (action) => action.type !== "attack");
        Hooks.on("tussle.fightChanged", (fight) => { standIn.clinches = fight.clinches; });
    """)
    table.load_dice({"Ogre": MISS, "Brand": {"attack": 20}})
    referee.select("Brand").target("Ogre").press("Attack").press("Grab")
    assert (table.actions(), referee.icons("Ogre")) == (["grab"], ["restrain"])
    assert referee.run("return standIn.clinches") == [[table.id("Brand"), table.id("Ogre")]]


@service_only
def test_manage_webhooks_opens_the_services_page_at_its_webhooks_dialog(table, referee):
    with referee.page.context.expect_page() as opened:
        referee.tool("Manage Webhooks")
    expect(opened.value.get_by_role("dialog")).to_contain_text("Webhooks")
    assert table.service.key not in opened.value.url


@service_only
def test_manage_webhooks_says_so_when_the_browser_is_not_paired(table):
    referee = table.join("referee", paired=False)
    referee.tool("Manage Webhooks").expect_notice("not paired")
    assert len(referee.page.context.pages) == 1
