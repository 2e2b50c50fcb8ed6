"""A reply's cards: a public one and the referee's twin for each action, or for each clinch at the end of a round."""

from collections.abc import Mapping, Sequence
from typing import Any

from tussle.audience import public_labels, public_reply
from tussle.cards import referee, story
from tussle.cards.guesses import guesses
from tussle.cards.markup import card_html
from tussle.cards.moves import moves
from tussle.cards.parts import Card, Data, Scene
from tussle.cards.text import card_text


def render_cards(reply: Data, table_labels: Mapping[str, str]) -> list[dict[str, Any]]:
    """The public cards see nothing but what `audience.py` lets through. A blind action has none."""
    if not reply["events"]:
        return []
    sides = [_cards(reply, table_labels, "referee")]
    if reply["visibility"] != "referee":
        public = public_reply({**reply, "visibility": "public"})
        sides.insert(0, _cards(public, public_labels(table_labels, reply["tokens"]), "public"))
    return [card for twins in zip(*sides, strict=True) for card in twins]


def _cards(reply: Data, table_labels: Mapping[str, str], audience: str) -> list[dict[str, Any]]:
    scenes = [
        Scene(reply, events, _cast(events, reply["tokens"]), table_labels, audience == "referee")
        for events in _by_clinch(reply["events"])
    ]
    cards = [_compose(scene) for scene in scenes]
    if audience == "referee":
        cards[-1].controls = referee.controls(reply)
    return [
        _written(card, scene, f"{reply['id']}-{number}", audience)
        for number, (card, scene) in enumerate(zip(cards, scenes, strict=True))
    ]


def _by_clinch(events: Sequence[Data]) -> list[Sequence[Data]]:
    """What belongs to no clinch comes last. The bare news that the round is over needs no card beside others."""
    clinches: dict[int | None, list[Data]] = {}
    for event in events:
        if event["type"] not in story.ROUND_EVENTS:
            clinches.setdefault(event.get("clinch"), []).append(event)
    return [clinches[number] for number in sorted(clinches, key=lambda each: (each is None, each))] or [events]


def _cast(events: Sequence[Data], tokens: Data) -> dict[str, Data]:
    """A Quick Strength is rolled before the action, but whoever acts is named first."""
    told = sorted(events, key=lambda event: event["type"] == "strength.rolled")
    named = (event.get(part, "") for event in told for part in ("actor", "target"))
    return {who: tokens[who] for who in named if who in tokens}


def _compose(scene: Scene) -> Card:
    card = Card(*story.heading(scene), story.lines(scene), story.meters(scene), story.conditions(scene), moves(scene))
    if scene.for_referee:
        card.rulings, card.guesses = list(referee.rulings(scene)), guesses(scene)
    return card


def _written(card: Card, scene: Scene, card_id: str, audience: str) -> dict[str, Any]:
    places = sorted(place for event in scene.events for place in event.get("rolls", ()))
    rolls = (scene.reply["rolls"][place] for place in places)
    return {
        "id": card_id,
        "audience": audience,
        "html": card_html(card, card_id, audience),
        "text": card_text(card),
        "dice": [{"sides": roll["sides"], "faces": roll["faces"], "total": roll["total"]} for roll in rolls],
    }
