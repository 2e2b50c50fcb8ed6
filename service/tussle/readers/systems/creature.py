"""Gathering the text of a monster's sheet, for the guesses that every reader shares."""

from tussle.readers.guesses.creature import Creature, Trait
from tussle.readers.guesses.words import vocabulary, words
from tussle.readers.systems import tokens
from tussle.readers.systems.actor import Actor, Document
from tussle.readers.systems.reading import Reading
from tussle.readers.systems.weapons import as_attacks

_MOST_TRAITS = 60
_POSSESSIONS = vocabulary(
    "ammunition armor armour art backpack basic class consumable container equipment item loot potion scroll skill "
    "spell tool treasure wand"
)


def trait_items(actor: Actor) -> list[Document]:
    """Every system has its own type for a trait, so this takes whatever is not gear or a spell."""
    return [item for item in actor.items if _POSSESSIONS.isdisjoint(words(item.type))][:_MOST_TRAITS]


def read_traits(actor: Actor, reading: Reading) -> list[Trait]:
    """The attacks are left out, since they are read as attacks."""
    listed = reading.traits or [
        Trait(item.name, item.description)
        for item in trait_items(actor)
        if {"weapon", "attack"}.isdisjoint(words(item.type))
    ]
    return [*listed, *([Trait("", reading.special)] if reading.special else [])]


def as_creature(actor: Actor, reading: Reading, hit_dice: float, wields_weapon: bool) -> Creature:
    return Creature(
        name=actor.name,
        hit_dice=hit_dice,
        attacks=as_attacks(reading),
        traits=reading.traits,
        description=actor.description,
        ancestry=reading.ancestry,
        wields_weapon=wields_weapon,
        casts_spells=any("spell" in words(item.type) for item in actor.items),
        cannot_be_grappled=reading.cannot_be_grappled,
        token_width=tokens.width(actor),
    )
