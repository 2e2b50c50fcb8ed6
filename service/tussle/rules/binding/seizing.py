"""Seizing attacks, with the presets that fill in what a referee leaves out (X1)."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from tussle.rules import limits
from tussle.rules.fields import Choice, DiceText, Flag, Integer, Record, Text


class SeizingAttack(NamedTuple):
    """Its dice are kept as notation. With no `binding`, the seizer's own Binding dice are used."""

    name: str
    damage: str | None = None
    each_round: str | None = None
    binding: str | None = None
    limbs: int = 1
    sever: int | None = None
    margin: int = 0
    engulfs: bool = False


class SeizingPreset(NamedTuple):
    attack: SeizingAttack
    help: str


DEFAULT_PRESET = "constrict"
SEIZING_PRESETS = {
    "constrict": SeizingPreset(SeizingAttack("constriction"), "Coils, hugs and talons: it holds one victim."),
    "attach": SeizingPreset(
        SeizingAttack("attachment", binding="1d4"), "Stirges, leeches, tongues and glue: it hangs on to one victim."
    ),
    "tentacles": SeizingPreset(
        SeizingAttack("tentacles", binding="1d4", limbs=8, sever=6),
        "Octopuses and vines: eight limbs, each cut off by a blow of 6 damage.",
    ),
    "swallow": SeizingPreset(
        SeizingAttack("swallow", limbs=3, margin=4, engulfs=True),
        "Worms and toads: a hit by 4 or more swallows a smaller victim, and three fit inside.",
    ),
    "engulf": SeizingPreset(
        SeizingAttack("engulf", limbs=4, engulfs=True),
        "Cubes and mantles: any hit engulfs a smaller victim, and four fit inside.",
    ),
}
SEIZING_ATTACK = Record(
    "SeizingAttack",
    {
        "preset": Choice(SEIZING_PRESETS, "a kind of seizing attack"),
        "name": Text(least=0),
        **dict.fromkeys(("damage", "each_round", "binding"), DiceText()),
        "limbs": Integer(1, limits.LIMBS),
        "sever": Integer(least=1),
        "margin": Integer(0, 20),
        "engulfs": Flag(),
    },
)


def read_seizing_attack(entry: Mapping[str, Any]) -> SeizingAttack:
    """The entry has been checked against `SEIZING_ATTACK`."""
    given = {name: value for name, value in entry.items() if name != "preset" and value != ""}
    return SEIZING_PRESETS[entry.get("preset", DEFAULT_PRESET)].attack._replace(**given)
