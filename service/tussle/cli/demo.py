"""`tussle demo`: a fight in the terminal, with real dice, through the same rules and cards as any other."""

import random
import sys
import time
from collections.abc import Iterator, Mapping
from typing import Any

import click
from rich.console import Console, Group
from rich.padding import Padding
from rich.panel import Panel

from tussle.cli.own_command import with_own_command
from tussle.cli.printing import styled
from tussle.presentation.replies import describe_action
from tussle.rules import Action, Declare, Encounter, EndRound, Grab, Maneuver, Position, Recover, Roller, resolve
from tussle.rules.refusals import refusal

_OGRE, _HEROES = "ogre", ("brom", "cora")
_CLUB = {"name": "club", "kind": "large", "damage": "1d10"}
_COMBATANTS: list[dict[str, Any]] = [
    {"id": "brom", "name": "Brom", "strength": 17, "armor_class": 17, "attack_bonus": 7},
    {"id": "cora", "name": "Cora", "strength": 14, "dexterity": 15, "armor_class": 17, "attack_bonus": 5},
    {"id": _OGRE, "name": "Ogre", "kind": "monster", "size": "large", "hit_dice": 4, "armor_class": 13}
    | {"attack_bonus": 3, "weapon": _CLUB},
]
_THROWN = "Flat on the floor, the ogre yields."
_UNDECIDED = "The watch arrives before anyone has won, and the ogre goes quietly."
_LAST_ROUND = 10
_SECONDS_FOR_A_CARD = 1.0
_WIDEST = 110


@click.command("demo")
@click.option("--seed", type=int, help="Play the same fight as the last time this number was given.")
@click.option("--public", is_flag=True, help="Show the players' cards instead of the referee's.")
def demo(seed: int | None, public: bool) -> None:
    """Watch two adventurers wrestle an ogre. Needs no server and stores nothing."""
    seed = random.randrange(100_000) if seed is None else seed
    console, fight = Console(highlight=False, markup=False), _Fight(seed)
    console.width = min(console.width, _WIDEST)
    console.print("Brom and Cora want this ogre alive.\n", style="bold")
    for reply in fight.play():
        for card in reply["cards"]:
            if card["audience"] == ("public" if public else "referee"):
                console.print(_panel(card["text"]))
                time.sleep(_SECONDS_FOR_A_CARD if sys.stdout.isatty() else 0)
    console.print(f"\n{_THROWN if fight.thrown else _UNDECIDED}", style="bold")
    console.print(with_own_command(f"The same fight again: tussle demo --seed {seed}\nYour own: tussle serve --open"))


def _panel(text: str) -> Panel:
    title, *lines = text.splitlines()
    told = [line for line in lines if not line.startswith("  Next, ")]  # There are no buttons to press.
    body = [Padding.indent(styled(line.strip(), "dim"), 2) if line.startswith(" ") else styled(line) for line in told]
    return Panel(Group(*body), title=styled(title, "bold"), title_align="left", border_style="cyan")


class _Fight:
    def __init__(self, seed: int) -> None:
        self.dice = Roller(seed=seed)
        self.position = Position(Encounter())
        self.revision = 0
        self.thrown = False

    def play(self) -> Iterator[Mapping[str, Any]]:
        yield self._take(Maneuver("cora", _OGRE, "trip"))
        while self.position.encounter.round <= _LAST_ROUND and not self.thrown:
            for who in (*_HEROES, _OGRE):
                if action := self._choice(who):
                    yield self._take(action)
            yield self._take(EndRound())

    def _choice(self, who: str) -> Action | None:
        """Stand up, grab the ogre or declare a throw: the first of these that is needed and that the rules allow."""
        position = self.position
        candidates: list[Action] = [Recover(who, "prone")] if position.has(who, "prone") else []
        if who != _OGRE:
            candidates.append(Grab(who, _OGRE))
            if position.intent(who, _OGRE) != "throw":
                candidates.append(Declare(who, _OGRE, "throw", 10))
        has_acted = who == "cora" and position.encounter.round == 1
        return None if has_acted else next((each for each in candidates if refusal(position, each) is None), None)

    def _take(self, action: Action) -> Mapping[str, Any]:
        resolution = resolve(self.position.encounter, action, combatants=_COMBATANTS, dice=self.dice)
        self.position, self.revision = resolution.position, self.revision + 1
        self.thrown = any(event.type == "throw.landed" for event in resolution.events)
        heading = {"id": str(self.revision), "encounter": "demo", "revision": self.revision, "visibility": "public"}
        return describe_action(action, resolution, heading)
