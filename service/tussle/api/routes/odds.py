"""Chances. These routes change nothing."""

from tussle.api.blueprint import Blueprint
from tussle.api.context import caller, service, store
from tussle.api.schemas.actions import ACTION_EXAMPLE, ACTION_REQUEST
from tussle.api.schemas.odds import (
    DUEL_EXAMPLE,
    PILE_EXAMPLE,
    ActionOddsSchema,
    DuelOddsSchema,
    DuelQuestionSchema,
    PileOddsSchema,
    PileQuestionSchema,
)
from tussle.fights.asking_odds import Odds
from tussle.odds.answers import Data
from tussle.rules.request import ActionRequest

blueprint = Blueprint("Odds", __name__, url_prefix="/v1/encounters")


@blueprint.post("/<encounter_id>/odds")
@blueprint.arguments(ACTION_REQUEST, example=ACTION_EXAMPLE)
@blueprint.replies(200, ActionOddsSchema())
def show_action_odds(request: ActionRequest, encounter_id: str) -> Data:
    """Give the exact chances of an action, which is not taken

    Supplied `dice` count as having fallen already. An action that the rules forbid is refused as the real one would be.
    """
    return _odds(encounter_id).of_action(request)


@blueprint.post("/<encounter_id>/odds/duel")
@blueprint.arguments(DuelQuestionSchema(), example=DUEL_EXAMPLE)
@blueprint.replies(200, DuelOddsSchema())
def show_duel_odds(question: Data, encounter_id: str) -> Data:
    """Give the exact chances of two wrestlers, round by round

    If they have no grip yet, the rounds suppose that the actor's grab has landed.
    """
    return _odds(encounter_id).of_duel(question)


@blueprint.post("/<encounter_id>/odds/pile")
@blueprint.arguments(PileQuestionSchema(), example=PILE_EXAMPLE)
@blueprint.replies(200, PileOddsSchema())
def show_pile_odds(question: Data, encounter_id: str) -> Data:
    """Estimate the chances of a pile of wrestlers against one target, by seeded simulation"""
    return _odds(encounter_id).of_pile(question)


def _odds(encounter_id: str) -> Odds:
    return Odds(store(), service().run_odds, caller(), encounter_id)
