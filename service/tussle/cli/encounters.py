"""`tussle show`, `tussle log` and `tussle encounters`."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress

import click
from rich.text import Text

from tussle.cli.connection import choose_encounter, connected, encounter_flag
from tussle.cli.printing import local_time, print_cards, print_json, report, report_table, say, styled
from tussle.client import Client, EncounterState, Reply, Token
from tussle.presentation.audience import public_reply

_BAR = 12
_METERS = {  # Each meter's colour, and the length of its bar when the combatant's numbers are secret.
    "free": ("dim", 0),
    "loose": ("green", 2),
    "strained": ("yellow", 6),
    "failing": ("red", 10),
    "overwhelmed": ("bold red", _BAR),
}


@click.command()
@encounter_flag
@connected
def show(client: Client, as_json: bool, encounter: str | None) -> None:
    """Show an encounter: everyone's Binding, statuses and intent, and any hit points."""
    state = client.encounter(choose_encounter(client, encounter))
    paused = ", paused for the wrestlers' choices" if state["paused"] else ""
    if not as_json:
        say(f"{state['encounter']}: round {state['round']}{paused}", "bold")
    rows: list[list[object]] = [
        [_name(token), _meter(token), _statuses(state, token), _intent(state, who)]
        for who, token in state["tokens"].items()
    ]
    headings = ["Name", "Binding / Strength", "Statuses", "Intent"]
    hit_points = [token.get("hit_points") for token in state["tokens"].values()]
    if any(left is not None for left in hit_points):
        headings.insert(1, "Hit points")
        for row, left in zip(rows, hit_points, strict=True):
            row.insert(1, "" if left is None else styled(str(left), "bold red" if left <= 0 else ""))
    report_table(as_json, state, headings, rows, "Nobody is in it.")


def _name(token: Token) -> str:
    return token["name"] + (f" (as {token['public_name']})" if token["public_name"] != token["name"] else "")


def _meter(token: Token) -> Text:
    colour, filled = _METERS.get(token["meter"], ("", 0))
    label = token["meter"]
    if "binding" in token and "strength" in token:
        filled = min(_BAR, -(-_BAR * token["binding"] // max(token["strength"], 1)))
        label = f"{token['binding']}/{token['strength']}"
    return styled("█" * filled, colour) + styled("░" * (_BAR - filled), "dim") + styled(f" {label}")


def _statuses(state: EncounterState, token: Token) -> str:
    def worded(status: str) -> str:
        causes = [state["tokens"][who]["name"] for who in token["by"].get(status, ()) if who in state["tokens"]]
        preposition = {"grappling": "", "clinging": "to "}.get(status, "by ")
        return status.replace("_", " ") + (f" {preposition}{' and '.join(causes)}" if causes else "")

    return ", ".join(map(worded, token["statuses"]))


def _intent(state: EncounterState, who: str) -> str:
    if (wrestler := state["wrestlers"].get(who)) is None:
        return ""
    preposition = {"escape": " from", "break": " from"}.get(wrestler["intent"], "")
    rolled = {True: " (hit)", False: " (missed)", None: ""}[wrestler["hit"]]
    return f"{wrestler['intent']}{preposition} {state['tokens'][wrestler['foe']]['name']}{rolled}"


@click.command()
@click.option("-n", "--last", type=click.IntRange(0), metavar="N", help="Print only the last N actions.")
@click.option("-f", "--follow", is_flag=True, help="Keep printing actions as they happen, until Ctrl-C.")
@click.option("--public", is_flag=True, help="Print the players' cards.")
@encounter_flag
@connected
def log(client: Client, as_json: bool, encounter: str | None, last: int | None, follow: bool, public: bool) -> None:
    """Print what has happened in an encounter. With --json, each reply is one line."""
    with suppress(KeyboardInterrupt):
        as_players = public and client.me()["role"] == "referee"
        for reply in _entries(client, choose_encounter(client, encounter), last, follow):
            if as_json:
                print_json(public_reply(reply) if as_players else reply, one_line=True)
            else:
                _print_entry(reply, public)


def _entries(client: Client, encounter: str, last: int | None, follow: bool) -> Iterator[Reply]:
    epoch, state = client.changes("now").get("epoch"), client.encounter(encounter)
    past = client.log(encounter, 0 if last is None else max(0, state["revision"] - last))
    so_far = (reply for reply in past if reply["revision"] <= state["revision"])
    yield from so_far if last is None else deque(so_far, last)
    if follow:
        yield from client.follow(encounter, after=state["cursor"], epoch=epoch, on_resync=_warn_of_resync)


def _warn_of_resync() -> None:
    warning = (
        "The encounter was restored, imported or deleted, so the log above may no longer hold. Following from here."
    )
    click.echo(warning, err=True)


def _print_entry(reply: Reply, public: bool) -> None:
    is_hidden = public and reply["visibility"] != "public"
    if not is_hidden and any(card["audience"] == "public" or not public for card in reply["cards"]):
        undone = ", undone" if reply.get("undone") else ""
        say(f"Revision {reply['revision']}, {local_time(reply.get('at'))}{undone}", "red" if undone else "cyan")
        print_cards(reply, public=public, moves=False)
        say("")


@click.command()
@click.option("--delete", "to_delete", metavar="ID", help="Permanently delete this encounter and its log.")
@click.option("--yes", is_flag=True, help="Delete without asking.")
@connected
def encounters(client: Client, as_json: bool, to_delete: str | None, yes: bool) -> None:
    """List the encounters, the latest first, or delete one."""
    if to_delete:
        return _delete(client, as_json, choose_encounter(client, to_delete), yes)
    found = client.encounters()
    rows = [(each["id"], each["round"], each["combatants"], local_time(each["updated"])) for each in found]
    headings = ("Encounter", "Round", "Combatants", "Changed")
    return report_table(as_json, {"encounters": found}, headings, rows, "There is no encounter yet.")


def _delete(client: Client, as_json: bool, encounter: str, yes: bool) -> None:
    if not yes:
        click.confirm(f"Delete {styled(client.encounter(encounter)['encounter'])} and its log?", abort=True, err=True)
    client.delete_encounter(encounter)
    report(as_json, {"deleted": encounter}, f"Deleted {encounter}.")
