"""After a reload, a restart or an outage, the tokens agree with the service again."""

from playwright.sync_api import expect

from tests.foundry import plays
from tests.foundry.plays import GRAPPLING, HELD, MISS, service_only


def test_what_the_table_did_during_an_outage_reaches_the_service_afterwards(table, referee, brand):
    referee.tool("Begin Combat")
    plays.hold(table, "Ogre", "Brand", "Hob", "Bandit 1")
    plays.act(table, "adjust", target="Ogre", add=["prone"])
    table.wait_for_feed()
    table.service.kill()

    brand.press("Release")
    brand.expect_notice("cannot reach Tussle")
    referee.tool("Next Round").expect_notice("was not resolved")
    referee.hud("Ogre", "prone")
    referee.select("Bandit 1").key("Delete")
    referee.do("await token.actor.update({'system.hp.value': 0})", "Hob")
    referee.reload()
    expect(referee.cards.first).to_contain_text("This card is for the referee")

    table.service.start()
    table.wait_for(lambda: table.token("Ogre")["by"]["held"] == [table.id("Brand")], "the service to be told")
    table.wait_for_feed()
    assert (brand.icons("Ogre"), brand.icons("Hob")) == ([GRAPPLING, HELD], [])
    expect(referee.cards.first).to_contain_text("Quick Strength of 18")


@service_only
def test_what_happened_while_the_referee_was_away_is_shown_on_his_return(table, referee, brand):
    plays.grab(table, "Ogre", "Brand")
    referee.leave()
    brand.do("await token.actor.effects.contents[0].update({ disabled: true })", "Brand")
    plays.act(table, "end_round", dice={"Brand": {"attack": 20}, "Ogre": MISS})
    table.join("referee")
    table.wait_for_feed()
    assert (brand.icons("Brand"), brand.icons("Ogre")) == ([GRAPPLING], [GRAPPLING, HELD])
    expect(brand.cards).to_have_count(3)
    expect(brand.cards.filter(has_text="Only the referee can take that icon")).to_have_count(1)


def test_another_referee_takes_over_when_the_first_leaves(table, referee, brand):
    table.join("assistant")
    referee.leave()
    table.load_dice({"Ogre": MISS, "Brand": {"attack": 20}})
    brand.target("Ogre").press("Grab")
    expect(brand.cards).to_have_count(1)
    assert table.actions() == ["grab"]


@service_only
def test_a_players_click_outlasts_the_lease_of_a_tab_that_crashed(table, referee, brand):
    def crashed_tab_has_the_lease():
        table.service.request("DELETE", f"/v1/lease/{referee.run('return standIn.holder')}")
        return table.service.request("POST", "/v1/lease", json={"holder": "crashed", "seconds": 3}).json()["held"]

    brand.target("Ogre")
    table.wait_for(crashed_tab_has_the_lease)
    brand.press("Attack")
    expect(brand.cards).to_have_count(1)
    assert (table.actions(), brand.notices) == (["attack"], [])


@service_only
def test_a_referee_with_no_key_acts_through_the_one_who_has_it(table, referee):
    assistant = table.join("assistant", paired=False)
    table.load_dice({"Ogre": {"attack": 20}, "Brand": MISS})
    assistant.select("Ogre").target("Brand").press("Grab").press("Undo")
    assert table.actions() == ["grab", "undo"]


@service_only
def test_the_lease_is_kept_with_the_pages_timers_stopped_as_in_a_hidden_tab(table):
    table.referee = referee = table.join("referee", page=table.disposable_page())
    referee.page.add_init_script("globalThis.setInterval = globalThis.setTimeout = () => 0")
    referee.page.reload()
    table.wait_for(lambda: referee.page.evaluate("globalThis.standIn?.ready"), "the page to load")
    start = len(referee.run("return standIn.requests"))

    def renewals():
        return sum("/v1/lease" in request for request in referee.run("return standIn.requests")[start:])

    table.wait_for(lambda: renewals() >= 1, "the lease to be renewed")
    plays.grab(table, "Ogre", "Brand")
    assert referee.icons("Ogre") == [GRAPPLING]


@service_only
def test_a_lost_reply_is_asked_for_again_and_rolls_once(table, referee):
    referee.run("""
        const passOn = fetch;
        globalThis.fetch = async (url, options) => {
          const response = await passOn(url, options);
          if (!String(url).endsWith("/actions")) return response;
          globalThis.fetch = passOn;
          throw new TypeError("Failed to fetch");
        };
    """)
    referee.select("Brand").target("Ogre").press("Attack")
    assert (table.actions(), referee.notices) == (["attack"], [])
    expect(referee.cards).to_have_count(1)


def test_icons_go_when_the_service_no_longer_has_their_encounter(table, referee):
    plays.hold(table, "Ogre", "Brand")
    referee.set("builtInCursor" if table.built_in else "cursor", 10**9)
    table.service.request("DELETE", f"/v1/encounters/{table.encounter}")
    table.wait_for(lambda: referee.icons("Ogre") == referee.icons("Brand") == [], "the icons to go")
    plays.grab(table, "Bandit 1", "Cora")
    assert referee.icons("Cora") == [GRAPPLING]
