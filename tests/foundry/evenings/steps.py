"""What happens in a random evening. Steps call the module and Foundry's documents, which is cheaper than clicking."""

import random
from dataclasses import dataclass, field

from tests.foundry import cast
from tests.foundry.cast import doc_id
from tussle.rules.statuses import LASTING_CONDITIONS

SCENES = ("Cave", "Road")
PLAYERS = {"Brand": "brand", "Cora": "cora"}
MONSTERS = {"Cave": {"Ogre": "Ogre", "Lurker": "Bandit"}, "Road": {"Robber": "Bandit", "Stalker": "Bandit"}}
HIDDEN_AT_FIRST = ("Lurker", "Stalker")
BYSTANDER = "Drunk"
SEIZING_ATTACK = {"damage": "1d4", "each_round": "1d4", "binding": "2d4", "limbs": 2}

# Starts a command without waiting for it, since it may ask a question. A refusal is shown, as a macro would show it.
START = """
    const { api } = game.modules.get("tussle");
    const { reporting } = await import("/modules/tussle/scripts/refusal.js");
    const combat = game.combats.get(combatId);
    standIn.skipTime(600);
    standIn.dice = dice;
"""
ANSWER = """
    const question = document.querySelector(".application:not(#tussle-panel):not(#tussle-connection)");
    if (!question) return null;
    const buttons = [...question.querySelectorAll("footer button")];
    const button = agrees ? buttons.at(lethal && question.ariaLabel === "Suffocating" ? 1 : 0) : null;
    (button ?? question.querySelector("[aria-label=Close]")).click();
    return question.ariaLabel;
"""


def token_id(scene, name):
    return f"{scene} {name}" if name in PLAYERS else name


def combatant_id(scene, name):
    return f"Actor.{doc_id(name)}" if name in PLAYERS else f"Scene.{doc_id(scene)}.Token.{doc_id(name)}"


def _token(scene, name, column):
    actor = MONSTERS[scene].get(name, name)
    fields = {"name": name, "hidden": name in HIDDEN_AT_FIRST}
    return cast.token(token_id(scene, name), actor, column, 5, linked=name in PLAYERS) | fields


def world():
    """The two characters have a token on each scene. Monsters have a stated Strength, so that no die is unseeded."""
    data = cast.world()
    for actor in data["Actor"]:
        if actor["type"] == "monster":
            actor["flags"] = {"tussle": {"corrections": {"strength": [9]}}}
        if actor["name"] == "Ogre":
            actor["flags"]["tussle"]["corrections"]["seizing_attack"] = [SEIZING_ATTACK]
    for scene in data["Scene"]:
        names = [*PLAYERS, *MONSTERS[scene["name"]], *([BYSTANDER] if scene["name"] == "Cave" else [])]
        scene["tokens"] = [_token(scene["name"], name, 4 + column) for column, name in enumerate(names)]
    return data


@dataclass
class Step:
    kind: str
    scene: str
    seat: object = None
    details: dict = field(default_factory=dict)
    agrees: bool = True  # Whether its questions were answered with yes, or closed.
    asked: list = field(default_factory=list)  # Each question's user and title.

    def __str__(self):
        return f"{self.kind} on {self.scene} by {self.seat and self.seat.user}: {self.details} {self.asked or ''}"


class Evening:
    def __init__(self, table, seed):
        self.table, self.random = table, random.Random(seed)
        self.referees, self.unpaired = [table.referee], None
        self.players = {name: table.join(user) for name, user in PLAYERS.items()}
        self.scene, self.service_up, self.statuses = "Cave", True, {}
        self.present = {scene: [*PLAYERS, *MONSTERS[scene]] for scene in SCENES}
        self.hidden, self.rounds = set(HIDDEN_AT_FIRST), dict.fromkeys(SCENES)
        self.automatic = self.random.random() < 0.6
        self._spare = {"outage": 1, "reload": 1, "second_referee": 1, "referee_leaves": 1, "delete": 2}
        settings = {"damage": "automatic" if self.automatic else "button"}
        settings["rounds"] = self.random.choice(["resolve", "resolve", "resolve", "pause"])
        for setting, value in settings.items():
            table.referee.set(setting, value)
        for seat in table.seats:
            self._watch(seat)
        for seat in self.players.values():
            seat.do("await game.modules.get('tussle').api.panel()")

    def _watch(self, seat):
        """Views the evening's scene. Nothing is laid out or painted, which would be much of an evening's cost."""
        seat.run("document.body.style.display = 'none'; standIn.view(game.scenes.get(id))", self.scene)

    @property
    def listening(self):
        """Whether some referee's browser can reach the fights."""
        return self.service_up and any(seat is not self.unpaired for seat in self.referees)

    def play(self, count):
        for _ in range(count):
            weights = self._weights()
            yield self._take(*self.random.choices(list(weights), list(weights.values())))
        while not self.listening:
            yield self._take("recovery")

    def _weights(self):
        wrestling = any("grappling" in self.statuses.get(self._id(name), ()) for name in self.present[self.scene])
        weights = {"act": 8 if wrestling else 30, "take_icon_off": 3, "set_hit_points": 1.5}
        if self.referees:
            weights |= {"undo": 3, "end_round": 3, "advance": 8, "rewind": 2, "restart": 0.6, "end_combat": 0.4}
            weights |= {"end_fight": 1, "hide": 2, "delete": 0.8, "change_scene": 1.5, "skull": 0.7, "rule": 1.5}
            weights |= {"other_combat": 0.6, "apply_damage": 0 if self.automatic else 2, "put_icon_on": 0.7}
            weights |= {"reload": 0.5, "second_referee": 0.7, "referee_leaves": 0.5}
        if self.listening:
            weights["outage"] = 0.5
        else:
            weights |= {"act": 1, "recovery": 7}
        idle = set() if self._marked() else {"take_icon_off"}
        idle |= set() if self.rounds[self.scene] else {"rewind", "restart", "end_combat", "skull", "other_combat"}
        return {kind: weight for kind, weight in weights.items() if self._spare.get(kind, 1) and kind not in idle}

    def _marked(self):
        return [name for name in self.present[self.scene] if self.statuses.get(self._id(name))]

    def _take(self, kind):
        if kind in self._spare:
            self._spare[kind] -= 1
        seat = self.random.choice(self.referees) if self.referees else None
        step = Step(kind, self.scene, seat, agrees=self.random.random() < 0.8)
        getattr(self, kind)(step)
        self.table.settle()
        self._hear_refusals()
        self._answer_questions(step)
        self._hear_refusals()
        return step

    def _hear_refusals(self):
        """A browser that relays its orders waits a moment before it believes that no referee can take one."""
        if not self.listening:
            for seat in self.table.seats:
                seat.do("standIn.skipResends()")

    def _answer_questions(self, step):
        lethal = self.random.random() < 0.5
        for seat in self.referees:
            while title := seat.run(ANSWER, agrees=step.agrees, lethal=lethal):
                step.asked.append((seat.user, title))
                self.table.settle()

    def _id(self, name):
        return combatant_id(self.scene, name)

    def _anyone(self):
        return self.random.choice(self.present[self.scene])

    def _owner_or_referee(self, step, name):
        """Returns false if nobody who may act for that creature is at the table."""
        if name in PLAYERS and (not step.seat or self.random.random() < 0.6):
            step.seat = self.players[name]
        return step.seat is not None

    def _dice(self, action):
        """Whoever acts mostly hits, and is seldom countered."""
        dice = []
        if action and self.random.random() < 0.8:
            sure = ((action.get("actor"), 20), (action.get("target"), 1))
            dice += [{"by": who, "for": "attack", "faces": [face]} for who, face in sure if who]
        for name in (*PLAYERS, *MONSTERS[self.scene]):
            for _ in range(3):
                faces = {
                    "attack": [self.random.choice([2, 9, 17, 19, 20])],
                    "effect": [self.random.randint(3, 6)],
                    "binding": [self.random.randint(2, 4) for _ in range(2 if name == "Ogre" else 1)],
                    "damage": [self.random.randint(1, 2)],
                    "stray": [1],
                }
                dice += [{"by": self._id(name), "for": purpose, "faces": each} for purpose, each in faces.items()]
        return dice

    def _start(self, step, command, name=None, **values):
        step.details |= values | ({"name": name} if name else {})
        dice, token = self._dice(values.get("action")), name and token_id(self.scene, name)
        for seat in self.referees:
            if seat is not step.seat:
                seat.run("standIn.dice = dice", dice=dice)
        script = f"{START} reporting(async () => {{ {command} }});"
        step.seat.run(script, token, dice=dice, combatId=doc_id(f"{self.scene} combat"), **values)

    def act(self, step):
        actor, target = self.random.sample(self.present[self.scene], 2)
        if not self._owner_or_referee(step, actor):
            return
        statuses = self.statuses.get(self._id(actor), ())
        actions = [{"type": "grab"}] * 5 + [{"type": "attack"}] * 2
        actions += [{"type": "maneuver", "maneuver": name} for name in ("trip", "choke", "bearhug", "tackle")]
        if target in self.hidden and step.seat not in self.referees:
            step.seat = self.referees[0] if self.referees else step.seat
        actions += self._additions(actor, target)
        action = self.random.choice(actions) | {"target": self._id(target)}
        conditions = [status for status in statuses if status in LASTING_CONDITIONS and status not in ("dead", "tied")]
        if conditions and self.random.random() < 0.4:
            action = {"type": "recover", "condition": self.random.choice(conditions)}
        elif {"seized", "snared", "tied"}.intersection(statuses) and self.random.random() < 0.3:
            action = {"type": "break_free"}
        elif "grappling" in statuses and self.random.random() < 0.5:
            intent = {"type": "declare", "intent": self.random.choice(["bind", "escape", "hold", "harm", "throw"])}
            action = self.random.choice([intent, intent, {"type": "release"}])
        self._start(step, "await api.act(action)", action=action | {"actor": self._id(actor)})

    def _additions(self, actor, target):
        """Tussle's own actions, where they are likely to be allowed."""
        theirs = self.statuses.get(self._id(target), set())
        actions = [{"type": "seize"}] * 9 if actor == "Ogre" else [{"type": "snare", "binding": "1d4"}]
        actions += [{"type": "free"}] * 8 if theirs & {"seized", "snared", "tied"} else []
        actions += [{"type": "tie_up"}] * 12 if theirs & {"pinned", "unconscious"} else []
        return actions + ([{"type": "carry"}] * 16 if theirs & {"tied", "unconscious", "dead"} else [])

    def rule(self, step):
        rulings = [{"binding": 30}, *({"add": [condition]} for condition in LASTING_CONDITIONS)]
        action = {"type": "adjust", "target": self._id(self._anyone())} | self.random.choice(rulings)
        self._start(step, "await api.act(action)", action=action)

    def undo(self, step):
        self._start(step, "await api.undo()")

    def end_round(self, step):
        self._start(step, "await api.endRound()")

    def end_fight(self, step):
        self._start(step, "await api[macro]()", macro=self.random.choice(["endFight", "clearAll"]))

    def advance(self, step):
        if self.rounds[self.scene] is None:
            names = [token_id(self.scene, name) for name in self.present[self.scene]]
            self._create_combat(step.seat, f"{self.scene} combat", names)
            self.rounds[self.scene] = 0
        elif self.rounds[self.scene] and self.random.random() < 0.15:
            step.seat = self.random.choice(list(self.players.values()))
        step.details["round"] = self.rounds[self.scene]
        self.rounds[self.scene] += 1
        self._start(step, "await combat.nextRound()")

    def _create_combat(self, seat, name, tokens, round=0):
        combatants = [{"_id": doc_id(each), "tokenId": doc_id(each), "sceneId": doc_id(self.scene)} for each in tokens]
        data = {"_id": doc_id(name), "round": round, "combatants": combatants}
        seat.do("await getDocumentClass('Combat').create(data, { keepId: true })", data=data)

    def rewind(self, step):
        self.rounds[self.scene] -= 1
        self._start(step, "await combat.previousRound()")

    def restart(self, step):
        self.rounds[self.scene], step.details["round"] = 1, 0
        self._start(step, "await combat.update({ round: 0 }); await combat.nextRound()")

    def end_combat(self, step):
        self.rounds[self.scene] = None
        self._start(step, "await combat.delete()")

    def other_combat(self, step):
        """A bystander's own combat begins, advances and ends while the wrestlers' is running."""
        if self.scene == "Cave":
            self._create_combat(step.seat, "Other", [BYSTANDER], round=1)
            for command in ("nextRound()", "update({ round: 0 })"):
                step.seat.do(f"await game.combats.get(id).{command}", "Other")
            step.seat.run("await game.combats.get(id).delete()", "Other")

    def skull(self, step):
        toggle = "const entry = combat.combatants.get(id); await entry?.update({ defeated: !entry.defeated })"
        self._start(step, toggle, self._anyone())

    def apply_damage(self, step):
        script = """
            const buttons = [...document.querySelectorAll("[data-tussle-damage]:enabled")];
            const button = buttons[Math.floor(chance * buttons.length)];
            const card = button && game.messages.get(button.closest("li").id.slice(8)).getFlag("tussle", "card");
            button?.click();
            return button ? { result: card.action, target: button.dataset.tussleDamage } : {};
        """
        chance = self.random.random()
        if self.listening:
            step.details = step.seat.run(script, chance=chance)

    def set_hit_points(self, step):
        name, share = self._anyone(), self.random.choice([0, 0.2, 1, 1])
        if self._owner_or_referee(step, name):
            update = "await token.actor.update({ 'system.hp.value': Math.ceil(token.actor.system.hp.max * share) })"
            self._start(step, update, name, share=share, target=self._id(name))

    def take_icon_off(self, step):
        if self._owner_or_referee(step, name := self.random.choice(self._marked())):
            status = self.random.choice(sorted(self.statuses[self._id(name)]))
            remove = "await token.actor.effects.find((each) => each.flags.tussle?.status === status)?.delete()"
            self._start(step, remove, name, status=status, target=self._id(name))

    def put_icon_on(self, step):
        name, status = self._anyone(), self.random.choice(["prone", "tussle-crippled"])
        toggle = "await token.actor.toggleStatusEffect(status, { active: true })"
        self._start(step, toggle, name, status=status, target=self._id(name))

    def hide(self, step):
        name = self.random.choice([name for name in self.present[self.scene] if name not in PLAYERS] or [None])
        if name:
            self.hidden ^= {name}
            self._start(step, "await token.update({ hidden })", name, hidden=name in self.hidden)

    def delete(self, step):
        if len(self.present[self.scene]) > 2:
            self.present[self.scene].remove(name := self._anyone())
            self._start(step, "await token.delete(); await combat?.combatants.get(id)?.delete()", name)

    def change_scene(self, step):
        self.scene = step.scene = SCENES[1 - SCENES.index(self.scene)]
        for seat in self.table.seats:
            self._watch(seat)
        for name in [name for name in PLAYERS if name not in self.present[self.scene]]:
            self.present[self.scene].append(name)
            create = "await canvas.scene.createEmbeddedDocuments('Token', [data], { keepId: true })"
            step.seat.do(create, data=_token(self.scene, name, 2))
        if self.random.random() < 0.5:
            activate = "for (const scene of game.scenes) await scene.update({ active: scene === canvas.scene })"
            self._start(step, activate, activated=True)

    def reload(self, step):
        step.seat.reload()
        self._watch(step.seat)

    def outage(self, step):
        self.table.service.kill()
        self.service_up = False

    def second_referee(self, step):
        paired = self.random.random() < 0.6 or self.table.built_in
        step.details["paired"] = paired
        self._seat_referee("assistant", paired)

    def _seat_referee(self, user, paired=True):
        seat = self.table.join(user, paired=paired)
        self._watch(seat)
        self.referees.append(seat)
        self.unpaired = self.unpaired if paired else seat

    def referee_leaves(self, step):
        first = self.referees.pop(0)
        first.leave()
        step.seat = None
        self._catch_up()

    def recovery(self, step):
        if not self.service_up:
            self.table.service.start()
            self.service_up = True
        if not self.listening:
            self._seat_referee("referee")
        self._catch_up()

    def _catch_up(self):
        """Skips the wait for the next claim of the lease."""
        if self.listening:
            for seat in self.referees:
                seat.do("standIn.skipTime(3000); standIn.beat()")
            self.table.wait_for_feed()
            self.table.wait_for(self._is_synced, "a referee's tab to compare every scene with the service")
            self.table.settle()

    def _is_synced(self):
        queue = 'await import("/modules/tussle/scripts/referee/job-queue.js")'
        return any(seat.run(f"standIn.beat(); return !({queue}).needsSync()") for seat in self.referees)
