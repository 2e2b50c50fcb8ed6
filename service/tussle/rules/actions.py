"""Everything that can be done in an encounter. The fields are those of the HTTP API."""

from collections.abc import Mapping, Sequence
from dataclasses import MISSING, dataclass, fields
from typing import Any, ClassVar

from tussle.rules.errors import InvalidInput, require_choice, require_known_fields, require_type

ABILITIES = ("spell", "device", "psionic", "at_will", "other")
MAX_THROW = 10


@dataclass(slots=True)
class Action:
    type: ClassVar[str]
    referee_only: ClassVar[bool] = False

    @property
    def parties(self) -> tuple[str | None, str | None]:
        """The actor and the target, where the action has them."""
        return getattr(self, "actor", None), getattr(self, "target", None)

    def to_dict(self) -> dict[str, Any]:
        written = {"type": self.type}
        for name, default in _DEFAULTS[self.type].items():
            if (value := getattr(self, name)) != default:
                written[name] = value
        return written


@dataclass(slots=True)
class Grab(Action):
    type = "grab"
    actor: str
    target: str
    item: str | None = None
    modifier: int = 0


@dataclass(slots=True)
class Declare(Action):
    type = "declare"
    actor: str
    target: str | None = None
    intent: str | None = None
    distance: int | None = None
    on_pin: str | None = None
    modifier: int | None = None


@dataclass(slots=True)
class EndRound(Action):
    type = "end_round"
    referee_only = True
    pause: bool = False
    round: int | None = None


@dataclass(slots=True)
class Attack(Action):
    type = "attack"
    actor: str
    target: str
    weapon: Mapping[str, Any] | None = None
    modifier: int = 0


@dataclass(slots=True)
class Maneuver(Action):
    type = "maneuver"
    actor: str
    target: str
    maneuver: str
    limb: str = "weapon_arm"
    item: str | None = None
    fragile: bool = False
    gentle: bool = False
    modifier: int = 0
    effect_modifier: int = 0


@dataclass(slots=True)
class BreakFree(Action):
    type = "break_free"
    actor: str
    target: str | None = None
    effect_modifier: int = 0


@dataclass(slots=True)
class Snare(Action):
    """Needs `binding` dice or a `preset`, which fills in whatever is not given."""

    type = "snare"
    actor: str
    target: str
    binding: str | None = None
    name: str | None = None
    attack_roll: bool | None = None
    armor_class: int | None = None
    modifier: int = 0
    preset: str | None = None


@dataclass(slots=True)
class UseAbility(Action):
    type = "use_ability"
    actor: str
    ability: str


@dataclass(slots=True)
class CoupDeGrace(Action):
    type = "coup_de_grace"
    actor: str
    target: str


@dataclass(slots=True)
class Release(Action):
    type = "release"
    actor: str
    target: str | None = None


@dataclass(slots=True)
class Recover(Action):
    type = "recover"
    actor: str
    condition: str
    target: str | None = None


@dataclass(slots=True)
class Adjust(Action):
    type = "adjust"
    referee_only = True
    target: str
    binding: int | None = None
    add: Sequence[str] = ()
    remove: Sequence[str] = ()


@dataclass(slots=True)
class Clear(Action):
    """Ends whatever causes one status, as when a referee takes an icon off by hand."""

    type = "clear"
    referee_only = True
    target: str
    status: str


@dataclass(slots=True)
class Remove(Action):
    type = "remove"
    referee_only = True
    target: str


@dataclass(slots=True)
class Setup(Action):
    type = "setup"
    referee_only = True


@dataclass(slots=True)
class EndFight(Action):
    """`keep` names captives, who stay in the holds, restraints and snares that have them."""

    type = "end_fight"
    referee_only = True
    keep: Sequence[str] = ()


@dataclass(slots=True)
class Undo(Action):
    type = "undo"
    referee_only = True


_KINDS: tuple[type[Action], ...] = (
    *(Grab, Declare, EndRound, Attack, Maneuver, BreakFree, Snare, UseAbility, CoupDeGrace, Release, Recover),
    *(Adjust, Clear, Remove, Setup, EndFight, Undo),
)
ACTIONS = {kind.type: kind for kind in _KINDS}
_DEFAULTS = {kind.type: {each.name: each.default for each in fields(kind)} for kind in _KINDS}


def read_action(entry: Mapping[str, Any]) -> Action:
    """Make an action from its JSON form, such as `{"type": "grab", "actor": "brom", "target": "orc"}`."""
    require_type(entry, Mapping)
    kind = require_choice(entry.get("type"), ACTIONS, "a type of action", "type")
    given = {name: value for name, value in entry.items() if name != "type" and value is not None}
    require_known_fields(given, _DEFAULTS[kind])
    for name, default in _DEFAULTS[kind].items():
        if default is MISSING and name not in given:
            raise InvalidInput(f"The action {kind} needs this field.", name)
    return ACTIONS[kind](**given)
