"""The wording of grabs, snares and abilities."""

from collections.abc import Mapping

from tussle.presentation.escaping import plain
from tussle.presentation.wording.record import EventFields, Label, Wording, either
from tussle.presentation.words import Data, signed
from tussle.rules import Grab, Snare, UseAbility
from tussle.rules.binding.presets import SNARE_PRESETS

GRAB = Wording(
    Grab,
    "Grab",
    lead={
        "grab.landed": either("item", "{actor} seizes {target} in {owner}'s grasp.", "{actor} grabs {target}."),
        "grab.missed": either(
            "item",
            "{actor} snatches at {target} in {owner}'s grasp, and misses.",
            "{actor} grabs at {target} and misses.",
        ),
        "grab.countered": "{target} beats off {actor}'s grab.",
    },
    rank=lambda situation, _: None if situation.peaceful else 17 if situation.follow_ups else 6,
    tone="primary",
    has_odds=True,
    meters="wrestlers",
    guesses="target",
)


def _snare_label(action: Data, _: Mapping[str, str]) -> Label:
    name = SNARE_PRESETS[action["preset"]].name if action.get("preset") else plain(action.get("name", "Snare"))
    return Label(name, f"{name} on {{target}}")


SNARE = Wording(
    Snare,
    "Snare",
    _snare_label,
    lead={
        "snare.landed": "{actor} snares {target} ({name}): +{amount} Binding.",
        "snare.missed": "{actor} fails to snare {target} ({name}).",
    },
    group="snare",
    has_odds=True,
    meters="wrestlers",
    guesses="target",
)

ABILITY_WORDS = {
    "spell": "a spell",
    "device": "a device",
    "psionic": "a psionic power",
    "at_will": "an at-will power",
    "other": "an ability",
}
_ABILITY_OUTCOMES = {
    "allowed": "{actor} is able to use {ability}.",
    "blocked": "{actor} cannot use {ability} while wrestling.",
    "failed": "{actor} tries {ability}, and loses concentration in the struggle.",
    "hindered": "{actor} uses {ability} while wrestling: {to_hit} to hit, and the target saves at {to_save}.",
}


def _ability_used(event: EventFields) -> str:
    return _ABILITY_OUTCOMES[event["outcome"]].format(
        actor=event["actor"],
        ability=ABILITY_WORDS[event["ability"]],
        to_hit=signed(event.get("hit_modifier", 0)),
        to_save=signed(event.get("save_bonus", 0)),
    )


USE_ABILITY = Wording(
    UseAbility,
    "Use ability",
    lambda action, _: Label(f"Use {ABILITY_WORDS[action['ability']]}"),
    normal={"ability.used": _ability_used},
    group="magic",
    title="Ability",
    undone="use of an ability",
    meters="none",
    peaceful=True,
)
