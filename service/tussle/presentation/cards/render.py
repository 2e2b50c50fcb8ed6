"""A reply's cards: a public one and the referee's twin for each action, or for each clinch at the end of a round."""

from collections.abc import Mapping, Sequence
from typing import Any

from tussle.presentation.audience import public_labels, public_reply
from tussle.presentation.cards import referee, story
from tussle.presentation.cards.guesses import guesses
from tussle.presentation.cards.markup import card_html
from tussle.presentation.cards.moves import Offer, moves, offers
from tussle.presentation.cards.parts import Card, Data, Scene
from tussle.presentation.cards.text import card_text


def render_cards(reply: Data, table_labels: Mapping[str, str]) -> list[dict[str, Any]]:
    """The public cards see nothing but what `audience.py` lets through. A blind action has none."""
    if not reply["events"]:
        return []
    sides = [_scenes(reply, table_labels, for_referee=True)]
    if reply["visibility"] != "referee":
        public = public_reply({**reply, "visibility": "public"})
        sides.insert(0, _scenes(public, public_labels(table_labels, reply["tokens"]), for_referee=False))
    cards = []
    for number, twins in enumerate(zip(*sides, strict=True)):
        offered, is_last = offers(twins[0]), number == len(sides[0]) - 1
        cards += [_written(_compose(scene, offered, is_last), scene, f"{reply['id']}-{number}") for scene in twins]
    return cards


def _scenes(reply: Data, table_labels: Mapping[str, str], for_referee: bool) -> list[Scene]:
    """Whoever has moves to make, though no event names him, joins the last card."""
    tokens, groups = reply["tokens"], _by_clinch(reply["events"])
    casts = [_cast(events, tokens) for events in groups]
    named = set().union(*casts)
    casts[-1] |= {who: tokens[who] for who in reply["legal"] if who not in named}
    return [Scene(reply, events, cast, table_labels, for_referee) for events, cast in zip(groups, casts, strict=True)]


def _by_clinch(events: Sequence[Data]) -> list[Sequence[Data]]:
    """What belongs to no clinch comes last. The bare news that the round is over needs no card beside others."""
    clinches: dict[int | None, list[Data]] = {}
    for event in events:
        if event["type"] not in story.ROUND_EVENTS:
            clinches.setdefault(event.get("clinch"), []).append(event)
    return [clinches[number] for number in sorted(clinches, key=lambda each: (each is None, each))] or [events]


def _cast(events: Sequence[Data], tokens: Data) -> dict[str, Data]:
    """Those who achieved something are named first, which earns them the buttons in a big pile."""
    told = sorted(events, key=lambda event: event["type"] in ("strength.rolled", "wrestling.missed"))
    named = [event.get(part, "") for event in told for part in ("actor", "target")]
    return {who: tokens[who] for who in named if who in tokens}


def _compose(scene: Scene, offered: Sequence[Offer], is_last: bool) -> Card:
    rows = [moves(scene, offer) for offer in offered]
    card = Card(*story.heading(scene), story.lines(scene), story.meters(scene), story.conditions(scene), rows)
    if scene.for_referee:
        card.rulings, card.guesses = list(referee.rulings(scene)), guesses(scene)
        card.controls = referee.controls(scene.reply) if is_last else ()
    return card


def _written(card: Card, scene: Scene, card_id: str) -> dict[str, Any]:
    audience = "referee" if scene.for_referee else "public"
    places = sorted(place for event in scene.events for place in event.get("rolls", ()))
    rolls = (scene.reply["rolls"][place] for place in places)
    return {
        "id": card_id,
        "audience": audience,
        "html": card_html(card, card_id, audience),
        "text": card_text(card),
        "dice": [{"sides": roll["sides"], "faces": roll["faces"], "total": roll["total"]} for roll in rolls],
    }
