"""Reading a token's name, width and side, and whether the players may know that name."""

import re

from tussle.readers.systems.actor import Actor
from tussle.readers.text import fit_name

_SECRET = -2
_SIDES = {1: "friendly", 0: "neutral", -1: "hostile"}
_SHOWN_TO_ALL = (30, 50)  # A token's displayName: when anyone hovers, and always.
_NUMBER = re.compile(r"[ (#]\d{1,3}\)?$")


def name(actor: Actor) -> str:
    return fit_name(actor.placed_token.get("name")) or fit_name(actor.data.get("name"))


def width(actor: Actor) -> float:
    return max(actor.token.number_or_guess(edge, 0).value for edge in ("width", "height"))


def side(actor: Actor, monster: bool) -> tuple[str, bool]:
    """Foundry makes every new token hostile, so the side of an exported hostile character is a guess."""
    disposition = actor.token.number("disposition")
    stated = _SIDES.get(int(disposition.value)) if disposition else None
    if stated is None:
        return "hostile" if monster or disposition else "friendly", False
    return stated, monster or stated != "hostile" or "disposition" in actor.placed_token


def public_name(actor: Actor, monster: bool) -> str | None:
    """A secret name keeps the number that Foundry gives to copies, so that players can tell them apart."""
    if not _is_secret(actor, monster):
        return None
    number = _NUMBER.search(name(actor)) if name(actor).strip() != actor.name else None
    return f"Unknown creature {number[0].strip(' (#)')}" if number else "Unknown creature"


def _is_secret(actor: Actor, monster: bool) -> bool:
    placed = actor.placed_token
    if placed.get("player_owned") is True:
        return False
    if placed.get("hidden") is True or actor.token.raw("disposition") == _SECRET:
        return True
    is_the_referees = monster or (placed.get("player_owned") is False and actor.token.raw("disposition") != 1)
    return is_the_referees and "displayName" in placed and placed["displayName"] not in _SHOWN_TO_ALL
