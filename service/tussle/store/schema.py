"""The database's tables. A change here needs a migration, and a new `REVISIONS` entry.

Primary keys are never serial numbers, so rows can be copied between databases unchanged.
Times in `Double` columns are Unix seconds.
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
    false,
)

REVISIONS = ("0001", "0002")

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(referred_table_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
    }
)


def _campaign_column(*, primary_key: bool = False) -> Column[str]:
    owner = ForeignKey("campaigns.name", ondelete="CASCADE")
    return Column("campaign", Text, owner, primary_key=primary_key, nullable=False)


campaigns = Table(
    "campaigns",
    metadata,
    Column("name", Text, primary_key=True),
    Column("cursor", BigInteger, nullable=False),  # The feed's latest cursor. Updating it locks the campaign.
    Column("options", Text, nullable=False),
    Column("tables", Text, nullable=False),  # The maneuver tables in use: {name: {version, form}}.
    Column("snares", Text),  # The campaign's own snares: {name: form}.
    Column("bookmarks", Text),  # How far followers have read the feed: [[name, cursor, epoch]].
    Column("lease_holder", Text),
    Column("lease_until", Double),
    Column("created", Text, nullable=False),
    Column("epoch", Text),  # Names this history of the feed. Null in a backup, which gets a new one when it is opened.
    Column("epoch_start", BigInteger),  # The cursor when the epoch began.
    Column("lease_seconds", Double),  # How long the lease was taken for.
    Column("showing", Text),  # The encounter that players are shown: "" for none, or null to follow `playing`.
    Column("playing", Text),  # The encounter last played in public.
)

keys = Table(
    "keys",
    metadata,
    Column("id", Text, primary_key=True),
    _campaign_column(),
    Column("digest", Text, nullable=False, unique=True),
    Column("role", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("combatants", Text, nullable=False),
    Column("created", Text, nullable=False),
    Index("keys_by_campaign", "campaign"),
)

# These outlast a restore, so that a backup does not bring a revoked key back.
revoked_keys = Table("revoked_keys", metadata, Column("digest", Text, primary_key=True))

table_versions = Table(
    "table_versions",
    metadata,
    _campaign_column(primary_key=True),
    Column("name", Text, primary_key=True),
    Column("version", Integer, primary_key=True, autoincrement=False),
    Column("form", Text, nullable=False),
)

mappings = Table(
    "mappings",
    metadata,
    _campaign_column(primary_key=True),
    Column("system", Text, primary_key=True),
    Column("mapping", Text, nullable=False),
)

bestiary = Table(
    "bestiary",
    metadata,
    _campaign_column(primary_key=True),
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("party", Boolean, nullable=False),
    Column("creatures", Text, nullable=False),
)

encounters = Table(
    "encounters",
    metadata,
    _campaign_column(primary_key=True),
    Column("id", Text, primary_key=True),
    Column("revision", BigInteger, nullable=False),
    Column("cursor", BigInteger, nullable=False),
    Column("undo_top", BigInteger),  # The revision that an undo would take back.
    Column("deleted_at", BigInteger),  # The feed's cursor when it was last deleted.
    Column("round", BigInteger, nullable=False),
    Column("combatants", Integer, nullable=False),
    Column("updated", Text, nullable=False),
    Column("state", Text),  # Null once deleted. The row stays, so that the revision never restarts.
    Column("imported_at", BigInteger),  # The feed's cursor when it was last imported.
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

# Rows outlast the combatant's leaving, since the log still names them.
secret_names = Table(
    "secret_names",
    metadata,
    _campaign_column(),
    Column("encounter", Text, nullable=False),
    Column("combatant", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("public_name", Text, nullable=False),
    Column("revision", BigInteger, nullable=False),  # The action that made the name secret.
    Index("secret_names_in_order", "campaign", "encounter", "revision"),
)

log_starts = Table(
    "log_starts",
    metadata,
    Column("campaign", Text, primary_key=True),
    Column("encounter", Text, primary_key=True),
    Column("revision", BigInteger, nullable=False),  # The last one that has been trimmed from the log.
    Column("state", Text),  # The encounter after that revision. Null while that is still its present state.
    ForeignKeyConstraint(["campaign", "encounter"], ["encounters.campaign", "encounters.id"], ondelete="CASCADE"),
)

webhooks = Table(
    "webhooks",
    metadata,
    Column("id", Text, primary_key=True),
    _campaign_column(),
    Column("name", Text, nullable=False),
    Column("url", Text, nullable=False),
    Column("secret", Text),
    Column("format", Text, nullable=False),
    Column("audience", Text, nullable=False),
    Column("events", Text, nullable=False),
    Column("paused", Boolean, nullable=False),
    Column("created", Text, nullable=False),
    Column("last_delivered", Text),
    Column("last_error", Text),  # Null once an attempt has succeeded.
    Column("holder", Text),  # The courier that is making an attempt.
    Column("due", Double, nullable=False),  # The end of the holder's lease, or of the back-off if there is no holder.
    Column("quiet_until", Double, nullable=False),  # The end of a wait that the receiver asked for.
    Column("quiet_seconds", Double),  # How long that wait was.
    Column("lean", Boolean, nullable=False, server_default=false()),
    Index("webhooks_by_campaign", "campaign"),
)

outbox = Table(
    "outbox",
    metadata,
    Column("webhook", Text, ForeignKey("webhooks.id", ondelete="CASCADE"), primary_key=True),
    Column("cursor", BigInteger, primary_key=True, autoincrement=False),  # The action's cursor in the feed.
    Column("id", Text, nullable=False),  # The `webhook-id` of every attempt.
    Column("encounter", Text, nullable=False),
    Column("revision", BigInteger, nullable=False),
    Column("at", Text, nullable=False),
    Column("queued", Double, nullable=False),
    Column("attempts", Integer, nullable=False),
    Column("failed", Double),  # When it was given up. Null while it waits; a delivered row is deleted.
    Column("detail", Text),
    Column("reply", LargeBinary, nullable=False),  # A copy of the log's, since the encounter may be deleted first.
    Index("outbox_in_order", "webhook", "failed", "cursor"),
)


def _partial_index(name: str, *columns: Column[str] | Column[int]) -> Index:
    """A unique index that omits null rows on SQLite. Doing so on PostgreSQL would import its dialect at start."""
    return Index(name, *columns, unique=True, sqlite_where=columns[-1].is_not(None))


_partial_index("log_by_once", log.c.campaign, log.c.encounter, log.c.once)
_partial_index("log_by_idempotency_key", log.c.campaign, log.c.idempotency_key)
_partial_index("encounters_by_deletion", encounters.c.campaign, encounters.c.deleted_at)
_partial_index("encounters_by_import", encounters.c.campaign, encounters.c.imported_at)
