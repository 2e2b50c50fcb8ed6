"""A size, from the description, the name, the Hit Dice and the token's width in squares, where there is a token."""

import re
from bisect import bisect_right

from tussle.readers.guesses.creature import Creature
from tussle.readers.guesses.measures import printed_size
from tussle.readers.guesses.nature import is_swarm
from tussle.readers.guesses.species import ANY_SIZE, FOLK, PEOPLE, SIZE_OF, SMALL_FOLK, VERMIN
from tussle.readers.guesses.words import known_as, mentions, noun_phrase, prose, vocabulary, words
from tussle.rules import SIZES

_GIANTS = vocabulary("cloud cyclops fire frost hill mountain stone storm")
_OVERGROWN = vocabulary("dire giant huge")
_ONE_BUILD = FOLK | VERMIN | vocabulary("centaur minotaur ogre troll")
_REMAINS = vocabulary("ghost skeleton zombie")
_SAID_HUMAN = re.compile(r"\b(?:human(?:oid)?s?|m[ae]n|wom[ae]n|people|wizards?|sorcerers?)\b")
_SAID_BIG = re.compile(r"\b(?:colossal|enormous|giant|gigantic|great|huge|hulking|large|massive|towering)\b")

# The least value for each size from small up.
_BY_HIT_DICE = (0.25, 1, 4, 10, 16)
# An unknown monster may owe its Hit Dice to magic and not to bulk.
_STRANGER_BY_HIT_DICE = (0.25, 1, 5, 12, 20)
_BY_TOKEN_WIDTH = (0.6, 0.9, 1.5, 3, 4)


def guess_character_size(name: str, ancestry: str, width: float = 1) -> str:
    """Only the words for small folk count here, because a character called Bear is not large."""
    folk = "small" if mentions([*words(ancestry), *words(name)], SMALL_FOLK) else None
    return _with_token(width, folk or "medium")


def guess_monster_size(creature: Creature) -> str:
    if is_swarm(creature):
        return _with_token(creature.token_width, "medium" if creature.hit_dice < 4 else "large")
    name = noun_phrase(creature.name)
    other_name = words(creature.name.partition("(")[2])  # As in "Jelly, Clear (Gelatinous Cube)".
    named = _by_name(name, creature.hit_dice) or (
        None if _kinds(name) or mentions(name, PEOPLE) else _by_name(other_name, creature.hit_dice)
    )
    printed = printed_size(creature.name, creature.description)
    if named and printed and mentions(name[-1:], _ONE_BUILD) and abs(SIZES.index(named) - SIZES.index(printed)) == 1:
        printed = named  # A dwarf of four feet and a gnoll of seven and a half are both medium.
    size = printed or named or _by_hit_dice(creature, name)
    if 0 < creature.hit_dice < 1:
        size = min(size, "medium", key=SIZES.index)
    return _with_token(creature.token_width, size)


def _by_name(name: list[str], hit_dice: float) -> str | None:
    if mentions(name[-1:], VERMIN) and hit_dice <= 1:
        return "small" if mentions(name, _OVERGROWN) else "tiny"
    kinds = _kinds(name)
    if mentions(name, ["giant"]) and not kinds and (mentions(name, _GIANTS) or name[-1] == "giant"):
        return "huge" if hit_dice >= 9 else "large"
    if not kinds or mentions(name, _OVERGROWN):
        return None
    living = [kind for kind in kinds if kind not in _REMAINS] or kinds  # An "Ogre Zombie" has the size of an ogre.
    if living[-1] in ("bear", "lion") and hit_dice < 5:
        return "medium"  # A black bear, or a mountain lion.
    return SIZE_OF.get(living[-1])


def _kinds(name: list[str]) -> list[str]:
    return [kind for word in name if (kind := known_as(word, SIZE_OF) or known_as(word, ANY_SIZE))]


def _by_hit_dice(creature: Creature, name: list[str]) -> str:
    if mentions(name, ANY_SIZE) or mentions(name, _OVERGROWN):
        return SIZES[bisect_right(_BY_HIT_DICE, creature.hit_dice)]
    if mentions(name, PEOPLE) or _seems_a_person(creature):
        return "medium"
    return SIZES[bisect_right(_STRANGER_BY_HIT_DICE, creature.hit_dice)]


def _seems_a_person(creature: Creature) -> bool:
    opening = "".join(prose(creature.description)[:1])
    if _token_size(creature.token_width) != "medium" or (creature.hit_dice >= 5 and _SAID_BIG.search(opening)):
        return False
    return creature.wields_weapon or creature.casts_spells or bool(_SAID_HUMAN.search(f"{creature.ancestry} {opening}"))


def _with_token(width: float, size: str) -> str:
    """Most tokens are left one square wide, so only another width is evidence of size."""
    drawn = _token_size(width)
    if drawn == "medium":
        return size
    choose = max if SIZES.index(drawn) > SIZES.index("medium") else min
    return "small" if (drawn, size) == ("tiny", "small") else choose(size, drawn, key=SIZES.index)


def _token_size(width: float) -> str:
    return SIZES[bisect_right(_BY_TOKEN_WIDTH, width if width > 0 else 1)]
