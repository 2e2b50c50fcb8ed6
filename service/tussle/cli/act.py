"""`tussle act` and `tussle undo`."""

from collections.abc import Sequence

import click

from tussle.cli.connection import choose_encounter, connected, encounter_flag
from tussle.cli.printing import print_cards, print_json, say
from tussle.client import Client, Reply

_EXAMPLES = """\b
Examples:
  tussle act brom grabs ogre +2
  tussle act brom chokes "Bandit 2" gently
  tussle act brom throws ogre 10 feet
  tussle act ogre breaks free
  tussle act set ogre strength 19
  tussle act end round"""


@click.command(epilog=_EXAMPLES, context_settings={"ignore_unknown_options": True})  # So that -2 is a modifier.
@click.argument("words", metavar="LINE...", nargs=-1, required=True)
@encounter_flag
@connected
def act(client: Client, as_json: bool, encounter: str | None, words: Sequence[str]) -> None:
    """Take an action that you type in words."""
    for word in words:
        if word.startswith("--"):
            raise click.NoSuchOption(word)
    _print(client.act(choose_encounter(client, encounter), " ".join(words)), as_json)


@click.command()
@encounter_flag
@connected
def undo(client: Client, as_json: bool, encounter: str | None) -> None:
    """Take back the latest action."""
    _print(client.undo(choose_encounter(client, encounter)), as_json)


def _print(reply: Reply, as_json: bool) -> None:
    if as_json:
        return print_json(reply)
    if not print_cards(reply):
        say("Done.")
    return say(f"{reply['encounter']}, revision {reply['revision']}", "dim")
