"""The tables. A change here needs a migration, and a new `REVISIONS` entry.

Keys are never serial numbers, so that rows can be copied between databases as they are.
"""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)

REVISIONS = ("0001",)

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(referred_table_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
    }
)


def campaign_column(*, primary_key: bool = False) -> Column[str]:
    owner = ForeignKey("campaigns.name", ondelete="CASCADE")
    return Column("campaign", Text, owner, primary_key=primary_key, nullable=False)


campaigns = Table(
    "campaigns",
    metadata,
    Column("name", Text, primary_key=True),
    Column("cursor", BigInteger, nullable=False),  # The feed's latest place. Raising it locks the campaign.
    Column("options", Text, nullable=False),
    Column("tables", Text, nullable=False),  # The maneuver tables in use: {name: {version, form}}.
    Column("lease_holder", Text),
    Column("lease_until", Double),
    Column("created", Text, nullable=False),
)

keys = Table(
    "keys",
    metadata,
    Column("id", Text, primary_key=True),
    campaign_column(),
    Column("digest", Text, nullable=False, unique=True),
    Column("role", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("combatants", Text, nullable=False),
    Column("created", Text, nullable=False),
    Index("keys_by_campaign", "campaign"),
)

table_versions = Table(
    "table_versions",
    metadata,
    campaign_column(primary_key=True),
    Column("name", Text, primary_key=True),
    Column("version", Integer, primary_key=True, autoincrement=False),
    Column("form", Text, nullable=False),
)

mappings = Table(
    "mappings",
    metadata,
    campaign_column(primary_key=True),
    Column("system", Text, primary_key=True),
    Column("mapping", Text, nullable=False),
)

encounters = Table(
    "encounters",
    metadata,
    campaign_column(primary_key=True),
    Column("id", Text, primary_key=True),
    Column("revision", BigInteger, nullable=False),
    Column("cursor", BigInteger, nullable=False),
    Column("undo_top", BigInteger),  # The revision that an undo would take back.
    Column("deleted_at", BigInteger),  # The feed's place when it was last deleted.
    Column("round", BigInteger, nullable=False),
    Column("combatants", Integer, nullable=False),
    Column("updated", Text, nullable=False),
    Column("state", Text),  # Null once deleted. The row stays, so that the revision never restarts.
)

log = Table(
    "log",
    metadata,
    Column("campaign", Text, primary_key=True),
    Column("encounter", Text, primary_key=True),
    Column("revision", BigInteger, primary_key=True, autoincrement=False),
    Column("cursor", BigInteger),  # Null for imported history, which is not in the feed.
    Column("at", Text, nullable=False),
    Column("undo_below", BigInteger),  # What `undo_top` was before this action.
    Column("undone", Boolean, nullable=False),
    Column("once", Text),
    Column("idempotency_key", Text),
    Column("fingerprint", Text),
    Column("inputs", Text, nullable=False),  # The request, the options, and the versions of the rules and tables.
    Column("checkpoint", Text),
    Column("reply", LargeBinary, nullable=False),  # The referee's reply, as compressed JSON.
    ForeignKeyConstraint(["campaign", "encounter"], ["encounters.campaign", "encounters.id"], ondelete="CASCADE"),
    Index("log_by_cursor", "campaign", "cursor", unique=True),
)


def sparse_index(name: str, *columns: Column[str] | Column[int]) -> Index:
    """On SQLite it omits rows whose last column is null. Asking that of PostgreSQL would import its dialect."""
    return Index(name, *columns, unique=True, sqlite_where=columns[-1].is_not(None))


sparse_index("log_by_once", log.c.campaign, log.c.encounter, log.c.once)
sparse_index("log_by_idempotency_key", log.c.campaign, log.c.idempotency_key)
sparse_index("encounters_by_deletion", encounters.c.campaign, encounters.c.deleted_at)
