"""The options that a referee can change. Each is described here for the rules, the API and the settings pages."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import lru_cache
from typing import Any, NamedTuple

from tussle.rules.fields import Choice, Field, Flag, Integer, Record


class RuleSet(NamedTuple):
    """Other defaults for some options (X10)."""

    label: str
    help: str
    changes: Mapping[str, Any]


RULE_SETS = {
    "as_written": RuleSet("As written", "The two sets of house rules exactly as their authors wrote them.", {}),
    "dungeon": RuleSet(
        "Dungeon",
        "For monsters and swords: clinches last, mobs drag heroes down, and nobody chokes a purple worm.",
        {
            "clinch_lapses": False,
            "size_limits": True,
            "knockout_needs_pin": True,
            "overbearing": 3,
            "prone_modifier": 2,
            "armed_defender": "free_attack",
        },
    ),
    "brawl": RuleSet(
        "Brawl",
        "For taverns and friendly bouts: clinches last, size matters, and nobody counter-attacks.",
        {"clinch_lapses": False, "size_limits": True, "counter_attacks": "off"},
    ),
}


def _option(default: Any, label: str, help_text: str, **values: Any) -> Any:
    kind = "choice" if "choices" in values else "integer" if "min" in values else "boolean"
    return field(default=default, metadata={"label": label, "help": help_text, "type": kind, **values})


@dataclass(frozen=True, slots=True)
class Options:
    rule_set: str = _option(
        "as_written",
        "Rule set",
        "The defaults for all the other options. An option that you set yourself still wins.",
        choices=tuple(RULE_SETS),
    )
    natural_rolls: bool = _option(True, "Natural rolls", "A 20 on the die hits, and a 1 misses, whatever the total.")
    counter_attacks: str = _option(
        "per_round",
        "Counter-attacks",
        "An armed fighter or monster has one counter for each Hit Die: in each round, against each grab, or never.",
        choices=("per_round", "per_grab", "off"),
    )
    clinch_lapses: bool = _option(True, "Clinches lapse", "A clinch falls apart after a round with no Binding.")
    stray_includes_target: bool = _option(
        False, "Strays can hit the target", "A blow that misses into a clinch may still land on its intended target."
    )
    really_large_gap: int = _option(
        2, "Really large foes", "How many sizes larger a foe is tripped or clung to instead of pinned.", min=1, max=5
    )
    at_will_penalty: int = _option(
        -4, "At-will penalty", "The penalty to hit with an at-will power while wrestling.", min=-10, max=0
    )
    lose_footing: str = _option(
        "lower_score",
        "Losing footing",
        "An outmatched tackler falls on any failed tackle, or only on a 1.",
        choices=("lower_score", "row_one_only"),
    )
    armed_defender: str = _option(
        "none",
        "Armed defenders",
        "What an armed target gets before a tackle, pin, bearhug or choke.",
        choices=("none", "free_attack", "automatic_hit"),
    )
    natural_six_breaks_free: bool = _option(True, "A six breaks free", "A 6 on the die always ends a restraint.")
    crushed_neck_knocks_out: bool = _option(
        True, "A crushed neck knocks out", "A crushed windpipe also leaves its victim unconscious and prone."
    )
    rounds_per_turn: int = _option(
        10,
        "Rounds in a turn",
        "The suffocating die after this many rounds. 60 suits ten-second rounds.",
        min=1,
        max=600,
    )
    size_limits: bool = _option(
        False, "Size limits", "Nobody can tackle, trip, shove, pin, bearhug or choke a really large foe."
    )
    knockout_needs_pin: bool = _option(
        False, "A knock-out needs a pin", "A choke knocks out only the pinned, the helpless and those under 2 Hit Dice."
    )
    overbearing: int = _option(
        0, "Overbearing", "The bonus to grab or wrestle a foe, for each ally who has a grip on that foe.", min=0, max=4
    )
    prone_modifier: int = _option(
        0, "Being prone", "The penalty on attack rolls by the prone, and the bonus on those against them.", min=0, max=4
    )
    public_numbers: bool = _option(
        False, "Show monsters' numbers", "Players see monsters' armour class, Strength and Binding."
    )
    public_odds: bool = _option(False, "Show odds to players", "Players can ask for the chances of an action.")


CATALOGUE: dict[str, dict[str, Any]] = {
    option.name: {"name": option.name, "default": option.default, **option.metadata} for option in fields(Options)
}


def _field(option: Mapping[str, Any]) -> Field:
    if option["type"] == "choice":
        return Choice(option["choices"], "a value of this option")
    return Integer(option["min"], option["max"]) if option["type"] == "integer" else Flag()


OPTIONS = Record(
    "Options",
    {name: _field(option) for name, option in CATALOGUE.items()},
    noun="an option",
    help={name: option["help"] for name, option in CATALOGUE.items()},
)


def merge_options(stated: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Return the stated options with the changes made; `None` clears one."""
    OPTIONS.read(changes)
    return {name: value for name, value in {**stated, **changes}.items() if value is not None}


def options_in_force(campaign: Mapping[str, Any], encounter: Mapping[str, Any]) -> Options:
    """The encounter's rulings override the campaign's options, which override the rule set's defaults."""
    return _options(tuple({**merge_options({}, campaign), **encounter}.items()))


@lru_cache(maxsize=128)
def _options(stated: tuple[tuple[str, Any], ...]) -> Options:
    chosen = dict(stated)
    return Options(**{**RULE_SETS[chosen.get("rule_set", "as_written")].changes, **chosen})
