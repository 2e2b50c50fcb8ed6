"""Guesses at what no system records: who has no body (B19), who does not breathe (M6), who is a fighter (B3)."""

import re

from tussle.readers.guesses.creature import Creature, Trait
from tussle.readers.guesses.species import ANIMALS
from tussle.readers.guesses.words import mentions, noun_phrase, prose, vocabulary, words

_BODILESS = vocabulary(
    "allip apparition banshee ghost haunt phantasm phantom poltergeist shade shadow specter spectre spirit wisp wraith"
)
_RANKS = vocabulary("chief elder greater hd king knight leader lesser lord queen warrior")
_SAID_BODILESS = re.compile(r"\b(?:incorporeal|non-?corporeal|intangible|insubstantial)\b")
_ONLY_SOMETIMES = re.compile(
    r"\b(?:not|can|may|become|becomes|against|unlike|hit|harm|turn|when|while|state|until|seems?|appears? to)\b"
)
_SWARM = re.compile(r"\bswarms?\b(?! [a-z]{3})", re.IGNORECASE)  # But not a "Swarm Keeper".

_LIFELESS = vocabulary("animated clockwork mechanical skeletal skeleton undead zombie")
_UNBREATHING = _LIFELESS | vocabulary(
    "automaton blob bush construct cube elemental fungi fungus gargoyle ghast ghoul golem jellies jelly lich mold moss "
    "mould mummy mummies mushroom ooze plant pudding revenant scarecrow shambling shrieker shrub slime statue treant "
    "tree vampire vine weed wight"
)
_UNBREATHING_TRAIT = re.compile(r"(?:greater |lesser )?(?:construct|golem|plant|undead)(?: nature| traits)?")
_LIVING = ANIMALS | vocabulary("folk hunter man men slayer")  # A vampire bat, a tree frog, a vampire hunter.
_SAID_UNBREATHING = re.compile(
    r"(?:^|\b(?:is|are|of) )(?:(?!(?:and|as|at|by|for|from|in|like|of|on|that|to|which|who|with)\b)[\w'-]+,? ){0,6}"
    r"(?:undead|skeletal|constructs?|automat(?:a|ons?)|plants?(?![ -](?:eat|matter|life|like))"
    r"|fung(?:us|i)|oozes?|animated)\b"
)
_ABOUT_OTHERS = re.compile(
    r"\b(?:not|found|immune|eats?|eating|feeds?|hunts?|hunters?|hates?|resembl\w+|mistaken|slayers?)\b"
)
_NEEDS_NO_AIR = re.compile(
    r"\b(?:(?:like|as with|as are) (?:all|most|other) (?:other )?(?:undead|constructs|golems)"
    r"|(?:not|n't) (?:need to breathe|breathe[.,]|require air))"
)

_FIGHTERS = vocabulary("fighter fighting warrior")
_SHADOWDARK_FIGHTER = "hO7KrvqDRH6kvftJ"  # Its sheets name a class by its id in a compendium.
_FIGHTERS_KIN = vocabulary("barbarian berserker cataphract cavalier huntsman knight paladin ranger")
_FIGHTING_FOLK = vocabulary("breggle drow duergar dwarf elf halfling orc")  # Where ancestry is the class.
_OTHER_CLASSES = vocabulary(
    "acrobat artificer assassin bard cleric druid enchanter expert friar illusionist mage magic magician monk mystic "
    "necromancer priest rogue sorcerer thief warlock witch wizard zero"
)
_PUGILISTS = vocabulary("monk mystic vowed")


def seems_bodiless(creature: Creature) -> bool:
    """The last word of the name decides: a "Shadow" has no body, but a "Shadow Dragon" has one."""
    name = [word for word in noun_phrase(creature.name) if word not in _RANKS]
    opening = "".join(prose(creature.description)[:1])
    return (
        mentions(name[-1:], _BODILESS)
        or any(map(_makes_bodiless, creature.traits))
        or bool(_SAID_BODILESS.search(opening) and not _ONLY_SOMETIMES.search(opening))
        or (creature.cannot_be_grappled and "undead" in words(creature.ancestry))
    )


def _makes_bodiless(trait: Trait) -> bool:
    name = (trait.name or trait.text).lower()
    is_passing = _ONLY_SOMETIMES.search(name) or trait.text.lstrip().lower().startswith(("when", "while"))
    return bool(_SAID_BODILESS.match(name)) and not is_passing


def is_swarm(creature: Creature) -> bool:
    return bool(_SWARM.search(creature.name)) or "swarm" in words(creature.ancestry)


def seems_to_breathe(creature: Creature) -> bool:
    name, told = noun_phrase(creature.name), prose(creature.description)
    subject = re.compile(rf"(?:it|they|(?:an? |the )?(?:\w+ )?{''.join(name[-1:])}(?:e?s)?) (?:is|are) ")
    defining = [*told[:1], *filter(subject.match, told)]
    return not (
        mentions(name, _LIFELESS if mentions(name[-1:], _LIVING) else _UNBREATHING)
        or mentions(words(creature.ancestry), _UNBREATHING)
        or any(_UNBREATHING_TRAIT.fullmatch(" ".join(words(trait.name or trait.text))) for trait in creature.traits)
        or any(map(_defines_as_unbreathing, defining))
        or any(map(_NEEDS_NO_AIR.search, told))
    )


def _defines_as_unbreathing(sentence: str) -> bool:
    said = _SAID_UNBREATHING.search(sentence)
    return said is not None and not _ABOUT_OTHERS.search(sentence, 0, said.end() + len(" hunters"))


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
