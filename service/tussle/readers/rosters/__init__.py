"""Rosters: combatants from a spreadsheet's CSV, from TOML or JSON, or from Foundry's exported actors."""

from tussle.readers.rosters.records import RosterError
from tussle.readers.rosters.roster import Roster, read_roster

__all__ = ["Roster", "RosterError", "read_roster"]
