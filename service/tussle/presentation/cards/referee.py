"""The referee's own buttons: damage, rulings that a result calls for, the round, and undo."""

from collections.abc import Iterator

from tussle.presentation.cards.parts import Button, Excerpt, compact_json
from tussle.presentation.escaping import plain
from tussle.presentation.words import Data


def rulings(excerpt: Excerpt) -> Iterator[Button]:
    for who, token in excerpt.involved.items():
        if token["damage"] > 0 and not token["stand_in"]:
            data = (("damage", who), ("amount", str(token["damage"])))
            yield Button(f"Apply {token['damage']} damage to {plain(token['name'])}", data, tone="grave")
    if not excerpt.reply["paused"]:
        yield from _fumbles(excerpt)
        yield from _aid(excerpt)


def controls(reply: Data) -> list[Button]:
    """These name their round and revision, so that the buttons of an old card are refused."""
    buttons = []
    if reply["action"]["type"] != "end_fight":
        end_round = compact_json({"type": "end_round", "round": reply["round"]})
        buttons.append(Button("Finish round" if reply["paused"] else "End round", (("action", end_round),)))
    if reply["action"]["type"] not in ("setup", "undo"):
        buttons.append(Button("Undo", (("action", '{"type":"undo"}'), ("revision", str(reply["revision"])))))
    return buttons


def _fumbles(excerpt: Excerpt) -> Iterator[Button]:
    """M7. Dropping and breaking both leave the fumbler disarmed. Tussle does not track the item itself."""
    for event in excerpt.events:
        if (
            event.get("outcome") == "fumbled"
            and "disarmed" not in (token := excerpt.involved[event["actor"]])["statuses"]
        ):
            yield _adjustment(f"{plain(token['name'])} drops or breaks a weapon", event["actor"], "add", "disarmed")


def _aid(excerpt: Excerpt) -> Iterator[Button]:
    """This is a ruling and not a move, because aid can come from someone outside the encounter."""
    for who, token in excerpt.involved.items():
        if "suffocating" in token["statuses"]:
            yield _adjustment(f"Someone aids {plain(token['name'])}", who, "remove", "suffocating")


def _adjustment(label: str, who: str, change: str, condition: str) -> Button:
    return Button(label, (("action", compact_json({"type": "adjust", "target": who, change: [condition]})),))
