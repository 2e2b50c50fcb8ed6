import pytest

from tussle.readers.guesses.creature import Creature, Trait
from tussle.readers.guesses.monster import guess_monster


def guessed(field, name, hit_dice=6, told="", **more):
    return guess_monster(Creature(name, hit_dice, description=told, **more))[field]


@pytest.mark.parametrize(
    ("name", "hit_dice", "told", "size"),
    [
        ("Archmage", 12, "", "medium"),
        ("Panther", 4, "", "medium"),
        ("Dire Wolf", 4, "", "large"),
        ("Purple Worm", 15, "", "huge"),
        ("Rat Swarm", 1, "", "medium"),
        ("Vessarine", 14, "A pale woman in grey.", "medium"),
        ("Wicker Golem", 2, "3’ tall figures of reed.", "small"),
        ("Dwarf", 1, "Stout folk, 4' tall.", "medium"),
        ("Grolk", 2, "Horse-sized beetles.", "large"),
        ("Grolk", 2, "No. of Attacks: 2. Damage: 1d6. Move: 40. Brutes who stand nine feet tall.", "large"),
        ("Grolk", 2, "It is 3 feet tall and 9 feet long.", "large"),
        ("Grolk", 2, "Its tongue is 20 feet long. It breathes a 60' long cone.", "medium"),
        ("Grolk", 4, "Cats 9 feet long, that weigh about 160 pounds.", "medium"),
        ("Grolk", 4, "It is 6 feet tall and weighs 3,000 pounds.", "large"),
        ("Jelly, Clear (Cube)", 4, "", "large"),
        ("Marsh Snake", 5, "20’ long and green.", "large"),
        ("Giant Newt", 9, "Newts are 6 inches long. Giant newts are over 20 feet long.", "huge"),
        ("Newt", 1, "A shy thing. Giant newts are over 20 feet long.", "medium"),
    ],
)
def test_size(name, hit_dice, told, size):
    assert guessed("size", name, hit_dice, told) == size


def test_an_unknown_spellcaster_is_man_sized():
    assert (guessed("size", "Vessarine", 14), guessed("size", "Vessarine", 14, casts_spells=True)) == ("huge", "medium")


@pytest.mark.parametrize("name", ["Swarm of Bats", "Insect Swarm (3 HD)", "Spider, Swarm", "Rats (swarm)"])
def test_a_swarm_cannot_be_held_but_breathes(name):
    assert (guessed("incorporeal", name), guessed("breathes", name)) == (True, True)


def test_the_keeper_of_a_swarm_can_be_held():
    assert not guessed("incorporeal", "Swarm Keeper")


def test_being_intangible_only_sometimes_leaves_a_body():
    assert guessed("incorporeal", "Mourner", traits=[Trait("Incorporeal Movement", "It walks through walls.")])
    assert not guessed("incorporeal", "Mourner", traits=[Trait("Intangible", "When it shifts, nothing hits it.")])


@pytest.mark.parametrize(
    ("name", "told", "breathes"),
    [
        ("Strangle Vine", "", False),
        ("Tree Frog", "", True),
        ("Zombie Frog", "", False),
        ("Grolk", "The grolk is a creeping plant.", False),
        ("Grolk", "It haunts tombs. Grolks are restless undead.", False),
        ("Grolk", "A plant-eating beast.", True),
        ("Grolk", "A sworn hunter of the undead.", True),
    ],
)
def test_breathing(name, told, breathes):
    assert guessed("breathes", name, told=told) is breathes
