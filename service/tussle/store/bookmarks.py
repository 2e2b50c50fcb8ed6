"""How far each of a campaign's followers has read its feed. This outlasts a follower that is restored from a backup."""

from sqlalchemy import Connection, select, update

from tussle.store import campaigns, schema
from tussle.store.values import from_json, to_json

MOST_BOOKMARKS = 100


def advance(connection: Connection, campaign_name: str, name: str, cursor: int, epoch: str) -> tuple[int, str]:
    """Move a bookmark forward, never back, and return its cursor and epoch. Those least lately moved are dropped."""
    campaign, table = campaigns.lock(connection, campaign_name), schema.campaigns
    stored = connection.execute(select(table.c.bookmarks).where(table.c.name == campaign_name)).scalar()
    marks = {mark: at for mark, at, then in from_json(stored or "[]") if then == campaign.epoch}
    is_in_this_feed = epoch in ("", campaign.epoch) and cursor <= campaign.cursor
    if is_in_this_feed and cursor > marks.get(name, -1):
        marks.pop(name, None)
        marks[name] = cursor
        kept = [[mark, at, campaign.epoch] for mark, at in marks.items()][-MOST_BOOKMARKS:]
        connection.execute(update(table).where(table.c.name == campaign_name).values(bookmarks=to_json(kept)))
    return (marks[name], campaign.epoch) if name in marks else (cursor, epoch)
