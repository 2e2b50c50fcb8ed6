"""The tables of the second release."""

import json
import zlib
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _add_to_the_feed()
    _add_the_bestiary()
    _add_lengths_of_waits()
    _add_revoked_keys()
    _add_lean_webhooks()
    _add_secret_names()
    _add_what_players_see()
    _add_log_starts()
    op.add_column("campaigns", sa.Column("snares", sa.Text()))
    op.add_column("campaigns", sa.Column("bookmarks", sa.Text()))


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


def _add_the_bestiary() -> None:
    op.create_table(
        "bestiary",
        sa.Column("campaign", sa.Text(), nullable=False),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("party", sa.Boolean(), nullable=False),
        sa.Column("creatures", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign"], ["campaigns.name"], name=op.f("fk_bestiary_campaigns"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("campaign", "id", name=op.f("pk_bestiary")),
    )


def _add_lengths_of_waits() -> None:
    op.add_column("campaigns", sa.Column("lease_seconds", sa.Double()))
    op.add_column("webhooks", sa.Column("quiet_seconds", sa.Double()))


def _add_secret_names() -> None:
    table = op.create_table(
        "secret_names",
        sa.Column("campaign", sa.Text(), nullable=False),
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("encounter", "combatant", "name", "public_name")),
        sa.Column("revision", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign"], ["campaigns.name"], name=op.f("fk_secret_names_campaigns"), ondelete="CASCADE"
        ),
    )
    op.create_index("secret_names_in_order", "secret_names", ["campaign", "encounter", "revision"])
    op.bulk_insert(table, _secret_names_in_the_log())


def _secret_names_in_the_log() -> list[dict[str, Any]]:
    """Each name that a combatant had, if it was secret when the log last showed them with it."""
    naming = sa.text(
        "SELECT campaign, encounter, revision, reply FROM log WHERE inputs LIKE :part "
        "ORDER BY campaign, encounter, revision"
    ).execution_options(yield_per=500)
    found: dict[tuple[str, ...], dict[str, Any]] = {}
    for campaign, encounter, revision, reply in op.get_bind().execute(naming, {"part": '%name"%'}):
        for who, token in json.loads(zlib.decompress(reply))["tokens"].items():
            row = {"campaign": campaign, "encounter": encounter, "combatant": who, "name": token["name"]}
            if token["name"] == token["public_name"]:
                found.pop(tuple(row.values()), None)
            else:
                found.setdefault(tuple(row.values()), row | {"revision": revision})["public_name"] = token[
                    "public_name"
                ]
    return list(found.values())


def _add_lean_webhooks() -> None:
    op.add_column("webhooks", sa.Column("lean", sa.Boolean(), nullable=False, server_default=sa.false()))


def _add_log_starts() -> None:
    op.create_table(
        "log_starts",
        sa.Column("campaign", sa.Text(), nullable=False),
        sa.Column("encounter", sa.Text(), nullable=False),
        sa.Column("revision", sa.BigInteger(), nullable=False),
        sa.Column("state", sa.Text()),
        sa.PrimaryKeyConstraint("campaign", "encounter", name=op.f("pk_log_starts")),
        sa.ForeignKeyConstraint(
            ["campaign", "encounter"],
            ["encounters.campaign", "encounters.id"],
            name=op.f("fk_log_starts_encounters"),
            ondelete="CASCADE",
        ),
    )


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
