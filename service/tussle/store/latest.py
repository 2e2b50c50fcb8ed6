"""The encounter that changed last, for callers who name none."""

from sqlalchemy import Connection, select

from tussle.store.schema import encounters


def latest_id(connection: Connection, campaign: str, ending: str = "") -> str | None:
    """Of those whose id has that `ending`."""
    query = select(encounters.c.id).where(encounters.c.campaign == campaign, encounters.c.state.is_not(None))
    query = query.where(encounters.c.id.endswith(ending, autoescape=True))
    return connection.execute(query.order_by(encounters.c.cursor.desc()).limit(1)).scalar()
