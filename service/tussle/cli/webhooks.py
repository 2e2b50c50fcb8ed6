"""`tussle webhook`."""

from collections.abc import Sequence
from typing import Any

import click

from tussle.cli.connection import connected, pick
from tussle.cli.printing import local_time, print_json, print_table, report
from tussle.client import Client

_which = click.argument("which", metavar="ID_OR_NAME")
_name = click.option("--name", help="A name that helps you recognise the webhook later.")
_audience = click.option(
    "--audience",
    type=click.Choice(["public", "referee"], case_sensitive=False),
    help="Whose cards it gets. A new webhook is public, so it gets no secret names, hidden numbers or blind rolls.",
)
_events = click.option(
    "--event",
    "events",
    metavar="TYPE",
    multiple=True,
    help="Send only actions with this event, such as pinned.started or throw.* (repeatable). `all` removes the filter.",
)


@click.group()
def webhook() -> None:
    """Send the fight to Discord, Slack or any URL."""


@webhook.command("list")
@connected
def list_webhooks(client: Client, as_json: bool) -> None:
    """List the webhooks, and how each is doing."""
    found = client.webhooks()
    if as_json:
        return print_json({"webhooks": found})
    rows = [
        (*map(each.get, ("id", "name", "host", "format", "audience")), ", ".join(each["events"]) or "all", _state(each))
        for each in found
    ]
    headings = ("Id", "Name", "Host", "Format", "Audience", "Events", "State")
    return print_table(headings, rows, "There are no webhooks. Add one with `tussle webhook add URL`.")


def _state(hook: dict[str, Any]) -> str:
    counts = [f"{hook[kind]} {kind}" for kind in ("waiting", "failed") if hook[kind]]
    state = ", ".join(["paused" if hook["paused"] else "on", *counts])
    return f"{state}: {hook['last_error']}" if hook["last_error"] else state


@webhook.command()
@click.argument("address", metavar="URL")
@click.option(
    "--format",
    "form",
    type=click.Choice(["json", "discord", "slack"], case_sensitive=False),
    help="By default, Discord and Slack are recognised by their URLs, and any other URL gets json.",
)
@_name
@_audience
@_events
@connected
def add(client: Client, as_json: bool, address: str, form: str | None, **settings: Any) -> None:
    """Add a webhook. It receives the actions that are taken from now on."""
    made = client.add_webhook(address, form, **_given(**settings))
    lines = [f"Added the {made['format']} webhook {made['id']}. Try it: tussle webhook test {made['id']}"]
    if "secret" in made:
        lines.append(f"Its signing secret, shown only now: {made['secret']}")
    report(as_json, made, *lines)


def _given(events: Sequence[str], **others: str | None) -> dict[str, Any]:
    given: dict[str, Any] = {name: value for name, value in others.items() if value is not None}
    types = [each for listed in events for each in listed.replace(",", " ").split()]
    return given | {"events": [] if types == ["all"] else types} if types else given


@webhook.command()
@_which
@_name
@_audience
@_events
@connected
def change(client: Client, as_json: bool, which: str, **settings: Any) -> None:
    """Change a webhook's name, audience or events."""
    if not (changes := _given(**settings)):
        raise click.UsageError("Give --name, --audience or --event.")
    report(as_json, client.change_webhook(_id(client, which), **changes), "Changed.")


@webhook.command()
@_which
@connected
def test(client: Client, as_json: bool, which: str) -> None:
    """Send a test message. The exit status is 1 if it does not arrive."""
    result = client.test_webhook(_id(client, which))
    report(as_json, result, result["detail"] if result["delivered"] else f"Not delivered. {result['detail']}")
    if not result["delivered"]:
        raise click.exceptions.Exit(1)


@webhook.command()
@_which
@connected
def pause(client: Client, as_json: bool, which: str) -> None:
    """Stop sending to a webhook, until it is resumed."""
    report(as_json, client.change_webhook(_id(client, which), paused=True), "Paused.")


@webhook.command()
@_which
@connected
def resume(client: Client, as_json: bool, which: str) -> None:
    """Send to a paused webhook again."""
    report(as_json, client.change_webhook(_id(client, which), paused=False), "Resumed.")


@webhook.command()
@_which
@connected
def remove(client: Client, as_json: bool, which: str) -> None:
    """Remove a webhook, and its waiting deliveries."""
    client.delete_webhook(removed := _id(client, which))
    report(as_json, {"removed": removed}, "Removed.")


@webhook.command()
@_which
@connected
def failures(client: Client, as_json: bool, which: str) -> None:
    """List the deliveries that have failed."""
    found = client.webhook_failures(_id(client, which))
    if as_json:
        return print_json({"failures": found})
    facts = ("encounter", "revision", "attempts", "detail")
    rows = [
        (local_time(each["at"]), *map(each.get, facts), "retrying" if each["retrying"] else "given up")
        for each in found
    ]
    return print_table(("At", "Encounter", "Revision", "Tries", "Cause", "State"), rows, "Nothing has failed.")


@webhook.command()
@_which
@connected
def replay(client: Client, as_json: bool, which: str) -> None:
    """Send the failed deliveries again."""
    replayed = client.replay_webhook(_id(client, which))
    report(as_json, replayed, f"Queued again: {replayed['queued']}.")


@webhook.command("events")
@connected
def list_event_types(client: Client, as_json: bool) -> None:
    """List the types of event that --event takes."""
    found = client.event_types()
    if as_json:
        return print_json({"event_types": found})
    return print_table(("Type", "Meaning"), [(each["type"], each["help"]) for each in found])


def _id(client: Client, which: str) -> str:
    return str(pick(client.webhooks(), which, "webhook")["id"])
