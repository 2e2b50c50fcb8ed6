"""Campaigns, with what each has one of: its options, its feed's cursor and its lease."""

import time
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, insert, or_, select, update

from tussle.problems import Problem
from tussle.store.prepared import Prepared
from tussle.store.schema import campaigns, encounters
from tussle.store.values import from_json, timestamp, to_json


class Campaign(NamedTuple):
    name: str
    cursor: int
    options: dict[str, Any]
    tables: str  # Left as JSON, by which the parsed tables are cached.


_THIS = campaigns.c.name == bindparam("campaign")
_COLUMNS = (campaigns.c.cursor, campaigns.c.options, campaigns.c.tables)
_GET = Prepared(select(*_COLUMNS).where(_THIS))
_LOCK = Prepared(
    update(campaigns).where(_THIS).values(cursor=campaigns.c.cursor + bindparam("step")).returning(*_COLUMNS)
)


def get(connection: Connection, name: str) -> Campaign:
    return _campaign(name, _GET.rows(connection, campaign=name))


def lock(connection: Connection, name: str, *, advance: bool = False) -> Campaign:
    """Become the campaign's only writer until the transaction ends, and perhaps take the feed's next place.

    Places are taken under the lock, so they are committed in order and a reader of the feed can never skip one.
    """
    return _campaign(name, _LOCK.rows(connection, campaign=name, step=int(advance)))


def _campaign(name: str, rows: list[Any]) -> Campaign:
    if not rows:
        raise Problem("not_found", f'There is no campaign named "{name}".')
    cursor, options, tables = rows[0]
    return Campaign(name, cursor, from_json(options), tables)


def ensure(connection: Connection, name: str) -> bool:
    """Make the campaign, and return whether it is new. This always writes, which shows up a read-only database."""
    if _LOCK.rows(connection, campaign=name, step=0):
        return False
    connection.execute(insert(campaigns).values(name=name, cursor=0, options="{}", tables="{}", created=timestamp()))
    return True


def remove(connection: Connection, name: str) -> None:
    """Everything of the campaign's goes with it."""
    lock(connection, name)
    connection.execute(delete(campaigns).where(campaigns.c.name == name))


def listing(connection: Connection) -> list[dict[str, Any]]:
    live = (encounters.c.campaign == campaigns.c.name, encounters.c.state.is_not(None))
    count = select(func.count()).where(*live).scalar_subquery().label("encounters")
    rows = connection.execute(select(campaigns.c.name, campaigns.c.created, count).order_by(campaigns.c.name))
    return [row._asdict() for row in rows]


def set_options(connection: Connection, name: str, options: dict[str, Any]) -> None:
    connection.execute(update(campaigns).where(campaigns.c.name == name).values(options=to_json(options)))


def take_lease(connection: Connection, name: str, holder: str, seconds: float) -> bool:
    now, until = time.time(), campaigns.c.lease_until
    set_back = until > now + 2 * seconds  # The clock has been put back since the lease was taken.
    available = or_(until.is_(None), until < now, set_back, campaigns.c.lease_holder == holder)
    taking = update(campaigns).where(campaigns.c.name == name, available)
    return connection.execute(taking.values(lease_holder=holder, lease_until=now + seconds)).rowcount == 1


def give_up_lease(connection: Connection, name: str, holder: str) -> None:
    held = update(campaigns).where(campaigns.c.name == name, campaigns.c.lease_holder == holder)
    connection.execute(held.values(lease_holder=None, lease_until=None))
