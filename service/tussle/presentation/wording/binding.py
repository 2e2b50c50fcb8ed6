"""The wording of grabs, snares and abilities."""

from collections.abc import Mapping

from tussle.presentation.escaping import plain
from tussle.presentation.wording.record import EventFields, Label, Situation, Wording, either
from tussle.presentation.words import Data, signed, title
from tussle.rules import Grab, Snare, UseAbility
from tussle.rules.binding.presets import SNARE_PRESETS


def _grab_rank(situation: Situation, _: Data) -> int | None:
    if situation.peaceful:
        return None
    return 17 if situation.follow_ups or situation.has_seized or situation.is_seized else 6


GRAB = Wording(
    Grab,
    "Grab",
    lead={
        "grab.landed": either("item", "{actor} grabs {target} in {owner}'s grasp.", "{actor} grabs {target}."),
        "grab.missed": either(
            "item",
            "{actor} snatches at {target} in {owner}'s grasp, and misses.",
            "{actor} grabs at {target} and misses.",
        ),
        "grab.countered": "{target} beats off {actor}'s grab.",
    },
    rank=_grab_rank,
    tone="primary",
    has_odds=True,
    meters="wrestlers",
    unfolds_guesses=True,
)


def _snare_label(action: Data, labels: Mapping[str, str]) -> Label:
    if preset := action.get("preset"):
        name = labels.get(f"snare:{preset}") or (
            SNARE_PRESETS[preset].name if preset in SNARE_PRESETS else title(preset)
        )
    else:
        name = action.get("name", "Snare")
    name = plain(name)
    return Label(name, f"{name} on {{target}}")


SNARE = Wording(
    Snare,
    "Snare",
    _snare_label,
    lead={
        "snare.landed": either(
            "actor",
            "{actor} snares {target} ({name}): +{amount} Binding.",
            "{target} is caught ({name}): +{amount} Binding.",
        ),
        "snare.missed": "{actor} fails to snare {target} ({name}).",
    },
    group="snare",
    title=lambda reply: "Snare" if "actor" in reply["action"] else "Trap",
    addition=lambda action: "actor" not in action,
    has_odds=True,
    meters="wrestlers",
    unfolds_guesses=True,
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
    suits=lambda actor, action: not actor.fighter or action["ability"] in ("spell", "device"),
    title="Ability",
    undone="use of an ability",
    meters="none",
    peaceful=True,
)
