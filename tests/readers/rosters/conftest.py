import pytest

from tussle.readers.rosters import RosterError, read_roster
from tussle.readers.systems import find_system, read_combatant


def read_actor(system, actor):
    return {"combatant": read_combatant(find_system(system), actor)}


@pytest.fixture
def read(tmp_path):
    def read_file(content, name="roster.csv", present=None, **how):
        (tmp_path / name).write_bytes(content.encode("utf-8") if isinstance(content, str) else content)
        return read_roster([tmp_path / name], read_actor, present, **how)

    return read_file


@pytest.fixture
def refusal(read):
    def message(*arguments, **how):
        with pytest.raises(RosterError) as raised:
            read(*arguments, **how)
        return str(raised.value)

    return message
