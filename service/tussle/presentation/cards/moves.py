"""Buttons for the legal next moves: one row for each combatant and foe, and a bounded number of rows."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from tussle.presentation.cards.button_order import FOLDED, has_opening, ranked
from tussle.presentation.cards.escaping import as_note
from tussle.presentation.cards.labels import short_label
from tussle.presentation.cards.parts import Button, Data, Moves, Scene, compact_json
from tussle.presentation.cards.sentences import name_of

_ROWS = 6
_ROWS_WHILE_PAUSED = 12
_FOES_EACH = 3
_LIKELY = 4
_MORE = 8
_TIPS = {
    "bind": "On a hit, add Binding",
    "escape": "On a hit, shed Binding",
    "break": "On a hit, end the grip if the foe misses",
    "hold": "Make no roll",
    "harm": "On a hit, do 1d3 damage",
    "throw": "On a hit, do 1d4 damage and leave the foe prone",
    "trip": "Once the foe is overwhelmed, bring the foe down",
    "cling": "Once the foe is overwhelmed, cling on out of reach",
}
_LEFT_TO_MACROS = ("snare", "use_ability")
_CHANCY = ("grab", "attack", "maneuver", "break_free", "declare")

_Ranks = list[tuple[int, Data]]


class Offer(NamedTuple):
    actor: str
    target: str
    ranks: _Ranks


def offers(scene: Scene) -> list[Offer]:
    """The rows to show, which are the same for every audience. Every combatant gets one before any gets a second."""
    most = _ROWS_WHILE_PAUSED if scene.reply["paused"] else _ROWS
    movers = list(islice(((who, rows) for who in _movers(scene) if (rows := _rows_of(scene, who))), most))
    spare, shown = most - len(movers), []
    for actor, rows in movers:
        kept = rows[: 1 + spare]
        spare -= len(kept) - 1
        shown += [Offer(actor, target, ranks) for target, ranks in kept]
    return shown


def moves(scene: Scene, offer: Offer) -> Moves:
    (actor, target, ranks), tokens = offer, scene.reply["tokens"]
    actions = [action for _, action in ranks]
    likely = min(_LIKELY, sum([rank < FOLDED for rank, _ in ranks]))
    buttons = list(_buttons(scene, actions[: likely + _MORE]))
    caption = name_of(actor, tokens) + (f" → {name_of(target, tokens)}" if target != actor else "")
    return Moves(caption, buttons[:likely], buttons[likely:], _odds(scene, actions[:likely], buttons))


def _movers(scene: Scene) -> list[str]:
    """Players' characters come first. A pause is for the hitters, and a declaration concerns the declarer alone."""
    reply = scene.reply
    movers = list(scene.cast)
    if reply["action"]["type"] == "declare":
        movers = [reply["action"]["actor"]]
    elif reply["paused"] and reply["action"]["type"] == "end_round":
        movers = [event["actor"] for event in scene.events if event["type"] == "wrestling.hit"]
    return sorted((who for who in movers if who in reply["legal"]), key=lambda who: reply["tokens"][who]["secret"])


def _rows_of(scene: Scene, actor: str) -> list[tuple[str, _Ranks]]:
    by_target: dict[str, list[Data]] = {}
    for action in scene.reply["legal"][actor]:
        if action["type"] not in _LEFT_TO_MACROS:
            by_target.setdefault(action.get("target", actor), []).append(action)
    alone = by_target.pop(actor, [])
    foes = islice(sorted(by_target, key=lambda who: who not in scene.cast), _ROWS)
    rows = [(foe, ranks) for foe in foes if (ranks := ranked(scene, actor, foe, by_target[foe]))]
    rows = sorted((row for row in rows if row[1][0][0] < FOLDED), key=lambda row: row[1][0][0])[:_FOES_EACH]
    own = ranked(scene, actor, actor, alone) if alone else []
    if own and rows:
        rows[0] = rows[0][0], sorted(rows[0][1] + own, key=lambda each: each[0])
    return rows or ([(actor, own)] if own and own[0][0] < FOLDED else [])


def _buttons(scene: Scene, actions: Sequence[Data]) -> Iterator[Button]:
    for action in actions:
        button = _button(tuple(action.items()), scene.table_labels.get(action.get("maneuver", ""), ""))
        if action["type"] == "coup_de_grace":
            question = as_note(f"Kill {name_of(action['target'], scene.reply['tokens'])}?")
            button = button._replace(hooks=(*button.hooks, ("confirm", question)), tone="grave")
        elif action["type"] == "attack" and has_opening(scene, action["actor"], action["target"]):
            button = button._replace(label="Counter-attack at +2")
        yield button


@lru_cache(maxsize=1024)
def _button(fields: tuple[tuple[str, Any], ...], table_label: str) -> Button:
    action = dict(fields)
    hooks = (("action", compact_json(action)), ("actor", action["actor"]))
    tip = _TIPS.get(action.get("intent") or action.get("on_pin", ""), "")
    return Button(short_label(action, {action.get("maneuver", ""): table_label}), hooks, tip)


def _odds(scene: Scene, actions: Sequence[Data], buttons: Sequence[Button]) -> Button | None:
    """For the likeliest move that has a roll."""
    if scene.reply["paused"] or not (scene.for_referee or scene.reply["public_odds"]):
        return None
    for action, button in zip(actions, buttons, strict=False):
        if action["type"] in _CHANCY and action.get("intent") != "hold":
            return Button("Odds", (("odds", dict(button.hooks)["action"]),), f"The chances of: {button.label}", "quiet")
    return None
