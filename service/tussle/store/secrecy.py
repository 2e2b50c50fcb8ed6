"""The names that the referee has made secret, and what else an encounter now keeps from players."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, exists, insert, select

from tussle.presentation.audience import disguiser
from tussle.presentation.hindsight import Secrecy, SecretName
from tussle.rules import Position
from tussle.store import campaigns, encounters, maneuver_tables, snares
from tussle.store.prepared import Prepared
from tussle.store.schema import outbox, secret_names

_ENCOUNTER = (secret_names.c.campaign == bindparam("owner"), secret_names.c.encounter == bindparam("fight"))
_SINCE = Prepared(
    select(*secret_names.c[SecretName._fields])
    .where(*_ENCOUNTER, secret_names.c.revision > bindparam("after"))
    .order_by(secret_names.c.revision)
)
_NAMES = Prepared(
    select(secret_names.c.name).where(secret_names.c.campaign == bindparam("owner")).distinct().order_by("name")
)
_FORGET = delete(secret_names).where(*_ENCOUNTER)


class Naming(NamedTuple):
    name: str
    public_name: str

    @property
    def is_secret(self) -> bool:
        return self.name != self.public_name


class Renaming(NamedTuple):
    """`old` is None for a combatant who has just entered."""

    combatant: str
    old: Naming | None
    new: Naming
    revision: int


def record(connection: Connection, campaign: str, encounter: str, renamings: Iterable[Renaming]) -> None:
    where, columns = {"owner": campaign, "fight": encounter}, secret_names.c
    for who, old, new, revision in renamings:
        names = {new.name}
        if old and not old.is_secret:  # The name may have been corrected in the same request that hid it.
            names.add(old.name)
        connection.execute(_FORGET.where(columns.combatant == who, columns.name.in_(names | {new.public_name})), where)
        if new.is_secret:
            row = {"campaign": campaign, "encounter": encounter, "combatant": who, "revision": revision}
            rows = [row | {"name": name, "public_name": new.public_name} for name in sorted(names - {new.public_name})]
            connection.execute(insert(secret_names), rows)


def forget(connection: Connection, campaign: str, encounter: str) -> None:
    """For a deleted encounter. Its names stay while a webhook may still be sent one of its replies."""
    is_queued = exists().where(outbox.c.encounter == encounter)
    connection.execute(_FORGET.where(~is_queued), {"owner": campaign, "fight": encounter})


def names_in(connection: Connection, campaign: str) -> list[str]:
    return [name for (name,) in _NAMES.rows(connection, owner=campaign)]


def names_in_tables(connection: Connection, campaign: campaigns.Campaign) -> list[str]:
    """The secret names that the campaign's own tables and snares mention. With none, this needs no query."""
    tables = maneuver_tables.in_use(campaign).tables.values()
    texts = [text for table in tables for text in (table.label, *(row.text for row in table.rows))]
    texts += [snare.name for snare in snares.in_use(campaign).kinds.values()]
    return list(_mentioned(tuple(names_in(connection, campaign.name)), "\n".join(texts))) if texts else []


@lru_cache(maxsize=64)
def _mentioned(names: tuple[str, ...], text: str) -> tuple[str, ...]:
    return tuple(name for name in names if disguiser(((name, ""),))(text) != text)


def of_encounter(connection: Connection, campaign: campaigns.Campaign, encounter: str, after: int) -> Secrecy:
    """For reading the encounter's replies from revision `after` on."""
    stored = encounters.get(connection, campaign.name, encounter)
    position = Position(stored.encounter, campaign.options, maneuver_tables.in_use(campaign).tables)
    return Secrecy(
        names=[SecretName(*row) for row in _SINCE.rows(connection, owner=campaign.name, fight=encounter, after=after)],
        names_in_tables=names_in_tables(connection, campaign),
        kinds={who: sheet.combatant.kind for who, sheet in stored.encounter.sheets.items()},
        public_numbers=stored.exists and position.options.public_numbers,
        public_odds=position.options.public_odds,
        table_labels={name: table.label for name, table in position.tables.items()},
    )
