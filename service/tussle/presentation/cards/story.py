"""What happened, as a card tells it: a heading, sentences, Binding meters and new conditions."""

from collections.abc import Iterator, Mapping

from tussle.presentation.cards.escaping import marked, plain
from tussle.presentation.cards.notes import all_forbid
from tussle.presentation.cards.parts import Condition, Data, Line, Meter, Scene
from tussle.presentation.cards.rolls import badge, explain
from tussle.presentation.cards.sentences import name_of, word_event
from tussle.presentation.cards.words import listed, status_word, title
from tussle.rules import STATUSES
from tussle.rules.binding.presets import PRESET_NOTE

ROUND_EVENTS = ("round.ended", "round.paused")

_STARTED = {f"{status}.started": status for status in STATUSES}
_ENDED = {f"{status}.ended": status for status in STATUSES}
_TOLD_APART = frozenset({*_STARTED, *_ENDED, *ROUND_EVENTS, "strength.rolled", "action.undone"})
_MINOR = frozenset({"binding.halved", "binding.faded", "action.interrupted", "hold.kept", "wrestling.missed"})
_LEADS = ("grab.", "maneuver.resolved", "maneuver.missed", "snare.", "break_free.", "coup_de_grace.", "fight.")
_TITLES = {"declare": "Intent", "use_ability": "Ability", "adjust": "Ruling", "clear": "Ruling", "setup": "Set-up"}
_UNDONE = {"declare": "intent", "end_round": "end of the round", "end_fight": "end of the fight", "remove": "removal"}
_UNDONE |= {"use_ability": "use of an ability", "break_free": "attempt to break free", "recover": "recovery"}
_UNDONE |= {"adjust": "ruling", "clear": "ruling"}
_BINDING_ACTIONS = ("grab", "end_round", "snare", "undo")


def heading(scene: Scene) -> tuple[str, str, str]:
    """The title, the outcome in a word, and the small print."""
    reply, action = scene.reply, scene.reply["action"]
    readers = ("Referee" if reply["visibility"] == "public" else "Private") if scene.for_referee else ""
    if action["type"] == "end_round":
        played = reply["round"] - (not reply["paused"])
        return f"End of round {played}", "paused" if reply["paused"] else "", readers
    label = next((each["label"] for each in scene.events if each.get("cause") != "weapon" and "label" in each), None)
    name = plain(label) if label else _TITLES.get(action["type"]) or title(action["type"])
    small_print = ("" if action["type"] == "end_fight" else f"Round {reply['round']}", readers)
    return name, "" if reply["outcome"] == "done" else reply["outcome"], ", ".join(filter(None, small_print))


def lines(scene: Scene) -> list[Line]:
    events = [event for event in scene.events if event["type"] not in _TOLD_APART]
    if scene.reply["action"]["type"] == "end_round":  # The rolls are simultaneous: hits, misses, then the aftermath.
        events.sort(key=lambda event: ("actor" not in event, event["type"] in _MINOR and "actor" in event))
    told = [line for event in events if (line := _line(scene, event))]
    if scene.reply["action"]["type"] == "undo":
        told += _undoing(scene)
    told += _endings(scene)
    for event in scene.events:
        if event["type"] == "strength.rolled" and (line := _line(scene, event)):
            told.append(line._replace(weight="minor"))
        elif scene.for_referee and "preset" in event:
            told.append(Line(PRESET_NOTE, "minor"))
    return told or [Line(_nothing_to_tell(scene))]


def meters(scene: Scene) -> list[Meter]:
    """For everyone with Binding, and then for those who are about to gain some."""
    kind, tokens = scene.reply["action"]["type"], scene.reply["tokens"]
    if kind in ("declare", "use_ability"):
        return []
    at_stake = {"grappling", "snared"} if kind in _BINDING_ACTIONS else set()
    shown = [
        token
        for token in (tokens if kind == "undo" else scene.cast).values()
        if token["meter"] != "free" or not at_stake.isdisjoint(token["statuses"])
    ]
    shown.sort(key=lambda token: (token["meter"] == "free", token["secret"], token["name"]))
    return [Meter(marked(token["name"]), token["meter"], _numbers(token)) for token in shown]


def conditions(scene: Scene) -> list[Condition]:
    """Those who gained the same statuses share an entry. Merely grappling comes last."""
    alike: dict[tuple[tuple[str, ...], bool], list[str]] = {}
    for who, statuses in _statuses(scene, _STARTED).items():
        token = scene.cast[who]
        alike.setdefault((tuple(statuses), "held" in statuses and token["can_move"]), []).append(marked(token["name"]))
    return [
        Condition(title(", ".join(statuses)), listed(alike[statuses, can_move]), all_forbid(statuses, can_move))
        for statuses, can_move in sorted(alike, key=lambda each: each[0] == ("grappling",))
    ]


def _statuses(scene: Scene, changes: Mapping[str, str]) -> dict[str, list[str]]:
    changed: dict[str, list[str]] = {}
    for event in scene.events:
        if event["type"] in changes:
            changed.setdefault(event["target"], []).append(changes[event["type"]])
    return changed


def _line(scene: Scene, event: Data) -> Line | None:
    wording = word_event(event, scene.reply["tokens"])
    if wording is None:
        return None
    kind, action = event["type"], scene.reply["action"]["type"]
    leads = event.get("cause") == "attack" or (kind.startswith(_LEADS) and event.get("cause") != "weapon")
    weight = "lead" if leads else "minor" if kind in _MINOR else ""
    rolls = [scene.reply["rolls"][place] for place in event.get("rolls", ())]
    if not rolls:
        return Line(wording, weight)
    return Line(wording, weight, badge(rolls), [explain(roll, action == "end_round") for roll in rolls])


def _undoing(scene: Scene) -> Iterator[Line]:
    kind = scene.reply.get("undoes_type") or "last action"
    yield Line(f"The referee takes back the {_UNDONE.get(kind) or title(kind).lower()}.", "lead")
    for token in scene.reply["tokens"].values():
        if token["damage"] < 0:
            yield Line(f"The {-token['damage']} damage to {marked(token['name'])} no longer counts.")


def _endings(scene: Scene) -> list[Line]:
    """Those who lost the same statuses share a sentence. Of the dead and the departed, it goes without saying."""
    lost = _statuses(scene, _ENDED)
    if scene.reply["action"]["type"] == "recover":
        lost.pop(scene.reply["action"].get("target") or scene.reply["action"]["actor"], None)
    alike: dict[str, list[str]] = {}
    for who, statuses in lost.items():
        if not scene.cast[who]["left"] and "dead" not in scene.cast[who]["statuses"]:
            what = listed([status_word(status) for status in statuses], "or")
            alike.setdefault(what, []).append(name_of(who, scene.cast))
    return [
        Line(f"{listed(names)} {'is' if len(names) == 1 else 'are'} no longer {what}.", "minor")
        for what, names in alike.items()
    ]


def _nothing_to_tell(scene: Scene) -> str:
    if scene.reply["action"]["type"] != "end_round":
        return "The referee sizes up the combatants."
    return "No wrestling rolls to choose for." if scene.reply["paused"] else "The round ends with no wrestling."


def _numbers(token: Data) -> tuple[int, int] | None:
    return (token["binding"], token["strength"]) if "binding" in token else None
