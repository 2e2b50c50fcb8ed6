"""Players act through the referee's browser, with no set-up, and only for what they own."""

from playwright.sync_api import expect

from tests.foundry import plays
from tests.foundry.plays import GRAPPLING, MISS, both_generations

LANDS = {"Ogre": MISS, "Brand": {"attack": 20}}


@both_generations
def test_a_player_grabs_an_unowned_token_with_a_referee_online_and_is_told_why_not_without(table, referee, brand):
    table.load_dice(LANDS)
    brand.target("Ogre").press("Grab")
    assert brand.icons("Ogre") == [GRAPPLING]

    referee.leave()
    brand.target("Bandit 1").press("Grab")
    brand.expect_notice("needs a referee online")
    assert (table.actions(), brand.icons("Bandit 1")) == (["grab"], [])


@both_generations
def test_a_new_players_browser_needs_no_setup_and_never_gets_the_key(table, referee, cora):
    hotbar = cora.run("return Object.values(game.user.hotbar).map((id) => game.macros.get(id).name)")
    assert hotbar == ["Grab", "Wrestling Actions", "Intent", "Wrestling Panel", "Pull Free"]
    expect(cora.macro("Undo")).to_have_count(0)

    table.load_dice({"Bandit 1": MISS, "Cora": {"attack": 20}})
    cora.target("Bandit 1").key("g")
    assert cora.icons("Cora") == [GRAPPLING]
    assert cora.run("return localStorage.length") == 0
    loaded = cora.run("return performance.getEntriesByType('resource').map(({ name }) => name)")
    assert [url for url in loaded if "/tussle/engine/" in url or not url.startswith(table.server.origin)] == []
    assert table.built_in or table.service.key not in table.everything_sent_to_players()


@both_generations
def test_two_referees_and_one_in_two_tabs_make_one_roll_card_icon_and_webhook(table, referee, brand, receiver):
    if not table.built_in:
        table.service.request("POST", "/v1/webhooks", json={"url": receiver.url, "format": "json"}).raise_for_status()
    second_tab, assistant = table.join("referee", beside=referee), table.join("assistant")
    assistant.tool("Begin Combat")
    table.load_dice(LANDS)
    brand.target("Ogre").press("Grab")
    table.load_dice(LANDS)
    second_tab.tool("Next Round")

    assert table.actions() == ["grab", "end_round"]
    for seat in table.seats:
        expect(seat.cards).to_have_count(2)
        assert seat.icons("Ogre") == [GRAPPLING, "tussle-held"]
    expect(assistant.cards.last).to_contain_text("Referee")
    if table.built_in:
        assert [seat.run("return standIn.enginesStarted") for seat in table.seats] == [1, 0, 0, 0]
    else:
        revisions = [entry["revision"] for entry in table.log()]
        assert [delivery.data["revision"] for delivery in receiver.wait_for(2)] == revisions


@both_generations
def test_a_fight_resolves_while_the_referee_views_another_scene(table, referee, cora):
    plays.ready_to_throw(table, "Bandit 1", "Cora")
    referee.tool("Begin Combat").view("Road")
    referee.tool("Next Round")
    assert (cora.icons("Bandit 1"), cora.square("Bandit 1")) == (["prone"], (4, 4))
    table.load_dice({"Bandit 2": MISS, "Cora": {"attack": 20}})
    cora.target("Bandit 2").press("Grab")
    assert cora.icons("Bandit 2") == [GRAPPLING]


def test_the_referees_browser_refuses_a_player_what_is_not_his(table, referee, cora):
    plays.hold(table, "Ogre", "Brand")
    attempt = "return game.modules.get('tussle').api.act(action).catch((error) => error.problem.code)"
    assert cora.run(attempt, action={"type": "release", "actor": table.id("Brand")}) == "not_yours"
    assert cora.run(attempt, action={"type": "undo", "actor": table.id("Cora")}) == "referee_only"
    assert table.actions() == ["grab", "end_round"]


def test_a_card_shows_each_user_only_his_own_buttons(table, referee, brand, cora):
    plays.pin(table, "Bandit 1", "Brand")
    plays.act(table, "end_round", dice={"Brand": MISS, "Bandit 1": MISS})
    table.wait_for_feed()
    expect(cora.cards.get_by_role("button")).to_have_count(0)
    expect(brand.card_button("Undo")).to_have_count(0)
    expect(referee.card_button("Undo")).to_be_visible()
    brand.press_on_card("Harm")
    assert table.state()["wrestlers"][table.id("Brand")]["intent"] == "harm"


def test_a_double_click_rolls_once(table, referee, brand):
    brand.target("Ogre").macro("Attack").dblclick()
    table.settle()
    plays.grab(table, "Bandit 1", "Cora")
    referee.macro("End Round").dblclick(delay=100)
    table.settle()
    assert table.actions() == ["attack", "grab", "end_round"]


def test_a_missing_selection_or_target_is_named(table, referee):
    referee.press("Grab").select("Ogre").press("Trip").press("Intent").press("Recover").press("Undo")
    causes = ("Select the one token", "Target one other token", "not wrestling anyone", "nothing that", "to undo")
    assert [cause in notice for cause, notice in zip(causes, referee.notices, strict=True)] == [True] * 5


def test_the_services_dice_reach_every_browser_as_foundry_rolls(table, referee, brand):
    plays.grab(table, "Ogre", "Brand")
    table.load_dice({"Brand": {"attack": 2}, "Ogre": {"attack": 19, "binding": [5, 3]}})
    referee.press("End Round")
    # A monster's Binding dice are not shown, since with the total they would give away its Strength.
    assert sorted(brand.run("return standIn.animated.slice(-2)")) == [[20, 2], [20, 19]]
    rolls = brand.run("return game.messages.contents.at(-1).rolls.map(({ formula, total }) => [formula, total])")
    assert ["1d20 + 4", 23] in rolls


def test_a_player_types_in_his_own_dice_and_never_sees_the_monsters(table, referee, brand):
    referee.set("physicalDice", "everyone")
    referee.do("await token.actor.setFlag('tussle', 'corrections', { counters: [false] })", "Ogre")
    brand.target("Ogre").press("Grab")
    expect(brand.window()).to_contain_text("Roll 1d20 for Brand: to hit.")
    brand.window().get_by_label("d20").fill("21")
    brand.choose("Use These")
    assert table.log() == []
    brand.window().get_by_label("d20").fill("17")
    brand.choose("Use These")
    assert table.log()[0]["rolls"][-1]["faces"] == [17]
    assert brand.icons("Ogre") == [GRAPPLING]
    assert '"strength"' not in str([message.get("data") for message in table.channel.messages])


def test_the_referee_types_in_a_rounds_dice_or_leaves_the_rest_to_the_service(table, referee):
    plays.grab(table, "Ogre", "Brand")
    referee.set("physicalDice", "referee")
    referee.press("End Round").window().get_by_label("d20").fill("20")
    referee.choose("Use These")
    expect(referee.window()).to_contain_text("Roll 2d6 for Ogre: Binding.")
    referee.choose("Roll for Me")
    assert table.actions() == ["grab", "end_round"]
    assert "held" in table.token("Brand")["statuses"]
