"""From a Foundry actor to a combatant: `read_combatant(find_system("ose"), actor)`."""

from tussle.readers.systems.catalogue import find_system
from tussle.readers.systems.combatant import read_combatant
from tussle.readers.systems.reading import System

__all__ = ["System", "find_system", "read_combatant"]
