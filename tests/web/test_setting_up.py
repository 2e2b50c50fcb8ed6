import pytest
from playwright.sync_api import expect

from tests.support.receiver import TOKEN, Receiver
from tests.web.tab import BROM, ORC, grab, stored
from tussle.rules.combatant import SIZES

pytestmark = pytest.mark.browser


def test_an_encounter_is_started_filled_and_deleted(tab, service):
    tab.page.get_by_role("button", name="New encounter").click()
    for name, complaint in (("crypt", "already an encounter"), ("a/b", "no slash")):
        tab.page.get_by_role("textbox", name="Name").fill(name)
        tab.press("dialog", "Start")
        expect(tab.part("dialog").get_by_role("alert")).to_contain_text(complaint)
    tab.page.get_by_role("textbox", name="Name").fill("Gate #2?")
    tab.page.get_by_label("Bring the 1 character").check()
    tab.submit("Start")

    tab.press("roster", "Add a combatant")
    tab.fill(**{"Name": "Guard", "or descending AC": 4, "or THAC0": 18, "How many": 2, "Weapon’s damage": "lots"})
    tab.page.get_by_label("Weapon in hand").select_option("large")
    tab.press("dialog", "Add")
    expect(tab.part("dialog").get_by_role("alert")).to_contain_text("Weapon’s damage:")
    expect(tab.page.get_by_label("Weapon’s damage")).to_be_focused()
    tab.fill(**{"Weapon’s damage": "1d8"})
    tab.submit("Add")
    expect(tab.row("Guard 2")).to_contain_text("AC 4 · THAC0 18")
    tab.press("roster", "Edit Guard 1")
    tab.submit("Remove")
    assert [each["name"] for each in stored(service, "Gate #2?")["combatants"]] == ["Brom", "Guard 2"]

    tab.page.get_by_role("button", name="Delete encounter").click()
    tab.submit("Delete")
    expect(tab.row("Orc")).to_be_visible()
    assert [each["id"] for each in service.request("GET", "/v1/encounters").json()["encounters"]] == ["crypt"]
    tab.allow_failed_requests("422", "404")  # A poll can cross the deletion.


def test_a_crowd_of_bystanders_stays_out_of_the_picture_until_picked(tab, service):
    service.act("crypt", {"type": "setup"}, combatants=[{"id": f"g{n}", "name": f"Goblin {n}"} for n in range(20)])
    tab.poll_now()
    expect(tab.part("picture")).to_contain_text("20 who stand free")
    tab.press("roster", "Goblin 12")
    expect(tab.picture("Goblin 12")).to_contain_text("G12")
    expect(tab.part("picture").get_by_role("img")).to_have_count(1)


def test_editing_changes_only_what_was_typed(new_tab, service):
    guessed = {"size": "large", "weapon": {"kind": "natural", "table": "trip"}, "assumed": ["size", "weapon"]}
    encounter = "keep.a1B2c3D4e5F6g7H8"
    service.act(encounter, {"type": "setup"}, combatants=[ORC | guessed | {"id": "Scene.a.Token.b"}])
    tab = new_tab().open()
    expect(tab.page.get_by_label("Encounter", exact=True)).to_contain_text("Foundry, keep: 1 combatant")
    tab.press("roster", "Edit Orc")
    expect(tab.part("dialog").get_by_label("Size").locator("option")).to_have_text([each.title() for each in SIZES])
    tab.fill(**{"or descending AC": 2, "Strength": ""})
    tab.submit("Save")
    (entry,) = stored(service, encounter)["combatants"]
    assert entry == {"id": "Scene.a.Token.b", "name": "Orc", "kind": "monster", "armor_class": 17, **guessed}


def test_names_stay_text_everywhere(new_tab, service):
    name = "<img src=x onerror=alert(1)><i style='x'>&amp;"
    combatants = [BROM | {"id": "constructor"}, ORC | {"name": name, "weapon": {"kind": "small", "name": name}}]
    service.act("<b>crypt", {"type": "setup"}, combatants=combatants)
    tab = new_tab().open()
    tab.pick("Brom", name)
    tab.dice(orc_attack=1, constructor_attack=15).play("moves", f"Grab {name}")
    for part in ("roster", "moves", "card", "bar"):
        expect(tab.part(part)).to_contain_text(name)
    tab.press("roster", f"Edit {name}")
    expect(tab.part("dialog").get_by_role("heading")).to_have_text(f"Edit {name}")
    expect(tab.page.locator("img[src=x], header b")).to_have_count(0)


def test_options_are_saved_and_an_encounters_own_ruling_is_shown(tab, service):
    grab(service, rulings={"natural_rolls": False})
    tab.poll_now()
    expect(tab.picture("Brom grabs Orc.")).to_be_visible()
    tab.page.get_by_role("button", name="Options").click()
    tab.page.get_by_label("Clinches lapse").uncheck()
    tab.page.get_by_label("Counter-attacks").select_option("off")
    tab.fill(**{"Rounds in a turn": 60})
    tab.press("dialog", "Drop it")
    expect(tab.button("dialog", "Drop it")).to_have_count(0)
    tab.submit("Save")
    stated = service.request("GET", "/v1/options").json()["stated"]
    assert stated == {"clinch_lapses": False, "counter_attacks": "off", "rounds_per_turn": 60}
    assert stored(service)["options"]["natural_rolls"] is True

    tab.page.get_by_role("button", name="Options").click()
    tab.press("dialog", "Back to defaults")
    tab.submit("Save")
    options = service.request("GET", "/v1/options").json()
    assert options["options"] == {each["name"]: each["default"] for each in options["catalogue"]}


def test_a_webhook_is_added_tested_paused_and_removed(tab, service):
    def listed():
        return service.request("GET", "/v1/webhooks").json()["webhooks"]

    with Receiver() as receiver:
        tab.page.get_by_role("button", name="Webhooks").click()
        tab.page.get_by_role("textbox", name="Address").fill(receiver.url)
        tab.page.get_by_label("When").select_option(label="Only pins and throws")
        tab.press("dialog", "Add webhook")
        tab.press("dialog", "Test")
        expect(tab.part("dialog")).to_contain_text("The test message arrived.")
        assert len(receiver.accepted) == 1
    expect(tab.page.get_by_role("textbox", name="Address")).to_have_value("")
    assert TOKEN not in tab.page.content()
    tab.press("dialog", "Pause")
    expect(tab.button("dialog", "Resume")).to_be_visible()
    assert [(each["paused"], each["events"]) for each in listed()] == [(True, ["pinned.started", "throw.*"])]
    tab.press("dialog", "Remove")
    tab.press("dialog", "Remove")
    expect(tab.part("dialog").get_by_role("listitem")).to_have_count(0)
    expect(tab.page.get_by_role("button", name="Resume")).to_have_count(0)
    assert listed() == []
