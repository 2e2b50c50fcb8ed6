"""The creatures and their texts are invented, in the wordings that the books use."""

import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.seeded import seeded
from tussle.readers.guesses.creature import Attack, Creature, Trait
from tussle.readers.guesses.monster import guess_monster
from tussle.rules import Encounter, Setup, resolve

BITE, CLAW = Attack("Bite", "1d6"), Attack("Claw", "1d4")


def seizing(*entries, name="Grolk", told=""):
    attacks = [entry for entry in entries if isinstance(entry, Attack)]
    traits = [entry for entry in entries if isinstance(entry, Trait)]
    return guess_monster(Creature(name, 5, attacks, traits, told))["seizing_attack"]


def dice(attack):
    return attack["preset"], attack.get("damage"), attack.get("each_round")


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        ([BITE, Attack("Hug", "2d6")], ("constrict", "2d6", None)),
        ([BITE, Attack("Constrict", "2d4")], ("constrict", "2d4", "2d4")),
        ([BITE, Attack("Constriction", "1d81d6")], ("constrict", "1d8", "1d8")),
        ([CLAW, BITE, Attack("Swallowed", "3d6")], ("swallow", "1d6", "3d6")),
        ([BITE, Attack("Hold (per round)", "1d3")], ("attach", "1d6", "1d3")),
        ([Attack("Beak", "1d3 + blood drain")], ("attach", "1d3", None)),
        ([Attack("Bite", "1d6 + 1d4/round blood drain")], ("attach", "1d6", "1d4")),
        ([BITE, Attack("Tentacle", "1d4", "1d4 + constriction")], ("tentacles", "1d4", None)),
        ([BITE, Attack("Tongue grab")], ("constrict", None, None)),
    ],
)
def test_a_listed_attack_names_the_hold(entries, expected):
    assert dice(seizing(*entries)) == expected


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("Bear hug", "When both paws land, it hugs for a further 2d8 damage.", ("constrict", "2d8", None)),
        ("Constriction", "After a bite it squeezes for 2d4 damage in each later round.", ("constrict", "1d6", "2d4")),
        ("Swallow whole", "Those inside take 3d6 damage per round for 1d4 turns.", ("swallow", "1d6", "3d6")),
        ("Acid", "On a hit it sticks to the victim, for 1 point of damage per round.", ("attach", "1d6", "1")),
        ("Attach", "Its bite auto-hits next round, until it is torn off.", ("attach", "1d6", "1d6")),
        ("", "sucks blood (automatic 1d3 damage)", ("attach", "1d6", "1d3")),
        ("", "poison, constrict 2d4", ("constrict", "1d6", "2d4")),
        ("", "regenerates 3 hp per round, hug (both claws, 1d8 damage)", ("constrict", "1d8", None)),
    ],
)
def test_a_trait_gives_the_hold_and_its_dice(name, text, expected):
    assert dice(seizing(CLAW, BITE, Trait(name, text))) == expected


@pytest.mark.parametrize(
    ("told", "expected"),
    [
        ("It coils around its prey. It surprises on 1d6. Each round it deals 2-8 damage.", ("constrict", "1d6", "2d4")),
        ("After a bite it hangs on, doing 1d4 damage every round.", ("attach", "1d6", "1d4")),
        ("The target is grappled if it isn't already grappling another.", ("constrict", "1d6", None)),
        ("It drops from above and envelops its victim.", ("engulf", "1d6", None)),
        ("On a good roll the foe is swallowed, and takes 1d8 damage a round.", ("swallow", "1d6", "1d8")),
    ],
)
def test_a_description_gives_the_hold_and_its_dice(told, expected):
    assert dice(seizing(BITE, told=told)) == expected


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Cling", "Walks up walls and clings to ceilings."),
        ("Seep", "Can squeeze through small holes."),
        ("Squeeze", "Coils around a ship and crushes it."),
        ("Hold Breath", "It can hold its breath for an hour."),
        ("Absorb", "A weapon that hits it may become stuck in its hide."),
        ("Web", "The victim is entangled until the web is cut."),
        ("Slippery", "It cannot be grappled."),
        ("Regeneration", "It can reattach a limb by holding it to the stump."),
        ("Blood drain", "It may drink from an unconscious victim, for 1d4 damage per round."),
        ("", "immune to sleep, charm, hold"),
        ("Engulf", "The one attacked must save or fall prone."),
        ("Scavenger", "It attacks by grabbing a nearby rake."),
    ],
)
def test_some_traits_only_sound_like_holds(name, text):
    assert seizing(BITE, Attack("Tentacle", "1d4"), Trait(name, text)) is None


def test_tentacles_are_counted_and_come_before_a_swallow():
    arms = Attack("6 tentacles", "1d3 + grab")
    assert seizing(BITE, arms, Trait("Swallow")) == {
        "preset": "tentacles",
        "name": "tentacles",
        "damage": "1d3",
        "limbs": 6,
    }


def test_a_swallow_on_a_natural_20_needs_that_roll():
    assert seizing(BITE, told="On a natural 20 the victim is swallowed whole.")["margin"] == 20


def test_a_name_stands_in_for_a_missing_description():
    assert dice(seizing(BITE, name="Python, Marsh")) == ("constrict", "1d6", None)
    assert seizing(Attack("Bite", "1d6", "It nips and lets go."), name="Python, Marsh") is None


def test_whatever_cannot_be_held_holds_nobody():
    assert seizing(Attack("Bite", "1d6 + attach"), name="Leech Swarm") is None


PIECES = [
    *("hug", "swallowed", "tentacle", "grabs its victim", "per round", "feet tall", "1d6", "0d0", "99d999", "20", "0"),
    *"()+/.,:x²\x00",
]
texts = st.lists(st.sampled_from(PIECES), max_size=9).map(" ".join)


@seeded(150)
@given(texts, st.lists(st.builds(Attack, texts, texts, texts, st.integers(-1, 99)), max_size=3), texts, texts)
def test_the_rules_accept_whatever_is_guessed(name, attacks, heading, text):
    guessed = guess_monster(Creature(name, 3, attacks, [Trait(heading, text)], text))
    assert resolve(Encounter(), Setup(), combatants=[{"id": "it", **guessed}]).outcome == "done"


@pytest.mark.parametrize("piece", ["wraps victim ", "1", "(", "tail 9 feet long ", "is of a ", "hug 1d6. "])
def test_a_huge_text_is_read_quickly(piece):
    text = piece * 100_000
    start = time.process_time()
    guess_monster(Creature(text, 3, [Attack(text, text, text)] * 3, [Trait(text, text)] * 3, text))
    assert time.process_time() - start < 2
