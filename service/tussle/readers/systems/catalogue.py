"""Every system that Tussle can read, by the id that Foundry gives it."""

import json
from functools import cache
from importlib.resources import files

from tussle.readers.systems.basic_fantasy import BASIC_FANTASY
from tussle.readers.systems.dcc import DCC
from tussle.readers.systems.dnd5e import DND5E
from tussle.readers.systems.mapping import mapped_system
from tussle.readers.systems.ose import OSE
from tussle.readers.systems.paths import Json
from tussle.readers.systems.reading import System
from tussle.readers.systems.unknown import unknown_system
from tussle.readers.systems.wwn import WWN

READERS = {"ose": OSE, "ose-dev": OSE, "basicfantasyrpg": BASIC_FANTASY, "dcc": DCC, "wwn": WWN, "dnd5e": DND5E}


def find_system(system_id: str, own_mapping: Json | None = None) -> System:
    """A campaign's own mapping replaces a shipped mapping, and overrides a built-in reader field by field."""
    reader = READERS.get(system_id)
    if own_mapping is not None:
        return mapped_system(system_id, own_mapping, reader)
    return reader or shipped_mappings().get(system_id) or unknown_system(system_id)


@cache
def shipped_mappings() -> dict[str, System]:
    texts = {
        file.name.removesuffix(".json"): file.read_text("utf-8")
        for file in files(__package__).joinpath("mappings").iterdir()
        if file.name.endswith(".json")
    }
    return {name: mapped_system(name, json.loads(text)) for name, text in texts.items()}
