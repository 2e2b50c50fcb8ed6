"""The panel, the choosers and the macros."""

from playwright.sync_api import expect

from tests.foundry import plays
from tests.foundry.plays import GRAPPLING, HELD, MISS, PINNED
from tussle.foundry.bundled import bundled


def test_the_panel_shows_every_clinch_and_edits_intents_binding_and_the_round(table, referee):
    plays.hold(table, "Bandit 1", "Cora")
    plays.grab(table, "Ogre", "Brand", "Hob")
    referee.key("k")
    panel = referee.window()
    expect(panel.locator("legend")).to_have_text(["Clinch 1", "Clinch 2"])

    panel.get_by_label("Binding on Bandit 1").fill("12")
    referee.key("Enter")
    assert referee.icons("Bandit 1") == [GRAPPLING, HELD, PINNED]
    for control, choice in {"Intent of Cora": "Harm", "Foe of Ogre": "Hob"}.items():
        panel.get_by_label(control).select_option(label=choice)
        table.settle()

    table.load_dice({"Cora": {"attack": 20}, "Ogre": {"attack": 20}, "Bandit 1": MISS})
    referee.choose("Resolve")
    assert table.log()[-1]["tokens"][table.id("Bandit 1")]["damage"] > 0
    assert table.token("Hob")["binding"] > 0
    referee.choose("Undo")
    expect(panel.get_by_label("Binding on Hob")).to_have_value("0")


def test_a_players_panel_has_words_for_monsters_and_controls_for_his_own(table, referee, brand):
    panel = brand.press("Wrestling Panel").window()
    plays.hold(table, "Ogre", "Brand")
    expect(panel.get_by_role("group", name="Ogre")).to_contain_text("Loose")
    expect(panel.get_by_role("group", name="Brand")).to_contain_text("0 / 16")
    expect(panel.get_by_role("combobox")).to_have_count(1)
    expect(panel.get_by_role("button", name="Resolve")).to_have_count(0)
    panel.get_by_label("Intent of Brand").select_option(label="Hold on")
    table.settle()
    assert table.state()["wrestlers"][table.id("Brand")]["intent"] == "hold"


def test_a_summary_stored_by_the_first_release_opens_in_the_panel(table, referee, brand):
    plays.hold(table, "Ogre", "Brand")
    referee.do("""
        const fight = structuredClone(canvas.scene.getFlag("tussle", "fight"));
        for (const { wrestler } of fight.fighters) for (const key of ["choices", "pin_choices"]) delete wrestler?.[key];
        for (const fighter of fight.fighters) delete fighter.shown;
        await canvas.scene.setFlag("tussle", "fight", fight);
    """)
    expect(brand.press("Wrestling Panel").window().get_by_role("group", name="Brand")).to_contain_text("0 / 16")
    referee.reload()
    expect(brand.window().get_by_label("Intent of Brand")).to_be_visible()


def test_odds_are_fetched_only_when_asked_for_on_a_card_or_in_the_intent_chooser(table, referee):
    plays.grab(table, "Bandit 1", "Brand")
    assert not [request for request in referee.run("return standIn.requests") if "/odds" in request]
    action = {"type": "declare", "actor": table.id("Brand"), "target": table.id("Bandit 1"), "intent": "bind"}
    summary = table.service.request("POST", f"/v1/encounters/{table.encounter}/odds", json={"action": action}).json()[
        "summary"
    ]

    referee.click(referee.cards.last.get_by_role("button", name="Odds").first)
    expect(referee.cards.last).to_contain_text(summary)
    referee.select("Brand").press("Intent")
    expect(referee.window().get_by_role("button", name="Bind").first).to_contain_text(summary)
    assert summary not in table.everything_sent_to_players()


def test_the_token_huds_button_offers_only_legal_moves(table, referee, brand):
    plays.grab(table, "Ogre", "Brand")
    brand.target("Ogre").hud("Brand", "Wrestling actions")
    offered = brand.window().get_by_role("button").all_inner_texts()
    assert {"Bind", "Release", "Trip", "Shove", "Use a spell"} <= set(offered)
    assert not {"Grab", "Harm", "Break free", "Stats", "Net", "Web spell"} & set(offered)
    brand.choose("Release")
    assert brand.icons("Ogre") == []


def test_shift_asks_for_a_modifier_and_the_other_details(table, referee):
    referee.select("Brand").target("Bandit 1").press("Pin", modifiers=["Shift"])
    referee.window().get_by_label("Modifier to hit").fill("-2")
    referee.window().get_by_label("Limb").select_option(label="Leg")
    referee.choose("Roll").press("Attack", modifiers=["Shift"])
    referee.window().get_by_label("Weapon").select_option(label="Dagger or smaller")
    referee.choose("Roll")
    pin, attack = (entry["action"] for entry in table.log())
    assert (pin["modifier"], pin["limb"], attack["weapon"]) == (-2, "leg", {"kind": "small"})


def test_a_player_throws_a_net_or_a_snare_of_his_own_and_tries_a_spell(table, referee, cora):
    table.load_dice({"Cora": {"attack": 20}})
    cora.target("Ogre").press("Snare").choose("Net")
    assert "tussle-snared" in cora.icons("Ogre")
    cora.target("Bandit 1").press("Snare").window().get_by_label("Binding dice").fill("3d6")
    cora.window().get_by_label("Needs a roll to hit").uncheck()
    cora.choose("Roll").press("Use Ability").choose("Use a spell")
    assert [entry["outcome"] for entry in table.log()] == ["landed", "landed", "allowed"]


def test_the_rules_options_are_settings(table, referee):
    def stated():
        return table.service.request("GET", "/v1/options").json()["stated"]

    form = referee.tool("Choose Options").window()
    form.locator("[name=clinch_lapses]").uncheck()
    form.locator("[name=counter_attacks]").select_option("off")
    form.locator("[name=rounds_per_turn]").fill("60")
    referee.choose("Save")
    assert stated() == {"clinch_lapses": False, "counter_attacks": "off", "rounds_per_turn": 60}
    referee.tool("Choose Options").choose("Reset All")
    assert stated() == {}


def test_the_first_load_makes_each_shipped_macro_and_later_loads_make_none_twice(table, referee):
    def macros():
        return referee.run("return game.macros.map((macro) => [macro.getFlag('tussle', 'macro'), macro.command])")

    shipped = sorted([path.stem, path.read_text(encoding="utf-8")] for path in bundled("macros").glob("*.js"))
    assert sorted(macros()) == shipped
    referee.do(
        "await game.macros.contents[0].update({ name: 'Seize' }); await game.user.update({ hotbar: { 1: null } })"
    )
    referee.reload()
    assert sorted(macros()) == shipped
    assert referee.run("return game.user.hotbar[1]") is None
    assert {
        f"/{icon}" for icon in referee.run("return game.macros.map((macro) => macro.img)")
    } <= table.server.files.keys()
