"""One sentence for each event. Combatants may be of any gender, so none has a pronoun."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from tussle.presentation.cards.escaping import as_text, marked, plain
from tussle.presentation.cards.words import ABILITY_WORDS, LIMB_WORDS, counted, listed, signed, status_word
from tussle.rules import STATUSES

Event = Mapping[str, Any]
Tokens = Mapping[str, Mapping[str, Any]]

_COMBATANT_FIELDS = frozenset({"actor", "target", "owner", "intended"})
_PLACEHOLDER = re.compile(r"\{(actor|target|limb)\}")


def sentence(event: Event, tokens: Tokens) -> str | None:
    """One line of plain text, or `None` for an event that is unknown or that these tokens keep secret."""
    wording = word_event(event, tokens)
    return as_text(wording) if wording else None


def word_event(event: Event, tokens: Tokens) -> str | None:
    """The same, with its names marked."""
    wording = _WORDINGS.get(event["type"])
    if wording is None:
        return None
    facts = _Facts(event, tokens)
    return wording.format_map(facts) if isinstance(wording, str) else wording(facts)


def name_of(who: str, tokens: Tokens) -> str:
    return marked(tokens[who]["name"]) if who in tokens else "someone"


class _Facts:
    """An event's fields, fit to print: a combatant as a marked name, and other text as one line."""

    __slots__ = ("event", "has", "tokens")

    def __init__(self, event: Event, tokens: Tokens) -> None:
        self.event, self.tokens, self.has = event, tokens, event.get

    def __getitem__(self, field: str) -> str:
        value = self.event[field]
        return name_of(value, self.tokens) if field in _COMBATANT_FIELDS else plain(str(value))

    def names(self, field: str) -> str:
        return listed([name_of(who, self.tokens) for who in self.event[field]])

    def say(self, wording: str) -> str:
        """Only ever given this file's own wording."""
        return wording.format_map(self)


def _either(field: str, with_it: str, without: str) -> Callable[[_Facts], str]:
    return lambda facts: facts.say(with_it if facts.has(field) else without)


def _strength(facts: _Facts) -> str | None:
    strength = facts.tokens.get(facts.event["target"], {}).get("strength")
    return None if strength is None else f"{facts['target']} rolls a Quick Strength of {strength}."


_BLOWS = {  # By cause: a hit, and a miss.
    "attack": ("{actor} hits {target}", "{actor} attacks {target} and misses"),
    "counter": ("{actor} counter-attacks and hits {target}", "{actor} counter-attacks and misses {target}"),
    "free_attack": ("{actor} strikes first and hits {target}", "{actor} strikes first and misses {target}"),
    "automatic_hit": ("{actor} strikes the oncoming {target}", "{actor} misses {target}"),
}


def _hit(facts: _Facts) -> str:
    return facts.say(_BLOWS[facts.event["cause"]][0]) + _wound(facts)


def _miss(facts: _Facts) -> str:
    return facts.say(_BLOWS[facts.event["cause"]][1] + " ({weapon}).")


def _stray(facts: _Facts) -> str:
    if facts.has("intended") == facts.has("target"):
        return facts.say("{actor} swings wide, yet catches {target}") + _wound(facts)
    return facts.say("{actor} misses {intended} and hits {target} instead") + _wound(facts)


def _wound(facts: _Facts) -> str:
    damage = " for {damage} damage" if facts.has("damage") else ""
    return facts.say(damage + (" ({weapon}, halved)." if facts.has("halved") else " ({weapon})."))


_INTENTS = {
    "bind": "{actor} means to bind {target}",
    "escape": "{actor} means to escape from {target}",
    "break": "{actor} means to break away from {target}",
    "hold": "{actor} means to just hold on to {target}",
    "harm": "{actor} means to harm {target}",
    "throw": "{actor} means to throw {target}",
}
_ON_PIN = {"trip": ", and to trip when the time comes.", "cling": ", and to cling on when the time comes."}


def _intent(facts: _Facts) -> str:
    wording = _INTENTS[facts.event["intent"]]
    if facts.has("intent") == "throw":
        wording += " {distance} feet" if facts.has("distance") else " down"
    return facts.say(wording + (_ON_PIN.get(facts.has("on_pin", ""), ".") if facts.has("intent") == "bind" else "."))


def _throw(facts: _Facts) -> str:
    if facts.has("cause") == "trip":
        return facts.say("{actor} brings {target} crashing down for {damage} damage.")
    how_far = "{distance} feet" if facts.has("distance") else "down"
    return facts.say("{actor} throws {target} " + how_far + " for {damage} damage.")


_UNWORDED_ROWS = {"succeeded": "succeeds", "broken": "succeeds", "failed": "fails", "fumbled": "fumbles"}


def _maneuver(facts: _Facts) -> str:
    """A table's text is its author's, so it is searched for names and never formatted."""
    limb = LIMB_WORDS.get(facts.has("limb", ""), "limb")
    told = _PLACEHOLDER.sub(lambda found: limb if found[1] == "limb" else facts[found[1]], plain(facts.has("text", "")))
    told = told or facts.say("{actor} tries {label} on {target}, and ") + f"{_UNWORDED_ROWS[facts.event['outcome']]}."
    if facts.has("outcome") == "broken":
        return told + facts.say(" The {item} breaks." if facts.has("item") else " The weapon breaks.")
    if facts.has("outcome") == "succeeded" and facts.has("item"):
        return told + facts.say(" The {item} is lost.")
    return told


def _suffocation(facts: _Facts) -> str:
    left = facts.event["rounds_left"]
    fate = f", with {counted(left, 'round')} to live unless aided." if left else ", and dies."
    lead = "{target} takes {damage} damage for want of air" if facts.has("damage") else "{target} is still suffocating"
    return facts.say(lead) + fate


def _ability(facts: _Facts) -> str:
    actor, ability = facts["actor"], ABILITY_WORDS[facts.event["ability"]]
    match facts.event["outcome"]:
        case "blocked":
            return f"{actor} cannot use {ability} while wrestling."
        case "failed":
            return f"{actor} tries {ability}, and loses concentration in the struggle."
        case "hindered":
            to_hit, to_save = signed(facts.event["hit_modifier"]), signed(facts.event["save_bonus"])
            return f"{actor} uses {ability} while wrestling: {to_hit} to hit, and the target saves at {to_save}."
    return f"{actor} is able to use {ability}."


_RECOVERIES = {  # Alone, and with help.
    "prone": ("{target} stands up.", "{actor} helps {target} up."),
    "unconscious": ("{target} comes round.", "{actor} wakes {target}."),
    "suffocating": ("{target} breathes again.", "{actor} aids {target}, who breathes again."),
    "crippled": ("{target}'s crushed ribs are healed.", "{actor} heals {target}'s crushed ribs."),
    "disarmed": ("{target} takes up a weapon.", "{actor} hands {target} a weapon."),
}


def _recovery(facts: _Facts) -> str:
    if facts.has("lacked"):
        return facts.say("{target} is not {condition}, so nothing changes.")
    return facts.say(_RECOVERIES[facts.event["condition"]][facts.has("actor") != facts.has("target")])


def _adjustment(facts: _Facts) -> str:
    changes = [f"no longer {status_word(status)}" for status in facts.has("removed", ())]
    changes += [f"now {status_word(status)}" for status in facts.has("added", ())]
    if facts.has("binding") is not None:
        changes.append(facts.say("Binding {binding}"))
    return f"The referee adjusts {facts['target']}{': ' if changes else ''}{', '.join(changes)}."


def _end_of_fight(facts: _Facts) -> str:
    return f"The fight is over, with {facts.names('kept')} still held." if facts.has("kept") else "The fight is over."


_WORDINGS: dict[str, str | Callable[[_Facts], str | None]] = {
    "strength.rolled": _strength,
    "grab.landed": _either("item", "{actor} seizes {target} in {owner}'s grasp.", "{actor} grabs {target}."),
    "grab.missed": _either(
        "item", "{actor} snatches at {target} in {owner}'s grasp, and misses.", "{actor} grabs at {target} and misses."
    ),
    "grab.countered": "{target} beats off {actor}'s grab.",
    "attack.hit": _hit,
    "attack.missed": _miss,
    "attack.strayed": _stray,
    "intent.declared": _intent,
    "wrestling.hit": _either(
        "target", "{actor} gets the better of {target}, and may choose how.", "{actor} finds slack in the snare."
    ),
    "wrestling.missed": _either(
        "target", "{actor} gains nothing on {target}.", "{actor} struggles against the snare in vain."
    ),
    "wrestling.wasted": "{actor} gets the better of {target} too late: the grip has ended.",
    "hold.kept": "{actor} holds on to {target}.",
    "binding.added": _either(
        "amount", "{actor} binds {target}: +{amount} Binding.", "{actor} gets a hold on {target}, but adds no Binding."
    ),
    "binding.halved": "{target}'s Binding is halved.",
    "binding.faded": "{target} shakes off the leftover Binding.",
    "touch.inflicted": _either(
        "damage", "{actor} touches {target} for {damage} damage ({name}).", "{actor} touches {target} ({name})."
    ),
    "escape.loosened": _either(
        "amount", "{actor} sheds {amount} Binding, but is still caught.", "{actor} squirms, but sheds no Binding."
    ),
    "escape.freed": _either("target", "{actor} wriggles free of {target}.", "{actor} wriggles free of the snare."),
    "harm.dealt": "{actor} wrenches the pinned {target} for {damage} damage.",
    "throw.landed": _throw,
    "grip.broken": "{actor} breaks away from {target}.",
    "cling.gained": "{actor} clings to {target}.",
    "item.won": "{actor} wrests {target} away.",
    "clinch.lapsed": lambda facts: f"With no Binding gained, {facts.names('members')} come apart.",
    "round.paused": "Round {round} waits for the wrestlers' choices.",
    "round.ended": "Round {round} ends.",
    "maneuver.missed": "{actor} goes for {target} and misses ({label}).",
    "maneuver.resolved": _maneuver,
    "maneuver.damaged": "{target} takes {damage} damage.",
    "action.interrupted": "Any spell or like action of {target}'s is interrupted.",
    "opening.gained": "{actor} has an opening: +2 on the next attack roll against {target} this round.",
    "break_free.succeeded": "{actor} breaks free of {target}.",
    "break_free.failed": "{actor} fails to break free of {target}.",
    "suffocation.worsened": _suffocation,
    "suffocation.continues": _suffocation,
    "coup_de_grace.given": "{actor} kills the helpless {target}.",
    "snare.landed": "{actor} snares {target} ({name}): +{amount} Binding.",
    "snare.missed": "{actor} fails to snare {target} ({name}).",
    "ability.used": _ability,
    "hold.released": "{actor} lets go of {target}.",
    "condition.recovered": _recovery,
    "combatant.defeated": "{target} is out of the fight, and lets go.",
    "combatant.adjusted": _adjustment,
    "combatant.removed": "{target} leaves the fight.",
    "fight.ended": _end_of_fight,
    "action.undone": "The referee takes back the last action.",
    **{f"{status}.started": "{target} is " + f"{status_word(status)}." for status in STATUSES},
    **{f"{status}.ended": "{target} is no longer " + f"{status_word(status)}." for status in STATUSES},
}
