"""A size, from the name, the description, the Hit Dice and the token's width in squares, where there is a token."""

import re
from bisect import bisect_right

from tussle.readers.guesses.words import known_as, mentions, noun_phrase, vocabulary, words
from tussle.rules import SIZES

# Creatures that come in one size.
_CREATURES = {
    "tiny": "brownie homunculus imp leprechaun pixie quasit sprite stirge wisp",
    "small": "gnome goblin gremlin grimalkin halfling hobbit kobold mephit mossling nixie svirfneblin woodgrue",
    "medium": (
        "banshee bugbear doppelganger doppleganger doppelgänger dryad duergar dwarf dwarves elf elves folk gargoyle "
        "ghast ghost ghoul gnoll hag harpy hobgoblin human lich lizardfolk lizardman man medusa men merman mummy "
        "neanderthal nymph orc satyr shadow skeleton specter spectre thoul troglodyte vampire wereboar wererat "
        "weretiger werewolf wight woman wraith zombie"
    ),
    "large": (
        "bear camel centaur chimera djinni efreeti ettin golem gorgon griffon hippogriff horse lion manticore "
        "minotaur ogre owlbear pegasus rhinoceros tiger troll unicorn warhorse werebear wyvern yeti"
    ),
    "huge": "cyclops elephant hydra mammoth mastodon treant triceratops tyrannosaurus",
    "gigantic": "kraken leviathan tarrasque titan",
}
_SIZE_OF = {word: size for size, known in _CREATURES.items() for word in known.split()}
_SMALL_FOLK = vocabulary(_CREATURES["small"])
# Creatures that come in many sizes. A "Tiger Beetle" or a "Shadow Dragon" is sized by its Hit Dice.
_ANY_SIZE = vocabulary(
    "ant ape bat beetle boar cat centipede crab crocodile dog dragon eel elemental fish fly frog hawk hound leech "
    "lizard octopus rat roc scorpion serpent shark shrew snake spider squid swarm toad turtle weasel whale wolf worm"
)
# People are medium, whatever their level.
_PEOPLE = vocabulary(
    "acolyte assassin bandit barbarian baron berserker bodyguard brigand buccaneer captain champion chief chieftain "
    "cleric commander cultist dervish druid fighter guard king knight lady leader lieutenant lord mage magic medium "
    "merchant noble nomad pirate priest priestess queen ranger sergeant shaman soldier sorcerer thief trader veteran "
    "warrior witch wizard"
)
_VERMIN = vocabulary("bat cat centipede frog grub rat shrew toad weasel")
_GIANTS = vocabulary("cloud cyclops fire frost hill mountain stone storm")

# The least value for each size from small up.
_BY_HIT_DICE = (0.25, 1, 4, 10, 16)
_BY_TOKEN_WIDTH = (0.6, 0.9, 1.5, 3, 4)
_BY_HEIGHT = (2, 4.1, 7.5, 13, 25)
_BY_LENGTH = (2, 4, 8, 16, 40)
_MEASURE = re.compile(r"(?<![\d.])(\d{1,3})(½)?\s?(?:['′’]|-?f(?:ee|oo)t|ft\.?)[ -](tall|high|long)\b")


def guess_character_size(name: str, ancestry: str, width: float = 1) -> str:
    """Only the words for small folk count here, because a character called Bear is not large."""
    folk = "small" if mentions([*words(ancestry), *words(name)], _SMALL_FOLK) else None
    return _with_token(width, folk or "medium")


def guess_monster_size(
    title: str, hit_dice: float, wields_weapon: bool, description: str = "", width: float = 1
) -> str:
    name = noun_phrase(title)
    described = _by_name(name, hit_dice) or _by_description(description.lower())
    is_person = mentions(name, _PEOPLE) or (wields_weapon and _token_size(width) == "medium")
    usual = "medium" if is_person and not mentions(name, _ANY_SIZE) else SIZES[bisect_right(_BY_HIT_DICE, hit_dice)]
    return _with_token(width, described or usual)


def _by_name(name: list[str], hit_dice: float) -> str | None:
    if mentions(name, _VERMIN) and hit_dice <= 1:
        return "small" if "giant" in name else "tiny"
    kinds = [kind for word in name if (kind := known_as(word, _SIZE_OF) or known_as(word, _ANY_SIZE))]
    if mentions(name, ["giant"]) and not kinds and (mentions(name, _GIANTS) or name[-1] == "giant"):
        return "huge" if hit_dice >= 9 else "large"
    if not kinds or "giant" in name:
        return None
    # An "Ogre Zombie" has the size of an ogre.
    living = [kind for kind in kinds if kind not in ("skeleton", "zombie", "ghost")] or kinds
    return _SIZE_OF.get(living[-1])


def _by_description(text: str) -> str | None:
    """Use only the opening words, because a later measurement may be of its tongue or its web."""
    measure = _MEASURE.search(text.lstrip()[:120])
    if measure is None:
        return None
    feet = int(measure[1]) + (0.5 if measure[2] else 0)
    return SIZES[bisect_right(_BY_LENGTH if measure[3] == "long" else _BY_HEIGHT, feet)]


def _with_token(width: float, size: str) -> str:
    """Most tokens are left one square wide, so only another width is evidence of size."""
    drawn = _token_size(width)
    if drawn == "medium":
        return size
    choose = max if SIZES.index(drawn) > SIZES.index("medium") else min
    return "small" if (drawn, size) == ("tiny", "small") else choose(size, drawn, key=SIZES.index)


def _token_size(width: float) -> str:
    return SIZES[bisect_right(_BY_TOKEN_WIDTH, width if width > 0 else 1)]
