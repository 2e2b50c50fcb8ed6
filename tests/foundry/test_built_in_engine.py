"""The built-in engine needs no set-up, keeps its fights in the world, and runs in exactly one tab."""

import pytest
from playwright.sync_api import expect

from tests.foundry import plays
from tests.foundry.plays import GRAPPLING, HELD, MISS, built_in_only

pytestmark = built_in_only

LANDS = {"Ogre": MISS, "Brand": {"attack": 20}}
PACK = "const pack = game.packs.get('world.tussle-fights');"
RUNS = 'return (await import("/modules/tussle/scripts/built-in/writer.js")).runsEngine()'


def stored_pages(world):
    (entry,) = world["packs"]["world.tussle-fights"]["entries"].values()
    return entry["pages"]


def hurry(table, condition):
    """Lets the referees' patience with a silent tab run out."""

    def hurried():
        for seat in table.referees:
            seat.run("standIn.skipTime(3000); standIn.beat()")
        return condition()

    table.wait_for(hurried)
    table.settle()


def test_a_new_world_asks_nothing_and_hides_its_compendium_from_players(table, referee):
    table.load_dice(LANDS)
    referee.select("Brand").target("Ogre").press("Grab")
    assert referee.icons("Ogre") == [GRAPPLING]
    expect(referee.window()).to_have_count(0)
    ownership = referee.run(f"{PACK} return pack.ownership")
    assert (ownership["PLAYER"], ownership["TRUSTED"]) == ("NONE", "NONE")
    assert referee.run("return game.settings.get('tussle', 'cursor')") == -1
    hint = "return game.i18n.localize(game.settings.menus.get('tussle.connection').hint)"
    assert "uses the built-in engine" in referee.run(hint)
    referee.tool("Manage Webhooks").expect_notice("Webhooks need the Tussle service")


def test_nothing_is_shown_before_it_is_stored(table, referee):
    start = len(table.channel.messages)
    table.load_dice(LANDS)
    referee.select("Brand").target("Ogre").press("Grab")
    changes = [message["change"] for message in table.channel.messages[start:] if "change" in message]
    assert (changes[0].get("verb"), len(changes) > 3) == ("createPages", True)


def test_a_click_before_the_engine_has_started_is_taken_when_it_has(table):
    page, held = table.disposable_page(), []
    page.route("**/*.wasm", lambda route: held.append(route))
    table.referee = referee = table.join("referee", page=page, wait=False)
    table.load_dice(LANDS)
    referee.select("Brand").target("Ogre").macro("Grab").click()
    referee.expect_notice("Tussle is starting")
    table.wait_for(lambda: referee.run("return true") and held)
    held[0].continue_()
    table.settle()
    assert (referee.icons("Ogre"), table.actions()) == ([GRAPPLING], ["grab"])


def test_an_engine_that_cannot_start_says_why_once_and_another_referees_takes_over(table):
    page = table.disposable_page()
    page.route("**/*.wasm", lambda route: route.fulfill(status=404))
    table.referee = referee = table.join("referee", page=page)
    referee.do("standIn.skipTime(3000); standIn.beat()")
    assert ["could not start" in notice for notice in referee.notices] == [True]
    table.join("assistant")
    table.load_dice(LANDS)
    referee.select("Brand").target("Ogre").press("Grab")
    assert referee.icons("Ogre") == [GRAPPLING]


def test_a_refused_write_rolls_nothing_and_says_so(table, referee, brand):
    plays.grab(table, "Ogre", "Brand")
    table.channel.publish({"change": {"pack": "*", "verb": "outage", "data": True}, "user": None})
    referee.press("End Round").expect_notice("The server does not answer")
    expect(brand.cards).to_have_count(1)
    table.service.start()
    assert table.actions() == ["grab"]
    referee.press("End Round")
    assert table.actions() == ["grab", "end_round"]


def test_a_second_referee_sees_the_secrets_with_no_engine_and_players_are_not_sent_them(table, referee, cora):
    assistant = table.join("assistant")
    plays.hold(table, "Cora", "Doppelganger")
    expect(assistant.cards.last).to_contain_text("Doppelganger")
    assistant.tool("Choose Options").window().locator("[name=public_odds]").check()
    assistant.choose("Save")
    assert table.service.request("GET", "/v1/options").json()["stated"] == {"public_odds": True}
    assert assistant.run("return standIn.enginesStarted") == 0
    assert "Doppelganger" not in table.everything_sent_to_players().replace("Doppelganger0000", "")


def test_a_tab_that_crashes_is_replaced_by_the_same_referees_other_tab(table, referee, brand):
    second_tab = table.join("referee", beside=referee)
    plays.grab(table, "Ogre", "Brand")
    referee.crash()
    hurry(table, lambda: second_tab.run(RUNS))
    table.load_dice({"Brand": {"attack": 20}, "Ogre": MISS})
    second_tab.press("End Round")
    assert (table.actions(), brand.icons("Ogre")) == (["grab", "end_round"], [GRAPPLING, HELD])


def test_a_tab_that_was_replaced_while_it_slept_cannot_write_and_its_click_is_taken_once(table, referee, brand):
    plays.grab(table, "Ogre", "Brand")
    assistant = table.join("assistant")
    referee.run("standIn.deaf = true")
    hurry(table, lambda: assistant.run(RUNS))
    table.load_dice({"Bandit 1": MISS, "Cora": {"attack": 20}})
    assistant.select("Cora").target("Bandit 1").press("Grab")
    assert referee.run(RUNS)

    referee.run("standIn.deaf = false; standIn.dice = []")
    referee.select("Drunk").target("Bouncer").press("Attack")
    table.wait_for_feed()
    assert table.actions() == ["grab", "grab", "attack"]
    assert [seat.run(RUNS) for seat in table.referees] == [False, True]
    assert (brand.cards.count(), brand.icons("Bandit 1"), referee.notices) == (3, [GRAPPLING], [])


def test_two_referees_who_claim_the_engine_at_the_same_moment_agree_on_one(table, referee):
    seats = [referee, table.join("assistant")]
    for seat in seats:
        seat.run('(await import("/modules/tussle/scripts/built-in/writer.js")).stopEngine()')
    table.settle()
    for seat in seats:
        seat.run("""
            const { claimEngine } = await import("/modules/tussle/scripts/built-in/writer.js");
            game.socket.on("module.tussle", ({ go }) => go && claimEngine());
        """)
    seats[0].do("game.socket.emit('module.tussle', { go: true }, { recipients: game.users.map(({ id }) => id) })")
    table.wait_for(lambda: sum(seat.run(RUNS) for seat in seats) == 1)
    plays.hold(table, "Ogre", "Brand")
    assert [(seat.icons("Ogre"), seat.cards.count()) for seat in seats] == [([GRAPPLING, HELD], 3)] * 2


def test_a_locked_compendium_is_unlocked_and_a_deleted_one_is_reported(table, referee):
    plays.grab(table, "Ogre", "Brand")
    referee.do(f"{PACK} await pack.configure({{ locked: true }})")
    referee.select("Drunk").target("Bouncer").press("Attack")
    assert (table.actions(), referee.notices) == (["grab", "attack"], [])

    referee.do(f"{PACK} await pack.deleteCompendium()")
    referee.press("Attack").expect_notice("has been deleted")
    table.wait_for(lambda: referee.icons("Ogre") == [])
    assert (table.actions(), referee.cards.count()) == (["attack"], 4)


@pytest.mark.parametrize("cause", ["damaged", "newer Tussle"])
def test_fights_that_cannot_be_opened_are_reported_and_left_as_they_are(table, new_table, cause):
    plays.hold(table, "Ogre", "Brand")
    world = table.back_up()
    table.referee.leave()
    if cause == "damaged":
        del stored_pages(world)[sorted(stored_pages(world))[-2]]
    else:
        world["packs"]["world.tussle-fights"]["entries"]["tussleFights0001"]["flags"]["tussle"]["format"] = 2
    later = new_table(world)
    later.referee.press("End Round").expect_notice(cause)
    assert later.referee.icons("Ogre") == [GRAPPLING, HELD]
    assert stored_pages(world).items() <= stored_pages(later.back_up()).items()


def test_many_visits_leave_few_claims_behind(table, referee):
    plays.grab(table, "Ogre", "Brand")
    referee.do("""
        const { readPages, WorldStorage } = await import("/modules/tussle/scripts/built-in/compendium.js");
        for (let visit = 0; visit < 40; visit++) await new WorldStorage(await readPages(), { tab: "old" }).storeClaim();
    """)
    referee.reload()
    claims = [page for page in stored_pages(table.back_up()).values() if "claim" in page["flags"]["tussle"]["page"]]
    assert (len(claims), table.actions()) == (30, ["grab"])


def without_the_engine(table):
    page = table.disposable_page()
    page.route("**/modules/tussle/engine/**", lambda route: route.fulfill(status=404))
    table.referee = table.join("referee", page=page)
    return table.referee


def test_a_module_installed_without_the_engine_says_so_and_uses_the_service(table, worker_service):
    service, referee = worker_service.emptied(), without_the_engine(table)
    expect(referee.window().get_by_role("alert")).to_contain_text("installed without its built-in engine")
    expect(referee.window().get_by_role("button", name="Move to")).to_have_count(0)
    referee.window().get_by_label("Pairing text").fill(f"{service.url}/#key={service.key}")
    referee.choose("Test Connection").choose("Close")
    table.load_dice(LANDS)
    referee.select("Brand").target("Ogre").press("Grab")
    assert referee.icons("Ogre") == [GRAPPLING]
    assert service.request("GET", f"/v1/encounters/{table.encounter}").json()["clinches"]


def test_a_world_whose_engine_has_gone_missing_waits_for_it(table, new_table):
    plays.grab(table, "Ogre", "Brand")
    later = new_table(table.back_up())
    referee = without_the_engine(later)
    referee.press("End Round").expect_notice("installed without its built-in engine")
    assert referee.icons("Ogre") == [GRAPPLING]
    assert referee.run("return game.settings.get('tussle', 'host')") == "built-in"
