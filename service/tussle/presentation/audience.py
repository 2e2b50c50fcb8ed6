"""The one allow-list for everyone but the referee.

Whatever players, viewers and public webhooks are told passes through here, the public cards included, since those are
rendered from its output. A field that is not named here stays with the referee.
"""

import re
from collections.abc import Callable, Collection, Mapping
from functools import lru_cache, partial
from typing import Any

from tussle.presentation.hidden import reply_without_hidden, state_without_hidden

Data = dict[str, Any]

# Stands in for the name of an item whose owner has left the encounter, since it may contain the owner's secret name.
ORPHANED_ITEM = "Something"

_ALWAYS = ("id", "encounter", "revision", "cursor", "round", "paused", "visibility", "public_odds", "at", "undone")
_UNLESS_BLIND = ("outcome", "outcomes", "undoes", "undoes_id", "undoes_type", "legal")
_STATE = ("encounter", "revision", "cursor", "round", "paused", "clinches", "links", "options")
_WRESTLER = ("foe", "foes", "intent", "intents", "distance", "on_pin", "can_cling", "hit", "choices", "pin_choices")
_IMPACT = {"damage": 0, "pushed": 0, "pushed_by": None, "interrupted": False}
_TOKEN = ("secret", "statuses", "meter", "can_move", "follows", "left", "stand_in", "by", "notes", "stuck", *_IMPACT)
_TOKEN_WITH_NUMBERS = (*_TOKEN, "binding", "strength", "hit_points")
_ROLL = ("by", "for", "dice", "sides", "faces", "supplied", "total", "modifiers", "target", "hit")
_ACTION = (
    *("type", "actor", "target", "item", "intent", "distance", "on_pin", "maneuver", "limb", "gentle", "name"),
    *("preset", "ability", "condition", "status", "pause", "cut"),
)
_EVENT = {
    *("type", "actor", "target", "clinch", "clinches", "members", "round", "owner", "intended", "item", "weapon"),
    *("name", "preset", "cause", "damage", "halved", "amount", "intent", "distance", "on_pin", "maneuver", "label"),
    *("outcome", "text", "limb", "rounds_left", "ability", "hit_modifier", "save_bonus", "condition", "lacked"),
    *("added", "removed", "kept", "holder", "cut", "severed", "engulfs", "natural", "code"),
}
_FREE_TEXT = ("item", "weapon", "name", "label", "text")
_NUMBERING = re.compile(r"^\s+|[\s\d()#]+$")
_PLACEHOLDER = r"(?<=\{)(?:actor|target|limb)\}"  # Left alone in a table's text, whatever a monster is called.


def public_reply(reply: Mapping[str, Any]) -> Data:
    """An action's reply as players may see it. Of a blind action they learn only how the tokens now stand."""
    disguise, reply = _reply_disguiser(reply), reply_without_hidden(reply)
    tokens = reply["tokens"]
    if reply["visibility"] != "public":
        unmarked = {who: _token(token, disguise) | _IMPACT for who, token in tokens.items()}
        return {**_only(reply, _ALWAYS), "tokens": unmarked, "rolls": [], "events": [], "legal": {}, "cards": []}
    secret = {who for who, token in tokens.items() if token["secret"]}
    rolls = enumerate(reply["rolls"])
    shown = [(place, roll) for place, roll in rolls if not (roll["for"] == "strength" and roll["by"] in secret)]
    new_place = {place: number for number, (place, _) in enumerate(shown)}
    return {
        **_only(reply, _ALWAYS + _UNLESS_BLIND),
        "action": _action(reply["action"], disguise),
        "tokens": {who: _token(token, disguise) for who, token in tokens.items()},
        "rolls": [_roll(roll, secret) for _, roll in shown],
        "events": [_disguised(_event(event, secret, new_place), disguise) for event in reply["events"]],
        "cards": [card for card in reply.get("cards", ()) if card["audience"] == "public"],
    }


def public_preparation(reply: Mapping[str, Any]) -> Data:
    """A `setup` as a public webhook is told of it: only those whose statuses it changed.

    A message cannot be taken back, and the referee may not yet have disguised whoever has just been added.
    """
    public = public_reply(reply)
    events = [event for event in public["events"] if event["type"] != "strength.rolled"]
    named = {event.get(party) for event in events for party in ("actor", "target")}
    shown = {"events": events, "tokens": {who: token for who, token in public["tokens"].items() if who in named}}
    return public | shown | ({} if events == public["events"] else {"rolls": [], "legal": {}, "cards": []})


def public_state(state: Mapping[str, Any]) -> Data:
    """An encounter as players may see it."""
    disguise, state = _disguiser(state["tokens"]), state_without_hidden(state)
    tokens = state["tokens"]
    return {
        **_only(state, _STATE),
        "tokens": {who: _token(token, disguise) for who, token in tokens.items()},
        "wrestlers": {who: _only(wrestler, _WRESTLER) for who, wrestler in state.get("wrestlers", {}).items()},
    }


def public_labels(table_labels: Mapping[str, str], reply: Mapping[str, Any]) -> dict[str, str]:
    """The labels of maneuver tables, which a referee may have named after a secret monster."""
    disguise = _reply_disguiser(reply)
    return {name: disguise(label) for name, label in table_labels.items()}


def _only(whole: Mapping[str, Any], names: tuple[str, ...]) -> Data:
    return {name: whole[name] for name in names if name in whole}


def _action(action: Mapping[str, Any], disguise: Callable[[str], str]) -> Data:
    members = {"actions": [_action(member, disguise) for member in action["actions"]]} if "actions" in action else {}
    return _disguised(_only(action, _ACTION), disguise) | members


def _token(token: Mapping[str, Any], disguise: Callable[[str], str]) -> Data:
    """A stand-in has the name of an item, which may contain its owner's secret name."""
    name = disguise(token["public_name"]) if token["stand_in"] else token["public_name"]
    return {"name": name, "public_name": name, **_only(token, _TOKEN if token["secret"] else _TOKEN_WITH_NUMBERS)}


def _roll(roll: Mapping[str, Any], secret: Collection[str]) -> Data:
    shown = _only(roll, _ROLL if roll.get("target") in secret else (*_ROLL, "against"))
    return shown | {"dice": "", "sides": [], "faces": [], "modifiers": []} if shows_strength(roll, secret) else shown


def shows_strength(roll: Mapping[str, Any], secret: Collection[str]) -> bool:
    """The damage bonus comes from Strength, and is the total less the faces. Players get only the total."""
    return roll["by"] in secret and roll["for"] in ("damage", "binding")


def _event(event: Mapping[str, Any], secret: set[str], new_place: dict[int, int]) -> Data:
    shown = {name: value for name, value in event.items() if name in _EVENT}
    if "binding" in event and event.get("target") not in secret:
        shown["binding"] = event["binding"]
    if places := [new_place[place] for place in event.get("rolls", ()) if place in new_place]:
        shown["rolls"] = places
    return shown


def _disguiser(tokens: Mapping[str, Any]) -> Callable[[str], str]:
    """A function that hides these tokens' secret names inside other text, such as "Doppelganger's claws"."""
    secrets = []
    for who, token in tokens.items():
        secrets += [(name, token["public_name"]) for name in token.get("secret_names", ())]
        if token["name"] != token["public_name"]:
            secrets.append((token["name"], token["public_name"]))
        elif token["stand_in"] and who.removesuffix(f":{token['name']}") not in tokens:
            secrets.append((token["name"], ORPHANED_ITEM))
    return disguiser(tuple(secrets))


def _reply_disguiser(reply: Mapping[str, Any]) -> Callable[[str], str]:
    """Also hides the reply's `secret_names`, which the campaign's tables mention and whose owners may be elsewhere."""
    hide_present = _disguiser(reply["tokens"])
    if not (names := reply.get("secret_names")):
        return hide_present
    shown = tuple(token["public_name"] for token in reply["tokens"].values() if not token["stand_in"])
    hide_absent = disguiser(tuple((name, ORPHANED_ITEM) for name in names), shown)
    return lambda text: hide_absent(hide_present(text))


def _disguised(entry: Data, disguise: Callable[[str], str]) -> Data:
    for field in entry.keys() & _FREE_TEXT:
        entry[field] = disguise(entry[field])
    return entry


@lru_cache(maxsize=64)
def disguiser(secrets: tuple[tuple[str, str], ...], kept: tuple[str, ...] = ()) -> Callable[[str], str]:
    """Swaps each secret name in a text for its public one, also in the plural or without the number of "Orc 2".

    The names in `kept` stay whole, as they must in a sentence that names a combatant who has no secret.
    """
    swaps = {form: public for name, public in secrets for form in (name.strip(), _NUMBERING.sub("", name)) if form}
    if not swaps:
        return str
    swaps |= {name: name for name in kept if name.strip()}
    names = sorted(swaps, key=len, reverse=True)
    either = "|".join(f"({re.escape(name)})" for name in names)
    pattern = re.compile(rf"(?<![a-z])(?!{_PLACEHOLDER})(?:{either})(?:e?s)?(?![a-z])", re.IGNORECASE)
    return partial(pattern.sub, lambda found: swaps[names[(found.lastindex or 1) - 1]])
