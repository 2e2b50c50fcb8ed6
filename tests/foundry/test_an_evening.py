"""Two whole fights, played through the real buttons. Every click, drag and key of every user is counted."""

import pytest

from tests.foundry import plays
from tests.foundry.plays import GRAPPLING, HELD, MISS, PINNED, QUICK_STRENGTH

HIT = {"attack": 19}
CLINGING = "tussle-clinging"


class Evening:
    def __init__(self, table):
        self.table, self.referee = table, table.referee
        self.brand, self.cora, self.dell = map(table.join, ("brand", "cora", "dell"))

    def roll(self, dice):
        self.table.load_dice(dice)
        return self

    def binding(self, *names):
        return [f"{token['binding']}/{token['strength']}" for token in map(self.table.token, names)]

    def on_card(self, seat, actor, label, target=None):
        """The newest such button of that combatant's. One that is folded away costs another click."""
        aimed = f"[data-tussle-action*='{self.table.id(target)}']" if target else ""
        button = seat.cards.locator(f"[data-tussle-actor='{self.table.id(actor)}']{aimed}", has_text=label).last
        if not button.is_visible():
            button.locator("xpath=ancestor::details[1]/summary").click()
        seat.click(button)


@pytest.fixture
def evening(table):
    return Evening(table)


def binds(face):
    return HIT | {"binding": face}


def first_round(evening):
    referee, brand, cora = evening.referee, evening.brand, evening.cora
    referee.tool("Begin Combat")
    evening.roll({"Ogre": MISS | {"strength": QUICK_STRENGTH["Ogre"]}, "Brand": HIT})
    brand.point_at("Ogre").key("g")
    evening.roll({"Bandit 1": MISS | {"strength": QUICK_STRENGTH["Bandit 1"]}, "Cora": HIT})
    cora.point_at("Bandit 1").key("g")
    evening.roll({"Ogre": HIT | {"damage": 4}})
    brand.select("Hob").point_at("Ogre").key("g")
    referee.press_on_card("Apply 2 damage to Hob")
    evening.roll({"Brand": binds(4), "Ogre": binds([3, 4]), "Cora": binds(4), "Bandit 1": MISS})
    referee.tool("Next Round")
    assert evening.binding("Ogre", "Brand", "Bandit 1") == ["6/18", "7/16", "5/11"]
    assert [evening.table.token(name)["can_move"] for name in ("Brand", "Ogre")] == [False, True]


def second_round(evening):
    referee, brand, dell = evening.referee, evening.brand, evening.dell
    evening.roll({"Bandit 2": MISS | {"strength": QUICK_STRENGTH["Bandit 2"]}, "Dell": HIT})
    dell.point_at("Bandit 2").key("g")
    referee.press("Undo")
    evening.roll({"Ogre": MISS, "Dell": HIT})
    dell.point_at("Ogre").key("g")
    evening.roll({"Ogre": MISS, "Hob": HIT})
    brand.point_at("Ogre").key("g")
    evening.on_card(referee, "Ogre", "Bind", "Hob")
    evening.roll({"Bandit 2": {"attack": 2, "stray": 1, "damage": 2}})
    referee.select("Bandit 2").point_at("Cora").key("v")
    referee.press_on_card("Apply 2 damage to Bandit 1")
    evening.roll({"Bandit 1": MISS})
    evening.on_card(referee, "Bandit 1", "Attack", "Cora")
    evening.on_card(brand, "Brand", "Escape")
    rolls = {"Brand": binds(3), "Hob": binds(6), "Dell": MISS, "Ogre": binds([4, 4]), "Cora": binds(5)}
    evening.roll(rolls | {"Bandit 1": MISS})
    referee.tool("Next Round")
    assert evening.binding("Brand", "Ogre", "Hob", "Bandit 1") == ["2/16", "12/18", "8/11", "11/11"]
    assert referee.icons("Bandit 1") == [GRAPPLING, HELD]


def third_round(evening):
    referee, brand, cora = evening.referee, evening.brand, evening.cora
    cora.press("Cast a Spell")
    assert evening.table.log()[-1]["outcome"] == "blocked"
    referee.drag("Ogre", 3, 0)
    referee.drag("Dell", 3, 0)  # The ogre has no hold on Dell, so only Brand and Hob go along.
    assert [brand.square(name) for name in ("Ogre", "Brand", "Hob", "Dell")] == [(5, 1), (4, 1), (4, 2), (5, 0)]
    for actor, label in (("Brand", "Bind"), ("Brand", "Then cling"), ("Hob", "Then cling")):
        evening.on_card(brand, actor, label)
    rolls = {"Brand": binds(5), "Hob": MISS, "Dell": MISS, "Ogre": binds([2, 3]), "Cora": binds(2)}
    evening.roll(rolls | {"Bandit 1": MISS})
    referee.tool("Next Round")
    assert evening.binding("Ogre", "Hob", "Bandit 1") == ["19/18", "13/11", "14/11"]
    assert CLINGING in brand.icons("Brand")
    assert [PINNED in brand.icons(name) for name in ("Hob", "Bandit 1", "Ogre")] == [True, True, False]


def fourth_round(evening):
    referee, cora = evening.referee, evening.cora
    evening.roll({"Bandit 2": HIT | {"damage": 6}})
    referee.select("Bandit 2").point_at("Hob").key("v")
    referee.press_on_card("Apply 6 damage").choose("Apply It")
    assert (referee.hit_points("Hob"), referee.icons("Hob")) == (0, [])
    evening.on_card(cora, "Cora", "Hold on")
    evening.roll({"Dell": binds(1) | {"damage": 4}, "Brand": MISS, "Ogre": MISS, "Bandit 1": MISS})
    referee.tool("Next Round").press_on_card("Apply 4 damage to Ogre")
    evening.roll({"Bandit 1": MISS})
    referee.tool("Next Round").press("Undo").tool("Previous Round")
    assert (evening.binding("Ogre"), referee.icons("Ogre"), referee.hit_points("Ogre")) == (["9/18"], ["prone"], 15)


def fifth_round(evening):
    referee, brand, cora = evening.referee, evening.brand, evening.cora
    evening.roll({"Ogre": MISS, "Brand": HIT})
    brand.select("Brand").point_at("Ogre").key("g")
    referee.key("Delete")
    evening.on_card(cora, "Cora", "Throw down")
    evening.roll({"Brand": binds(4), "Ogre": MISS, "Cora": HIT | {"damage": 3}, "Bandit 1": MISS})
    referee.tool("Next Round").press_on_card("Apply 3 damage to Bandit 1")
    assert (evening.binding("Ogre", "Bandit 1"), referee.hit_points("Bandit 1")) == (["15/18", "7/11"], 3)
    referee.tool("End Combat").choose("End Fight")


def test_a_five_round_fight_of_seven_takes_at_most_forty_five_clicks(table, evening):
    plays.set_options(table, really_large_gap=1)
    for play in (first_round, second_round, third_round, fourth_round, fifth_round):
        play(evening)
    icons = {name: evening.dell.icons(name) for name in ("Ogre", "Bandit 1", "Brand", "Cora", "Dell", "Hob")}
    assert {name: shown for name, shown in icons.items() if shown} == {"Ogre": ["prone"], "Bandit 1": ["prone"]}
    assert [seat.notices for seat in table.seats] == [[]] * 4
    print(f"The five-round fight took {table.clicks()} clicks.")
    assert table.clicks() <= 45


def test_a_bar_brawl_needs_no_tracker_and_about_two_clicks_a_move(table, evening):
    referee, brand, cora, dell = evening.referee, evening.brand, evening.cora, evening.dell
    evening.roll({"Brand": HIT | {"effect": 5}})
    brand.target("Drunk").press("Tackle")
    assert brand.icons("Brand") == brand.icons("Drunk") == ["prone"]
    evening.on_card(brand, "Brand", "Stand up")

    evening.roll({"Dell": HIT | {"effect": 4}, "Bouncer": {"strength": [3, 3, 3]}})
    dell.target("Bouncer").press("Trip")
    assert dell.icons("Bouncer") == ["prone"]
    evening.roll({"Dell": HIT | {"effect": 6}})
    dell.press("Disarm")
    assert dell.icons("Bouncer") == ["prone", "tussle-disarmed"]
    assert referee.run("return token.actor.items.map((item) => item.name)", "Bouncer") == ["Knife"]

    evening.roll({"Cora": HIT | {"effect": 5}})
    cora.target("Bandit 2").press("Pin")
    assert cora.icons("Bandit 2") == [HELD, "tussle-limb_pinned"]

    evening.roll({"Drunk": HIT | {"effect": 5}})
    referee.select("Drunk").target("Hob").press("Bearhug")
    assert brand.icons("Hob") == ["tussle-bearhugged", HELD]
    evening.roll({"Hob": {"effect": 6}})
    evening.on_card(brand, "Hob", "Break free")
    assert brand.icons("Hob") == []

    evening.roll({"Brand": HIT | {"effect": 6}})
    brand.target("Bouncer").press("Choke").press("Release")
    referee.press("End Round")
    assert {"unconscious", "tussle-suffocating"} <= set(cora.icons("Bouncer"))
    referee.press_on_card("Apply 1 damage").press_on_card("Someone aids")

    referee.press("Clear All")
    assert cora.icons("Bouncer") == ["prone", "tussle-disarmed", "unconscious"]
    assert cora.icons("Bandit 2") == cora.icons("Cora") == []
    print(f"The brawl's {len(table.log())} actions took {table.clicks()} clicks.")
    assert table.clicks() <= 2 * len(table.log())
