"""Looking at encounters and at what has happened in them. The routes cut these down for other readers."""

from typing import Any

from tussle.fights.loading import Loaded, load
from tussle.fights.secret_names import as_of_now
from tussle.fights.undoing import next_undo
from tussle.presentation.offers import describe_offers
from tussle.presentation.replies import describe_encounter
from tussle.problems import Problem
from tussle.store import Store, campaigns, encounters, log
from tussle.store.keys import Caller

Data = dict[str, Any]


def list_encounters(store: Store, caller: Caller, after: str, limit: int) -> Data:
    with store.read() as connection:
        found = encounters.listing(connection, caller.campaign, after, limit + 1)
    return {"encounters": found[:limit], "next": found[limit - 1]["id"] if len(found) > limit else None}


def show_encounter(store: Store, caller: Caller, encounter_id: str) -> Data:
    with store.read() as connection:
        stored = encounters.get(connection, caller.campaign, encounter_id).required()
        loaded = Loaded(campaigns.get(connection, caller.campaign), stored)
        undo = next_undo(connection, loaded) if caller.is_referee else None
    heading = {"encounter": stored.id, "revision": stored.revision, "cursor": stored.cursor, "undo": undo}
    return {**heading, "can_undo": stored.undo_top is not None, **describe_encounter(loaded.position)}


def list_offers(store: Store, caller: Caller, encounter_id: str, actor: str, target: str | None = None) -> list[Data]:
    """The actor's legal actions against the target, or against anyone, each with its label."""
    loaded = load(store, caller.campaign, encounter_id)
    loaded.stored.required()
    return describe_offers(loaded.position, actor, [target] if target else None, caller.is_referee)


def list_changes(store: Store, caller: Caller, after: int | None, limit: int, epoch: str = "") -> Data:
    """A page of the campaign's feed, which has the replies of all its encounters in order. `None` joins it now.

    A cursor from another `epoch` means nothing here, so the page then starts where the present epoch did.
    """
    with store.read() as connection:
        campaign = campaigns.get(connection, caller.campaign)
        latest = campaign.cursor
        if after is not None and epoch not in ("", campaign.epoch):
            after = campaign.epoch_start
        empty = {"changes": [], "deleted": [], "imported": [], "cursor": latest, "epoch": campaign.epoch, "more": False}
        if after is None or latest <= after:
            return empty
        page = log.after_cursor(connection, caller.campaign, after, latest, limit)
        cursor = page.entries[-1]["cursor"] if page.more else latest
        deleted = encounters.deleted_between(connection, caller.campaign, after, cursor)
        imported = encounters.imported_between(connection, caller.campaign, after, cursor)
        changes = as_of_now(connection, campaign, page.entries)
    return empty | {"changes": changes, "deleted": deleted, "imported": imported, "cursor": cursor, "more": page.more}


def list_log(store: Store, caller: Caller, encounter_id: str, after: int, limit: int) -> Data:
    with store.read() as connection:
        encounters.get(connection, caller.campaign, encounter_id).required()
        page = log.after_revision(connection, caller.campaign, encounter_id, after, limit)
        entries = as_of_now(connection, campaigns.get(connection, caller.campaign), page.entries)
    return {"entries": entries, "more": page.more}


def show_log_entry(store: Store, caller: Caller, encounter_id: str, revision: int) -> Data:
    with store.read() as connection:
        entry = log.one(connection, caller.campaign, encounter_id, revision)
        if entry is None:
            raise Problem("not_found", "That encounter has no such revision.")
        return as_of_now(connection, campaigns.get(connection, caller.campaign), [entry])[0]
