"""An action with all that is sent beside it: stats, options, dice and guards."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any

from tussle.rules import Action

VISIBILITIES = ("public", "referee", "whisper")


@dataclass(frozen=True, slots=True)
class ActionRequest:
    action: Action
    combatants: Sequence[Mapping[str, Any]] = ()
    rulings: Mapping[str, Any] = field(default_factory=dict)
    dice: Sequence[Mapping[str, Any]] = ()
    physical_dice: Sequence[str] = ()
    once: str | None = None
    if_revision: int | None = None
    visibility: str = "public"

    def to_dict(self) -> dict[str, Any]:
        """Its JSON form, without what is empty."""
        given = {name: value for name in _PARTS if (value := getattr(self, name)) or value == 0}
        return given | {"action": self.action.to_dict()}


_PARTS = [part.name for part in fields(ActionRequest)]
