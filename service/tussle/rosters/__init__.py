"""Rosters: combatants from a spreadsheet's CSV, from TOML or JSON, or from Foundry's exported actors."""

from tussle.rosters.records import RosterError
from tussle.rosters.roster import Roster, read_roster

__all__ = ["Roster", "RosterError", "read_roster"]
