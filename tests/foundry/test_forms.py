"""The Stats and Mapping forms save what is typed or say why not, in the words of their own labels."""

from playwright.sync_api import expect

from tests.foundry import plays


def stats_of(referee, name):
    return referee.select(name).press("Wrestling Actions").choose("Stats").window()


def stored(table, name):
    return next(entry for entry in table.state()["combatants"] if entry["id"] == table.id(name))


def test_damage_is_saved_with_the_box_above_it_empty_or_the_form_says_what_it_lacks(table, referee):
    form = stats_of(referee, "Bandit 1")
    form.get_by_label("Weapon's damage").fill("2d6")
    form.get_by_label("Touch's damage").fill("1d4")
    referee.choose("Save")
    weapon, touch = (stored(table, "Bandit 1")[name] for name in ("weapon", "touch_attack"))
    assert (weapon["name"], weapon["damage"], touch) == ("Sword", "2d6", {"damage": "1d4"})

    form = stats_of(referee, "Drunk")
    form.get_by_label("Weapon's damage").fill("2d6")
    referee.choose("Save").expect_notice("Choose one under Weapon")
    expect(form.get_by_label("Weapon's damage")).to_have_value("2d6")


def test_stats_names_a_faulty_field_by_its_label_and_says_where_each_is_kept(table, referee):
    form = stats_of(referee, "Bandit 1")
    expect(form).to_contain_text("for this creature alone: Strength, Counter-attacks, Name for players")
    form.get_by_label("Strength", exact=True).fill("-3")
    referee.choose("Save")
    form.get_by_label("Strength", exact=True).fill("")
    form.get_by_label("Touch's damage").fill("plenty")
    referee.choose("Save")
    assert [notice.split(":")[0] for notice in referee.notices] == ["Strength", "Touch's damage"]


def test_reading_a_token_shows_its_hit_points_and_never_uses_a_mapping_that_the_form_no_longer_shows(table, referee):
    form = referee.select("Ogre").tool("Map Paths").choose("Read Selected Token").window()
    expect(form).to_contain_text("Hit points 19")
    form.get_by_label("Hit points: Characters", exact=True).fill("system.hp.valeu +")
    referee.choose("Read Selected Token").expect_notice("Press Save first")
    expect(form).not_to_contain_text("Hit points 19")
    referee.choose("Save").expect_notice("Hit points: Characters:")
    form.get_by_label("Hit points: Characters", exact=True).fill("system.hp.valeu")
    referee.choose("Save").choose("Read Selected Token")
    expect(form).to_contain_text("Hit points not found")


def test_a_meter_shows_the_whole_of_an_unknown_creatures_name(table, referee, cora):
    plays.hold(table, "Doppelganger", "Cora")
    cora.page.add_style_tag(content=".tussle-card { width: 230px }")
    name = cora.cards.last.locator(".tussle-meters span", has_text="Unknown creature 1")
    assert name.evaluate("(span) => span.scrollWidth <= span.clientWidth")
