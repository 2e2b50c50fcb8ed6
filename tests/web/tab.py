"""Drives the page in Chromium, finding controls by their labels."""

import json
from pathlib import Path
from urllib.parse import quote

from playwright.sync_api import expect

from tests.support.cast import dice
from tests.support.patience import PATIENCE
from tests.support.skipping import give_up

AXE = Path(__file__).parents[2] / "module_manifest" / "node_modules" / "axe-core" / "axe.min.js"
DESKTOP = {"viewport": {"width": 1360, "height": 860}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}

BROM = {"id": "brom", "name": "Brom", "strength": 16, "armor_class": 14, "attack_bonus": 4}
ORC = {"id": "orc", "name": "Orc", "kind": "monster", "strength": 11, "armor_class": 12}

# Lets a test end the page's wait between two polls.
POLL_NOW = """{
  const setTimer = setTimeout, waiting = new Map();
  window.setTimeout = (run, delay, ...rest) => {
    const timer = setTimer(() => { waiting.delete(timer); run(...rest); }, delay);
    if (delay === 1000) waiting.set(timer, run);
    return timer;
  };
  window.pollNow = () => waiting.forEach((run, timer) => { waiting.delete(timer); clearTimeout(timer); run(); });
}"""


class Tab:
    """One tab. Anything that its console calls an error is kept in `errors`."""

    def __init__(self, context, service):
        self.page, self.service = context.new_page(), service
        self.errors, self.sent = [], []
        self.page.set_default_timeout(PATIENCE * 1000)
        self.page.add_init_script(POLL_NOW)
        self.page.on("console", self._note_error)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("request", lambda sent: sent.url.endswith("/actions") and self.sent.append(sent.post_data_json))

    def _note_error(self, message):
        """Chromium asks for a favicon while `reset` has the tab parked, and the refusal can arrive late."""
        if message.type == "error" and not (place := message.location["url"]).endswith("/favicon.ico"):
            self.errors.append(f"{message.text} {place}")

    def open(self, fragment=None):
        self.page.goto(f"{self.service.url}/#{fragment or 'key=' + quote(self.service.key)}")
        return self

    def reset(self):
        """Leaves the page, and forgets all that a test did with this tab."""
        self.page.unroute_all(behavior="ignoreErrors")
        self.page.goto(f"{self.service.url}/web/icons/grappling.svg")  # The same origin, with no script running.
        self.page.evaluate("localStorage.clear()")
        self.page.context.clear_permissions()
        self.errors.clear()
        self.sent.clear()
        return self

    def poll_now(self):
        """Call this after a change made elsewhere, to save up to a second of waiting for the next poll."""
        self.page.evaluate("pollNow()")

    def dice(self, **rolls):
        """Fix the next action's dice, as in `brom_attack=15`."""

        def add_dice(route):
            route.continue_(post_data=json.dumps(route.request.post_data_json | {"dice": dice(**rolls)}))

        self.page.route("**/actions", add_dice, times=1)
        return self

    def lose_replies(self, times):
        """The next actions reach the service, and their replies never come back."""

        def lose(route):
            route.fetch()
            route.abort()

        self.page.route("**/actions", lose, times=times)

    def part(self, name):
        return self.page.locator(
            {"dialog": "dialog >> nth=-1", "bar": ".round-bar", "card": "#log .newest"}.get(name, f"#{name}")
        )

    def button(self, part, name):
        return self.part(part).get_by_role("button", name=name, exact=True)

    def press(self, part, name):
        self.button(part, name).click()

    def play(self, part, name):
        """Press a button that acts, and wait for its card."""
        return self._reply_to(lambda: self.press(part, name))

    def declare(self, menu, value):
        return self._reply_to(lambda: self.page.get_by_label(menu).select_option(value))

    def _reply_to(self, gesture):
        with self.page.expect_response("**/actions") as caught:
            gesture()
        assert caught.value.ok, caught.value.text()
        reply = caught.value.json()
        expect(self.page.locator(f"#log [data-entry='{reply['id']}']").first).to_be_attached()
        return reply

    def load_sample(self, name):
        self.page.get_by_role("button", name=name).click()
        expect(self.part("moves").get_by_role("button", name="Grab")).to_be_visible()

    def pick(self, actor, target):
        self.page.get_by_label("Actor", exact=True).select_option(label=actor)
        self.page.get_by_label("Target", exact=True).select_option(label=target)

    def use_real_dice(self, *names):
        self.press("bar", "Real dice…")
        for name in names:
            self.part("dialog").get_by_label(name).check()
        self.submit("Save")

    def set_modifier(self, to_hit):
        if not self.part("moves").locator("details[open]").count():
            self.part("moves").get_by_text("Snares, magic and modifiers").click()
        self.page.get_by_label("To hit", exact=True).fill(str(to_hit))

    def fill(self, **fields):
        for label, value in fields.items():
            self.part("dialog").get_by_label(label, exact=True).fill(str(value))

    def submit(self, name):
        self.press("dialog", name)
        expect(self.page.locator("dialog")).to_have_count(0)

    def row(self, name):
        return (
            self.part("roster")
            .get_by_role("listitem")
            .filter(has=self.page.locator(".name").get_by_text(name, exact=True))
        )

    def picture(self, description):
        return self.page.get_by_role("img", name=description)

    def allow_failed_requests(self, *causes):
        """Chromium logs every refused request as an error. This drops the expected ones."""
        self.errors[:] = [
            each for each in self.errors if not ("Failed to load" in each and any(c in each for c in causes))
        ]

    def serious_findings(self):
        if not AXE.is_file():
            give_up("axe-core is not installed; run `npm ci` in module_manifest")
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text(encoding="utf-8"))
        # Preloading would fetch the style sheets again from script.
        found = self.page.evaluate("axe.run({resultTypes: ['violations'], preload: false}).then((r) => r.violations)")
        return [
            (each["id"], node["html"], node["failureSummary"])
            for each in found
            if each["impact"] in ("serious", "critical")
            for node in each["nodes"]
        ]


def make_link(tab, kind, says=""):
    tab.page.get_by_role("button", name="Share").click()
    tab.page.get_by_label("Link for").select_option(label=kind)
    tab.press("dialog", "Make link")
    tab.press("dialog", "Show")
    link = tab.page.get_by_role("textbox", name="Link").input_value()
    expect(tab.part("dialog")).to_contain_text(says)
    tab.submit("Close")
    return link.partition("#")[2]


def grab(service, encounter="crypt", **fields):
    """Brom's grab lands, sent by some other program."""
    action = {"type": "grab", "actor": "brom", "target": "orc"}
    return service.act(encounter, action, dice=dice(brom_attack=15), **fields)


def stored(service, encounter="crypt"):
    return service.request("GET", f"/v1/encounters/{quote(encounter)}").json()
