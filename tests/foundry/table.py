"""A game table: the module as the service ships it, in real Chromium pages, against the stand-in and a real service.

with Table(browser, service) as table:
    brand = table.join("brand")
    table.load_dice({"Ogre": {"attack": 1}, "Brand": {"attack": 20}})
    brand.target("Ogre").press("Grab")
    assert table.referee.icons("Ogre") == ["tussle-grappling"]
    service.act(table.encounter, {"type": "release", "actor": table.id("Brand")})
    table.wait_for_feed()
"""

import io
import json
import time
import zipfile
from contextlib import suppress
from functools import cached_property

import requests

from tests.foundry import cast
from tests.foundry.cast import doc_id
from tests.foundry.seat import Seat
from tests.foundry.server import WorldServer

PATIENCE = 30


class Table:
    """`referee` joins, paired, when first used. Leaving the `with` block fails if any page had an error."""

    def __init__(self, browser, service, generation=13, world=None):
        self.browser, self.service, self.generation = browser, service, generation
        self.world = (world or cast.world()) | {"generation": generation}
        self.encounter = f"{self.world['id']}.{doc_id('Cave')}"
        self.pairing = f"{service.url}/#key={service.key}"
        self.server = WorldServer(self.world, _installed_module(service))
        self.seats, self.errors, self._contexts = [], [], []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        errors = list(self.errors)
        holders = filter(None, [seat.run("return standIn.holder") for seat in self.seats])
        for context in self._contexts:
            context.close()
        self.server.close()
        with suppress(requests.ConnectionError):
            for holder in holders:
                self.service.request("DELETE", f"/v1/lease/{holder}")
        assert not errors, errors

    @cached_property
    def referee(self):
        return self.join("referee")

    def join(self, user, *, paired=True, beside=None):
        """Opens a browser for one of `cast.USERS`, or another tab `beside` a seat. The referee comes first."""
        if not cast.USERS[user]:
            self.referee  # noqa: B018
        context = beside.page.context if beside else self.new_browser(paired and cast.USERS[user])
        return self.seat(user, context.new_page(), f"http://localhost:{self.server.port}")

    def new_browser(self, paired=False):
        context = self.browser.new_context(viewport={"width": 1280, "height": 800})
        context.set_default_timeout(PATIENCE * 1000)
        if paired:
            context.add_init_script(f"localStorage['tussle.pairing'] ??= {json.dumps(json.dumps(self.pairing))}")
        self._contexts.append(context)
        return context

    def seat(self, user, page, origin):
        page.on("pageerror", lambda error: self.errors.append(f"{user}: {error.stack}"))
        page.on("console", lambda line: self.errors.append(f"{user}: {line.text}") if _is_fault(line) else None)
        self.server.set_present(doc_id(user), True)
        page.goto(f"{origin}/stand_in/index.html?user={doc_id(user)}")
        seat = Seat(self, user, page)
        self.seats.append(seat)
        seat.wait_until_ready()
        return seat

    def unseat(self, seat):
        self.seats.remove(seat)
        seat.page.goto(f"http://localhost:{self.server.port}/world.json")
        if all(other.user != seat.user for other in self.seats):
            self.server.set_present(doc_id(seat.user), False)
        self.settle()

    def id(self, name):
        """The combatant id by which the service, and so any other tool, knows a token of the first scene."""
        token = next(token for token in self.world["Scene"][0]["tokens"] if token["name"] == name)
        return f"Actor.{token['actorId']}" if token["actorLink"] else f"Scene.{doc_id('Cave')}.Token.{token['_id']}"

    def dice(self, faces):
        """`{"Brand": {"attack": 20, "binding": [3, 4]}}` as the API's `dice`."""
        return [
            {"by": self.id(name), "for": purpose, "faces": face if isinstance(face, list) else [face]}
            for name, rolls in faces.items()
            for purpose, face in rolls.items()
        ]

    def load_dice(self, faces):
        """Fixes the dice of the next action that Foundry sends."""
        for seat in self.seats:
            if cast.USERS[seat.user]:
                seat.run("standIn.dice = dice", dice=self.dice(faces))

    def state(self):
        return self.service.request("GET", f"/v1/encounters/{self.encounter}").json()

    def token(self, name):
        """What the service holds of a token."""
        return self.state()["tokens"][self.id(name)]

    def log(self):
        """The service's entries for this scene, but for those that only brought stats up to date."""
        page = self.service.request("GET", f"/v1/encounters/{self.encounter}/log?limit=100").json()
        return [entry for entry in page.get("entries", []) if entry["action"]["type"] != "setup"]

    def actions(self):
        return [entry["action"]["type"] for entry in self.log()]

    def everything_sent_to_players(self):
        return json.dumps(self.server.messages, ensure_ascii=False)

    def clicks(self):
        return sum(seat.run("return standIn.clicks") for seat in self.seats)

    def wait_for(self, condition, what="the condition"):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert not self.errors, self.errors
            assert time.monotonic() < deadline, f"waited {PATIENCE} s for {what}"
            time.sleep(0.02)

    def settle(self):
        """Waits until no page has a request open or a message unread, and none has started anything new."""
        samples = []

        def at_rest():
            sent = len(self.server.messages)
            now = [seat.page.evaluate("standIn.activity") for seat in self.seats]
            samples.append(now if all(not page["pending"] and page["seen"] == sent for page in now) else None)
            return samples[-1] is not None and samples[-3:] == [now] * 3

        self.wait_for(at_rest, "the table to come to rest")

    def wait_for_feed(self):
        """Waits until Foundry has shown all that the service has done, as after another tool's action or an outage."""
        latest = self.service.request("GET", "/v1/changes?after=now").json()["cursor"]
        shown = "return game.settings.get('tussle', 'cursor')"
        self.wait_for(lambda: self.seats[0].run(shown) >= latest, "Foundry to follow the feed")
        self.settle()


def _installed_module(service):
    with zipfile.ZipFile(io.BytesIO(service.request("GET", "/foundry/tussle.zip").content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _is_fault(line):
    """The browser also logs each refused or failed request as an error, and those the tests cause on purpose."""
    return line.type == "error" and line.text.startswith("Tussle")
