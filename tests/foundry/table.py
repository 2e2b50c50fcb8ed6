"""A game table: the module in real Chromium pages, against the stand-in and a real host.

The host is `table.service`: a running `Service`, or `BuiltIn` for the module's own engine.

with Table(browser, service) as table:
    brand = table.join("brand")
    table.load_dice({"Ogre": {"attack": 1}, "Brand": {"attack": 20}})
    brand.target("Ogre").press("Grab")
    assert table.referee.icons("Ogre") == ["tussle-grappling"]
    service.act(table.encounter, {"type": "release", "actor": table.id("Brand")})
    table.wait_for_feed()
"""

import json
import time
from contextlib import ExitStack, suppress
from functools import cached_property

import requests

from tests.foundry import cast
from tests.foundry.built_in import BuiltIn
from tests.foundry.cast import doc_id
from tests.foundry.seat import Seat
from tests.foundry.server import World
from tests.foundry.tabs import Tabs
from tests.support.patience import PATIENCE

CURSOR = """
    const setting = game.settings.get("tussle", "host") === "built-in" ? "builtInCursor" : "cursor";
    return game.settings.get("tussle", setting);
"""
USED_THE_SERVICE = {"Setting": [{"_id": doc_id("cursor"), "key": "tussle.cursor", "json": "0"}]}
WAS_OFFERED_RULE_SETS = {"Setting": [{"_id": doc_id("offered"), "key": "tussle.ruleSetsOffered", "json": "true"}]}


class Table:
    """`referee` joins, paired with any service, when first used. Leaving the `with` fails if a page had an error."""

    def __init__(self, browser, service, generation=13, world=None, tabs=None):
        self.service, self.generation = service, generation
        self.built_in, self.engine_room = isinstance(service, BuiltIn), None
        history = WAS_OFFERED_RULE_SETS if self.built_in else USED_THE_SERVICE
        self.world = history | (world or cast.world()) | {"generation": generation}
        self.encounter = f"{self.world['id']}.{doc_id('Cave')}"
        self.pairing = None if self.built_in else f"{service.url}/#key={service.key}"
        self._tabs, self._cleanup = tabs or Tabs.of(browser), ExitStack()
        if self.built_in:
            service.table = self
            self._tabs.server.install(service.files)
        self.server, self.channel = self._tabs.server, World(self.world)
        self.server.worlds.append(self.channel)
        self._cleanup.callback(self.channel.close)
        self.seats, self.errors = [], []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        errors = list(self.errors)
        with self._cleanup:
            holders = filter(None, [seat.run("return standIn.holder") for seat in self.seats])
        with suppress(requests.ConnectionError):
            for holder in [] if self.built_in else holders:
                self.service.request("DELETE", f"/v1/lease/{holder}")
        assert not errors, errors

    @cached_property
    def referee(self):
        return self.join("referee")

    @property
    def referees(self):
        return [seat for seat in self.seats if cast.USERS[seat.user]]

    def join(self, user, *, paired=True, beside=None, page=None, referee_first=True, wait=True):
        """Seats one of `cast.USERS`, in a browser of their own or in another tab `beside` a seat. Referees go first.

        Without `wait`, this returns as soon as the module is ready, whatever is still under way.
        """
        if referee_first and not cast.USERS[user]:
            self.referee  # noqa: B018
        if beside:
            page = beside.page.context.new_page()
        elif not page:
            page = self._tabs.borrow(warm=self.built_in and self.service.warm and cast.USERS[user])
            self._cleanup.callback(self._tabs.give_back, page)
        if paired and self.pairing and cast.USERS[user] and not beside:
            page.evaluate("(text) => { localStorage['tussle.pairing'] = JSON.stringify(text); }", self.pairing)
        self._collect_errors(user, page)
        self.channel.set_present(doc_id(user), True)
        page.goto(self.server.origin + self.page_of(user))
        seat = Seat(self, user, page)
        self.seats.append(seat)
        seat.wait_until_ready(wait)
        return seat

    def page_of(self, user):
        return self.server.page_of(self.channel, doc_id(user))

    def disposable_page(self):
        """A tab that no later test will get, for changes that cannot be taken back, such as init scripts."""
        page = self._tabs.new()
        self._cleanup.callback(page.context.close)
        return page

    def _collect_errors(self, user, page):
        listeners = {
            "pageerror": lambda error: self.errors.append(f"{user}: {error.stack}"),
            "console": lambda line: self.errors.append(f"{user}: {line.text}") if _is_fault(line) else None,
        }
        for event, listener in listeners.items():
            page.on(event, listener)
            self._cleanup.callback(page.remove_listener, event, listener)

    def unseat(self, seat):
        self.seats.remove(seat)
        if seat.run("return standIn.enginesStarted"):
            self.engine_room = self._tabs.engine_room(seat.page)
        self._tabs.blank(seat.page)
        if all(other.user != seat.user for other in self.seats):
            self.channel.set_present(doc_id(seat.user), False)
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
        for seat in self.referees:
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
        players = {doc_id(user) for user, referee in cast.USERS.items() if not referee}
        sent = [message for message in self.channel.messages if players & {*message.get("recipients", players)}]
        return json.dumps(sent, ensure_ascii=False)

    def back_up(self):
        """The world as it stands, from which another table can start."""
        return self.seats[0].run("return standIn.backUp()")

    def clicks(self):
        return sum(seat.run("return standIn.clicks") for seat in self.seats)

    def wait_for(self, condition, what="the condition"):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert not self.errors, self.errors
            assert time.monotonic() < deadline, f"waited {PATIENCE} s for {what}"
            time.sleep(0.02)

    def settle(self):
        """Waits until every page has read every message and has nothing under way, and none has sent a new one."""
        sent = None
        while sent != len(self.channel.messages):
            sent = len(self.channel.messages)
            for seat in self.seats:
                seat.page.evaluate("(wait) => standIn.atRest(...wait)", [sent, PATIENCE * 1000])
        assert not self.errors, self.errors

    def wait_for_feed(self):
        """Waits until Foundry has shown all that the service has done, as after another tool's action or an outage."""
        latest = self.service.request("GET", "/v1/changes?after=now").json()["cursor"]

        def shown():
            for seat in self.referees:
                seat.run("standIn.beat()")
            self.settle()
            return self.seats[0].run(CURSOR) >= latest

        self.wait_for(shown, "Foundry to follow the feed")
        self.settle()


def _is_fault(line):
    """The browser also logs each refused or failed request as an error, and those the tests cause on purpose."""
    return line.type == "error" and line.text.startswith("Tussle")
