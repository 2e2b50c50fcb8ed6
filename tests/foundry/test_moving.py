"""One step moves a world between the built-in engine and the service."""

import pytest
from playwright.sync_api import expect

from tests.foundry import cast, plays
from tests.foundry.built_in import BuiltIn
from tests.foundry.plays import GRAPPLING, HELD, MISS, built_in_only
from tests.foundry.table import USED_THE_SERVICE
from tests.support.cast import HEADBUTT

pytestmark = built_in_only

NOOSE = {"label": "Noose", "binding": "2d4", "attack_roll": True, "armor_class": 13}


@pytest.fixture
def real_service(worker_service):
    return worker_service.emptied()


@pytest.fixture
def on_the_service(new_table, real_service):
    """A table whose referee has a warm engine to move to."""
    table = new_table(cast.world() | USED_THE_SERVICE)
    table.pairing = pairing_of(real_service)
    table.referee  # noqa: B018
    table.service = real_service
    return table


def pairing_of(service):
    return f"{service.url}/#key={service.key}"


def move(table, button, pairing=""):
    """Returns what the window reports."""
    referee = table.referee
    form = referee.tool("Connection").window()
    form.get_by_label("Pairing text").fill(pairing)
    referee.choose(button).choose("Move It")
    report = form.get_by_role("status").inner_text()
    referee.choose("Close")
    return report


def move_to_the_engine(table):
    report = move(table, "Move to the Built-in Engine")
    table.service = BuiltIn({})
    table.service.table = table
    return report


def move_to_the_service(table, service):
    report = move(table, "Move to the Service", pairing_of(service))
    table.service = service
    return report


def make_house_rules(host):
    mapping = host.request("GET", "/v1/systems/shadowdark").json()["mapping"]
    for path, body in (("tables/headbutt", HEADBUTT), ("snares/noose", NOOSE), ("systems/ose/mapping", mapping)):
        host.request("PUT", f"/v1/{path}", json=body).raise_for_status()
    host.request("PATCH", "/v1/options", json={"really_large_gap": 1}).raise_for_status()


def house_rules(host):
    options, table, system, snares = (
        host.request("GET", f"/v1/{path}").json() for path in ("options", "tables/headbutt", "systems/ose", "snares")
    )
    return options["stated"], table["rows"], system["own_mapping"], system["mapping"], snares


def test_a_world_moves_to_the_service_and_back_with_everything_and_repeats_nothing(
    table, brand, real_service, receiver
):
    referee = table.referee
    plays.hold(table, "Ogre", "Brand")
    make_house_rules(table.service)
    rules = house_rules(table.service)
    real_service.request("PATCH", "/v1/options", json={"natural_rolls": False})
    real_service.request("POST", "/v1/webhooks", json={"url": receiver.url, "format": "json"}).raise_for_status()

    assert "now uses the service. Fights moved: 1. No history" in move_to_the_service(table, real_service)
    assert (house_rules(real_service), table.actions()) == (rules, ["grab", "end_round"])
    referee.press("Undo")
    table.wait_for_feed()
    assert (brand.icons("Ogre"), brand.cards.count()) == ([GRAPPLING], 3)

    whole = real_service.request("GET", f"/v1/encounters/{table.encounter}/export").json()
    assert "now uses the built-in engine" in move_to_the_engine(table)
    referee.reload()
    referee.press("Undo")
    assert (house_rules(table.service), table.actions()) == (rules, ["grab", "end_round", "undo", "undo"])
    assert (brand.icons("Ogre"), brand.cards.count(), referee.notices) == ([], 4, [])
    assert real_service.request("GET", f"/v1/encounters/{table.encounter}/export").json() == whole
    assert [secret in table.everything_sent_to_players() for secret in (real_service.key, receiver.url)] == [False] * 2

    report = move_to_the_service(table, real_service)
    kept_as = report.split("earlier fights as ")[1].removesuffix(".")
    assert real_service.request("GET", f"/v1/encounters/{kept_as}/export").json()["log"] == whole["log"]
    assert table.actions() == ["grab", "end_round", "undo", "undo"]


def test_a_long_history_stays_with_the_service_and_the_referee_is_told(on_the_service, real_service):
    table = on_the_service
    plays.enlist(table, "Brand")
    for _ in range(160):
        real_service.act(table.encounter, {"type": "setup"}, visibility="referee")
    plays.hold(table, "Ogre", "Brand")
    real_service.act("another-world.scene", {"type": "setup"})
    assert "Undo cannot reach them: 14 on Cave." in move_to_the_engine(table)
    assert [each["id"] for each in table.service.request("GET", "/v1/encounters").json()["encounters"]] == [
        table.encounter
    ]
    table.referee.press("Undo")
    assert table.referee.icons("Ogre") == [GRAPPLING]


def test_an_interrupted_move_loses_nothing_and_can_be_made_again(table, referee, real_service):
    plays.grab(table, "Ogre", "Brand")
    referee.page.route("**/v1/changes?after=now", lambda route: route.abort())
    assert "has not moved, and nothing is lost" in move(table, "Move to the Service", pairing_of(real_service))
    table.load_dice({"Brand": {"attack": 20}, "Ogre": MISS})
    referee.press("End Round")
    referee.page.unroute_all()
    assert "now uses the service" in move_to_the_service(table, real_service)
    assert (table.actions(), referee.icons("Ogre")) == (["grab", "end_round"], [GRAPPLING, HELD])


def test_another_referee_is_asked_to_pair_when_the_world_moves_to_the_service(table, referee, real_service):
    assistant = table.join("assistant")
    form = assistant.tool("Connection").window()
    form.get_by_label("Pairing text").fill(pairing_of(real_service))
    assistant.choose("Move to the Service").choose("Move It")
    expect(form.get_by_role("status")).to_contain_text("Another referee's tab")
    assistant.choose("Close").do("localStorage.clear()")
    move_to_the_service(table, real_service)
    expect(assistant.window()).to_contain_text("This world uses the Tussle service")


def test_a_world_whose_service_is_lost_can_switch_without_its_fights(on_the_service):
    table, referee = on_the_service, on_the_service.referee
    plays.hold(table, "Ogre", "Brand")
    table.service.kill()
    referee.tool("Connection").choose("Move to the Built-in Engine").choose("Move It")
    referee.choose("Switch Without the Fights").choose("Switch Anyway").choose("Close")
    table.load_dice({"Bandit 1": MISS, "Cora": {"attack": 20}})
    referee.select("Cora").target("Bandit 1").press("Grab")
    assert (referee.icons("Ogre"), referee.icons("Bandit 1")) == ([], [GRAPPLING])
