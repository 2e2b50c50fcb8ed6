"""What a button for an action says."""

from collections.abc import Callable, Mapping
from typing import Any

from tussle.presentation.cards.escaping import plain
from tussle.presentation.cards.words import ABILITY_WORDS, LIMB_WORDS, title
from tussle.rules.binding.presets import SNARE_PRESETS

Action = Mapping[str, Any]

# Each label has two forms: one that stands alone, where the target's name replaces "@", and a short one.
_PLAIN_ACTIONS = {
    "grab": ("Grab @", "Grab"),
    "attack": ("Attack @", "Attack"),
    "break_free": ("Break free of @", "Break free"),
    "coup_de_grace": ("Coup de grace on @", "Coup de grace"),
    "release": ("Release @", "Release"),
    "adjust": ("Adjust @", "Adjust"),
    "remove": ("Remove @", "Remove"),
}
_DECLARATIONS = {
    "bind": ("Bind @", "Bind"),
    "escape": ("Escape from @", "Escape"),
    "break": ("Break away from @", "Break away"),
    "hold": ("Hold on to @", "Hold on"),
    "harm": ("Harm @", "Harm"),
    "throw": ("Throw @ down", "Throw down"),
    "trip": ("Trip @ once overwhelmed", "Then trip"),
    "cling": ("Cling to @ once overwhelmed", "Then cling"),
}
_AID = {
    "prone": ("Help @ up", "Help up"),
    "unconscious": ("Wake @", "Wake"),
    "suffocating": ("Aid @", "Give aid"),
    "crippled": ("Heal @'s ribs", "Heal ribs"),
    "disarmed": ("Hand @ a weapon", "Hand a weapon"),
}
_SELF_HELP = {"prone": "Stand up", "crippled": "Heal ribs", "disarmed": "Take up weapon"}


def offer_label(action: Action, name_of: Callable[[str], str], table_labels: Mapping[str, str]) -> str:
    """Plain text such as "Grab Orc"."""
    alone, short = _forms(action, table_labels)
    if not action.get("target") or "@" not in alone:
        return short
    before, _, after = alone.rpartition("@")  # The last one, since a table's label may have its own.
    return f"{before}{plain(name_of(action['target']))}{after}"


def short_label(action: Action, table_labels: Mapping[str, str]) -> str:
    """For a button under a caption that already names the target."""
    return _forms(action, table_labels)[1]


def _forms(action: Action, table_labels: Mapping[str, str]) -> tuple[str, str]:
    match kind := action["type"]:
        case "declare":
            return _declaration(action)
        case "maneuver":
            return _maneuver(action, plain(table_labels.get(action["maneuver"]) or title(action["maneuver"])))
        case "snare":
            name = SNARE_PRESETS[action["preset"]].name if action.get("preset") else plain(action.get("name", "Snare"))
            return f"{name} on @", name
        case "recover" if action.get("target") in (None, action["actor"]):
            return "", _SELF_HELP.get(action["condition"], "Recover")
        case "recover":
            return _AID[action["condition"]]
        case "use_ability":
            return "", f"Use {ABILITY_WORDS[action['ability']]}"
    return _PLAIN_ACTIONS.get(kind) or ("", title(kind))


def _declaration(action: Action) -> tuple[str, str]:
    if action.get("intent") == "throw" and (feet := action.get("distance")):
        return f"Throw @ {feet} feet", f"Throw {feet} ft"
    return _DECLARATIONS.get(action.get("intent") or action.get("on_pin", ""), ("Wrestle @", "Wrestle"))


def _maneuver(action: Action, label: str) -> tuple[str, str]:
    if limb := LIMB_WORDS.get(action.get("limb", "")):
        return f"{label} @'s {limb}", f"{label} {limb}"
    return f"{label} @", label
