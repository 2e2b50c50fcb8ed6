"""What each role may do and see."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from tussle.presentation.hidden import UNSEEN
from tussle.presentation.notes import public_name
from tussle.problems import Problem
from tussle.rules import Encounter, Position, Refusal
from tussle.rules.request import ActionRequest
from tussle.rules.sheet import Sheet
from tussle.store.keys import Caller

_REFEREES_PARTS = ("combatants", "rulings", "dice", "physical_dice")
_REFEREES_NUMBERS = ("modifier", "effect_modifier", "weapon", "binding", "attack_roll", "armor_class")
_BARE_FIST = {"kind": "punch"}  # The one weapon that has no numbers to choose.


def require_referee(caller: Caller) -> None:
    if not caller.is_referee:
        raise Problem("forbidden", f"That needs a referee's key, and this is a {caller.role}'s.")


def require_right_to_act(caller: Caller, request: ActionRequest) -> None:
    if caller.is_referee:
        return
    if caller.role == "viewer":
        raise Problem("forbidden", "A viewer's key can watch, but not act.")
    for action in request.action.members:
        if action.needs_referee:
            what = action.type if action.referee_only else f"{action.type} with no actor"
            raise Problem("forbidden", f"Only a referee's key can use {what}.")
        if action.parties[0] not in caller.combatants:
            raise Problem("forbidden", "This key does not act for that combatant.")
    require_no_numbers(caller, request)


def require_no_numbers(caller: Caller, request: ActionRequest) -> None:
    """Only a referee may send stats, options, dice and modifiers."""
    if caller.is_referee:
        return
    given = [name for name in _REFEREES_PARTS if getattr(request, name)]
    for action in (member.to_dict() for member in request.action.members):
        given += [name for name in _REFEREES_NUMBERS if action.get(name) not in (None, _BARE_FIST)]
    if given:
        raise Problem("forbidden", f'Only a referee\'s key can send "{given[0]}".')


def name_field(caller: Caller) -> str:
    """Which of a combatant's names the caller may see."""
    return "name" if caller.is_referee else "public_name"


@contextmanager
def refusals_as_problems(caller: Caller, encounter: Encounter, request: ActionRequest) -> Iterator[None]:
    """Turn a `Refusal` into a `Problem`, with only those names that the caller may know."""
    try:
        yield
    except Refusal as refusal:
        sheets = {who: _stated_values(encounter, request, who) for who in (refusal.actor, refusal.target)}
        detail = refusal.describe(lambda who: sheets[who].get("name") or who)
        public = refusal.describe(lambda who: _public_name(encounter, who, sheets[who]))
        if caller.is_referee:
            raise Problem(refusal.code, detail, public_detail=public) from None
        raise Problem(refusal.code, public) from None


def _public_name(encounter: Encounter, who: str, stated: Mapping[str, Any]) -> str:
    if stated.get("hidden"):
        return UNSEEN
    if who in encounter.sheets and encounter.sheets[who].stand_in_for is not None:
        return public_name(Position(encounter), who)
    return str(stated.get("public_name") or stated.get("name") or who)


def _stated_values(encounter: Encounter, request: ActionRequest, who: str) -> Mapping[str, Any]:
    """A combatant's stored values, updated with those in the refused request."""
    sheet = encounter.sheets.get(who) or Sheet(who)
    for entry in request.combatants if request.action.type != "undo" else ():
        if entry["id"] == who:
            sheet = sheet.merged(entry)
    return sheet.values
