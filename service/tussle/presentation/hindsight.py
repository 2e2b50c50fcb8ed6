"""A past reply as it may be read now, when the referee has since changed what is secret."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from tussle.presentation.audience import disguiser, shows_strength
from tussle.presentation.cards.render import render_cards
from tussle.presentation.escaping import as_note, plain

Data = dict[str, Any]


class SecretName(NamedTuple):
    """A name that players may not know a combatant by, and the revision that made it secret."""

    combatant: str
    name: str
    public_name: str
    revision: int


@dataclass(frozen=True, eq=False)
class Secrecy:
    """What an encounter keeps from players now."""

    names: Sequence[SecretName]
    names_in_tables: list[str]
    kinds: Mapping[str, str]  # Of those who are still in it.
    public_numbers: bool
    public_odds: bool
    table_labels: Mapping[str, str]


def with_hindsight(reply: Data, now: Secrecy) -> Data:
    """The referee's reply with its tokens' `public_name` and `secret` brought up to date, and its public cards too."""
    tokens = _with_secret_numbers(reply["tokens"], now)
    if later := [each for each in now.names if each.revision > reply["revision"] and each.combatant in tokens]:
        tokens = _with_secret_names(tokens, later)
    revised = reply | {"tokens": tokens, "public_odds": now.public_odds}
    if now.names_in_tables != reply.get("secret_names", []):
        revised["secret_names"] = now.names_in_tables
    if revised == reply and not _has_outdated_rolls(reply):
        return reply
    public = {card["id"]: card for card in render_cards(revised, now.table_labels) if card["audience"] == "public"}
    cards = (public.get(card["id"]) if card["audience"] == "public" else card for card in reply["cards"])
    return revised | {"cards": [card for card in cards if card]}


def _has_outdated_rolls(reply: Data) -> bool:
    """The first release, whose tokens have no `kind`, put monsters' damage bonuses on public cards."""
    secret = [who for who, token in reply["tokens"].items() if token["secret"] and "kind" not in token]
    return any(shows_strength(roll, secret) and roll["modifiers"] for roll in reply["rolls"])


def _with_secret_numbers(tokens: Data, now: Secrecy) -> Data:
    # The first release's tokens have no `kind`. If none of them is secret, any who has left may have been a monster.
    unstated = "character" if any(token["secret"] for token in tokens.values()) else "monster"

    def is_monster(who: str, token: Data) -> bool:
        return token["secret"] or "monster" in (now.kinds.get(who), token.get("kind", now.kinds.get(who, unstated)))

    return {who: token | {"secret": not now.public_numbers and is_monster(who, token)} for who, token in tokens.items()}


def _with_secret_names(tokens: Data, names: Sequence[SecretName]) -> Data:
    """A public name that held no secret stays, so that a change of disguise does not rewrite the story."""
    revised = dict(tokens)
    for who, name, public_name, _ in names:
        token = revised[who]
        if disguiser(((name, ""),))(token["public_name"]) != token["public_name"]:
            token = token | {"public_name": public_name}
        if name != token["name"]:
            token = token | {"secret_names": [*token.get("secret_names", ()), name]}
        revised[who] = token
    noted = [(_as_noted(tokens[who]["public_name"]), _as_noted(token["public_name"])) for who, token in revised.items()]
    swaps = [(old, new) for old, new in noted if old != new]
    swaps += [(_as_noted(each.name), _as_noted(revised[each.combatant]["public_name"])) for each in names]
    kept = [new for (_, new), token in zip(noted, revised.values(), strict=True) if not token["stand_in"]]
    disguise = disguiser(tuple(swaps), tuple(kept))
    return {
        who: token
        | {"notes": {status: disguise(note) for status, note in token["notes"].items()}}
        | {"stuck": token["stuck"] and disguise(token["stuck"])}
        for who, token in revised.items()
    }


def _as_noted(name: str) -> str:
    """A name as `notes.py` writes it."""
    return as_note(plain(name))
