"""The tables of the second release."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _add_to_the_feed()
    _add_lengths_of_waits()
    _add_revoked_keys()
    _add_what_players_see()


def _add_to_the_feed() -> None:
    op.add_column("campaigns", sa.Column("epoch", sa.Text()))
    op.add_column("campaigns", sa.Column("epoch_start", sa.BigInteger()))
    op.add_column("encounters", sa.Column("imported_at", sa.BigInteger()))
    op.create_index(
        "encounters_by_import",
        "encounters",
        ["campaign", "imported_at"],
        unique=True,
        sqlite_where=sa.text("imported_at IS NOT NULL"),
    )


def _add_lengths_of_waits() -> None:
    op.add_column("campaigns", sa.Column("lease_seconds", sa.Double()))
    op.add_column("webhooks", sa.Column("quiet_seconds", sa.Double()))


def _add_revoked_keys() -> None:
    op.create_table(
        "revoked_keys",
        sa.Column("digest", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("digest", name=op.f("pk_revoked_keys")),
    )


def _add_what_players_see() -> None:
    """Players' links stay on the encounter that was last played."""
    op.add_column("campaigns", sa.Column("showing", sa.Text(), nullable=True))
    op.add_column("campaigns", sa.Column("playing", sa.Text(), nullable=True))
    connection, not_play = op.get_bind(), ("setup", "remove", "adjust", "clear", "end_fight", "undo")
    latest = "SELECT encounter, inputs FROM log WHERE campaign = :name AND cursor > 0 ORDER BY cursor DESC LIMIT 500"
    for name in connection.execute(sa.text("SELECT name FROM campaigns")).scalars().all():
        for encounter, inputs in connection.execute(sa.text(latest), {"name": name}).all():
            request = json.loads(inputs)["request"]
            if request["visibility"] == "public" and request["action"]["type"] not in not_play:
                playing = sa.text("UPDATE campaigns SET playing = :encounter WHERE name = :name")
                connection.execute(playing, {"encounter": encounter, "name": name})
                break
