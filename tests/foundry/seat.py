"""One user's browser tab. Its verbs are real clicks and keys, and each returns when the whole table is at rest."""

from tests.foundry.cast import SQUARE, doc_id, token

DOUBLE_CLICK = 550  # Milliseconds. The module ignores a quicker repeat of a click.
OUTAGE = "The Tussle service does not answer"
ROLL_MODES = {"public": "publicroll", "gm": "gmroll", "blind": "blindroll", "self": "selfroll"}
FIND = "const find = (id) => game.scenes.contents.flatMap((scene) => scene.tokens.contents).find((t) => t.id === id);"

# A referee's tab waits a moment for the one that last ran the engine, which `settle` cannot see. On a busy machine
# the start can then outlast the patience of `settle`.
UNTIL_A_TAB_RUNS_THE_ENGINE = """
    if (!game.user.isGM) return;
    const from = (path) => import(`/modules/tussle/scripts/${path}.js`);
    const [{ hostInUse, hostKnown }, { call }] = await Promise.all(["service/host", "service/http"].map(from));
    await hostKnown;
    if (hostInUse() === "built-in") await call("GET", "/health").catch(() => null);
"""


class Seat:
    def __init__(self, table, user, page):
        self.table, self.user, self.page = table, user, page
        self._pressed = set()

    def run(self, script, token=None, **values):
        """Runs statements in the page, as another module or the system might. They can use `token` and the values."""
        source = f"async ([id, {{{', '.join(values)}}}]) => {{ {FIND} const token = find(id); {script} }}"
        return self.page.evaluate(source, [token and doc_id(token), values])

    def do(self, script, token=None, **values):
        self.run(script, token, **values)
        self.table.settle()

    def click(self, locator, **options):
        locator.click(**options)
        self.table.settle()

    def _click_anew(self, what, locator, **options):
        if what in self._pressed:
            self.run(f"standIn.skipTime({DOUBLE_CLICK})")
        self._pressed.add(what)
        self.click(locator, **options)

    def token(self, name):
        return self.page.locator(f"#token-{doc_id(name)}")

    def select(self, name, *others):
        self.token(name).click()
        for other in others:
            self.token(other).click(modifiers=["Shift"])
        return self

    def point_at(self, name):
        self.token(name).hover()
        self.page.evaluate("document.activeElement.blur()")
        return self

    def target(self, name, *others):
        self.point_at(name).page.keyboard.press("t")
        for other in others:
            self.point_at(other).page.keyboard.press("Shift+T")
        return self

    def macro(self, name):
        return self.page.locator("#macros").get_by_role("button", name=name, exact=True)

    def press(self, macro, **options):
        self._click_anew(macro, self.macro(macro), **options)
        return self

    def key(self, key):
        if key in self._pressed:
            self.run(f"standIn.skipTime({DOUBLE_CLICK})")
        self._pressed.add(key)
        self.page.keyboard.press(key)
        self.table.settle()

    def tool(self, name):
        """A button of the combat tracker, or a menu of the module's settings."""
        self.click(self.page.locator("#tools").get_by_role("button", name=name, exact=True))
        return self

    def drag(self, name, right, down):
        box = self.token(name).bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.page.mouse.move(x + right * SQUARE, y + down * SQUARE)
        self.page.mouse.up()
        self.table.settle()

    def hud(self, name, control):
        self.token(name).click(button="right")
        self.click(self.page.locator("#hud").get_by_role("button", name=control, exact=True))

    def window(self, title=None):
        """The named window, or the one opened last."""
        return self.page.get_by_role("dialog", name=title).last

    def choose(self, label, title=None):
        self.click(self.window(title).get_by_role("button", name=label).first)
        return self

    @property
    def cards(self):
        return self.page.locator("#chat .message-content")

    def card_button(self, label):
        """On the newest card that has one."""
        return self.cards.get_by_role("button", name=label).last

    def press_on_card(self, label):
        self._click_anew(str(label), self.card_button(label))
        return self

    def icons(self, name):
        """The statuses drawn on a token of the viewed scene."""
        return sorted(self.token(name).locator("img").evaluate_all("(icons) => icons.map((icon) => icon.alt)"))

    def effects(self, name):
        return self.run("return token.actor.effects.map((effect) => effect.toObject())", name)

    def hit_points(self, name):
        return self.run("return token.actor.system.hp.value", name)

    def set_hit_points(self, name, value):
        self.do("await token.actor.update({ 'system.hp.value': value })", name, value=value)

    def hide(self, *names, hidden=True):
        for name in names:
            self.do("await token.update({ hidden })", name, hidden=hidden)

    def place(self, actor, name, column=3, row=3):
        """Puts a new linked token of an actor on the viewed scene."""
        data = token(name, actor, column, row, linked=True) | {"name": actor}
        self.do("await canvas.scene.createEmbeddedDocuments('Token', [data], { keepId: true })", data=data)

    def can_move(self, name):
        """Tries a step, and takes it back."""
        start = self.square(name)
        self.drag(name, 0, 1)
        moved = self.square(name) != start
        if moved:
            self.drag(name, 0, -1)
        return moved

    def square(self, name):
        return tuple(self.run(f"return [token.x / {SQUARE}, token.y / {SQUARE}]", name))

    @property
    def notices(self):
        return self.run("return standIn.notices")

    def expect_notice(self, text):
        """The newest notice has to say this. The heartbeat reports an outage at any moment, so that one may follow."""

        def is_shown():
            notices = self.notices
            others = [notice for notice in notices if not notice.startswith(OUTAGE)]
            return any(text in notice for notice in notices[-1:] + others[-1:])

        self.table.wait_for(is_shown, f"the notice {text!r}")

    def set(self, setting, value):
        self.do("await game.settings.set('tussle', setting, value)", setting=setting, value=value)

    def roll_mode(self, mode):
        setting, value = ("rollMode", ROLL_MODES[mode]) if self.table.generation < 14 else ("messageMode", mode)
        self.run("await game.settings.set('core', setting, value)", setting=setting, value=value)

    def view(self, scene):
        self.do("standIn.view(game.scenes.get(scene))", scene=doc_id(scene))

    def wait_until_ready(self, settle=True):
        self.page.wait_for_function("globalThis.standIn?.ready", polling=10)
        if settle:
            self.run(UNTIL_A_TAB_RUNS_THE_ENGINE)
            self.table.settle()

    def reload(self):
        self.page.reload()
        self.wait_until_ready()

    def crash(self):
        """Leaves with no last word to anyone."""
        self.run("standIn.halt(); Storage.prototype.setItem = () => {}")
        self.leave()

    def leave(self):
        self.table.unseat(self)
