"""The tables of the second release."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _add_to_the_feed()
    _add_lengths_of_waits()
    _add_revoked_keys()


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
