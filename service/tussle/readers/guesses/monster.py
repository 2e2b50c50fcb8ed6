"""All the guesses about a monster's body, in one call."""

from typing import Any

from tussle.readers.guesses.creature import Creature
from tussle.readers.guesses.nature import is_swarm, seems_bodiless, seems_to_breathe
from tussle.readers.guesses.seizing import guess_seizing_attack
from tussle.readers.guesses.size import guess_monster_size


def guess_monster(creature: Creature) -> dict[str, Any]:
    """Return fields of a combatant. A swarm has bodies, but counts as incorporeal because nobody can hold it."""
    bodiless = seems_bodiless(creature)
    incorporeal = bodiless or is_swarm(creature)
    return {
        "size": guess_monster_size(creature),
        "incorporeal": incorporeal,
        "breathes": not bodiless and seems_to_breathe(creature),
        "seizing_attack": None if incorporeal else guess_seizing_attack(creature),
    }
