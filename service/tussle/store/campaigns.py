"""Campaigns, and each one's options, feed cursor, epoch and lease."""

import secrets
import time
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, insert, or_, select, update

from tussle.problems import Problem
from tussle.store.prepared import Prepared
from tussle.store.schema import campaigns, encounters
from tussle.store.values import from_json, timestamp, to_json

NOTHING = ""  # What is `showing` when players are to see no encounter.


class Campaign(NamedTuple):
    name: str
    cursor: int
    options: dict[str, Any]
    tables: str  # The maneuver tables as JSON text, which is the cache key for their parsed form.
    snares: str | None  # Likewise.
    epoch: str
    epoch_start: int
    showing: str | None
    playing: str | None


_THIS = campaigns.c.name == bindparam("campaign")
_COLUMNS = tuple(campaigns.c[name] for name in Campaign._fields[1:])
_GET = Prepared(select(*_COLUMNS).where(_THIS))
_ADVANCE = update(campaigns).where(_THIS).values(cursor=campaigns.c.cursor + bindparam("step"))
_LOCK = Prepared(_ADVANCE)
_LOCK_AND_GET = Prepared(_ADVANCE.returning(*_COLUMNS))


def get(connection: Connection, name: str) -> Campaign:
    return _campaign(name, _GET.rows(connection, campaign=name))


def lock(connection: Connection, name: str, *, advance: bool = False) -> Campaign:
    """Lock the campaign until the transaction ends. With `advance`, also increment its feed cursor.

    The cursor changes only under the lock, so cursors are committed in order and a reader of the feed skips none.
    """
    if connection.dialect.update_returning:  # SQLite has this from version 3.35.
        return _campaign(name, _LOCK_AND_GET.rows(connection, campaign=name, step=int(advance)))
    _LOCK.count(connection, campaign=name, step=int(advance))
    return get(connection, name)


def _campaign(name: str, rows: list[Any]) -> Campaign:
    if not rows:
        raise Problem("not_found", f'There is no campaign named "{name}".')
    cursor, options, *rest = rows[0]
    return Campaign(name, cursor, from_json(options), *rest)


def ensure(connection: Connection, name: str) -> bool:
    """Create the campaign if it is missing, and return whether it was. Always writes, to detect read-only storage."""
    if _LOCK.count(connection, campaign=name, step=0):
        return False
    connection.execute(insert(campaigns).values(name=name, cursor=0, options="{}", tables="{}", created=timestamp()))
    start_missing_epochs(connection)
    return True


def start_missing_epochs(connection: Connection) -> None:
    """Give an epoch to each campaign that has none: a new one, or one from a backup or an older release."""
    without = update(campaigns).where(campaigns.c.epoch.is_(None))
    connection.execute(without.values(epoch=secrets.token_hex(8), epoch_start=campaigns.c.cursor))


def remove(connection: Connection, name: str) -> None:
    """Delete the campaign and everything stored in it."""
    lock(connection, name)
    connection.execute(delete(campaigns).where(campaigns.c.name == name))


def listing(connection: Connection) -> list[dict[str, Any]]:
    live = (encounters.c.campaign == campaigns.c.name, encounters.c.state.is_not(None))
    count = select(func.count()).where(*live).scalar_subquery().label("encounters")
    rows = connection.execute(select(campaigns.c.name, campaigns.c.created, count).order_by(campaigns.c.name))
    return [row._asdict() for row in rows]


def set_options(connection: Connection, name: str, options: dict[str, Any]) -> None:
    connection.execute(update(campaigns).where(campaigns.c.name == name).values(options=to_json(options)))


def set_showing(connection: Connection, name: str, encounter_id: str | None) -> None:
    connection.execute(update(campaigns).where(campaigns.c.name == name).values(showing=encounter_id))


def set_playing(connection: Connection, name: str, encounter_id: str | None) -> None:
    connection.execute(update(campaigns).where(campaigns.c.name == name).values(playing=encounter_id))


def forget_encounter(connection: Connection, campaign: Campaign, encounter_id: str) -> None:
    """A deleted encounter is no longer shown, so a new one of the same name is prepared out of sight."""
    if campaign.showing == encounter_id:
        set_showing(connection, campaign.name, NOTHING)
    if campaign.playing == encounter_id:
        set_playing(connection, campaign.name, None)


def take_lease(connection: Connection, name: str, holder: str, seconds: float) -> bool:
    now, until = time.time(), campaigns.c.lease_until
    set_back = until > now + 2 * func.coalesce(campaigns.c.lease_seconds, seconds)  # The clock has been put back.
    available = or_(until.is_(None), until < now, set_back, campaigns.c.lease_holder == holder)
    lease = {"lease_holder": holder, "lease_until": now + seconds, "lease_seconds": seconds}
    return connection.execute(update(campaigns).where(campaigns.c.name == name, available).values(lease)).rowcount == 1


def give_up_lease(connection: Connection, name: str, holder: str) -> None:
    held = update(campaigns).where(campaigns.c.name == name, campaigns.c.lease_holder == holder)
    connection.execute(held.values(lease_holder=None, lease_until=None))
