"""A combatant's legal next actions: every candidate is put to the same checks as a real action."""

from collections.abc import Iterable, Mapping, Sequence

from tussle.rules.actions import ACTIONS, Action
from tussle.rules.conditions import make_the_defeated_let_go
from tussle.rules.dice import Roller
from tussle.rules.play import Play
from tussle.rules.position import Position
from tussle.rules.refusals import passes_shared_refusals, refusal
from tussle.rules.ties import end_unsupported
from tussle.rules.validation import require_combatant

_OFFERED = [kind for kind in ACTIONS.values() if not kind.referee_only]


def legal_actions(position: Position, actor: str, targets: Iterable[str] | None = None) -> list[Action]:
    """What the actor may do now, alone or to these targets (to anyone, if none are named).

    Free choices, such as a modifier, a limb or an item, are left at their defaults.
    """
    require_combatant(position, actor, "actor")
    targets = sorted(position.stances) if targets is None else list(targets)
    for target in targets:
        require_combatant(position, target, "target")
    return legal_actions_of_each(position, {actor: targets})[actor]


def legal_actions_of_each(position: Position, targets: Mapping[str, Iterable[str]]) -> dict[str, list[Action]]:
    position = _settled(position)
    return {actor: _allowed(position, actor, targets[actor]) for actor in targets}


def _allowed(position: Position, actor: str, targets: Iterable[str]) -> list[Action]:
    groups: list[Sequence[Action]] = []
    for target in targets:
        if target != actor:
            forms = [group for kind in _OFFERED for group in kind.forms_against(position, actor, target)]
            if passes_shared_refusals(position, actor, target):
                groups += [group for group in forms if group[0].refusal(position) is None]
            else:
                groups += [group for group in forms if refusal(position, group[0]) is None]
    alone = [group for kind in _OFFERED for group in kind.forms_alone(position, actor)]
    groups += [group for group in alone if refusal(position, group[0]) is None]
    return [action for group in groups for action in group]


def _settled(position: Position) -> Position:
    """The position as the next action will find it. An undo can restore ties that the present stats end."""
    stances = position.stances.items()
    if not any(
        position.combatant(who).defeated or each.carrier or "cling" in each.grips.values() for who, each in stances
    ):
        return position
    play = Play(position.encounter.copy(), None, position.tables, Roller(), position.snares, position.rules_version)
    play.options = position.options
    make_the_defeated_let_go(play)
    end_unsupported(play)
    return play
