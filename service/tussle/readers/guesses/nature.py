"""Guesses at what no system records: who has no body (B19), who does not breathe (M6), who is a fighter (B3)."""

import re
from collections.abc import Iterable

from tussle.readers.guesses.words import mentions, noun_phrase, vocabulary, words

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


def seems_incorporeal(title: str, description: str = "", features: Iterable[str] = ()) -> bool:
    """The last word of the name decides: a "Shadow" is incorporeal, but a "Shadow Dragon" is not."""
    name = [word for word in noun_phrase(title) if word not in _RANKS]
    opening = description.lower().lstrip().partition(".")[0]
    return (
        mentions(name[-1:], _BODILESS)
        or any(_SAID_BODILESS.match(feature.lower()) for feature in features)
        or bool(_SAID_BODILESS.search(opening) and not _ONLY_SOMETIMES.search(opening))
    )


def seems_to_breathe(title: str, ancestry: str = "", features: Iterable[str] = ()) -> bool:
    name = noun_phrase(title)
    traits = [word for feature in features if len(trait := words(feature)) == 1 for word in trait]
    named = mentions(name, _UNBREATHING) and not mentions(name[-1:], _LIVING)
    return not (named or mentions(words(ancestry), _UNBREATHING) or mentions(traits, _UNBREATHING_TRAITS))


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
