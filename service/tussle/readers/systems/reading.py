"""What a game system's reader is, and what it hands back. Whatever it leaves out is guessed afterwards."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from tussle.readers.systems.actor import Actor
from tussle.readers.systems.figure import ZERO, Figure
from tussle.readers.systems.paths import Json


@dataclass(frozen=True)
class Arm:
    """One weapon or attack on a sheet. Its bonuses are those beyond the actor's own."""

    name: str
    damage: object
    kind: str | None = None  # Where the system says so; otherwise the name tells.
    by_weapon: bool = False  # A stat block's "1d6 or by weapon".
    attack_modifier: Figure = ZERO
    extra_damage: Figure = ZERO
    strength_in_damage: Figure = ZERO  # What the actor's damage bonus would add a second time, in melee.
    sure: bool = True


@dataclass(frozen=True)
class Reading:
    # Only the scores that this kind of actor has; None for one that is left blank.
    scores: dict[str, Figure | None] = field(default_factory=dict)
    strength_modifier: Figure | None = None
    damage_bonus: Figure | None = None
    armor_class: Figure | None = None  # Ascending.
    attack_bonus: Figure | None = None
    missile_attack_bonus: Figure | None = None  # Where it differs.
    hit_dice: Figure | None = None
    hit_points: Figure | None = None
    max_hit_points: Figure | None = None
    size: str | None = None
    character_class: str = ""
    ancestry: str = ""  # Or a creature's type, such as "undead".
    cannot_be_grappled: bool = False
    arms: Sequence[Arm] = ()
    doubted: frozenset[str] = frozenset()  # The combatant's fields that rest on doubtful text.


Reader = Callable[[Actor], Reading]


@dataclass(frozen=True)
class System:
    label: str
    read_character: Reader
    read_monster: Reader
    character_types: Sequence[str] = ()
    monster_types: Sequence[str] = ()
    live_paths: Sequence[str] = ()
    settings: Sequence[str] = ()
    hit_points: str | None = None
    damage: Json | None = None
    mapping: Json | None = None
    known: bool = True


def damage_by_method(method: str, *more: object) -> Json:
    return {"method": method, "arguments": ["$amount", *more]}


def damage_by_path(path: str, floor: int | None = None) -> Json:
    return {"path": path, "floor": floor}
