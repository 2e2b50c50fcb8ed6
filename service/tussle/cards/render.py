"""A reply's cards."""

from collections.abc import Mapping
from typing import Any

from tussle.audience import public_reply
from tussle.cards.inert import as_attribute, as_html, as_text
from tussle.cards.sentences import word_event


def render_cards(reply: Mapping[str, Any], table_labels: Mapping[str, str]) -> list[dict[str, Any]]:
    if not reply["events"]:
        return []
    views = {"referee": reply}
    if reply["visibility"] != "referee":
        views = {"public": public_reply({**reply, "visibility": "public"}), **views}
    return [_card(view, audience) for audience, view in views.items()]


def _card(view: Mapping[str, Any], audience: str) -> dict[str, Any]:
    lines = [line for event in view["events"] if (line := word_event(event, view["tokens"]))]
    card_id, body = f"{view['id']}-0", "".join(f"<p>{as_html(line)}</p>" for line in lines)
    return {
        "id": card_id,
        "audience": audience,
        "html": f'<div class="tussle-card" data-tussle-card="{as_attribute(card_id)}">{body}</div>',
        "text": as_text("\n".join(lines)),
        "dice": [{name: roll[name] for name in ("sides", "faces", "total")} for roll in view["rolls"]],
    }
