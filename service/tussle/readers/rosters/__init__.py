"""Rosters: combatants from stat blocks, a spreadsheet, TOML or JSON, or from Foundry's exported actors.

The reading is in `roster.py`. It is not imported here, because compiling its patterns would slow every start.
"""

from tussle.readers.rosters.ids import name_everyone
from tussle.readers.rosters.records import Entry, Findings, RosterError

__all__ = ["Entry", "Findings", "RosterError", "name_everyone"]
