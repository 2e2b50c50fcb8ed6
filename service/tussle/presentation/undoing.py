"""What an undo would take back, in words that end "Undo takes back …"."""

from collections.abc import Mapping

from tussle.presentation.escaping import plain
from tussle.presentation.wording import WORDINGS, label_of, title_of
from tussle.presentation.words import Data, listed
from tussle.rules import Encounter
from tussle.rules.encounter import Checkpoint
from tussle.rules.sheet import Sheet


def action_in_words(reply: Data, table_labels: Mapping[str, str]) -> str:
    action, wording = reply["action"], WORDINGS[reply["action"]["type"]]
    actor, target = (plain(reply["tokens"].get(action.get(part), {}).get("name", "")) for part in ("actor", "target"))
    if action["type"] == "end_round":
        return f"the {'rolls for the ' if reply['paused'] else ''}{title_of(reply).lower()}"
    if not actor:
        joining = "of" if action["type"] == "remove" else "on"
        return f"the {wording.undone or wording.name.lower()}" + (target and f" {joining} {target}")
    return f"{actor}'s “{label_of(action, table_labels).short}”" + (
        f" on {target}" if target not in ("", actor) else ""
    )


def setup_in_words(checkpoint: Checkpoint, now: Encounter) -> str:
    changes: dict[str, list[str]] = {}
    for who, before in checkpoint.edited.items():
        if sheet := now.sheets.get(who):
            changes.setdefault(_change(before, sheet), []).append(plain(sheet.combatant.name))
    parts = [f"{change} {listed(names)}" for change, names in changes.items()]
    if checkpoint.rulings is not None:
        parts.append("the change to this encounter's options")
    return listed(parts) or "the set-up"


def _change(before: Sheet | None, now: Sheet) -> str:
    if before is None:
        return "adding"
    if now.combatant.defeated and not before.combatant.defeated:
        return "the defeat of"
    changed = {name for name in {*before.values, *now.values} if before.values.get(name) != now.values.get(name)}
    return "the change to the hit points of" if changed == {"hit_points"} else "the change to"
