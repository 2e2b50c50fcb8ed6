"""Both sets of wrestling rules, as a pure library: no I/O, and nothing beyond the standard library.

The names below are public. Everything else in this package may change in any release.
"""

from tussle.rules.actions import (
    Action,
    Adjust,
    Attack,
    BreakFree,
    Clear,
    CoupDeGrace,
    Declare,
    EndFight,
    EndRound,
    Grab,
    Maneuver,
    Recover,
    Release,
    Remove,
    Setup,
    Snare,
    Undo,
    UseAbility,
    read_action,
)
from tussle.rules.combatant import SIZES
from tussle.rules.dice import Dice, DiceSource, Roller, parse_dice
from tussle.rules.encounter import Encounter
from tussle.rules.engine import Resolution, resolve
from tussle.rules.errors import DiceNeeded, InvalidInput, Refusal, RulesError
from tussle.rules.hit_dice import parse_hit_dice
from tussle.rules.legal import legal_actions
from tussle.rules.maneuvers.table import read_table
from tussle.rules.position import Position
from tussle.rules.statuses import STATUSES
from tussle.rules.stored import dump_encounter, load_encounter

__all__ = [
    "SIZES",
    "STATUSES",
    "Action",
    "Adjust",
    "Attack",
    "BreakFree",
    "Clear",
    "CoupDeGrace",
    "Declare",
    "Dice",
    "DiceNeeded",
    "DiceSource",
    "Encounter",
    "EndFight",
    "EndRound",
    "Grab",
    "InvalidInput",
    "Maneuver",
    "Position",
    "Recover",
    "Refusal",
    "Release",
    "Remove",
    "Resolution",
    "Roller",
    "RulesError",
    "Setup",
    "Snare",
    "Undo",
    "UseAbility",
    "dump_encounter",
    "legal_actions",
    "load_encounter",
    "parse_dice",
    "parse_hit_dice",
    "read_action",
    "read_table",
    "resolve",
]
