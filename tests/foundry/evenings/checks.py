"""What has to hold after every step of a random evening. Expectations come from the service's feed and the steps."""

from tests.foundry.cast import doc_id
from tests.foundry.evenings.steps import SCENES, combatant_id
from tests.foundry.evenings.tracker import Tracker
from tussle.rules.statuses import LASTING_CONDITIONS, RECORDS

STOPPING = {name for name, status in RECORDS.items() if status.stops}

NEW_NOTICES = "return standIn.notices.splice(0)"
PLAYERS_VIEW = """
    const fresh = [...document.querySelectorAll("#chat > li")].filter(({ id }) => !standIn[id]);
    for (const { id } of fresh) standIn[id] = true;
    const panel = document.getElementById("tussle-panel").textContent;
    return { notices: standIn.notices.splice(0), chat: fresh.map((item) => item.innerHTML), panel };
"""
TOKENS = """
    const { whyStuck } = await import("/modules/tussle/scripts/world/sheets.js");
    const { idOf } = game.modules.get("tussle").api;
    const skulls = game.combats.contents.flatMap((combat) => combat.combatants.filter(({ defeated }) => defeated));
    return game.scenes.contents.flatMap((scene) => scene.tokens.map((token) => ({
      id: idOf(token),
      scene: scene.name,
      hidden: token.hidden,
      icons: token.actor.effects.filter(({ drawn }) => drawn).map(({ statuses }) => [...statuses][0]),
      points: token.actor.system.hp,
      skull: skulls.some((entry) => entry.token === token),
      stuck: whyStuck(token),
    })));
"""


class Checks:
    def __init__(self, evening):
        self.evening, self.table = evening, evening.table
        self.cursor, self.results = self._get("/v1/changes?after=now")["cursor"], {}
        self.fights = {scene: {"tokens": {}, "paused": False} for scene in SCENES}
        self.trackers = {scene: Tracker() for scene in SCENES}
        self.witness = evening.players["Brand"]
        self.full = {token["id"]: token["points"]["max"] for token in self.witness.run(TOKENS)}
        self.points, self.wounds = dict(self.full), {}
        self.conditions, self.put_on = {}, set()
        self.was_hidden = set(evening.hidden)

    def _get(self, path):
        return self.table.service.request("GET", path).json()

    def after(self, step):
        results = self._new_results() if self.evening.listening else []
        views = {seat: seat.run(PLAYERS_VIEW) for seat in self.evening.players.values()}
        notices = {seat: seat.run(NEW_NOTICES) for seat in self.evening.referees}
        notices |= {seat: view["notices"] for seat, view in views.items()}
        tokens = self.witness.run(TOKENS)
        print("   ", [(each["action"]["type"], each["outcome"]) for each in results], [*filter(None, notices.values())])

        self._no_faults(notices)
        self._questions_go_to_whoever_acted(step)
        self._rounds(step, results, notices)
        self._hit_points(step, results, tokens)
        self._icons(step, results, tokens)
        self._movement(tokens)
        self._secrets(views, tokens)

    def _new_results(self):
        results, more = [], True
        while more:
            page = self._get(f"/v1/changes?after={self.cursor}")
            results += page["changes"]
            self.cursor, more = page["cursor"], page["more"]
        for result in results:
            result["scene"] = next(scene for scene in SCENES if result["encounter"].endswith(doc_id(scene)))
            tokens = {who: token for who, token in result["tokens"].items() if not token["left"]}
            self.fights[result["scene"]] = {"tokens": tokens, "paused": result["paused"]}
            self.results[result["id"]] = result
        self.evening.statuses = {who: self._statuses(who) for who in self.full}
        return results

    def _in_fights(self, who):
        return [fight["tokens"][who] for fight in self.fights.values() if who in fight["tokens"]]

    def _statuses(self, who):
        return {status for token in self._in_fights(who) for status in token["statuses"]}

    def _no_faults(self, notices):
        assert not [notice for each in notices.values() for notice in each if "met an error" in notice or "[" in notice]

    def _questions_go_to_whoever_acted(self, step):
        if step.seat in self.evening.referees:
            assert {user for user, _ in step.asked} <= {step.seat.user}

    def _rounds(self, step, results, notices):
        for scene, tracker in self.trackers.items():
            here = [result for result in results if result["scene"] == scene]
            tracker.follow(step if step.scene == scene else None, here, self.evening.rounds[scene], notices)

    def _hit_points(self, step, results, tokens):
        """A wound is lost hit points, which an undo gives back up to the value that they fell from."""
        if step.kind == "set_hit_points" and step.details:
            who = step.details["target"]
            self.points[who] = -(-self.full[who] * round(10 * step.details["share"]) // 10)
        if step.kind == "apply_damage" and step.details:
            self._wound(self.results[step.details["result"]], step.details["target"], step.agrees)
        for result in results:
            for who, (before, lost) in self.wounds.pop(result.get("undoes_id"), {}).items():
                self.points[who] = max(self.points[who], min(self.points[who] + lost, before))
            for who in result["tokens"] if self.evening.automatic else ():
                self._wound(result, who, step.agrees)
        assert {each["id"]: each["points"]["value"] for each in tokens}.items() <= self.points.items()

    def _wound(self, result, who, agrees):
        damage, before = result["tokens"][who]["damage"], self.points[who]
        if damage > 0 and (agrees or not 0 < before <= damage):
            self.points[who] = max(0, before - damage)
            self.wounds.setdefault(result["id"], {})[who] = (before, before - self.points[who])

    def _icons(self, step, results, tokens):
        """Outside every fight, a creature shows the lasting conditions that it left with."""
        for result in results:
            for who in result["tokens"]:
                if not result["tokens"][who]["left"]:
                    self.conditions[who] = set(result["tokens"][who]["statuses"]) & set(LASTING_CONDITIONS)
        if step.kind == "put_icon_on":
            self.put_on.add((step.details["target"], step.details["status"].removeprefix("tussle-")))
        for token in tokens if self.evening.listening else ():
            who, icons = token["id"], [icon.removeprefix("tussle-") for icon in token["icons"]]
            due = self._statuses(who) if self._in_fights(who) else self.conditions.get(who, set())
            # An icon that is put on by hand joins the fight once its creature is in one, up, and not in a pause.
            waiting = {status for owner, status in self.put_on if owner == who and status in icons} - due
            self.put_on = {each for each in self.put_on if each[0] != who} | {(who, status) for status in waiting}
            assert set(icons) - waiting == due, token
            if step.kind == "take_icon_off" and step.details.get("target") == who and self._may_end(step):
                assert step.details["status"] not in icons, token

    def _may_end(self, step):
        return step.seat in self.evening.referees and not any(fight["paused"] for fight in self.fights.values())

    def _movement(self, tokens):
        for token in (token for token in tokens if not token["hidden"]):
            icons = {icon.removeprefix("tussle-") for icon in token["icons"]}
            assert not token["stuck"] or icons & STOPPING or token["points"]["value"] <= 0 or token["skull"], token
            if self.evening.listening:
                held_fast = [each for each in self._in_fights(token["id"]) if not each["can_move"]]
                assert bool(token["stuck"]) <= bool(held_fast), token
                assert token["stuck"] or not any(STOPPING.intersection(each["statuses"]) for each in held_fast), token

    def _secrets(self, views, tokens):
        """A token that was hidden before the step and after it is not named, by either of its names or by its id."""
        hidden, self.was_hidden = self.was_hidden & self.evening.hidden, set(self.evening.hidden)
        ids = [combatant_id(scene, name) for scene in SCENES for name in hidden]
        here = self.fights[self.evening.scene]["tokens"]
        aliases = {here[who]["public_name"] for who in ids if who in here}
        stopped = [token["stuck"] or "" for token in tokens if token["id"].startswith("Actor.")]
        for view in views.values():
            told = " ".join([*view["chat"], *view["notices"], view["panel"], *stopped])
            assert not [name for name in (*hidden, *aliases) if name in told], view
