from types import SimpleNamespace

import pytest

from tussle.readers.rosters import Findings, RosterError, name_everyone
from tussle.readers.rosters.roster import Settings, read_file
from tussle.readers.systems import find_system, read_combatant

SETTINGS = Settings(lambda system, actor: {"combatant": read_combatant(find_system(system), actor)})


def read_whole(content, name="roster.csv", present=None, reinforce=False, **how):
    """Raises the first fault, if there is any."""
    findings = Findings()
    raw = content.encode("utf-8") if isinstance(content, str) else content
    findings.include(read_file(raw, name, SETTINGS._replace(**how)), name)
    for error in findings.unread:
        raise error
    present = {who: {"public_name": token["name"]} | token for who, token in (present or {}).items()}
    combatants = name_everyone(findings.entries, present, reinforce=reinforce)
    return SimpleNamespace(combatants=combatants, stated=[*map(stated, combatants)], notes=findings.notes)


def stated(combatant):
    return {name: value for name, value in combatant.items() if name not in ("assumed", *combatant.get("assumed", ()))}


@pytest.fixture
def read():
    return read_whole


@pytest.fixture
def refusal():
    def message(*arguments, **how):
        with pytest.raises(RosterError) as raised:
            read_whole(*arguments, **how)
        return f"{raised.value} It needs: {raised.value.needs}"

    return message
