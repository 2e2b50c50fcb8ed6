"""Rosters: combatants from stat blocks, a spreadsheet, TOML or JSON, or from Foundry's exported actors."""

from tussle.readers.rosters.ids import name_everyone
from tussle.readers.rosters.records import Entry, Findings, RosterError
from tussle.readers.rosters.roster import Settings, read_file, read_text

__all__ = ["Entry", "Findings", "RosterError", "Settings", "name_everyone", "read_file", "read_text"]
