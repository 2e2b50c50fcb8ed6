"""The tables of M2 to M7 and X5, in the form of a campaign's own. In a text, `{actor}` and `{target}` are names."""

from typing import Any

from tussle.rules.maneuvers.table import read_table


def _row(start: int, outcome: str, text: str, *effects: dict[str, Any]) -> dict[str, Any]:
    return {"from": start, "outcome": outcome, "text": text, "effects": list(effects)}


def _condition(condition: str, **more: str) -> dict[str, Any]:
    return {"do": "condition", "condition": condition, **more}


_OPENING = {"do": "opening"}
_PRONE = _condition("prone")
_MAY_FALL = _condition("prone", who="actor", when="lower_score")
_HUG = {"do": "restrain", "restraint": "bearhugged"}
_CHOKE = {"do": "restrain", "restraint": "choked"}
_DISARM = {"do": "disarm"}

BUILT_IN_FORMS: dict[str, dict[str, Any]] = {
    "tackle": {
        "provokes": True,
        "interrupts": True,
        "rows": [
            _row(1, "failed", "{actor} charges {target} and bounces off.", _MAY_FALL),
            _row(
                2,
                "failed",
                "{actor} slams into {target}, who stays up.",
                _condition("prone", who="actor", when="loses_footing"),
            ),
            _row(
                5, "succeeded", "{actor} tackles {target}, and both go down.", _PRONE, _condition("prone", who="actor")
            ),
            _row(7, "succeeded", "{actor} flattens {target} and stays up.", _PRONE, {"do": "damage", "amount": "1"}),
        ],
    },
    "trip": {
        "score": "dexterity",
        "interrupts": True,
        "rows": [
            _row(1, "failed", "{actor} tries to trip {target} and is fended off.", _MAY_FALL),
            _row(2, "failed", "{actor} makes {target} stumble, but not fall."),
            _row(5, "succeeded", "{actor} trips {target}.", _PRONE),
        ],
    },
    "pin": {
        "provokes": True,
        "rows": [
            _row(1, "failed", "{actor} overreaches for {target}'s limb.", _OPENING),
            _row(2, "failed", "{actor} cannot keep hold of {target}'s limb."),
            _row(5, "succeeded", "{actor} pins {target}'s {limb}.", {"do": "restrain", "restraint": "limb_pinned"}),
        ],
    },
    "bearhug": {
        "provokes": True,
        "gentle_cap": 6,
        "rows": [
            _row(1, "failed", "{actor} lunges to bearhug {target} and is left wide open.", _OPENING),
            _row(2, "failed", "{actor} cannot tighten a bearhug on {target}."),
            _row(
                5,
                "succeeded",
                "{actor} has {target} in a bearhug.",
                _HUG,
                {"do": "damage", "amount": "1", "when": "higher_score"},
            ),
            _row(7, "succeeded", "{actor} bearhugs {target} until ribs crack.", _HUG, _condition("crippled")),
        ],
    },
    "choke": {
        "provokes": True,
        "gentle_cap": 6,
        "breathless_cap": 4,
        "rows": [
            _row(1, "failed", "{target} twists out of {actor}'s choke.", {"do": "release"}, _OPENING),
            _row(
                2,
                "succeeded",
                "{actor} has {target} by the throat.",
                _CHOKE,
                {"do": "damage", "amount": "1", "when": "strength_over_constitution"},
            ),
            _row(5, "succeeded", "{actor} chokes {target} senseless.", _CHOKE, _condition("unconscious"), _PRONE),
            _row(
                7,
                "succeeded",
                "{actor} crushes {target}'s windpipe.",
                _CHOKE,
                _condition("suffocating"),
                _condition("unconscious", when="neck_knocks_out"),
                _condition("prone", when="neck_knocks_out"),
            ),
        ],
    },
    "disarm": {
        "rows": [
            _row(1, "fumbled", "{actor} fumbles the attempt to disarm {target}."),
            _row(2, "failed", "{actor} fails to disarm {target}."),
            _row(5, "succeeded", "{actor} disarms {target}.", _DISARM),
            _row(7, "succeeded", "{actor} disarms {target} with a shattering blow.", _DISARM, {"do": "shatter"}),
        ],
    },
    "shove": {
        "interrupts": True,
        "rows": [
            _row(1, "failed", "{actor} overbalances in shoving {target}.", _OPENING),
            _row(2, "failed", "{actor} shoves {target}, who does not budge."),
            _row(5, "succeeded", "{actor} shoves {target}.", {"do": "push", "feet": 5}),
            _row(7, "succeeded", "{actor} sends {target} sprawling.", {"do": "push", "feet": 10}, _PRONE),
        ],
    },
}
BUILT_IN_TABLES = {name: read_table(name, form) for name, form in BUILT_IN_FORMS.items()}
TABLE_ALIASES = {"takedown": "tackle", "immobilize": "pin"}
# Version 1 of the rules had no shove. A campaign may have its own table of that name, which then takes its place.
FIRST_TABLES = {name: table for name, table in BUILT_IN_TABLES.items() if name != "shove"}
RESERVED_TABLE_NAMES = (*FIRST_TABLES, *TABLE_ALIASES)
SIZE_LIMITED_TABLES = ("tackle", "trip", "shove", "pin", "bearhug", "choke")
