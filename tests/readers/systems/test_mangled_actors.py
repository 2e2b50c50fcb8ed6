"""Whatever has happened to an actor, reading it gives a combatant that can fight."""

import json
from copy import deepcopy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.seeded import seeded
from tests.support.sheets import SAMPLES, read
from tussle.readers.systems import find_system
from tussle.rules import Encounter, EndRound, resolve

JUNK = [
    *(None, True, "", -1, 0, 0.5, 10**400, -1e308, float("nan"), [], {}, [None], {"value": {}}, "\x00\ud800", "²"),
    *("0d0", "999d999", "1d6+9999", "1/0", "9" * 5000, "(" * 300, "@a.b + d", "min()", "1d4+" * 14 + "1d6", "x" * 999),
]
LIVE_TOKEN = {"name": "It 2", "width": 1, "height": 1, "disposition": -1, "displayName": 0, "hidden": False}
anything = st.recursive(
    st.sampled_from(JUNK) | st.integers() | st.floats() | st.text("0123456789d+-*/(), .@hp"),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["value", "type"]), inner),
    max_leaves=3,
)


def places(data, path=()):
    children = data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ()
    for key, child in children:
        yield (*path, key)
        yield from places(child, (*path, key))


def mangled(actor, place, junk):
    actor = holder = deepcopy(actor)
    for key in place[:-1]:
        holder = holder[key]
    holder[place[-1]] = junk
    return actor


def assert_can_fight(combatant):
    json.dumps(combatant, allow_nan=False, ensure_ascii=False).encode()
    assert resolve(Encounter(), EndRound(), combatants=[{**combatant, "id": "it"}]).outcome == "done"
    assert set(combatant["assumed"]) <= set(combatant)


@pytest.mark.parametrize(("system", "actor"), SAMPLES, ids=[f"{system}-{actor['type']}" for system, actor in SAMPLES])
def test_any_one_field_can_hold_junk(system, actor):
    for turn, place in enumerate(places(actor)):
        for junk in JUNK[turn % 5 :: 5]:
            assert_can_fight(read(system, mangled(actor, place, junk)))


@seeded(100)
@given(st.sampled_from(SAMPLES), st.data())
def test_several_fields_and_the_live_values_can_hold_junk(sample, data):
    system, actor = sample
    for _ in range(3):
        actor = mangled(actor, data.draw(st.sampled_from(list(places(actor)))), data.draw(anything))
    live = data.draw(
        st.dictionaries(st.sampled_from([*find_system(system).live_paths, "system"]), anything, max_size=3)
    )
    token = data.draw(st.dictionaries(st.sampled_from(list(LIVE_TOKEN)), anything, max_size=2))
    assert_can_fight(read(system, actor, live=live, token=LIVE_TOKEN | token))


@pytest.mark.parametrize("system", sorted({system for system, _ in SAMPLES}))
def test_an_empty_actor_or_another_systems_can_fight(system):
    for actor in ({}, *(actor for _, actor in SAMPLES)):
        assert_can_fight(read(system, actor))


@pytest.mark.parametrize(("system", "actor"), SAMPLES, ids=[f"{system}-{actor['type']}" for system, actor in SAMPLES])
def test_a_number_lost_to_junk_is_never_replaced_in_silence(system, actor):
    whole = read(system, actor)
    for place in (place for place in places(actor) if place[0] == "system"):
        broken = read(system, mangled(actor, place, "?"))
        differing = {name for name in ("armor_class", "attack_bonus", "hit_dice") if broken[name] != whole[name]}
        assert differing <= set(broken["assumed"]), place
