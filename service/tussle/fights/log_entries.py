"""What the log keeps of an action, whether it has just been taken or is being imported."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from tussle.rules import Resolution
from tussle.rules.request import ActionRequest
from tussle.rules.stored import dump_checkpoint
from tussle.rules.versions import RULES_VERSION
from tussle.store import log
from tussle.store.values import pack, to_json


class Logged(NamedTuple):
    """With the dice in its reply, this is all that a replay needs."""

    request: ActionRequest
    options: Mapping[str, Any]
    table_versions: Mapping[str, int]
    resolution: Resolution
    reply: str


def log_entry(logged: Logged, campaign: str, encounter: str, revision: int, **columns: Any) -> log.Entry:
    inputs = {
        "request": logged.request.to_dict(),
        "options": logged.options,
        "tables": logged.table_versions,
        "rules_version": RULES_VERSION,
    }
    checkpoint = logged.resolution.checkpoint
    return log.Entry(
        campaign,
        encounter,
        revision,
        inputs=to_json(inputs),
        checkpoint=to_json(dump_checkpoint(checkpoint)) if checkpoint else None,
        reply=pack(logged.reply),
        once=logged.request.once,
        **columns,
    )


def undo_heading(undone: Mapping[str, Any]) -> dict[str, Any]:
    """What an undo's reply says of the reply that it takes back. The undoing of a blind action is blind too."""
    heading = {"undoes": undone["revision"], "undoes_id": undone["id"], "undoes_type": undone["action"]["type"]}
    return heading if undone["visibility"] == "public" else heading | {"visibility": undone["visibility"]}
