"""The names and words that are the same in every fight, so that no client has to list them."""

from typing import Any

from tussle.presentation.wording import GROUPS, WORDINGS
from tussle.presentation.wording.binding import ABILITY_WORDS
from tussle.presentation.wording.record import Wording
from tussle.presentation.wording.wrestling import CHOICES
from tussle.presentation.words import METER_WORDS, title
from tussle.rules import SIZES
from tussle.rules.actions import ACTIONS, MAX_THROW
from tussle.rules.binding.seizing import SEIZING_PRESETS
from tussle.rules.encounter import INTENTS, LIMBS, ON_PIN
from tussle.rules.maneuvers.built_in import BUILT_IN_TABLES
from tussle.rules.maneuvers.table import Table
from tussle.rules.options import RULE_SETS
from tussle.rules.statuses import RECORDS, Link, Status

_Entry = dict[str, Any]


def catalogue() -> dict[str, Any]:
    """JSON data, with each list in the order in which to show it."""
    named = {"sizes": SIZES, "limbs": LIMBS, "meters": METER_WORDS}
    return {
        "statuses": [_status(status) for status in RECORDS.values()],
        "links": [_link(status, status.link) for status in RECORDS.values() if status.link],
        "actions": [_action(WORDINGS[kind]) for kind in ACTIONS],
        "maneuvers": [_maneuver(table) for table in BUILT_IN_TABLES.values()],
        "groups": [{"name": name, **group._asdict()} for name, group in GROUPS.items()],
        "intents": [_choice(name) for name in INTENTS],
        "on_pin": [_choice(name) for name in ON_PIN],
        "abilities": [{"name": name, "label": f"Use {words}"} for name, words in ABILITY_WORDS.items()],
        **{key: [{"name": name, "label": title(name)} for name in names] for key, names in named.items()},
        "seizing_presets": [_seizing_preset(name) for name in SEIZING_PRESETS],
        "rule_sets": [{"name": name, **rule_set._asdict()} for name, rule_set in RULE_SETS.items()],
        "max_throw": MAX_THROW,
    }


def _icon(name: str) -> str:
    return name.replace("_", "-")


def _status(status: Status) -> _Entry:
    return {
        "name": status.name,
        "label": title(status.name),
        "kind": status.kind,
        "icon": _icon(status.name),
        "caused_by": status.caused_by.format(limbs="Limb"),
        "forbids": status.forbids,
        "stops": status.stops,
    }


def _link(status: Status, link: Link) -> _Entry:
    verbs = {"verb": link.verb, "short_verb": link.short_verb or link.verb}
    return {"name": link.kind, **verbs, "restraint": status.kind == "restraint"}


def _action(wording: Wording) -> _Entry:
    return {
        "type": wording.action.type,
        "label": wording.name,
        "group": wording.group,
        "referee_only": wording.action.referee_only,
        "fields": list(wording.action.record().fields),
        "confirm": wording.confirm or None,
    }


def _maneuver(table: Table) -> _Entry:
    """Its `fields` are those of the action that make a difference to this table and not to all."""
    effects = {name for row in table.rows for effect in row.effects for name in (effect.do, effect.status)}
    matters = {
        "limb": "limb_pinned" in effects,
        "gentle": table.gentle_cap or "damage" in effects,
        "item": table.needs_weapon,
        "fragile": "shatter" in effects,
    }
    icon = _icon(next((status.name for status in RECORDS.values() if status.maneuver == table.name), table.name))
    return {
        "name": table.name,
        "label": table.label,
        "icon": icon,
        "fields": [name for name in matters if matters[name]],
    }


def _seizing_preset(name: str) -> _Entry:
    attack, help_text = SEIZING_PRESETS[name]
    defaults = {field: getattr(attack, field) for field in ("binding", "limbs", "sever", "margin", "engulfs")}
    return {"name": name, "label": title(name), "help": help_text, **defaults}


def _choice(name: str) -> _Entry:
    label = CHOICES[name].label
    return {"name": name, "label": label.short, "before_foe": label.full.partition(" {target}")[0], "help": label.help}
