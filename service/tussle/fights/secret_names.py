"""Keeping track of secret names, and hiding them in what is read later."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from sqlalchemy import Connection

from tussle.fights.steps import Step
from tussle.presentation.audience import ORPHANED_ITEM, disguiser
from tussle.presentation.hindsight import with_hindsight
from tussle.presentation.public_shapes import Disguise
from tussle.rules import Encounter
from tussle.rules.sheet import Sheet
from tussle.store import Store, campaigns, encounters, secrecy
from tussle.store.secrecy import Naming, Renaming

Data = dict[str, Any]


def renamings(before: Encounter, step: Step) -> Iterator[Renaming]:
    """The changes of name in this step that begin, alter or end a secret."""
    for entry in step.request.combatants:
        who, resolution = entry["id"], step.resolution
        old, new = before.sheets.get(who), resolution.encounter.sheets.get(who) or resolution.left.get(who)
        if new is not None and new is not old:
            was, now = _naming(old) if old else None, _naming(new)
            if was != now and (now.is_secret or (was and was.is_secret)):
                yield Renaming(who, was, now, step.heading["revision"])


def secrets_in(encounter: Encounter, revision: int) -> list[Renaming]:
    """The secret names of an encounter whose earlier history is not known."""
    namings = {who: _naming(sheet) for who, sheet in encounter.sheets.items()}
    return [Renaming(who, None, naming, revision) for who, naming in namings.items() if naming.is_secret]


def _naming(sheet: Sheet) -> Naming:
    return Naming(sheet.combatant.name, sheet.combatant.public_name)


def as_of_now(connection: Connection, campaign: campaigns.Campaign, replies: Sequence[Data]) -> list[Data]:
    """Past replies, oldest first, with whatever has been made secret since."""
    earliest = {reply["encounter"]: reply["revision"] for reply in reversed(replies)}
    now = {each: secrecy.of_encounter(connection, campaign, each, revision) for each, revision in earliest.items()}
    return [with_hindsight(reply, now[reply["encounter"]]) for reply in replies]


def disguise_for(store: Store, campaign: str, encounter_id: str | None) -> Disguise:
    """Hides all of the campaign's secret names in a text. It reads the database when it is first used.

    Only those in this encounter get their public names, since that would say who any other one is.
    """

    @cache
    def load() -> Disguise:
        with store.read() as connection:
            secrets = [(name, ORPHANED_ITEM) for name in secrecy.names_in(connection, campaign)]
            encounter = encounters.get(connection, campaign, encounter_id).encounter if encounter_id else Encounter()
        present = [_naming(sheet) for sheet in encounter.sheets.values() if sheet.stand_in_for is None]
        secrets += [each for each in present if each.is_secret]
        return disguiser(tuple(secrets), tuple(each.public_name for each in present))

    return lambda text: load()(text)
