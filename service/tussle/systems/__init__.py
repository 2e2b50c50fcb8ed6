"""From a Foundry actor to a combatant: `read_combatant(find_system("ose"), actor)`."""

from tussle.systems.catalogue import find_system
from tussle.systems.combatant import read_combatant
from tussle.systems.reading import System

__all__ = ["System", "find_system", "read_combatant"]
