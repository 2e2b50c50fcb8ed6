"""The engine's Python half in this process, with its chunks in a dict, and evenings of play to give it."""

import json
import random
import string

from tests.support.fights import WEIGHTS, Chooser, Fight
from tussle.browser.engine import Engine
from tussle.rules import Roller, RulesError

# No `end_fight` or `remove`, so every combatant stays in the stored state for ever.
_PLAY = {kind: weight for kind, weight in WEIGHTS.items() if kind not in ("end_fight", "remove")}


class KeptEngine:
    def __init__(self, folder, chunks=None):
        self.engine, self.chunks, self.written = Engine(folder), dict(chunks or {}), []
        self.reload()

    @property
    def stored_bytes(self):
        return sum(map(len, self.chunks.values()))

    def reload(self):
        self.engine.load([{"number": number, "text": text} for number, text in self.chunks.items()])

    def keep(self, result):
        if chunk := result.get("chunk"):
            assert chunk["number"] == max(self.chunks, default=0) + 1
            self.chunks = {number: text for number, text in self.chunks.items() if number >= chunk["oldest"]}
            self.chunks[chunk["number"]] = chunk["text"]
            self.written.append(len(chunk["text"]))
        return result

    def send(self, method, path, body=None, **headers):
        """The status and the JSON of the reply."""
        result = self.keep(
            self.engine.answer(method, path, headers, b"" if body is None else json.dumps(body).encode())
        )
        return result["status"], json.loads(result["body"] or "null")

    def get(self, path):
        status, reply = self.send("GET", path)
        assert status == 200, reply
        return reply

    def act(self, encounter, action, **beside):
        status, reply = self.send("POST", f"/v1/encounters/{encounter}/actions", {"action": action, **beside})
        assert status == 200, reply
        return reply

    def play(self, requests):
        for encounter, key, body in requests:
            status, reply = self.send("POST", f"/v1/encounters/{encounter}/actions", body, **{"Idempotency-Key": key})
            assert status == 200, reply


def scene_fight(seed, actions, combatants=8):
    """The encounter, key and body of each request, with ids and stats as the Foundry module sends them."""
    chance = random.Random(seed)

    def random_id(length=16):
        return "".join(chance.choices(string.ascii_letters + string.digits, k=length))

    scene, chooser, fight = f"Scene.{random_id()}", Chooser(seed, weights=_PLAY), Fight()
    chooser.ids, chooser.ghostliness = [f"{scene}.Token.{random_id()}" for _ in range(combatants)], 0
    sheets = {who: chooser.combatant(who) | {"name": f"Bandit {random_id(5)}"} for who in chooser.ids}
    while actions:
        action = chooser.action(fight.position)
        involved = dict.fromkeys(action[party] for party in ("actor", "target") if party in action)
        sent = involved if involved and fight.encounter.sheets else sheets
        body = {"action": action, "combatants": [sheets[who] for who in sent]}
        try:
            rolls = fight.send(body, Roller(seed=chance.getrandbits(32))).rolls
        except RulesError:
            continue
        body["dice"] = [{"by": roll.by, "for": roll.purpose, "faces": [*roll.faces]} for roll in rolls]
        actions -= 1
        yield f"world.{scene}", random_id(32), body
