"""Buttons for the legal next moves: one row for each combatant and foe, and a bounded number of rows."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from operator import itemgetter
from typing import Any, NamedTuple

from tussle.presentation.cards.parts import Button, Excerpt, Moves, compact_json
from tussle.presentation.escaping import as_note
from tussle.presentation.wording import WORDINGS, has_odds, label_of, with_target
from tussle.presentation.wording.record import FOLDED, Situation
from tussle.presentation.words import Data, name_of
from tussle.rules.statuses import RECORDS

Ranked = list[tuple[int, Data]]

_HELPLESS = frozenset({"unconscious", "tied", "dead"})
_INTENT_SHOWN_BY = {
    "binding.added": "bind",
    "wrestling.missed": "bind",
    "escape.loosened": "escape",
    "hold.kept": "hold",
}
_MOST_ROWS = 6
_MOST_ROWS_WHILE_PAUSED = 12
_MOST_FOES_EACH = 3
_MOST_LIKELY = 4
_MOST_FOLDED = 10
_MOST_IN_VIEW = 8  # Moves, odds and damage together. The referee's card adds End round and Undo.


class Row(NamedTuple):
    actor: str
    target: str
    actions: Ranked
    in_view: int = 0  # How many of the first actions are not folded under "More".
    odds_in_view: bool = False


def choose_rows(excerpt: Excerpt) -> list[Row]:
    """The rows to show, which are the same for every audience. Every combatant gets one before any gets a second."""
    most = _MOST_ROWS_WHILE_PAUSED if excerpt.reply["paused"] else _MOST_ROWS
    by_actor = list(islice(filter(None, (_rows_of(excerpt, who) for who in _actors(excerpt))), most))
    spare, shown = most - len(by_actor), []
    for rows in by_actor:
        kept = rows[: 1 + spare]
        spare -= len(kept) - 1
        shown += kept
    return _share_the_view(excerpt, shown)


def _share_the_view(excerpt: Excerpt, rows: list[Row]) -> list[Row]:
    """Each row shows its likeliest move, or two in a pause. The rows take turns at the room that is left."""
    room = _MOST_IN_VIEW - sum(
        token["damage"] > 0 and token.get("hit_points") is None for token in excerpt.involved.values()
    )
    likely = [sum([rank < FOLDED for rank, _ in row.actions[:_MOST_LIKELY]]) for row in rows]
    in_view = [0] * len(rows)
    for turn in range(_MOST_LIKELY):
        for place, wanted in enumerate(likely):
            if wanted > turn and (room > 0 or turn <= excerpt.reply["paused"]):
                in_view[place] += 1
                room -= 1
    return [Row(*row[:3], count, room >= len(rows)) for row, count in zip(rows, in_view, strict=True)]


def moves(excerpt: Excerpt, row: Row) -> Moves:
    tokens = excerpt.reply["tokens"]
    likely = row.in_view
    actions = [action for _, action in row.actions[: likely + _MOST_FOLDED]]
    buttons = tuple([_button(excerpt, action) for action in actions])
    caption = name_of(row.actor, tokens) + (f" → {name_of(row.target, tokens)}" if row.target != row.actor else "")
    odds = None
    if not excerpt.reply["paused"] and (excerpt.for_referee or excerpt.reply["public_odds"]):
        places = sorted(range(likely), key=lambda place: actions[place].get("intent") != "bind")  # A pin matters most.
        odds = next((_odds_button(buttons[place]) for place in places if has_odds(actions[place])), None)
    if odds is not None and not row.odds_in_view:
        return Moves(caption, buttons[:likely], (*buttons[likely:], odds), None)
    return Moves(caption, buttons[:likely], buttons[likely:], odds)


def _actors(excerpt: Excerpt) -> list[str]:
    """Who gets buttons, players' characters first: the declarer, or those who hit before a pause, or all involved."""
    reply, actors = excerpt.reply, list(excerpt.involved)
    if excerpt.action_type == "declare":
        actors = [reply["action"]["actor"]]
    elif reply["paused"] and excerpt.action_type == "end_round":
        actors = [event["actor"] for event in excerpt.events if event["type"] == "wrestling.hit"]
    return sorted((who for who in actors if who in reply["legal"]), key=lambda who: reply["tokens"][who]["secret"])


def _rows_of(excerpt: Excerpt, actor: str) -> list[Row]:
    """What the actor can do alone joins their first row, or has a row to itself if they have no other."""
    by_target: dict[str, list[Data]] = {}
    for action in excerpt.reply["legal"][actor]:
        if WORDINGS[action["type"]].rank is not None:
            by_target.setdefault(action.get("target", actor), []).append(action)
    own = _ranked(excerpt, actor, actor, by_target.pop(actor)) if actor in by_target else []
    foes = sorted(by_target, key=lambda who: who not in excerpt.involved)[:_MOST_ROWS]
    rows = [Row(actor, foe, _ranked(excerpt, actor, foe, by_target[foe])) for foe in foes]
    rows = sorted((row for row in rows if _best_rank(row) < FOLDED), key=_best_rank)[:_MOST_FOES_EACH]
    if not rows:
        return [row] if _best_rank(row := Row(actor, actor, own)) < FOLDED else []
    if own:
        rows[0] = rows[0]._replace(actions=sorted(rows[0].actions + own, key=itemgetter(0)))
    return rows


def _ranked(excerpt: Excerpt, actor: str, target: str, actions: Sequence[Data]) -> Ranked:
    """The actions that get a button, with their ranks, likeliest first."""
    situation, ranks = _situation(excerpt, actor, target, actions), []
    for legal in actions:
        wording = WORDINGS[legal["type"]]
        for action in wording.variants(situation, legal) if wording.variants else (legal,):
            if (rank := wording.rank(situation, action) if callable(wording.rank) else wording.rank) is not None:
                ranks.append((rank, action))
    return sorted(ranks, key=itemgetter(0))


def _has_opening(excerpt: Excerpt, actor: str, target: str) -> bool:
    """An opening that is gained at the end of a round ends with that round."""
    return excerpt.action_type != "end_round" and any(
        event["type"] == "opening.gained" and (event["actor"], event["target"]) == (actor, target)
        for event in excerpt.events
    )


def _intent_in_force(excerpt: Excerpt, actor: str, target: str) -> str | None:
    """What the card shows that the actor means to do to this foe. Where it does not show, a wrestler binds."""
    for event in reversed(excerpt.events):
        intent = event["intent"] if event["type"] == "intent.declared" else _INTENT_SHOWN_BY.get(event["type"])
        if intent and event.get("actor") == actor:
            return intent if event.get("target") == target else None
    return "bind" if excerpt.reply["tokens"][actor]["by"].get("grappling") == [target] else None


def _situation(excerpt: Excerpt, actor: str, target: str, actions: Sequence[Data]) -> Situation:
    reply, done = excerpt.reply, excerpt.reply["action"]
    token, foe = reply["tokens"][actor], reply["tokens"][target]
    intents = {action.get("intent") for action in actions}
    met_by_stray_blow = reply["outcome"] == "strayed" and done["target"] not in (actor, target)
    wording = WORDINGS[done["type"]]
    as_friends = wording.friendly and {actor, target} == {done["actor"], done["target"]}
    restraints = (RECORDS[status] for status, holders in foe["by"].items() if actor in holders)
    return Situation(
        token=token,
        paused=reply["paused"],
        peaceful=wording.peaceful or met_by_stray_blow or as_friends,
        wrestling="bind" in intents,
        intent_in_force=_intent_in_force(excerpt, actor, target) if "bind" in intents else None,
        has_pin="harm" in intents,
        has_opening=_has_opening(excerpt, actor, target),
        clinging=target in token["by"].get("clinging", ()),
        foe_helpless=not _HELPLESS.isdisjoint(foe["statuses"]),
        is_seized=target in token["by"].get("seized", ()),
        has_seized=actor in foe["by"].get("seized", ()),
        follow_ups={status.maneuver for status in restraints if status.maneuver},
        just_tried=done.get("maneuver") if (done.get("actor"), done.get("target")) == (actor, target) else None,
        just_succeeded=reply["outcome"] == "succeeded",
    )


def _best_rank(row: Row) -> int:
    return row.actions[0][0] if row.actions else FOLDED


def _button(excerpt: Excerpt, action: Data) -> Button:
    wording = WORDINGS[action["type"]]
    button = _plain_button(tuple(action.items()), excerpt.table_labels.get(action.get("maneuver", ""), ""))
    if wording.confirm:
        question = as_note(with_target(wording.confirm, excerpt.reply["tokens"][action["target"]]["name"]))
        return button._replace(data=(*button.data, ("confirm", question)), tone=wording.tone)
    if wording.label_with_opening and _has_opening(excerpt, action["actor"], action["target"]):
        return button._replace(label=wording.label_with_opening)
    return button


@lru_cache(maxsize=1024)
def _plain_button(fields: tuple[tuple[str, Any], ...], table_label: str) -> Button:
    action = dict(fields)
    label = label_of(action, {action.get("maneuver", ""): table_label})
    return Button(label.short, (("action", compact_json(action)), ("actor", action["actor"])), label.help)


def _odds_button(move: Button) -> Button:
    return Button("Odds", (("odds", dict(move.data)["action"]),), f"The chances of: {move.label}", "quiet")
