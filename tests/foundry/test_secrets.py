"""Every browser receives every document and socket message, so what is secret must be in none of them."""

import json

from playwright.sync_api import expect

from tests.foundry import cast, plays
from tests.foundry.plays import GRAPPLING, MISS, both_generations


@both_generations
def test_a_secret_name_is_in_no_card_effect_error_or_public_webhook(table, referee, cora, receiver):
    if not table.built_in:
        table.service.request("POST", "/v1/webhooks", json={"url": receiver.url, "format": "json"}).raise_for_status()
    plays.hold(table, "Cora", "Doppelganger")
    cora.target("Doppelganger").press("Grab")
    cora.expect_notice("Unknown creature")
    cora.drag("Cora", 2, 0)
    cora.press("Wrestling Panel").press("Wrestling Actions")
    deliveries = [] if table.built_in else [delivery.json for delivery in receiver.wait_for(2)]

    def without_ids(text):
        return text.replace(cast.doc_id("Doppelganger"), "")

    assert "Held (Unknown creature 1)" in [effect["name"] for effect in cora.effects("Cora")]
    shown = [*cora.notices, *cora.page.locator("#chat, .application").all_inner_texts()]
    for text in (*shown, table.everything_sent_to_players(), json.dumps(deliveries)):
        assert "Doppelganger" not in without_ids(text)
    expect(referee.cards.first).to_contain_text("Doppelganger")


@both_generations
def test_monsters_numbers_are_left_out_of_the_data_unless_the_table_shows_them(table, referee, brand):
    def grab_and_read():
        table.load_dice({"Ogre": {"strength": [4, 4, 3, 3], "attack": 1}, "Brand": {"attack": 13}})
        brand.target("Ogre").press("Grab")
        fighters = brand.run("return game.modules.get('tussle').api.fight().fighters")
        ogre = next(fighter for fighter in fighters if fighter["name"] == "Ogre")
        return brand.cards.last.inner_html() + brand.cards.last.inner_text(), ogre

    card, ogre = grab_and_read()
    assert "vs 14" in referee.cards.last.inner_text()
    assert ("vs 14" in card, "/18" in card, "data-tussle-odds" in card) == (False, False, False)
    assert (ogre["strength"], ogre["binding"], ogre["wrestler"]) == (None, None, None)
    brand.press("Intent")
    expect(brand.window()).not_to_contain_text("%")
    brand.choose("Close")

    referee.press("Undo").tool("Choose Options")
    for option in ("public_numbers", "public_odds"):
        referee.window().locator(f"[name={option}]").check()
    referee.choose("Save")
    card, ogre = grab_and_read()
    assert ("vs 14" in card, ogre["strength"]) == (True, 18)
    brand.press_on_card("Odds")
    expect(brand.cards.last).to_contain_text("%")


@both_generations
def test_each_roll_mode_is_honoured_for_referee_roller_and_bystander(table, referee, brand, cora):
    who_sees = {"public": [1, 1, 1], "gm": [1, 1, 0], "self": [1, 1, 0], "blind": [1, 0, 0]}
    brand.target("Ogre")
    for face, (mode, expected) in enumerate(who_sees.items(), start=2):
        before = [seat.cards.filter(has_text="Brand").count() for seat in table.seats]
        brand.roll_mode(mode)
        table.load_dice({"Brand": {"attack": face}})
        brand.press("Attack")
        after = [seat.cards.filter(has_text="Brand").count() for seat in table.seats]
        assert [now - then for now, then in zip(after, before, strict=True)] == expected, mode
        assert [[20, face] in seat.run("return standIn.animated") for seat in (brand, cora)] == expected[1:], mode
    blind = cora.run("return game.messages.contents.at(-1).toObject()")
    assert (blind["rolls"], "Brand" in blind["content"]) == ([], False)
    brand.expect_notice("Rolled blind")


def test_unknown_creatures_keep_distinct_numbers_until_the_referee_makes_names_known(table, referee):
    def names_after_an_attack():
        referee.press("Attack")
        return [table.token(name)["public_name"] for name in ("Doppelganger", "Ogre")]

    referee.do("await token.update({ hidden: true })", "Ogre")
    referee.select("Doppelganger").target("Ogre")
    assert names_after_an_attack() == ["Unknown creature 1", "Unknown creature 2"]
    referee.select("Ogre").target("Doppelganger")
    assert names_after_an_attack() == ["Unknown creature 1", "Unknown creature 2"]
    referee.set("names", "always")
    assert names_after_an_attack() == ["Doppelganger", "Unknown creature 2"]


def test_a_name_full_of_markup_stays_text_everywhere(new_table):
    name = "<img src=x> [[1d6]] @UUID[a]"
    world = cast.world()
    next(token for token in world["Scene"][0]["tokens"] if token["name"] == "Bandit 1")["name"] = name
    table = new_table(world)
    referee, cora = table.referee, table.join("cora")
    table.load_dice({name: {"attack": 20}, "Cora": MISS})
    referee.select("Bandit 1").target("Cora").press("Grab")
    table.load_dice({name: {"attack": 20}, "Cora": MISS})
    referee.press("End Round").press("Wrestling Panel")
    cora.drag("Cora", 2, 0)

    assert cora.icons("Cora")[0] == GRAPPLING
    assert "img src=x" in cora.notices[-1]
    expect(referee.window()).to_contain_text(name)
    for seat in table.seats:
        expect(seat.page.locator("img[src=x], .inline-roll")).to_have_count(0)
    descriptions = "".join(effect["description"] for effect in cora.effects("Cora"))
    assert ("1d6" in descriptions, "<img" in descriptions, "[" in descriptions) == (True, False, False)
