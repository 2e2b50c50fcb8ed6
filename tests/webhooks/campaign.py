"""A campaign and its webhooks, reached through an `Api` or a `Service`."""

from tests.support.service import wait_until
from tussle.store import campaigns, keys

SECRET_NAME = "Doppelganger"
BROM = {"id": "brom", "name": "Brom", "strength": 16, "attack_bonus": 3}
FOE = {"id": "foe", "name": SECRET_NAME, "public_name": "Stranger", "kind": "monster", "strength": 5}
FOE |= {"armor_class": 13, "counters": False}
BROM_WINS = [
    {"by": "brom", "for": "attack", "faces": [18]},
    {"by": "foe", "for": "attack", "faces": [2]},
    {"by": "brom", "for": "binding", "faces": [6]},
    {"by": "brom", "for": "damage", "faces": [3]},
]


class Campaign:
    def __init__(self, served, key=None):
        self.served, self.key = served, key

    def another(self, name):
        with self.served.store.write() as connection:
            campaigns.ensure(connection, name)
            return Campaign(self.served, keys.make(connection, name, "referee", "")["key"])

    def request(self, method, path, body=None):
        """The status and the JSON."""
        response = self.served.request(method, f"/v1/{path}", key=self.key, json=body)
        if response.status_code == 204:
            return 204, None
        return response.status_code, response.json() if callable(response.json) else response.json

    def call(self, method, path, body=None):
        status, document = self.request(method, path, body)
        assert status < 300, document
        return document

    def add(self, url, **more):
        return Hook(self, self.call("POST", "webhooks", {"url": url, **more}))

    def act(self, action, encounter="crypt", **beside):
        return self.call("POST", f"encounters/{encounter}/actions", {"action": action, **beside})

    def pass_rounds(self, count=1):
        return [self.act({"type": "end_round"}) for _ in range(count)]

    def grab(self, brom=None, **beside):
        action = {"type": "grab", "actor": "brom", "target": "foe"}
        return self.act(action, combatants=[BROM | (brom or {}), FOE], dice=BROM_WINS, **beside)

    def win_round(self, **beside):
        return self.act({"type": "end_round"}, dice=BROM_WINS, **beside)

    def grab_pin_and_throw(self):
        """Four actions, of which the second pins and the fourth throws."""
        intent = {"type": "declare", "actor": "brom", "target": "foe", "intent": "throw"}
        return [self.grab(), self.win_round(), self.act(intent), self.win_round()]


class Hook:
    def __init__(self, campaign, made):
        self.campaign, self.made, self.path = campaign, made, f"webhooks/{made['id']}"

    def listed(self):
        return next(each for each in self.campaign.call("GET", "webhooks")["webhooks"] if each["id"] == self.made["id"])

    def change(self, **changes):
        return self.campaign.call("PATCH", self.path, changes)

    def test(self):
        return self.campaign.call("POST", f"{self.path}/test")

    def failures(self):
        return self.campaign.call("GET", f"{self.path}/failures")["failures"]

    def replay(self):
        return self.campaign.call("POST", f"{self.path}/replay")["queued"]

    def drained(self):
        """Its listing, once nothing waits."""
        return wait_until(lambda: (now := self.listed())["waiting"] == 0 and now, what="the outbox to empty")

    def first_failure(self):
        return wait_until(self.failures, what="a failure")[0]
