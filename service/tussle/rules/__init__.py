"""Both sets of wrestling rules, as a pure library: no I/O, and nothing beyond the standard library.

The names below are public. Everything else in this package may change in any release.
"""

from tussle.rules.actions import Action, read_action
from tussle.rules.actions.adjust import Adjust
from tussle.rules.actions.attack import Attack
from tussle.rules.actions.break_free import BreakFree
from tussle.rules.actions.carry import Carry
from tussle.rules.actions.clear import Clear
from tussle.rules.actions.coup_de_grace import CoupDeGrace
from tussle.rules.actions.declare import Declare
from tussle.rules.actions.end_fight import EndFight
from tussle.rules.actions.end_round import EndRound
from tussle.rules.actions.free import Free
from tussle.rules.actions.grab import Grab
from tussle.rules.actions.group import Group
from tussle.rules.actions.maneuver import Maneuver
from tussle.rules.actions.recover import Recover
from tussle.rules.actions.release import Release
from tussle.rules.actions.remove import Remove
from tussle.rules.actions.seize import Seize
from tussle.rules.actions.setup import Setup
from tussle.rules.actions.snare import Snare
from tussle.rules.actions.tie_up import TieUp
from tussle.rules.actions.undo import Undo
from tussle.rules.actions.use_ability import UseAbility
from tussle.rules.binding.presets import read_snare
from tussle.rules.combatant import SIZES
from tussle.rules.dice import DiceSource, Roller
from tussle.rules.encounter import Encounter
from tussle.rules.engine import Resolution, resolve
from tussle.rules.errors import DiceNeeded, InvalidInput, Refusal, RulesError
from tussle.rules.legal import legal_actions
from tussle.rules.maneuvers.table import read_table
from tussle.rules.notation import Dice, parse_dice, parse_hit_dice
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
    "Carry",
    "Clear",
    "CoupDeGrace",
    "Declare",
    "Dice",
    "DiceNeeded",
    "DiceSource",
    "Encounter",
    "EndFight",
    "EndRound",
    "Free",
    "Grab",
    "Group",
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
    "Seize",
    "Setup",
    "Snare",
    "TieUp",
    "Undo",
    "UseAbility",
    "dump_encounter",
    "legal_actions",
    "load_encounter",
    "parse_dice",
    "parse_hit_dice",
    "read_action",
    "read_snare",
    "read_table",
    "resolve",
]
