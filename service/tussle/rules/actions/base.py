"""What every action has, and the types of field that several share."""

import dataclasses
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Annotated, Any, ClassVar, dataclass_transform, get_args

from tussle.rules.errors import Refusal
from tussle.rules.fields import CombatantId, Field, Flag, Integer, Record, Text
from tussle.rules.play import Play
from tussle.rules.position import Position
from tussle.rules.validation import require_known_names

REQUIRED = ""  # The default of a required id that has to follow an optional field.

Who = Annotated[str, CombatantId()]
Name = Annotated[str, Text()]
Bonus = Annotated[int, Integer()]
Switch = Annotated[bool, Flag()]
SHARED_REFUSALS = {  # In the order in which `refusals.py` tries them.
    "round_paused": "The round is paused for the wrestlers' choices. Finish it with End Round, or undo.",
    "cannot_act": "{actor} is out of the fight and cannot act.",
    "tied": "{actor} is tied up, and has to break free first.",
    "invalid_target": "{target} cannot be the target of that.",
    "out_of_reach": "{target} has been swallowed, and can only be freed or released.",
    "incorporeal": (
        "{target} is incorporeal or a swarm, and cannot hold or be held. To take something from one, name the item."
    ),
    "pinned": "{actor} is pinned, and can only struggle at the end of the round.",
    "clinging": "{target} is clinging where {actor} cannot reach.",
}
Forms = Iterable[Sequence["Action"]]  # Actions to offer, in groups that are allowed or refused together.


@dataclass_transform()
@dataclasses.dataclass
class Action:
    """A subclass declares its fields, each annotated with its kind from `fields.py`, and overrides what it needs."""

    type: ClassVar[str]
    events: ClassVar[dict[str, str]] = {}  # The types of event that only this action causes, with their meanings.
    refusals: ClassVar[dict[str, str]] = {}  # The refusals that only this action has, with their messages.
    referee_only: ClassVar[bool] = False
    undoable: ClassVar[bool] = True
    # These choose among the shared refusals of `refusals.py`.
    needs_active_target: ClassVar[bool] = False
    needs_bodies: ClassVar[bool] = False
    barred_by_pin: ClassVar[bool] = False
    barred_by_cling: ClassVar[bool] = False
    reaches_swallower: ClassVar[bool] = False
    reaches_the_swallowed: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        dataclasses.dataclass(cls)

    @classmethod
    @cache
    def record(cls) -> Record:
        """The specification of the action's fields, from their annotations."""
        fields = {field.name: _kind_of_field(field.type) for field in dataclasses.fields(cls)}
        required = tuple(name for name, default in cls._defaults() if default in (dataclasses.MISSING, REQUIRED))
        return Record(f"{cls.__name__}Action", fields, required)

    @classmethod
    @cache
    def _defaults(cls) -> list[tuple[str, Any]]:
        return [(field.name, field.default) for field in dataclasses.fields(cls)]

    @property
    def parties(self) -> tuple[str | None, str | None]:
        """The actor and the target, where the action has them."""
        return getattr(self, "actor", None), getattr(self, "target", None)

    @property
    def members(self) -> Sequence["Action"]:
        """The actions that are really taken, which for a group are several."""
        return (self,)

    @property
    def needs_referee(self) -> bool:
        return self.referee_only

    def to_dict(self) -> dict[str, Any]:
        return self._given(type=self.type)

    def _given(self, **given: Any) -> dict[str, Any]:
        for name, default in self._defaults():
            if (value := getattr(self, name)) != default:
                given[name] = value
        return given

    def validate(self, position: Position) -> None:
        """Raise `InvalidInput` if the action is malformed."""
        record = self.record()
        require_known_names(position, record, record.read(self._given()))

    def allowed_in_pause(self, position: Position) -> bool:
        return False

    def allowed_while_tied(self) -> bool:
        return False

    def may_target_self(self) -> bool:
        return False

    def may_target_the_dead(self, position: Position) -> bool:
        return False

    def real_target(self, position: Position, target: str) -> str:
        """The id that the action really goes against, which need not be in the encounter yet."""
        return target

    def refusal(self, position: Position) -> Refusal | None:
        """Why the rules forbid it, once it has passed the shared refusals."""
        return None

    def refused(self, code: str, target: str = "") -> Refusal:
        return Refusal(code, self.parties[0] or "", target, self.refusals.get(code) or SHARED_REFUSALS[code])

    def perform(self, play: Play) -> str:
        """Change the encounter, and return the outcome."""
        raise NotImplementedError

    @classmethod
    def forms_against(cls, position: Position, actor: str, target: str) -> Forms:
        """The forms to offer against another combatant."""
        return ()

    @classmethod
    def forms_alone(cls, position: Position, actor: str) -> Forms:
        """The forms to offer with no other combatant."""
        return ()


def _kind_of_field(annotation: Any) -> Field:
    """The annotation is `Annotated[…]` or `Annotated[…] | None`."""
    annotated = annotation if hasattr(annotation, "__metadata__") else get_args(annotation)[0]
    field: Field = annotated.__metadata__[0]
    return field
