"""The tables of webhooks and their outbox. Times in `Double` columns are Unix seconds."""

from sqlalchemy import BigInteger, Boolean, Column, Double, ForeignKey, Index, Integer, LargeBinary, Table, Text

from tussle.store.schema import campaign_column, metadata

webhooks = Table(
    "webhooks",
    metadata,
    Column("id", Text, primary_key=True),
    campaign_column(),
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
    Column("due", Double, nullable=False),  # When the holder's lease ends or, with no holder, the back-off does.
    Column("quiet_until", Double, nullable=False),  # A wait that the receiver asked for, which nothing cuts short.
    Index("webhooks_by_campaign", "campaign"),
)

outbox = Table(
    "outbox",
    metadata,
    Column("webhook", Text, ForeignKey("webhooks.id", ondelete="CASCADE"), primary_key=True),
    Column("cursor", BigInteger, primary_key=True, autoincrement=False),  # The action's place in the feed.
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
