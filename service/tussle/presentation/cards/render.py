"""A reply's cards: a public one and one for the referee, for each action or each clinch at the end of a round."""

from collections.abc import Mapping, Sequence
from typing import Any

from tussle.presentation.audience import public_labels, public_reply
from tussle.presentation.cards import referee, story
from tussle.presentation.cards.guesses import guesses
from tussle.presentation.cards.markup import card_html
from tussle.presentation.cards.moves import Row, choose_rows, moves
from tussle.presentation.cards.parts import Card, Excerpt
from tussle.presentation.cards.text import card_text
from tussle.presentation.words import Data


def render_cards(reply: Data, table_labels: Mapping[str, str]) -> list[dict[str, Any]]:
    """Public cards are made only from what `audience.py` lets through. A blind action has no public card.

    Nor has a clinch in which everyone is hidden.
    """
    if not reply["events"]:
        return []
    excerpts, public = _excerpts(reply, table_labels, for_referee=True), {}
    if reply["visibility"] != "referee":
        told = public_reply({**reply, "visibility": "public"})
        public = _excerpts(told, public_labels(table_labels, reply), for_referee=False)
    cards = []
    for number, (clinch, excerpt) in enumerate(excerpts.items()):
        versions = [public[clinch], excerpt] if clinch in public else [excerpt]
        rows, is_last = choose_rows(versions[0]), number == len(excerpts) - 1
        for each in versions:
            if any(token.get("hidden") for token in each.involved.values()):
                rows = choose_rows(each)
            cards.append(_written(_compose(each, rows, is_last), each, f"{reply['id']}-{number}"))
    return cards


def _excerpts(reply: Data, table_labels: Mapping[str, str], for_referee: bool) -> dict[int | None, Excerpt]:
    """One for each card, by clinch. A combatant who has legal moves but is in no event is added to the last."""
    tokens, kind = reply["tokens"], reply["action"]["type"]
    excerpts = {
        clinch: Excerpt(reply, kind, events, _involved(events, tokens), table_labels, for_referee)
        for clinch, events in _by_clinch(reply["events"]).items()
    }
    named = {who for each in excerpts.values() for who in each.involved}
    [*excerpts.values()][-1].involved.update({who: tokens[who] for who in reply["legal"] if who not in named})
    return excerpts


def _by_clinch(events: Sequence[Data]) -> Mapping[int | None, Sequence[Data]]:
    """Events of no clinch come last. The event that ends the round gets a card only if there is no other."""
    clinches: dict[int | None, list[Data]] = {}
    for event in events:
        if event["type"] not in story.ROUND_EVENTS:
            clinches.setdefault(event.get("clinch"), []).append(event)
    return {each: clinches[each] for each in sorted(clinches, key=lambda each: (each is None, each))} or {None: events}


def _involved(events: Sequence[Data], tokens: Data) -> dict[str, Data]:
    """Those who only missed come last, so they are the ones left without buttons in a big pile."""
    told = sorted(events, key=lambda event: event["type"] in ("strength.rolled", "wrestling.missed"))
    named = [event.get(part, "") for event in told for part in ("actor", "target")]
    return {who: tokens[who] for who in named if who in tokens}


def _compose(excerpt: Excerpt, rows: Sequence[Row], is_last: bool) -> Card:
    told = story.sentences(excerpt), story.meters(excerpt), story.new_statuses(excerpt)
    card = Card(*story.heading(excerpt), *told, [moves(excerpt, row) for row in rows])
    if excerpt.for_referee:
        card.rulings, card.guesses = list(referee.rulings(excerpt)), guesses(excerpt)
        card.controls = referee.controls(excerpt.reply) if is_last else ()
    return card


def _written(card: Card, excerpt: Excerpt, card_id: str) -> dict[str, Any]:
    audience = "referee" if excerpt.for_referee else "public"
    places = sorted(place for event in excerpt.events for place in event.get("rolls", ()))
    rolls = (roll for place in places if (roll := excerpt.reply["rolls"][place])["faces"] or excerpt.for_referee)
    return {
        "id": card_id,
        "audience": audience,
        "html": card_html(card, card_id, audience),
        "text": card_text(card),
        "dice": [{"sides": roll["sides"], "faces": roll["faces"], "total": roll["total"]} for roll in rolls],
    }
