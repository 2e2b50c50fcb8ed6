"""Taking an action: load the encounter, resolve the action, render it and store it, in one transaction."""

import hashlib
import json
import secrets
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import Connection

from tussle.fights.access import refusals_as_problems, require_right_to_act
from tussle.fights.arrivals import Arrival, as_combatants
from tussle.fights.loading import Loaded
from tussle.fights.physical_dice import play_or_ask
from tussle.fights.secret_names import as_of_now, renamings
from tussle.fights.showing import is_set_up_elsewhere, note_play
from tussle.fights.steps import Step, play
from tussle.problems import Problem, idempotency_mismatch
from tussle.rules import Roller, Setup
from tussle.rules.limits import COMBATANTS
from tussle.rules.request import ActionRequest
from tussle.store import Store, campaigns, encounters, log, secrecy, starts
from tussle.store.keys import Caller
from tussle.store.values import timestamp, to_json
from tussle.webhooks import queue_deliveries, wake_courier


class Reply(NamedTuple):
    """The referee's reply, and the same as JSON, so that it is encoded only once."""

    data: dict[str, Any]
    text: str


class _AlreadyAnswered(Exception):
    """Rolls back the transaction of a repeated request, and carries the first reply."""

    def __init__(self, reply: dict[str, Any]) -> None:
        self.reply = reply


def act(
    store: Store,
    caller: Caller,
    encounter_id: str,
    request: ActionRequest,
    idempotency_key: str | None = None,
    arrivals: Sequence[Arrival] = (),
) -> Reply:
    """Take one action. When this returns it is on disk; when it raises, nothing has changed.

    `arrivals` join the request's `combatants`, once it is known who is there already.
    """
    require_right_to_act(caller, request)
    key = stored_idempotency_key(caller, idempotency_key) if idempotency_key else None
    fingerprint = _fingerprint(encounter_id, request, arrivals) if key else None
    try:
        with store.write() as connection:
            campaign = campaigns.lock(connection, caller.campaign, advance=True)
            _check_for_repeat(connection, campaign, key, fingerprint)
            stored = encounters.get(connection, campaign.name, encounter_id)
            if request.once is not None and not caller.is_referee:
                _check_mark(connection, stored, request.once)
                request = replace(request, once=_own_mark(caller, request.once))
            _check_preconditions(connection, stored, request)
            if arrivals:
                request = replace(request, combatants=[*request.combatants, *as_combatants(arrivals, stored.encounter)])
            step = _play(connection, caller, Loaded(campaign, stored), request)
            _check_room_for_undo(stored, step)
            secrecy.record(connection, campaign.name, encounter_id, renamings(stored.encounter, step))
            data = step.reply(encounter_id, campaign.cursor, secrecy.names_in_tables(connection, campaign))
            reply = Reply(data, to_json(data))
            columns = {"cursor": campaign.cursor, "at": timestamp(), "idempotency_key": key, "fingerprint": fingerprint}
            entry = step.log_entry(campaign.name, encounter_id, reply.text, **columns)
            _save_state(connection, stored, step, entry.revision, campaign.cursor)
            if step.undoes is not None:
                log.mark_undone(connection, campaign.name, encounter_id, step.undoes)
            log.append(connection, entry)
            note_play(connection, campaign, data)
            has_deliveries = queue_deliveries(connection, entry, data, to_chats=not is_set_up_elsewhere(campaign, data))
    except _AlreadyAnswered as first:
        return Reply(first.reply, to_json(first.reply))
    if has_deliveries:
        wake_courier(store)
    return reply


def stored_idempotency_key(caller: Caller, idempotency_key: str) -> str:
    """Includes the caller's id, so that two callers can use the same Idempotency-Key."""
    return f"{caller.key_id}:{idempotency_key}"


def _save_state(
    connection: Connection, old: encounters.StoredEncounter, step: Step, revision: int, cursor: int
) -> None:
    new = old._replace(encounter=step.resolution.encounter, revision=revision, cursor=cursor, undo_top=step.undo_top)
    starts.before_a_change(connection, old)
    encounters.save(connection, new)


def _fingerprint(encounter_id: str, request: ActionRequest, arrivals: Sequence[Arrival]) -> str:
    return hashlib.sha256(
        json.dumps([encounter_id, request.to_dict(), *arrivals], sort_keys=True).encode("ascii")
    ).hexdigest()


def _check_for_repeat(
    connection: Connection, campaign: campaigns.Campaign, key: str | None, fingerprint: str | None
) -> None:
    if key and (first := log.by_idempotency_key(connection, campaign.name, key)):
        first_fingerprint, first_reply = first
        if first_fingerprint == fingerprint:
            raise _AlreadyAnswered(*as_of_now(connection, campaign, [first_reply]))
        raise idempotency_mismatch()


def _own_mark(caller: Caller, mark: str) -> str:
    """A player's mark is stored under their key, so that it cannot use up a mark that someone else will send."""
    return f"{caller.key_id}:{hashlib.sha256(mark.encode('utf-8')).hexdigest()}"


def _check_mark(connection: Connection, stored: encounters.StoredEncounter, mark: str) -> None:
    if done := log.marked(connection, stored.campaign, stored.id, mark):
        detail = f"That was done already, as revision {done}. Undo it to do it again."
        raise Problem("already_done", detail, revision=done)


def _check_preconditions(connection: Connection, stored: encounters.StoredEncounter, request: ActionRequest) -> None:
    if request.once is not None:
        _check_mark(connection, stored, request.once)
    if request.if_revision not in (None, stored.revision, stored.revision if stored.exists else 0):
        detail = f"Something else has happened since: the encounter is at revision {stored.revision}. Look again first."
        raise Problem("stale", detail, revision=stored.revision)


def _check_room_for_undo(stored: encounters.StoredEncounter, step: Step) -> None:
    """This is not in the rules, because logs of the first release may hold such an undo and still have to replay."""
    if step.undoes is not None and len(step.resolution.encounter.sheets) > max(
        COMBATANTS, len(stored.encounter.sheets)
    ):
        detail = f"That undo would bring back so many that the encounter would hold more than {COMBATANTS} combatants."
        raise Problem("invalid_request", f"{detail} Add those whom you need to another encounter instead.")


def _play(connection: Connection, caller: Caller, loaded: Loaded, request: ActionRequest) -> Step:
    stored = loaded.stored
    play_with = partial(
        play,
        stored.encounter,
        request,
        loaded.rules,
        reply_id=secrets.token_hex(8),
        revision=stored.revision + 1,
        undo_top=stored.undo_top,
        find_undoable=partial(loaded.undoable, connection),
    )
    with refusals_as_problems(caller, stored.encounter, request):
        if request.physical_dice:
            step = play_or_ask(play_with, loaded.position, request)
        else:
            step = play_with(Roller(request.dice))
    starts_encounter = isinstance(request.action, Setup) and not stored.exists  # Deleting is what takes that back.
    return step._replace(checkpoint=None) if starts_encounter else step
