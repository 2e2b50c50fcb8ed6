"""What a sheet, a roster or a stat block says about a creature, in plain text."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Attack:
    name: str
    damage: str = ""  # As printed, such as "1d4 + constriction".
    text: str = ""
    count: int = 1


@dataclass(frozen=True)
class Trait:
    name: str
    text: str = ""


@dataclass(frozen=True)
class Creature:
    name: str
    hit_dice: float = 1
    attacks: Sequence[Attack] = ()  # All of them, with any hug or breath.
    traits: Sequence[Trait] = ()
    description: str = ""
    ancestry: str = ""  # Or its type, such as "undead".
    wields_weapon: bool = False
    casts_spells: bool = False
    cannot_be_grappled: bool = False
    token_width: float = 1  # In squares.
