"""Ready-made snares, and the form of a campaign's own (X7). The Binding rules give no numbers for snares."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from tussle.rules.fields import DiceText, Flag, Integer, Record, Text, label_for, require_stored_name

PRESET_NOTE = "The Binding rules give no numbers for snares. These are Tussle's own: change them to suit your table."


class SnareKind(NamedTuple):
    name: str
    binding: str
    attack_roll: bool = True
    armor_class: int = 10


SNARE_PRESETS = {
    "net": SnareKind("Net", "2d6", armor_class=12),
    "bolas": SnareKind("Bolas", "1d6+1"),
    "lasso": SnareKind("Lasso", "1d8", armor_class=11),
    "catch_pole": SnareKind("Catch-pole", "1d6+2", armor_class=14),
    "web": SnareKind("Web spell", "4d6", attack_roll=False, armor_class=13),
}
SNARE_FORM = Record(
    "SnareForm",
    {"label": Text(), "binding": DiceText(), "attack_roll": Flag(), "armor_class": Integer()},
    required=("binding",),
)


def read_snare(name: str, written: Mapping[str, Any]) -> SnareKind:
    """Check a snare's JSON form, and return it ready for use. Raises `InvalidInput` with the path of any fault."""
    require_stored_name(name, "snare")
    form = SNARE_FORM.read(written)
    return SnareKind(form.pop("label", None) or label_for(name), **form)
