"""The referee's own buttons: damage, rulings that a result calls for, the round, and undo."""

from collections.abc import Iterator

from tussle.presentation.cards.parts import Button, Excerpt, compact_json
from tussle.presentation.escaping import plain
from tussle.presentation.words import Data


def rulings(excerpt: Excerpt) -> Iterator[Button]:
    for who, token in excerpt.involved.items():
        if token["damage"] > 0 and not token["stand_in"] and token.get("hit_points") is None:
            data = (("damage", who), ("amount", str(token["damage"])))
            yield Button(f"Apply {token['damage']} damage to {plain(token['name'])}", data, tone="grave")
    if excerpt.reply["paused"]:
        return
    for fumbler in [event["actor"] for event in excerpt.events if event.get("outcome") == "fumbled"]:
        token = excerpt.involved[fumbler]
        if "disarmed" not in token["statuses"]:  # M7: a dropped and a broken weapon both leave the fumbler disarmed.
            yield _adjustment(f"{plain(token['name'])} drops or breaks a weapon", fumbler, "add", "disarmed")
    for who, token in excerpt.involved.items():
        if "suffocating" in token["statuses"]:  # This is a ruling, because aid can come from outside the encounter.
            yield _adjustment(f"Someone aids {plain(token['name'])}", who, "remove", "suffocating")


def controls(reply: Data) -> list[Button]:
    """These name their round and revision, so that the buttons of an old card are refused."""
    buttons = []
    if reply["action"]["type"] != "end_fight":
        end_round = compact_json({"type": "end_round", "round": reply["round"]})
        buttons.append(Button("Finish round" if reply["paused"] else "End round", (("action", end_round),)))
    if reply["action"]["type"] not in ("setup", "undo"):
        buttons.append(Button("Undo", (("action", '{"type":"undo"}'), ("revision", str(reply["revision"])))))
    return buttons


def _adjustment(label: str, who: str, change: str, condition: str) -> Button:
    return Button(label, (("action", compact_json({"type": "adjust", "target": who, change: [condition]})),))
