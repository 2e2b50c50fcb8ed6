import pytest
from playwright.sync_api import expect

from tests.support.receiver import TOKEN, Receiver
from tests.web.table import BROM, ORC, grab, stored

pytestmark = pytest.mark.browser


def test_an_encounter_is_started_filled_and_deleted(table, service):
    table.page.get_by_role("button", name="New encounter").click()
    for name, complaint in (("crypt", "already an encounter"), ("a/b", "no slash")):
        table.page.get_by_role("textbox", name="Name").fill(name)
        table.press("dialog", "Start")
        expect(table.part("dialog").get_by_role("alert")).to_contain_text(complaint)
    table.page.get_by_role("textbox", name="Name").fill("Gate #2?")
    table.page.get_by_label("Bring the 1 character").check()
    table.submit("Start")

    table.press("roster", "Add a combatant")
    table.fill(**{"Name": "Guard", "or descending AC": 4, "or THAC0": 18, "How many": 2, "Weapon’s damage": "lots"})
    table.page.get_by_label("Weapon in hand").select_option("large")
    table.press("dialog", "Add")
    expect(table.part("dialog").get_by_role("alert")).to_contain_text("Weapon’s damage:")
    expect(table.page.get_by_label("Weapon’s damage")).to_be_focused()
    table.fill(**{"Weapon’s damage": "1d8"})
    table.submit("Add")
    expect(table.row("Guard 2")).to_contain_text("AC 15 · +1 to hit")
    table.press("roster", "Edit Guard 1")
    table.submit("Remove")
    assert [each["name"] for each in stored(service, "Gate #2?")["combatants"]] == ["Brom", "Guard 2"]

    table.page.get_by_role("button", name="Delete encounter").click()
    table.submit("Delete")
    expect(table.row("Orc")).to_be_visible()
    assert [each["id"] for each in service.request("GET", "/v1/encounters").json()["encounters"]] == ["crypt"]
    table.forgive("422", "404")  # A poll can cross the deletion.


def test_a_crowd_of_bystanders_stays_out_of_the_picture_until_picked(table, service):
    service.act("crypt", {"type": "setup"}, combatants=[{"id": f"g{n}", "name": f"Goblin {n}"} for n in range(20)])
    expect(table.part("picture")).to_contain_text("20 who stand free")
    table.press("roster", "Goblin 12")
    expect(table.picture("Goblin 12")).to_contain_text("G12")
    expect(table.part("picture").get_by_role("img")).to_have_count(1)


def test_editing_changes_only_what_was_typed(new_tab, service):
    guessed = {"size": "large", "weapon": {"kind": "natural", "table": "trip"}, "assumed": ["size", "weapon"]}
    encounter = "keep.a1B2c3D4e5F6g7H8"
    service.act(encounter, {"type": "setup"}, combatants=[ORC | guessed | {"id": "Scene.a.Token.b"}])
    table = new_tab().open()
    expect(table.page.get_by_label("Encounter", exact=True)).to_contain_text("Foundry, keep: 1 combatant")
    table.press("roster", "Edit Orc")
    table.fill(**{"or descending AC": 2, "Strength": ""})
    table.submit("Save")
    (entry,) = stored(service, encounter)["combatants"]
    assert entry == {"id": "Scene.a.Token.b", "name": "Orc", "kind": "monster", "armor_class": 17, **guessed}


def test_names_stay_text_everywhere(new_tab, service):
    name = "<img src=x onerror=alert(1)><i style='x'>&amp;"
    combatants = [BROM | {"id": "constructor"}, ORC | {"name": name, "weapon": {"kind": "small", "name": name}}]
    service.act("<b>crypt", {"type": "setup"}, combatants=combatants)
    table = new_tab().open()
    table.pick("Brom", name)
    table.dice(orc_attack=1, constructor_attack=15).play("moves", f"Grab {name}")
    for part in ("roster", "moves", "card", "bar"):
        expect(table.part(part)).to_contain_text(name)
    table.press("roster", f"Edit {name}")
    expect(table.part("dialog").get_by_role("heading")).to_have_text(f"Edit {name}")
    expect(table.page.locator("img[src=x], header b")).to_have_count(0)


def test_options_are_saved_and_an_encounters_own_ruling_is_shown(table, service):
    grab(service, rulings={"natural_rolls": False})
    expect(table.picture("Brom grabs Orc.")).to_be_visible()
    table.page.get_by_role("button", name="Options").click()
    table.page.get_by_label("Clinches lapse").uncheck()
    table.page.get_by_label("Counter-attacks").select_option("off")
    table.fill(**{"Rounds in a turn": 60})
    table.press("dialog", "Drop it")
    expect(table.button("dialog", "Drop it")).to_have_count(0)
    table.submit("Save")
    stated = service.request("GET", "/v1/options").json()["stated"]
    assert stated == {"clinch_lapses": False, "counter_attacks": "off", "rounds_per_turn": 60}
    assert stored(service)["options"]["natural_rolls"] is True

    table.page.get_by_role("button", name="Options").click()
    table.press("dialog", "Back to defaults")
    table.submit("Save")
    options = service.request("GET", "/v1/options").json()
    assert options["options"] == {each["name"]: each["default"] for each in options["catalogue"]}


def test_a_webhook_is_added_tested_paused_and_removed(table, service):
    def listed():
        return service.request("GET", "/v1/webhooks").json()["webhooks"]

    with Receiver() as receiver:
        table.page.get_by_role("button", name="Webhooks").click()
        table.page.get_by_role("textbox", name="Address").fill(receiver.url)
        table.page.get_by_label("When").select_option(label="Only pins and throws")
        table.press("dialog", "Add webhook")
        table.press("dialog", "Test")
        expect(table.part("dialog")).to_contain_text("The test message arrived.")
        assert len(receiver.accepted) == 1
    expect(table.page.get_by_role("textbox", name="Address")).to_have_value("")
    assert TOKEN not in table.page.content()
    table.press("dialog", "Pause")
    expect(table.button("dialog", "Resume")).to_be_visible()
    assert [(each["paused"], each["events"]) for each in listed()] == [(True, ["pinned.started", "throw.*"])]
    table.press("dialog", "Remove")
    table.press("dialog", "Remove")
    expect(table.part("dialog").get_by_role("listitem")).to_have_count(0)
    expect(table.page.get_by_role("button", name="Resume")).to_have_count(0)
    assert listed() == []
