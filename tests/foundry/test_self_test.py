"""The module's self-test passes in a sound Foundry, fails in a broken one, and leaves nothing behind in either."""

import pytest
from playwright.sync_api import expect

from tests.foundry import cast, plays
from tests.foundry.plays import both_generations, built_in_only, service_only
from tests.support import sheets
from tests.support.patience import PATIENCE

WHOLE_RUN = PATIENCE * 10_000  # Milliseconds.
SCRATCH = "TussleSelfTest00"
WORLD = """
    const documents = [...game.collections].filter(([type]) => type !== "Setting");
    const settings = game.collections.get("Setting").filter(({ key }) => !/cursor$/i.test(key));
    const mode = game.settings.get("core", game.release.generation < 14 ? "rollMode" : "messageMode");
    return {
      ...Object.fromEntries(documents.map(([type, all]) => [type, all.map((each) => each.toObject())])),
      settings: settings.map(({ key, json }) => [key, json]),
      rest: [mode, game.time.worldTime, canvas.scene.id],
    };
"""
RUN = """
    const { runSelfTest } = await import("/modules/tussle/scripts/self-test/run.js");
    const { BREAKAGES } = await import("/stand_in/breakages.js");
    const results = [];
    const mend = breakage ? await BREAKAGES[breakage]() : () => {};
    await runSelfTest(new AbortController(), (result) => results.push(result), only);
    await mend();
    return results;
"""


def everything(table):
    fights = [each["id"] for each in table.service.request("GET", "/v1/encounters").json()["encounters"]]
    return table.referee.run(WORLD) | {"fights": fights}


def run(table, only, breakage=None):
    results = table.referee.run(RUN, only=only, breakage=breakage)
    table.settle()
    return {result["name"]: (result["status"], " ".join(result["details"])) for result in results}


def start(referee):
    referee.page.locator("#tools").get_by_role("button", name="Run Self-Test").click()
    return referee.window("Tussle self-test")


def download_report(referee):
    button = referee.window("Tussle self-test").get_by_role("button", name="Download Report")
    button.wait_for(timeout=WHOLE_RUN)
    with referee.page.expect_download() as download:
        button.click()
    referee.table.settle()
    return download.value.path().read_text(encoding="utf-8")


@both_generations
def test_one_button_passes_every_check_in_mid_fight_and_changes_nothing(table, referee, brand, receiver):
    plays.set_options(table, public_numbers=True)
    plays.hold(table, "Brand", "Ogre")
    referee.tool("Begin Combat").roll_mode("blind")
    if not table.built_in:
        hook = {"url": receiver.url, "audience": "referee"}
        assert table.service.request("POST", "/v1/webhooks", json=hook).ok
    before = everything(table) | {"revision": table.state()["revision"]}

    start(referee)
    wait_until_playing(table)
    start(referee)
    report = download_report(referee)
    assert "Passed: 22. Warnings: 0. Failed: 0. Skipped: 0." in report, report
    assert everything(table) | {"revision": table.state()["revision"]} == before
    assert referee.page.get_by_role("dialog").count() == 1
    assert (referee.notices, brand.notices) == ([], [])
    if not table.built_in:
        plays.act(table, "release", "Ogre")
        assert [each.data["encounter"] for each in receiver.wait_for(1)] == [table.encounter]


@service_only
@pytest.mark.parametrize(
    ("system", "character", "monster", "setting", "death"),
    [
        ("dnd5e", sheets.character_5e, sheets.npc_5e, None, "passed"),
        ("shadowdark", sheets.shadowdark_player, sheets.shadowdark_npc, None, "passed"),
        ("dcc", sheets.dcc_player, sheets.dcc_npc, "enableDeathClock", "warning"),
        ("wwn", sheets.wwn1_character, sheets.wwn1_monster, "replaceStrainWithWounds", "warning"),
        ("basicfantasyrpg", sheets.basic_character, sheets.basic_monster, None, "passed"),
    ],
    ids=["dnd5e", "shadowdark", "dcc", "wwn", "basicfantasyrpg"],
)
def test_the_checks_that_depend_on_the_game_system_hold_in_each(new_table, system, character, monster, setting, death):
    actors = [cast.owned(character(name="Hob")), cast.owned(monster(name="Ogre"))]
    table = new_table(cast.world(system, actors, [cast.token("Hob", "Hob", 1, 1, linked=True)]))
    table.referee.set("damage", "automatic")
    if setting:
        table.referee.do("await game.settings.set(game.system.id, setting, true)", setting=setting)
    before = everything(table)
    results = run(table, ["actors", "statuses", "lethalDamage", "throwAtCreature"])
    assert results.pop("lethalDamage")[0] == death, results
    assert {status for status, _ in results.values()} == {"passed"}, results
    assert everything(table) == before


# Each way of breaking the stand-in, the check that should notice, and what that should say.
BREAKAGES = {
    "newerFoundry": ("versions", "warning", "this is v15"),
    "keyTaken": ("keys", "warning", "G (other.ping)"),
    "fileMissing": ("files", "failed", "macros/grab.js"),
    "actorUnreadable": ("actors", "failed", "monster: invalid"),
    "noScenes": ("scratch", "failed", "did not make"),
    "diceIgnored": ("engine", "failed", "The rules gave"),
    "effectsRefused": ("statuses", "failed", "did not get the status"),
    "iconsUndrawn": ("statuses", "failed", "not drawn"),
    "iconsLinger": ("statuses", "failed", "still shows icons"),
    "effectsBlankHitPoints": ("statuses", "failed", "from 20 to 0"),
    "iconsStick": ("icons", "failed", "did not end"),
    "buttonsStripped": ("cards", "failed", "button"),
    "renderHookSilent": ("cards", "failed", "did not replace"),
    "rollModeNull": ("rollModes", "failed", "was read as"),
    "whispersPublic": ("rollModes", "failed", "Players can see"),
    "damageDoubled": ("damage", "failed", "12 hit points, and not 16"),
    "damageAnnounced": ("damage", "failed", "told the players"),
    "deathScars": ("lethalDamage", "failed", "system.scar"),
    "skullSticks": ("lethalDamage", "failed", "defeated"),
    "tokensFixed": ("throwInTheOpen", "failed", "landed on square [3,2]"),
    "wallsRenamed": ("throwAtWall", "failed", "landed on square [5,2]"),
    "oneWayReversed": ("throwAtWall", "failed", "landed on square"),
    "creaturesBlock": ("throwAtCreature", "failed", "landed on square [3,2]"),
    "vetoIgnored": ("held", "failed", "held token moved"),
    "moveHookSilent": ("dragging", "failed", "captive ended"),
    "combatHookSilent": ("rounds", "failed", "after advancing: 0"),
    "rewindAdvances": ("rounds", "failed", "after going back"),
    "windowsEmpty": ("windows", "failed", "did not open"),
    "hudRenamed": ("windows", "failed", "token HUD"),
    "everyoneOwns": ("relay", "failed", "forbidden action"),
    "socketDead": ("relay", "failed", "did not answer"),
    "sceneFlagsDropped": ("storage", "failed", "summary of the fight"),
}


@service_only
def test_each_check_fails_when_foundry_is_broken_in_its_way_and_still_nothing_is_left(table, referee, brand):
    before = everything(table)
    unnoticed = {}
    for breakage, (check, status, words) in BREAKAGES.items():
        results = run(table, [check], breakage)
        if results[check][0] != status or words not in results[check][1]:
            unnoticed[breakage] = results
        assert everything(table) == before, breakage
    assert unnoticed == {}


@built_in_only
def test_the_storage_check_fails_when_the_world_forgets_what_the_engine_wrote(table):
    status, words = run(table, ["storage"], "pagesForgotten")["storage"]
    assert (status, "The stored fight is" in words) == ("failed", True), words


@service_only
def test_the_report_of_a_failure_has_no_key_address_or_name(table, referee):
    secrets = [table.service.key, table.service.url, "localhost", "Doppelganger", "Cave", "keep", "assistant"]
    script = "Hooks.on('preCreateScene', () => { throw new Error(`Cannot: ${secrets.join(' ')}`); })"
    referee.run(script, secrets=secrets)
    referee.do("await token.baseActor.setFlag('tussle', 'corrections', { size: ['vast'] })", "Doppelganger")
    window = start(referee)
    report = download_report(referee)
    expect(window).to_contain_text("Doppelganger")
    assert "[failed] scratch" in report
    assert "Cannot: …" in report
    assert "Game system: ose 1.0" in report
    assert [secret for secret in secrets if secret in report.replace("keep their", "")] == []


def wait_until_playing(table):
    script = "return Boolean(game.scenes.get(scene)?.flags.tussle.fight)"
    table.wait_for(lambda: table.referee.run(script, scene=SCRATCH), "the test scene's fight")


@pytest.mark.parametrize("interruption", ["close", "reload"])
def test_a_run_that_is_cut_short_leaves_nothing(table, referee, interruption):
    before = everything(table)
    window = start(referee)
    wait_until_playing(table)
    if interruption == "close":
        window.get_by_role("button", name="Close").click()
    else:
        referee.reload()
    table.wait_for(lambda: not referee.run("return game.settings.get('tussle', 'selfTestUnfinished')"), "the cleaning")
    assert everything(table) == before


@service_only
def test_an_outage_in_mid_run_empties_the_world_at_once_and_the_service_when_it_is_back(table, referee):
    before = everything(table)
    start(referee)
    wait_until_playing(table)
    table.service.kill()
    assert "[failed] cleanUp" in download_report(referee)
    assert referee.run(WORLD) | {"fights": []} == before
    table.service.start()

    def cleaned():
        referee.run("standIn.skipTime(3000); standIn.beat()")
        return everything(table) == before

    table.wait_for(cleaned, "the cleaning")
