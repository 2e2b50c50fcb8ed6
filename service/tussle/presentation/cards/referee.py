"""The referee's own buttons: damage, rulings that a result calls for, the round, and undo."""

from collections.abc import Iterator

from tussle.presentation.cards.escaping import plain
from tussle.presentation.cards.parts import Button, Data, Scene, compact_json


def rulings(scene: Scene) -> Iterator[Button]:
    for who, token in scene.cast.items():
        if token["damage"] > 0 and not token["stand_in"]:
            hooks = (("damage", who), ("amount", str(token["damage"])))
            yield Button(f"Apply {token['damage']} damage to {plain(token['name'])}", hooks, tone="grave")
    if not scene.reply["paused"]:
        yield from _fumbles(scene)
        yield from _aid(scene)


def controls(reply: Data) -> list[Button]:
    """These name their round and revision, so that the buttons of an old card are refused."""
    buttons = []
    if reply["action"]["type"] != "end_fight":
        end_round = compact_json({"type": "end_round", "round": reply["round"]})
        buttons.append(Button("Finish round" if reply["paused"] else "End round", (("action", end_round),)))
    if reply["action"]["type"] not in ("setup", "undo"):
        buttons.append(Button("Undo", (("action", '{"type":"undo"}'), ("revision", str(reply["revision"])))))
    return buttons


def _fumbles(scene: Scene) -> Iterator[Button]:
    """M7. Either way the fumbler is disarmed: the item itself is the game table's affair."""
    for event in scene.events:
        if event.get("outcome") == "fumbled" and "disarmed" not in (token := scene.cast[event["actor"]])["statuses"]:
            yield _adjustment(f"{plain(token['name'])} drops or breaks a weapon", event["actor"], "add", "disarmed")


def _aid(scene: Scene) -> Iterator[Button]:
    """Aid can come from anyone, in the encounter or not."""
    for who, token in scene.cast.items():
        if "suffocating" in token["statuses"]:
            yield _adjustment(f"Someone aids {plain(token['name'])}", who, "remove", "suffocating")


def _adjustment(label: str, who: str, change: str, condition: str) -> Button:
    return Button(label, (("action", compact_json({"type": "adjust", "target": who, change: [condition]})),))
