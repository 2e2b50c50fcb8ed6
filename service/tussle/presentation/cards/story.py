"""What happened, as a card tells it: a heading, sentences, Binding meters and new statuses."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from tussle.presentation.cards.parts import Excerpt, Meter, NewStatuses, Sentence
from tussle.presentation.cards.rolls import badge, explain
from tussle.presentation.escaping import marked
from tussle.presentation.notes import all_forbid
from tussle.presentation.wording import LEAD_EVENTS, MINOR_EVENTS, WORDINGS, is_addition, marked_sentence, title_of
from tussle.presentation.words import Data, counted, listed, name_of, status_word, title
from tussle.rules import STATUSES
from tussle.rules.binding.presets import PRESET_NOTE, SNARE_PRESETS
from tussle.rules.refusals import REFUSALS

ROUND_EVENTS = ("round.ended", "round.paused")

_STARTED = {f"{status}.started": status for status in STATUSES}
_ENDED = {f"{status}.ended": status for status in STATUSES}
_TOLD_SEPARATELY = frozenset({*_STARTED, *_ENDED, *ROUND_EVENTS, "strength.rolled", "action.undone"})
_PULLS = ("free.missed", "free.loosened")
_INCIDENTAL_CAUSES = ("weapon", "counter", "free_attack", "automatic_hit")  # An event with one of these never leads.


def heading(excerpt: Excerpt) -> tuple[str, str, str]:
    """The title, the outcome in a word, and the small print."""
    reply = excerpt.reply
    readers = ("Referee" if reply["visibility"] == "public" else "Private") if excerpt.for_referee else ""
    if excerpt.action_type == "end_round":
        return title_of(reply), "paused" if reply["paused"] else "", readers
    round_number = "" if excerpt.action_type == "end_fight" else f"Round {reply['round']}"
    small_print = (round_number, "Tussle's own rule" if is_addition(reply["action"]) else "", readers)
    return title_of(reply), "" if reply["outcome"] == "done" else reply["outcome"], ", ".join(filter(None, small_print))


def sentences(excerpt: Excerpt) -> list[Sentence]:
    events = [event for event in excerpt.events if event["type"] not in _TOLD_SEPARATELY]
    if excerpt.action_type == "end_round":  # The rolls are simultaneous, so tell the hits, the misses, then the rest.
        events.sort(key=lambda event: ("actor" not in event, event["type"] in MINOR_EVENTS and "actor" in event))
    told = [sentence for event in events if (sentence := _sentence(excerpt, event))]
    if excerpt.action_type == "undo":
        told += _undoing(excerpt)
    elif excerpt.action_type == "group":
        told = [
            _tally(excerpt.reply["outcomes"]),
            *(each._replace(weight=each.weight.replace("lead", "")) for each in told),
        ]
    told += _what_is_left(excerpt)
    told += _ended_statuses(excerpt)
    for event in excerpt.events:
        if event["type"] == "strength.rolled" and (sentence := _sentence(excerpt, event)):
            told.append(sentence)
        elif (
            excerpt.for_referee and event.get("preset") in SNARE_PRESETS and Sentence(PRESET_NOTE, "minor") not in told
        ):
            told.append(Sentence(PRESET_NOTE, "minor"))
    if not told and (uneventful := WORDINGS[excerpt.action_type].uneventful):
        told.append(Sentence(uneventful(excerpt.reply)))
    return told


def meters(excerpt: Excerpt) -> list[Meter]:
    """For everyone with Binding, and then for wrestlers who have none yet."""
    whose = WORDINGS[excerpt.action_type].meters
    if whose == "none":
        return []
    wrestling = {"grappling", "snared", "seized"} if whose == "wrestlers" else set()
    tokens = excerpt.reply["tokens"] if excerpt.action_type == "undo" else excerpt.involved
    shown = [each for each in tokens.values() if each["meter"] != "free" or not wrestling.isdisjoint(each["statuses"])]
    shown.sort(key=lambda token: (token["meter"] == "free", token["secret"], token["name"]))
    return [Meter(marked(each["name"]), each["meter"], each.get("binding"), each.get("strength", 0)) for each in shown]


def new_statuses(excerpt: Excerpt) -> list[NewStatuses]:
    """Those who gained the same statuses share an entry. Those who are only grappling come last."""
    alike: dict[tuple[tuple[str, ...], bool], list[str]] = {}
    for who, statuses in _statuses(excerpt, _STARTED).items():
        token = excerpt.involved[who]
        alike.setdefault((tuple(statuses), "held" in statuses and token["can_move"]), []).append(marked(token["name"]))
    return [
        NewStatuses(title(", ".join(statuses)), listed(alike[statuses, can_move]), all_forbid(statuses, can_move))
        for statuses, can_move in sorted(alike, key=lambda each: each[0] == ("grappling",))
    ]


def _statuses(excerpt: Excerpt, changes: Mapping[str, str]) -> dict[str, list[str]]:
    changed: dict[str, list[str]] = {}
    for event in excerpt.events:
        if event["type"] in changes:
            changed.setdefault(event["target"], []).append(changes[event["type"]])
    return changed


def _sentence(excerpt: Excerpt, event: Data) -> Sentence | None:
    wording = marked_sentence(event, excerpt.reply["tokens"])
    if wording is None:
        return None
    leads = event["type"] in LEAD_EVENTS and event.get("cause") not in _INCIDENTAL_CAUSES
    weight = "lead" if leads else "minor" if event["type"] in MINOR_EVENTS else ""
    rolls = [excerpt.reply["rolls"][place] for place in event.get("rolls", ())]
    if not rolls:
        return Sentence(wording, weight)
    wrestling = excerpt.action_type == "end_round" or (event["type"] in _PULLS and not event["cut"])
    return Sentence(wording, weight, badge(rolls), tuple([explain(roll, wrestling) for roll in rolls]))


def _tally(outcomes: Sequence[str]) -> Sentence:
    """As in "10 actions: 6 landed, 3 missed and 1 skipped."."""
    counts = Counter("skipped" if outcome in REFUSALS else outcome for outcome in outcomes)
    told = listed([f"{count} {outcome}" for outcome, count in counts.most_common()])
    return Sentence(f"{len(outcomes)} actions: {told}.", "lead")


def _what_is_left(excerpt: Excerpt) -> Iterator[Sentence]:
    """The hit points of the wounded, and that the target of a maneuver was unconscious already."""
    for token in excerpt.involved.values():
        if token["damage"] > 0 and (token.get("hit_points") or 0) > 0:
            yield Sentence(f"{marked(token['name'])} has {counted(token['hit_points'], 'hit point')} left.", "minor")
    if excerpt.action_type == "maneuver":
        target = excerpt.reply["action"]["target"]
        fell_now = "unconscious" in _statuses(excerpt, _STARTED).get(target, ())
        if "unconscious" in excerpt.reply["tokens"][target]["statuses"] and not fell_now:
            yield Sentence(f"{name_of(target, excerpt.reply['tokens'])} is still unconscious.")


def _undoing(excerpt: Excerpt) -> Iterator[Sentence]:
    wording = WORDINGS.get(excerpt.reply.get("undoes_type", ""))
    what = wording.undone or wording.name.lower() if wording else "last action"
    yield Sentence(f"The referee takes back the {what}.", "lead")
    for token in excerpt.reply["tokens"].values():
        if token["damage"] < 0:
            yield Sentence(f"The {-token['damage']} damage to {marked(token['name'])} no longer counts.")


def _ended_statuses(excerpt: Excerpt) -> list[Sentence]:
    """Those who lost the same statuses share a sentence. There is none for the dead or for those who left."""
    lost = _statuses(excerpt, _ENDED)
    if excerpt.action_type == "recover":
        lost.pop(excerpt.reply["action"].get("target") or excerpt.reply["action"]["actor"], None)
    alike: dict[str, list[str]] = {}
    for who, statuses in lost.items():
        if not excerpt.involved[who]["left"] and "dead" not in excerpt.involved[who]["statuses"]:
            what = listed([status_word(status) for status in statuses], "or")
            alike.setdefault(what, []).append(name_of(who, excerpt.involved))
    return [
        Sentence(f"{listed(names)} {'is' if len(names) == 1 else 'are'} no longer {what}.", "minor")
        for what, names in alike.items()
    ]
