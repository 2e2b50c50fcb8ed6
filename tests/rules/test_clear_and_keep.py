"""The referee's conveniences, which neither set of rules has."""

import pytest


@pytest.fixture
def captive(bout):
    bout.pin("ada", "gnoll")
    bout.snare("bo", "gnoll", 0)
    bout.maneuver("bearhug", "bo", "gnoll", 6, effect_modifier=1)
    assert bout.shows("gnoll") == {"grappling", "held", "pinned", "snared", "bearhugged", "crippled"}
    return bout


@pytest.mark.parametrize(
    ("status", "gone", "binding"),
    [
        ("grappling", {"grappling"}, 20),
        ("held", {"grappling", "held", "pinned", "snared", "bearhugged"}, 10),
        ("pinned", {"pinned"}, 12),
        ("snared", {"snared"}, 20),
        ("bearhugged", {"bearhugged"}, 20),
        ("crippled", {"crippled"}, 20),
        ("choked", set(), 20),
    ],
)
def test_clear_ends_the_cause_of_a_status_and_no_more(captive, status, gone, binding):
    before = captive.shows("gnoll")
    captive.do("clear", target="gnoll", status=status)
    assert (before - captive.shows("gnoll"), captive.binding("gnoll")) == (gone, binding)


def test_clearing_a_pin_that_is_not_there_gives_no_binding(bout):
    bout.hold("ada", "gnoll", binding=3)
    bout.do("clear", target="gnoll", status="pinned")
    assert bout.binding("gnoll") == 3


def test_clearing_a_cling_drops_that_grasp(bout):
    bout.set("gnoll", size="huge")
    bout.pin("ada", "gnoll")
    bout.do("declare", "ada", on_pin="cling")
    bout.end_round()
    bout.do("clear", target="ada", status="clinging")
    assert (bout.shows("ada"), bout.shows("gnoll")) == (set(), set())


def test_a_kept_captive_stays_as_he_is_with_his_captors(captive):
    before = captive.shows("gnoll")
    captive.do("end_fight", keep=["gnoll"])
    assert (captive.shows("gnoll"), captive.binding("gnoll"), [*captive.last.left]) == (before, 20, ["hag"])


def test_a_kept_captive_loses_his_own_hold_on_his_captor(bout):
    bout.grip("ada", "gnoll")
    bout.end_round("ada attack 10 binding 3, gnoll attack 10 binding 4")
    bout.do("end_fight", keep=["gnoll"])
    assert (bout.shows("ada"), bout.binding("ada"), bout.binding("gnoll")) == ({"grappling"}, 0, 3)


def test_keeping_somebody_whom_nothing_holds_keeps_nobody(bout):
    bout.grip("ada", "gnoll")
    bout.do("end_fight", keep=["gnoll"])
    assert bout.position.statuses() == {}


def test_a_captive_in_a_snare_keeps_his_binding_and_his_snarer_stays(bout):
    bout.snare("ada", "gnoll", 15)
    bout.do("end_fight", keep=["gnoll"])
    assert bout.position.statuses() == {"ada": [], "gnoll": ["held", "pinned", "snared"]}
