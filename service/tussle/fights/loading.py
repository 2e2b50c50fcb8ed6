"""An encounter read from the store, together with its campaign."""

from typing import NamedTuple

from sqlalchemy import Connection

from tussle.fights.steps import RulesInForce, Undoable
from tussle.rules import Position
from tussle.rules.stored import load_checkpoint
from tussle.store import Store, campaigns, encounters, log, maneuver_tables, snares


class Loaded(NamedTuple):
    campaign: campaigns.Campaign
    stored: encounters.StoredEncounter

    @property
    def rules(self) -> RulesInForce:
        own = maneuver_tables.in_use(self.campaign)
        return RulesInForce(self.campaign.options, own.tables, own.versions, snares.in_use(self.campaign))

    @property
    def position(self) -> Position:
        rules = self.rules
        return Position(self.stored.encounter, rules.options, rules.tables, rules.snares.kinds)

    def latest_setup(self, connection: Connection) -> int | None:
        """The revision of the latest set-up that can be taken back."""
        return log.latest_setup(connection, self.campaign.name, self.stored.id, self.stored.undo_top)

    def undoable(self, connection: Connection, revision: int) -> Undoable | None:
        if revision != self.stored.undo_top and revision != self.latest_setup(connection):
            return None
        below, checkpoint, reply = log.undoable(connection, self.campaign.name, self.stored.id, revision)
        return Undoable(load_checkpoint(checkpoint), below, reply["id"], reply["action"]["type"], reply["visibility"])


def load(store: Store, campaign: str, encounter_id: str) -> Loaded:
    """An encounter that does not exist is loaded as an empty one. `stored.required()` refuses that."""
    with store.read() as connection:
        return Loaded(campaigns.get(connection, campaign), encounters.get(connection, campaign, encounter_id))
