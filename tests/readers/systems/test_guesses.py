import pytest

from tests.support.sheets import guesses, item, ose_character, ose_monster, ose_weapon, read


def monster(name, hit_dice=3, told="", **more):
    return read("ose", ose_monster({"hp.hd": f"{hit_dice}d8", "details.biography": told}, name=name, **more))


@pytest.mark.parametrize(
    ("name", "hit_dice", "size"),
    [
        *[("Goblin King", 7, "small"), ("Ogre", 4, "large"), ("Ogre Zombie", 4, "large"), ("Pixies", 1, "tiny")],
        *[("Hill Giant", 8, "large"), ("Giant, Storm", 15, "huge"), ("Giant Rat", 1, "small"), ("Rat", 0, "tiny")],
        *[("Beetle, Giant Fire", 1, "medium"), ("Tiger Beetle", 3, "medium"), ("Dragon Turtle", 30, "gigantic")],
        *[("Vampire", 9, "medium"), ("Bandit Captain", 11, "medium"), ("Lizard Man", 4, "medium")],
        *[("Thing of the Goblin Wood", 12, "huge"), ("Grolk", 6, "large")],
    ],
)
def test_size_is_guessed_from_the_name_and_the_hit_dice(name, hit_dice, size):
    guessed = monster(name, hit_dice)
    assert (guessed["size"], "size" in guessed["assumed"]) == (size, True)


def test_a_stranger_with_a_sword_is_man_sized_at_any_level():
    assert monster("Sir Aldous", 12, items=[ose_weapon("Sword", "1d8")])["size"] == "medium"


@pytest.mark.parametrize(
    ("told", "size"), [("<p>Shaggy, 9&rsquo; tall brutes.</p>", "large"), ("Pale, 3 feet long grubs.", "small")]
)
def test_a_description_that_gives_a_measure_tells_the_size(told, size):
    assert monster("Grolk", told=told)["size"] == size


@pytest.mark.parametrize(
    ("name", "width", "size"),
    [
        ("Grolk", 2, "large"),
        ("Goblin", 3, "huge"),
        ("Grolk", 0.5, "tiny"),
        ("Goblin", 0.5, "small"),
        ("Titan", 2, "gigantic"),
    ],
)
def test_a_token_that_is_not_one_square_wide_tells_the_size(name, width, size):
    assert monster(name, width=width)["size"] == size
    assert read("ose", ose_monster(name=name), token={"width": width, "height": width})["size"] == size


def test_a_character_is_no_bigger_for_his_nickname():
    assert read("ose", ose_character(name="Ogre"))["size"] == "medium"
    assert read("ose", ose_character({"details.class": "Halfling"}))["size"] == "small"


@pytest.mark.parametrize(
    ("name", "told", "incorporeal"),
    [
        *[("Wraith", "", True), ("Ghost, Greater", "", True), ("Shadow Dragon", "", False), ("Ghost Crab", "", False)],
        ("Mourner", "<p>Incorporeal remains of the drowned.</p>", True),
        ("Mourner", "Can harm incorporeal foes.", False),
    ],
)
def test_the_incorporeal_are_guessed_from_name_and_description(name, told, incorporeal):
    guessed = monster(name, told=told)
    assert (guessed["incorporeal"], "incorporeal" in guessed["assumed"]) == (incorporeal, True)


@pytest.mark.parametrize(
    ("name", "breathes"),
    [("Skeleton", False), ("Golem, Bone", False), ("Spectre", False), ("Giant Vampire Bat", True), ("Orc", True)],
)
def test_breathing_is_guessed_from_the_name(name, breathes):
    assert monster(name)["breathes"] is breathes


def test_a_trait_tells_who_is_undead_and_a_power_over_them_does_not():
    assert not monster("Mourner", items=[item("Undead", "ability")])["breathes"]
    assert monster("Acolyte", items=[item("Turn Undead", "ability")])["breathes"]


@pytest.mark.parametrize(
    ("character_class", "fighter", "guessed"),
    [
        ("Fighter", True, False),
        ("Magic-User", False, False),
        ("Dwarf", True, True),
        ("Elf Thief", False, False),
        ("", False, True),
    ],
)
def test_the_class_tells_who_is_a_fighter(character_class, fighter, guessed):
    brom = read("ose", ose_character({"details.class": character_class}))
    assert (brom["fighter"], "fighter" in brom["assumed"]) == (fighter, guessed)


def test_an_armed_npc_counts_as_a_fighter():
    assert monster("Guard", items=[ose_weapon("Spear", "1d6")])["fighter"]


def test_an_unknown_system_gives_a_usable_combatant_of_guesses():
    stranger = read("homebrew", {"name": "Grolk", "type": "beast", "system": {"ac": {"value": 4}, "hd": "5+1"}})
    assert (stranger["armor_class"], stranger["hit_dice"], stranger["attack_bonus"]) == (15, 5, 5)
    assert guesses(stranger) >= {"kind", "armor_class", "attack_bonus", "hit_dice", "weapon", "fighter"}
    assert "strength" not in stranger


def test_an_actor_of_an_unexpected_type_is_guessed_to_be_a_monster():
    cart = read("ose", {**ose_monster(), "type": "vehicle"})
    assert (cart["kind"], guesses(cart)) == ("monster", {"kind"})
