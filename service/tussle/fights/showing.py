"""Which encounter players' links and the overlay follow.

Until the referee first shows one, that is the encounter last played in public.
"""

import hashlib
from collections.abc import Mapping
from typing import Any

from sqlalchemy import Connection

from tussle.store import Store, campaigns, encounters
from tussle.store.campaigns import NOTHING, Campaign
from tussle.store.values import to_json

_SET_UP = ("setup", "remove", "adjust", "clear")
_NOT_PLAY = (*_SET_UP, "end_fight", "undo")  # Tidying an old encounter must not bring the players back to it.


def shown(store: Store, campaign: str) -> str | None:
    with store.read() as connection:
        return campaigns.get(connection, campaign).showing or None


def show(store: Store, campaign: str, encounter_id: str | None) -> None:
    """With `None`, players see no encounter."""
    with store.write() as connection:
        campaigns.lock(connection, campaign)
        if encounter_id is not None:
            encounters.get(connection, campaign, encounter_id).required()
        campaigns.set_showing(connection, campaign, encounter_id or NOTHING)


def follow_play(store: Store, campaign: str) -> None:
    with store.write() as connection:
        campaigns.set_showing(connection, campaign, None)


def note_play(connection: Connection, campaign: Campaign, reply: Mapping[str, Any]) -> None:
    """Call this in each action's transaction."""
    is_play = reply["visibility"] == "public" and reply["action"]["type"] not in _NOT_PLAY
    if is_play and campaign.playing != reply["encounter"]:
        campaigns.set_playing(connection, campaign.name, reply["encounter"])


def is_set_up_elsewhere(campaign: Campaign, reply: Mapping[str, Any]) -> bool:
    """Whether the action, or the one that it takes back, prepares or tidies an encounter that is not shown."""
    kind = reply.get("undoes_type", reply["action"]["type"])
    is_tidying = kind == "end_fight" and campaign.playing != reply["encounter"]
    return (kind in _SET_UP or is_tidying) and campaign.showing not in (None, reply["encounter"])


def describe_campaign(store: Store, name: str) -> dict[str, Any]:
    """All that a screen has to poll, to know whether it is out of date."""
    with store.read() as connection:
        campaign = campaigns.get(connection, name)
    settings = to_json([campaign.options, campaign.tables, campaign.snares]).encode("ascii")
    return {
        "cursor": campaign.cursor,
        "epoch": campaign.epoch,
        "settings": hashlib.sha256(settings).hexdigest()[:16],
        "players_see": campaign.playing if campaign.showing is None else campaign.showing or None,
        "follows_play": campaign.showing is None,
    }
