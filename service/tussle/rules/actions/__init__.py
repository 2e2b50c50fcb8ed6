"""Everything that can be done in an encounter. Each file has one action's fields, refusals, legal forms and effect."""

from collections.abc import Mapping
from typing import Any

from tussle.rules.actions.adjust import Adjust
from tussle.rules.actions.attack import Attack
from tussle.rules.actions.base import Action
from tussle.rules.actions.break_free import BreakFree
from tussle.rules.actions.carry import Carry
from tussle.rules.actions.clear import Clear
from tussle.rules.actions.coup_de_grace import CoupDeGrace
from tussle.rules.actions.declare import MAX_THROW, Declare
from tussle.rules.actions.end_fight import EndFight
from tussle.rules.actions.end_round import EndRound
from tussle.rules.actions.free import Free
from tussle.rules.actions.grab import Grab
from tussle.rules.actions.group import NEEDS_AN_ACTOR, Group
from tussle.rules.actions.maneuver import Maneuver
from tussle.rules.actions.recover import Recover
from tussle.rules.actions.release import Release
from tussle.rules.actions.remove import Remove
from tussle.rules.actions.seize import Seize
from tussle.rules.actions.setup import Setup
from tussle.rules.actions.snare import Snare
from tussle.rules.actions.tie_up import TieUp
from tussle.rules.actions.undo import Undo
from tussle.rules.actions.use_ability import ABILITIES, UseAbility
from tussle.rules.errors import InvalidInput, require_choice, require_known_fields, require_type
from tussle.rules.fields import read_at

__all__ = ["ABILITIES", "ACTIONS", "MAX_THROW", "Action", "read_action"]

_KINDS: tuple[type[Action], ...] = (  # Legal actions are listed in this order.
    *(Grab, Seize, Declare, BreakFree, Free, Attack, Maneuver, Snare, Release, Recover, TieUp, Carry, CoupDeGrace),
    *(UseAbility, Group, EndRound, Adjust, Clear, Remove, Setup, EndFight, Undo),
)
ACTIONS = {kind.type: kind for kind in _KINDS}


def read_action(entry: Mapping[str, Any]) -> Action:
    """Make an action from its JSON form, such as `{"type": "grab", "actor": "brom", "target": "orc"}`."""
    require_type(entry, Mapping)
    kind = ACTIONS[require_choice(entry.get("type"), ACTIONS, "a type of action", "type")]
    given = {name: value for name, value in entry.items() if name != "type" and value is not None}
    require_known_fields(given, kind.record().fields)
    for name in kind.record().required:
        if name not in given:
            raise InvalidInput(f"The action {kind.type} needs this field.", name)
    if kind is Group:
        members = read_at(Group.record().fields["actions"], given["actions"], "actions")
        return Group([_read_member(member, "actions", index) for index, member in enumerate(members)])
    return kind(**given)


def _read_member(entry: Any, *path: str | int) -> Action:
    """The actor is looked for first, so that groups inside groups are refused without being read."""
    try:
        if isinstance(entry, Mapping) and entry.get("actor") is None:
            raise InvalidInput(NEEDS_AN_ACTOR)
        return read_action(entry)
    except InvalidInput as error:
        raise error.within(*path) from None
