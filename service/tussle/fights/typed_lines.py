"""Taking an action that names its combatants: a typed line, or whatever an incoming hook is sent."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from typing import Any

from tussle.fights import bestiary
from tussle.fights.access import require_right_to_act
from tussle.fights.acting import act, stored_idempotency_key
from tussle.fights.arrivals import from_bestiary
from tussle.fights.loading import load
from tussle.fights.secret_names import as_of_now, disguise_for
from tussle.presentation.audience import public_state
from tussle.presentation.replies import describe_encounter
from tussle.problems import Problem
from tussle.readers.lines import Names, read_line
from tussle.readers.lines.adding import read_additions, what_to_add
from tussle.readers.lines.scenes import scene_ending
from tussle.rules import EndFight, Position, Setup
from tussle.rules.limits import GROUP
from tussle.rules.request import ActionRequest
from tussle.store import Store, campaigns, encounters, log
from tussle.store.encounters import latest_id
from tussle.store.keys import Caller

Data = dict[str, Any]


def take_line(
    store: Store,
    caller: Caller,
    encounter_id: str,
    given: Data,
    idempotency_key: str | None,
    validate: Callable[[Data], ActionRequest],
) -> Data:
    """`given` has a `line` or an `action`, and any other parts of a request. `validate` checks what is read from it."""
    extras = ActionRequest(Setup(), **{name: part for name, part in given.items() if name not in ("line", "action")})
    if caller.role == "viewer":
        require_right_to_act(caller, extras)
    loaded = load(store, caller.campaign, encounter_id)
    position, first = loaded.position, _first_reply(store, caller, idempotency_key)
    names = _names_known_to(caller, first or describe_encounter(position), extras)
    if "line" in given and (typed := what_to_add(given["line"], names)):
        arrivals = from_bestiary(store, caller, read_additions(typed, bestiary.names(store, caller)))
        return act(store, caller, encounter_id, extras, idempotency_key, arrivals).data
    if not extras.combatants:
        loaded.stored.required()  # A mistyped id must not start an empty encounter.
    if "line" in given:
        disguise = str if caller.is_referee else disguise_for(store, caller.campaign, encounter_id)
        labels = {name: disguise(table.label) for name, table in position.tables.items()}
        snares = {name: disguise(snare.name) for name, snare in loaded.rules.snares.kinds.items()}
        names.seizers = _seizers(position, extras)
        read = validate(read_line(given["line"], names, labels, snares))
        if isinstance(read.action, EndFight):
            leaving = first["action"].get("leave", ()) if first else _leaving(position, read.action)
            read = replace(read, action=replace(read.action, leave=tuple(leaving)))
    else:
        read = validate({"action": _names_to_ids(given["action"], names)})
    request = replace(
        extras,
        action=read.action,
        combatants=[*extras.combatants, *read.combatants],
        dice=[*read.dice, *extras.dice],
        visibility=extras.visibility if read.visibility == "public" else read.visibility,
    )
    return act(store, caller, encounter_id, request, idempotency_key).data


def _leaving(position: Position, action: EndFight) -> list[str]:
    """A typed "end fight" also clears away the fallen. Otherwise those who are prone or dead would stay for ever."""

    def has_fallen(who: str) -> bool:
        combatant = position.combatant(who)
        is_captive = position.has(who, "tied") or position.stances[who].carrier is not None
        return combatant.kind == "monster" and (combatant.defeated or position.has(who, "dead")) and not is_captive

    named = {*action.keep, *action.stay, *action.leave}
    return [*action.leave, *(who for who in position.stances if who not in named and has_fallen(who))]


def find_encounter(store: Store, caller: Caller, given: str | None, idempotency_key: str | None) -> str:
    """The id that a hook means: `given` is an encounter's or a Foundry scene's, or None for the last to change.

    A player who names none means the one that the referee is showing, if there is one.
    """
    if given is None and (first := _first_reply(store, caller, idempotency_key)):
        return str(first["encounter"])
    if given and "/" in given:
        raise Problem("invalid_request", "encounter: An encounter's id has no slash.")
    ending = scene_ending(given) if given else ""
    with store.read() as connection:
        if given and (ending is None or encounters.get(connection, caller.campaign, given).exists):
            return given
        if not (given or caller.is_referee) and (shown := campaigns.get(connection, caller.campaign).showing):
            return shown
        if found := latest_id(connection, caller.campaign, ending or "") or given:
            return found
    raise Problem("unknown_encounter", "There is no encounter yet. Start one in Foundry, or with `tussle load FILE`.")


def _first_reply(store: Store, caller: Caller, idempotency_key: str | None) -> Data | None:
    """A repeated request is read with the encounter and names of its first reply, since both may have changed."""
    if idempotency_key is None:
        return None
    with store.read() as connection:
        found = log.by_idempotency_key(connection, caller.campaign, stored_idempotency_key(caller, idempotency_key))
        return as_of_now(connection, campaigns.get(connection, caller.campaign), [found[1]])[0] if found else None


def _names_known_to(caller: Caller, state: Mapping[str, Any], extras: ActionRequest) -> Names:
    """The names that the caller can use. Only a referee's include secret names, and those sent with the request."""
    if not caller.is_referee:
        told = public_state(state)["tokens"]
        return Names.of_tokens(told, caller.combatants, _met_by(caller.combatants, told))
    tokens = dict(state["tokens"])
    for entry in extras.combatants:
        known = tokens.get(entry["id"], {})
        name = entry.get("name") or known.get("name") or entry["id"]
        tokens[entry["id"]] = {"name": name, "public_name": entry.get("public_name") or known.get("public_name", name)}
    return Names.of_tokens(tokens)


def _seizers(position: Position, extras: ActionRequest) -> set[str]:
    attacks: Data = {who: position.combatant(who).seizing_attack for who in position.stances}
    attacks |= {entry["id"]: entry["seizing_attack"] for entry in extras.combatants if "seizing_attack" in entry}
    return {who for who, attack in attacks.items() if attack is not None}


def _met_by(own: Collection[str], tokens: Mapping[str, Any]) -> set[str]:
    """A player's own combatants, and those who hold them or are held by them."""
    pairs = [(who, other) for who, token in tokens.items() for others in token["by"].values() for other in others]
    return {*own, *(who for pair in pairs if any(each in own for each in pair) for who in pair)}


def _names_to_ids(action: Data, names: Names, in_a_group: bool = False) -> Data:
    if isinstance(members := action.get("actions"), list) and len(members) <= GROUP and not in_a_group:
        return action | {
            "actions": [_names_to_ids(each, names, True) if isinstance(each, dict) else each for each in members]
        }
    named = {party: name for party in ("actor", "target") if isinstance(name := action.get(party), str)}
    return action | {party: names.find(name[:500]) for party, name in named.items() if name not in names}
