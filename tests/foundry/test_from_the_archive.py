"""The five-round fight, from the archive that `tussle module build` makes, with no service and no shared engine."""

import zipfile

import pytest
from playwright.sync_api import expect

from tests.foundry import plays
from tests.foundry import test_an_evening as fight
from tests.foundry.built_in import BuiltIn
from tests.foundry.table import Table
from tests.foundry.tabs import Tabs
from tests.support.service import run_tussle

DIE_BEFORE_THE_CARD = """
    getDocumentClass("ChatMessage").create = () => {
      standIn.halt();
      standIn.dead = true;
      return new Promise(() => {});
    };
"""


@pytest.fixture
def tabs(browser, engine_folder, tmp_path):
    run_tussle("module", "build", tmp_path / "tussle.zip", check=True)
    with zipfile.ZipFile(tmp_path / "tussle.zip") as archive:
        tabs = Tabs(browser, {name: archive.read(name) for name in archive.namelist()})
    yield tabs
    tabs.close()


def lose_the_referee_between_storing_and_showing(evening):
    table, referee = evening.table, evening.referee
    assistant, cards = table.join("assistant"), evening.dell.cards.count()
    referee.run(DIE_BEFORE_THE_CARD)
    table.load_dice({"Bouncer": {"attack": 19, "damage": 1}})
    referee.select("Bouncer").target("Drunk").macro("Attack").click()
    referee.page.wait_for_function("standIn.dead", polling=20)
    expect(evening.dell.cards).to_have_count(cards)
    referee.crash()
    assistant.run("standIn.dice = []")
    table.wait_for_feed()
    expect(evening.dell.cards).to_have_count(cards + 1)
    expect(evening.dell.cards.last).to_contain_text("Bouncer")
    evening.referee = assistant


@pytest.mark.browser
def test_the_fight_outlasts_a_reload_a_killed_tab_a_second_referee_and_a_restored_world(browser, tabs):
    with Table(browser, BuiltIn({}, warm=False), 14, tabs=tabs) as table:
        evening = fight.Evening(table)
        plays.set_options(table, really_large_gap=1)
        fight.first_round(evening)
        evening.referee.reload()
        fight.second_round(evening)
        lose_the_referee_between_storing_and_showing(evening)
        fight.third_round(evening)
        fight.fourth_round(evening)
        backup = table.back_up()
        evening.referee.press("Clear All")
        assert [seat.notices for seat in table.seats] == [[]] * 4

    with Table(browser, BuiltIn({}, warm=False), 14, backup, tabs) as table:
        evening = fight.Evening(table)
        evening.brand.target("Ogre")
        evening.referee.select("Bandit 2")
        fight.fifth_round(evening)
        icons = {name: evening.dell.icons(name) for name in ("Ogre", "Bandit 1", "Brand", "Cora", "Dell", "Hob")}
        assert {name: shown for name, shown in icons.items() if shown} == {"Ogre": ["prone"], "Bandit 1": ["prone"]}
        for seat in table.seats:
            loaded = seat.run("return performance.getEntriesByType('resource').map(({ name }) => name)")
            assert [url for url in loaded if not url.startswith(tabs.server.origin)] == []
            assert any("/tussle/engine/" in url for url in loaded) == (seat is evening.referee)
