"""What a referee's next undo would take back, counting set-up as well as actions."""

from typing import Any

from sqlalchemy import Connection

from tussle.fights.loading import Loaded
from tussle.presentation.undoing import action_in_words, setup_in_words
from tussle.rules import Undo
from tussle.rules.stored import load_checkpoint
from tussle.store import log


def next_undo(connection: Connection, loaded: Loaded) -> dict[str, Any] | None:
    """The `action` to send, and what it `takes_back`."""
    stored, setup = loaded.stored, loaded.latest_setup(connection)
    if (revision := setup or stored.undo_top) is None:
        return None
    _, checkpoint, reply = log.undoable(connection, stored.campaign, stored.id, revision)
    if setup:
        words = setup_in_words(load_checkpoint(checkpoint), stored.encounter)
    else:
        words = action_in_words(reply, {name: table.label for name, table in loaded.position.tables.items()})
    return {"action": Undo(setup).to_dict(), "takes_back": words}
