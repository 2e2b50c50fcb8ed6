"""The chances of an action, a duel or a pile, worked out by the rules themselves. Standard library only.

The names below are public. Everything else in this package may change in any release.
"""

from tussle.odds.actions import ActionOdds, action_odds
from tussle.odds.duel import DuelOdds, duel_odds
from tussle.odds.limits import TooLarge
from tussle.odds.pile import PileOdds, pile_odds
from tussle.odds.standing import Standing

__all__ = ["ActionOdds", "DuelOdds", "PileOdds", "Standing", "TooLarge", "action_odds", "duel_odds", "pile_odds"]
