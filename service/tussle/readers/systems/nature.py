"""Guesses at what no system records: who has no body (B19), who does not breathe (M6), who is a fighter (B3)."""

import re

from tussle.readers.systems.actor import Actor
from tussle.readers.systems.reading import Reading
from tussle.readers.systems.words import description, mentions, noun_phrase, vocabulary, words

_BODILESS = vocabulary(
    "allip apparition banshee ghost haunt phantasm phantom poltergeist shade shadow specter spectre spirit wisp wraith"
)
_RANKS = vocabulary("chief elder greater hd king knight leader lesser lord queen warrior")
_SAID_BODILESS = re.compile(r"\b(?:incorporeal|non-?corporeal|intangible|insubstantial)\b")
_ONLY_SOMETIMES = re.compile(r"\b(?:not|can|may|become|becomes|against|unlike|hit|harm|turn)\b")
_UNBREATHING = vocabulary(
    "animated automaton construct cube elemental fungus gargoyle ghast ghoul golem jelly lich mold mould mummy "
    "mummies ooze plant pudding revenant shrieker skeletal skeleton slime statue treant undead vampire wight zombie"
)
_UNBREATHING_TRAITS = vocabulary("construct undead")
_LIVING = vocabulary("bat hunter slayer")  # A vampire bat, a vampire hunter.

_FIGHTERS = vocabulary("fighter fighting warrior")
_SHADOWDARK_FIGHTER = "hO7KrvqDRH6kvftJ"  # Its sheets name a class by its id in a compendium.
_FIGHTERS_KIN = vocabulary("barbarian berserker cataphract cavalier huntsman knight paladin ranger")
_FIGHTING_FOLK = vocabulary("breggle drow duergar dwarf elf halfling orc")  # Where ancestry is the class.
_OTHER_CLASSES = vocabulary(
    "acrobat artificer assassin bard cleric druid enchanter expert friar illusionist mage magic magician monk mystic "
    "necromancer priest rogue sorcerer thief warlock witch wizard zero"
)
_PUGILISTS = vocabulary("monk mystic vowed")


def seems_incorporeal(actor: Actor, reading: Reading) -> bool:
    """The last word of the name decides: a "Shadow" is incorporeal, but a "Shadow Dragon" is not."""
    name = [word for word in noun_phrase(actor.name) if word not in _RANKS]
    opening = description(actor).lstrip().partition(".")[0]
    return (
        reading.cannot_be_grappled
        or mentions(name[-1:], _BODILESS)
        or any(_SAID_BODILESS.match(item.name.lower()) for item in actor.items if item.type.lower() != "spell")
        or bool(_SAID_BODILESS.search(opening) and not _ONLY_SOMETIMES.search(opening))
    )


def seems_to_breathe(actor: Actor, reading: Reading) -> bool:
    name = noun_phrase(actor.name)
    traits = [word for item in actor.items if len(trait := words(item.name)) == 1 for word in trait]
    named = mentions(name, _UNBREATHING) and not mentions(name[-1:], _LIVING)
    return not (named or mentions(words(reading.ancestry), _UNBREATHING) or mentions(traits, _UNBREATHING_TRAITS))


def is_fighter(character_class: str) -> tuple[bool, bool]:
    """Return whether the class is a fighter, and whether that is certain."""
    named = words(character_class)
    if mentions(named, _FIGHTERS) or _SHADOWDARK_FIGHTER in character_class:
        return True, True
    if mentions(named, _FIGHTERS_KIN):
        return True, False
    if mentions(named, _OTHER_CLASSES):
        return False, True
    return mentions(named, _FIGHTING_FOLK), False


def is_pugilist(character_class: str) -> bool:
    return mentions(words(character_class), _PUGILISTS)
