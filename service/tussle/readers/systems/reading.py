"""A game system, and the values that its reader returns. Any value that it leaves out is guessed afterwards."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from tussle.readers.guesses.creature import Trait
from tussle.readers.systems.actor import Actor, Document
from tussle.readers.systems.number import ZERO, Number
from tussle.readers.systems.paths import Json


@dataclass(frozen=True)
class SheetWeapon:
    """One weapon or attack on a sheet. Its bonuses are in addition to the actor's own."""

    name: str
    damage: object
    kind: str | None = None  # If the system does not record it, it is guessed from the name.
    by_weapon: bool = False  # A stat block's "1d6 or by weapon".
    attack_modifier: Number = ZERO
    extra_damage: Number = ZERO
    strength_in_damage: Number = ZERO  # Subtracted in melee, where the actor's damage bonus adds it again.
    sure: bool = True
    text: str = ""  # Its description, and any effect beyond its damage.
    count: int = 1  # How many such attacks it makes in a round.


@dataclass(frozen=True)
class Reading:
    # Only the scores that this kind of actor has; None for one that is left blank.
    scores: dict[str, Number | None] = field(default_factory=dict)
    strength_modifier: Number | None = None
    damage_bonus: Number | None = None
    armor_class: Number | None = None  # Ascending.
    attack_bonus: Number | None = None
    missile_attack_bonus: Number | None = None  # Only if it differs from the attack bonus.
    hit_dice: Number | None = None
    hit_points: Number | None = None
    max_hit_points: Number | None = None
    size: str | None = None
    character_class: str = ""
    ancestry: str = ""  # Or a creature's type, such as "undead".
    cannot_be_grappled: bool = False
    weapons: Sequence[SheetWeapon] = ()
    traits: Sequence[Trait] = ()  # If the reader gives none, they are taken from the actor's items.
    special: str = ""  # A stat block's line of special abilities.
    seizing_attack: Json | None = None  # Only if the sheet has fields for it. Empty if they say that it has none.
    guessed_fields: frozenset[str] = frozenset()  # The combatant's fields that must be marked as guesses.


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


def hit_points_at(actor: Actor, path: str) -> Reading:
    return Reading(hit_points=actor.number(f"{path}.value"), max_hit_points=actor.number(f"{path}.max"))


def plain_weapon(weapon: Document) -> SheetWeapon:
    """A weapon as Old-School Essentials stores it, and Worlds Without Number too."""
    kind = "missile" if weapon.flag("system.missile") and not weapon.flag("system.melee") else None
    return SheetWeapon(
        name=weapon.name,
        damage=weapon.raw("system.damage"),
        kind=kind,
        attack_modifier=weapon.bonus("system.bonus"),
        text=weapon.description,
        count=int(weapon.number_or_guess("system.counter.max", 1).value),
    )
