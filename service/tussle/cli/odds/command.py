"""`tussle odds`: the chances of a duel, a pile or one action."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import click
from click.core import ParameterSource
from rich.console import Console
from rich.progress import Progress

from tussle.cli.connection import choose_encounter, connected, encounter_flag
from tussle.cli.odds.arguments import SAMPLES, Typed, as_entries, read_attempt, read_combatant, read_pair
from tussle.cli.odds.printout import answer_in_lines
from tussle.cli.printing import print_json, printable
from tussle.client import Client, ServiceError, TussleError
from tussle.odds import limits
from tussle.odds.answers import Data, Premises, answer_action, answer_duel, answer_pile
from tussle.odds.duel import DEFAULT_ROUNDS
from tussle.odds.pile import DEFAULT_SEED, DEFAULT_TRIALS, LARGEST_SEED
from tussle.problems import Problem
from tussle.readers.lines import Names
from tussle.rules import InvalidInput, RulesError, read_action
from tussle.rules.encounter import ON_PIN

_EXAMPLES = f"""\b
Examples:
  tussle odds man orc                      a duel, exactly
  tussle odds man man man ogre             a pile on the last one, estimated
  tussle odds halfling giant --intent halfling=cling --set clinch_lapses=false
  tussle odds brom:str=16,ac=14,ab=3 troll:monster,large,hd=6,ac=15,weapon=natural
  tussle odds champion orc --action choke
  tussle odds man man man ogre --set rule_set=dungeon
  tussle odds -e crypt brom orc            as they stand in a running encounter

Ready-made: {", ".join(SAMPLES)}."""


class _Question(NamedTuple):
    attempt: str | None
    plans: Sequence[str]
    rulings: Data
    rounds: int
    trials: int | None
    seed: int

    def clinch(self, find: Callable[[str], str]) -> Data:
        """The fields that a duel and a pile share."""
        fields: Data = {"rounds": self.rounds, "intents": {}, "on_pin": {}}
        for who, plan in map(read_pair, self.plans):
            fields["on_pin" if plan in ON_PIN else "intents"][find(who)] = plan
        return fields

    def is_duel(self, ids: Sequence[str]) -> bool:
        return len(ids) == 2 and self.trials is None

    def action(self, ids: Sequence[str]) -> Data:
        if len(ids) != 2:
            raise click.UsageError("--action takes two combatants: the actor, then the target.")
        return read_attempt(self.attempt or "", *ids)


@click.command(epilog=_EXAMPLES)
@click.argument("combatants", metavar="COMBATANT...", nargs=-1, required=True)
@click.option(
    "--action", "attempt", metavar="WORD", help="One action instead: grab, seize, choke, net, escape, or JSON."
)
@click.option("--intent", "plans", metavar="NAME=INTENT", multiple=True, help="Such as orc=escape, or pip=cling.")
@click.option("--set", "settings", metavar="OPTION=VALUE", multiple=True, help="Such as clinch_lapses=false.")
@click.option("--rounds", type=click.IntRange(1, limits.ROUNDS), default=DEFAULT_ROUNDS, help="How far to look ahead.")
@click.option("--trials", type=click.IntRange(1, limits.TRIALS), help=f"Fights to simulate. Else {DEFAULT_TRIALS}.")
@click.option("--seed", type=click.IntRange(0, LARGEST_SEED), default=DEFAULT_SEED, help="Another seed, other fights.")
@encounter_flag
@connected
def odds(
    client: Client,
    as_json: bool,
    encounter: str | None,
    combatants: Sequence[str],
    settings: Sequence[str],
    **flags: Any,
) -> None:
    """Give the chances of a duel, a pile or one action.

    The last COMBATANT is the target. Each is a ready-made one, or NAME:STAT=VALUE,… and then no service is needed.
    With --encounter, or any other name, they are looked up in a running encounter, which is not changed.
    """
    source = click.get_current_context().get_parameter_source
    names_an_encounter = ParameterSource.COMMANDLINE in (source("encounter"), source("url"))
    with _errors_as_messages():
        typed = [read_combatant(each) for each in combatants]
        question = _Question(rulings=dict(map(read_pair, settings)), **flags)
        if names_an_encounter or not all(each.stands_alone for each in typed):
            encounter = choose_encounter(client, encounter)
            tokens = client.encounter(encounter)["tokens"]
            names = {who: token["name"] for who, token in tokens.items()}
            answer = _from_the_service(client, encounter, Names.of_tokens(tokens).find, typed, question)
        else:
            entries = as_entries(typed)
            names = {entry["id"]: entry["name"] for entry in entries}
            answer = _from_the_library(entries, question)
    if as_json:
        print_json(answer)
    else:
        click.echo(printable("\n".join(answer_in_lines(answer, names))))


def _from_the_library(entries: list[Data], question: _Question) -> Data:
    premises, ids = Premises(combatants=entries, rulings=question.rulings), [entry["id"] for entry in entries]
    if len(ids) < 2:
        raise click.UsageError("Give at least two combatants, such as: tussle odds man orc")
    if question.attempt:
        return answer_action(premises, read_action(question.action(ids)))
    clinch = question.clinch(lambda name: next((who for who in ids if who.lower() == name), name))
    if question.is_duel(ids):
        return answer_duel(premises, ids[0], ids[1], **clinch)
    trials = question.trials or DEFAULT_TRIALS
    with _progress_bar(trials) as advance:
        return answer_pile(premises, ids[-1], ids[:-1], trials=trials, seed=question.seed, progress=advance, **clinch)


def _from_the_service(
    client: Client, encounter: str, find: Callable[[str], str], typed: list[Typed], question: _Question
) -> Data:
    ids = [find(each.name) for each in typed]
    supposed = [{"id": who, **each.stats} for who, each in zip(ids, typed, strict=True) if each.stats]
    extras: Data = {"combatants": supposed, "rulings": question.rulings}
    if question.attempt:
        return client.odds(encounter, question.action(ids), **extras)
    extras |= question.clinch(find)
    if question.is_duel(ids):
        try:
            return client.duel_odds(encounter, ids[0], ids[1], **extras)
        except ServiceError as error:
            if error.code != "not_a_duel":
                raise
    with _progress_bar(None):
        return client.pile_odds(
            encounter, ids[-1], joining=ids[:-1], trials=question.trials, seed=question.seed, **extras
        )


@contextmanager
def _progress_bar(trials: int | None) -> Iterator[Callable[[], None]]:
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("Simulating fights", total=trials)
        yield lambda: progress.advance(task)


@contextmanager
def _errors_as_messages() -> Iterator[None]:
    try:
        yield
    except InvalidInput as error:
        field = str(error.path[-1]) if error.path else ""
        raise TussleError(error.code, str(error) if field in str(error) else f"{field}: {error}") from None
    except (RulesError, Problem) as error:
        raise TussleError(error.code, str(error)) from None
