"""The one use case: load an encounter, resolve an action, render it and store it, in one transaction."""

import hashlib
import json
import secrets
from typing import Any, NamedTuple

from sqlalchemy import Connection

from tussle.fights.access import refusals_worded, require_right_to_act
from tussle.fights.log_entries import Logged, log_entry, undo_heading
from tussle.fights.physical_dice import PhysicalDice
from tussle.presentation.replies import describe_action
from tussle.problems import Problem
from tussle.rules import Position, Resolution, Roller, Undo, resolve
from tussle.rules.request import ActionRequest
from tussle.rules.stored import load_checkpoint
from tussle.store import Store, campaigns, encounters, log, maneuver_tables
from tussle.store.campaigns import Campaign
from tussle.store.encounters import StoredEncounter
from tussle.store.keys import Caller
from tussle.store.values import timestamp, to_json
from tussle.webhooks import queue_deliveries, wake_courier


class Reply(NamedTuple):
    """The referee's reply, with the JSON that was stored, so that it need not be written twice."""

    data: dict[str, Any]
    text: str


class Loaded(NamedTuple):
    campaign: Campaign
    stored: StoredEncounter

    @property
    def position(self) -> Position:
        return Position(self.stored.encounter, self.campaign.options, maneuver_tables.in_use(self.campaign).tables)


class _Receipt(NamedTuple):
    idempotency_key: str | None = None
    fingerprint: str | None = None


class _Repeat(Exception):
    """Rolls the transaction back, and carries the first reply out of it."""

    def __init__(self, reply: dict[str, Any]) -> None:
        self.reply = reply


def load(store: Store, campaign: str, encounter_id: str) -> Loaded:
    """The encounter as it stands, for reading. `stored.required()` refuses one that does not exist."""
    with store.read() as connection:
        return Loaded(campaigns.get(connection, campaign), encounters.get(connection, campaign, encounter_id))


def act(
    store: Store, caller: Caller, encounter_id: str, request: ActionRequest, idempotency_key: str | None = None
) -> Reply:
    """Take one action. When this returns it is on disk; when it raises, nothing has changed."""
    require_right_to_act(caller, request)
    receipt = _receipt(caller, encounter_id, request, idempotency_key)
    try:
        with store.write() as connection:
            campaign = campaigns.lock(connection, caller.campaign, advance=True)
            _check_for_repeat(connection, campaign.name, receipt)
            stored = encounters.get(connection, campaign.name, encounter_id)
            _check_guards(connection, stored, request)
            reply, entry = _take(connection, caller, Loaded(campaign, stored), request, receipt)
            has_deliveries = queue_deliveries(connection, entry, reply.data)
    except _Repeat as repeat:
        return Reply(repeat.reply, to_json(repeat.reply))
    if has_deliveries:
        wake_courier(store)
    return reply


def _receipt(caller: Caller, encounter_id: str, request: ActionRequest, idempotency_key: str | None) -> _Receipt:
    if idempotency_key is None:
        return _Receipt()
    canonical = json.dumps([encounter_id, request.to_dict()], sort_keys=True)
    return _Receipt(f"{caller.key_id}:{idempotency_key}", hashlib.sha256(canonical.encode("ascii")).hexdigest())


def _check_for_repeat(connection: Connection, campaign: str, receipt: _Receipt) -> None:
    if receipt.idempotency_key and (first := log.by_idempotency_key(connection, campaign, receipt.idempotency_key)):
        fingerprint, reply = first
        if fingerprint != receipt.fingerprint:
            raise Problem(
                "idempotency_mismatch", "This Idempotency-Key came with another request before. Use a new one."
            )
        raise _Repeat(reply)


def _check_guards(connection: Connection, stored: StoredEncounter, request: ActionRequest) -> None:
    if request.once is not None and (done := log.marked(connection, stored.campaign, stored.id, request.once)):
        raise Problem(
            "already_done", f"That was done already, as revision {done}. Undo it to do it again.", revision=done
        )
    if request.if_revision not in (None, stored.revision, stored.revision if stored.exists else 0):
        detail = f"Something else has happened since: the encounter is at revision {stored.revision}. Look again first."
        raise Problem("stale", detail, revision=stored.revision)


def _take(
    connection: Connection, caller: Caller, loaded: Loaded, request: ActionRequest, receipt: _Receipt
) -> tuple[Reply, log.Entry]:
    campaign, stored = loaded
    heading = {
        "id": secrets.token_hex(8),
        "encounter": stored.id,
        "revision": stored.revision + 1,
        "cursor": campaign.cursor,
        "visibility": request.visibility,
    }
    undone = None
    if isinstance(request.action, Undo) and stored.undo_top is not None:
        undone = log.undoable(connection, campaign.name, stored.id, stored.undo_top)
        log.mark_undone(connection, campaign.name, stored.id, stored.undo_top)
        heading |= undo_heading(undone.reply)
    resolution = _resolve(caller, loaded, request, undone)
    data = describe_action(request.action, resolution, heading)
    reply = Reply(data, to_json(data))
    undo_top = undone.below if undone else stored.revision + 1 if resolution.checkpoint else stored.undo_top
    moved_on: dict[str, Any] = {"revision": stored.revision + 1, "cursor": campaign.cursor, "undo_top": undo_top}
    encounters.save(connection, stored._replace(encounter=resolution.encounter, **moved_on))
    logged = Logged(request, campaign.options, maneuver_tables.in_use(campaign).versions, resolution, reply.text)
    place = {"cursor": campaign.cursor, "at": timestamp(), "undo_below": stored.undo_top}
    entry = log_entry(logged, campaign.name, stored.id, stored.revision + 1, **place, **receipt._asdict())
    log.append(connection, entry)
    return reply, entry


def _resolve(caller: Caller, loaded: Loaded, request: ActionRequest, undone: log.Undoable | None) -> Resolution:
    roller = Roller(request.dice, physical=request.physical_dice)
    with refusals_worded(caller, loaded.stored.encounter, request):
        return resolve(
            loaded.stored.encounter,
            request.action,
            combatants=request.combatants,
            rulings=request.rulings,
            dice=PhysicalDice(roller) if request.physical_dice else roller,
            options=loaded.campaign.options,
            tables=maneuver_tables.in_use(loaded.campaign).tables,
            checkpoint=load_checkpoint(undone.checkpoint) if undone else None,
        )
