"""Chances. These routes change nothing."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from threading import Lock, Semaphore
from typing import Any

from tussle.api.blueprint import Blueprint
from tussle.api.context import caller, store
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
from tussle.fights.access import refusals_worded, require_no_numbers, require_referee
from tussle.fights.acting import Loaded, load
from tussle.odds import limits
from tussle.odds.answers import Data, Setting, answer_action, answer_duel, answer_pile
from tussle.odds.worker import Worker
from tussle.problems import Problem
from tussle.rules import Setup, Undo
from tussle.rules.encounter import Checkpoint
from tussle.rules.request import ActionRequest
from tussle.rules.stored import load_checkpoint
from tussle.store import log, maneuver_tables

blueprint = Blueprint("Odds", __name__, url_prefix="/v1/encounters")

_WORKER = Worker()
_ROOM = {kind: Semaphore(most) for kind, most in limits.AT_ONCE.items()}
_ONE_DUEL = Lock()  # A large one takes megabytes, and side by side they would finish no sooner.


@blueprint.post("/<encounter_id>/odds")
@blueprint.arguments(ACTION_REQUEST, example=ACTION_EXAMPLE)
@blueprint.replies(200, ActionOddsSchema())
def show_action_odds(request: ActionRequest, encounter_id: str) -> Data:
    """Give the exact chances of an action, which is not taken

    Supplied `dice` count as having fallen already. An action that the rules forbid is refused as the real one would be.
    """
    loaded = _load(encounter_id, request)
    checkpoint = _latest_checkpoint(loaded) if isinstance(request.action, Undo) else None
    return _ask(
        "actions", loaded, request, answer_action, action=request.action, dice=request.dice, checkpoint=checkpoint
    )


@blueprint.post("/<encounter_id>/odds/duel")
@blueprint.arguments(DuelQuestionSchema(), example=DUEL_EXAMPLE)
@blueprint.replies(200, DuelOddsSchema())
def show_duel_odds(question: Data, encounter_id: str) -> Data:
    """Give the exact chances of two wrestlers, round by round

    If they have no grip yet, the rounds suppose that the actor's grab has landed.
    """
    request, rest = _split(question)
    return _ask("duels", _load(encounter_id, request), request, answer_duel, **rest)


@blueprint.post("/<encounter_id>/odds/pile")
@blueprint.arguments(PileQuestionSchema(), example=PILE_EXAMPLE)
@blueprint.replies(200, PileOddsSchema())
def show_pile_odds(question: Data, encounter_id: str) -> Data:
    """Estimate the chances of a pile of wrestlers against one target, by seeded simulation"""
    request, rest = _split(question)
    return _ask("piles", _load(encounter_id, request), request, answer_pile, served=True, **rest)


def _split(question: Data) -> tuple[ActionRequest, Data]:
    """What would be merged into the encounter, and the rest."""
    rest = {name: value for name, value in question.items() if value is not None}
    return ActionRequest(Setup(), rest.pop("combatants", ()), rest.pop("rulings", {})), rest


def _load(encounter_id: str, request: ActionRequest) -> Loaded:
    loaded = load(store(), caller().campaign, encounter_id)
    if not caller().is_referee and not loaded.position.options.public_odds:
        raise Problem("forbidden", 'Odds are for the referee, unless he turns on the option "public_odds".')
    require_no_numbers(caller(), request)
    return loaded


def _latest_checkpoint(loaded: Loaded) -> Checkpoint | None:
    require_referee(caller())
    stored = loaded.stored
    if stored.undo_top is None:
        return None
    with store().read() as connection:
        return load_checkpoint(log.undoable(connection, stored.campaign, stored.id, stored.undo_top).checkpoint)


def _ask(kind: str, loaded: Loaded, request: ActionRequest, answer: Callable[..., Data], **question: Any) -> Data:
    if not _ROOM[kind].acquire(blocking=False):
        detail = f"Tussle works out the odds of {limits.AT_ONCE[kind]} {kind} at a time. Try again in a moment."
        raise Problem("odds_busy", detail, retry_after=1)
    try:
        with (
            refusals_worded(caller(), loaded.stored.encounter, request),
            _ONE_DUEL if kind == "duels" else nullcontext(),
        ):
            return _WORKER.ask(partial(answer, _setting(loaded, request), **question))
    finally:
        _ROOM[kind].release()


def _setting(loaded: Loaded, request: ActionRequest) -> Setting:
    return Setting(
        encounter=loaded.stored.encounter,
        combatants=request.combatants,
        rulings=request.rulings,
        options=loaded.campaign.options,
        tables=maneuver_tables.in_use(loaded.campaign).tables,
        known_as="name" if caller().is_referee else "public_name",
    )
