"""`tussle webhook`."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

import click

from tussle.cli.connection import connected, pick
from tussle.cli.printing import local_time, report, report_table
from tussle.client import Client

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
_lean = click.option("--lean/--full", default=None, help="For json: short payloads, or whole replies as at first.")


@click.group()
def webhook() -> None:
    """Send the fight to Discord, Slack or any URL."""


def _for_one_webhook(command: Callable[..., None]) -> Callable[..., None]:
    """Like `connected`, for a command that takes a webhook's id or name. It gets the id."""

    @wraps(command)
    def run(client: Client, which: str, **arguments: Any) -> None:
        command(client, webhook_id=pick(client.webhooks(), which, "webhook")["id"], **arguments)

    return click.argument("which", metavar="ID_OR_NAME")(connected(run))


@webhook.command("list")
@connected
def list_webhooks(client: Client, as_json: bool) -> None:
    """List the webhooks, and how each is doing."""
    found = client.webhooks()
    rows = [
        (*map(each.get, ("id", "name", "host", "format", "audience")), ", ".join(each["events"]) or "all", _state(each))
        for each in found
    ]
    headings = ("Id", "Name", "Host", "Format", "Audience", "Events", "State")
    if_empty = "There are no webhooks. Add one with `tussle webhook add URL`."
    report_table(as_json, {"webhooks": found}, headings, rows, if_empty)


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
@_lean
@connected
def add(client: Client, as_json: bool, address: str, form: str | None, **settings: Any) -> None:
    """Add a webhook. It receives the actions that are taken from now on."""
    made = client.add_webhook(address, form, **_given(**settings))
    lines = [f"Added the {made['format']} webhook {made['id']}. Try it: tussle webhook test {made['id']}"]
    if "secret" in made:
        lines.append(f"Its signing secret, shown only now: {made['secret']}")
    report(as_json, made, *lines)


def _given(events: Sequence[str], **others: str | bool | None) -> dict[str, Any]:
    given: dict[str, Any] = {name: value for name, value in others.items() if value is not None}
    types = [each for listed in events for each in listed.replace(",", " ").split()]
    return given | {"events": [] if types == ["all"] else types} if types else given


@webhook.command()
@_name
@_audience
@_events
@_lean
@_for_one_webhook
def change(client: Client, as_json: bool, webhook_id: str, **settings: Any) -> None:
    """Change a webhook's name, audience, events or size of payload."""
    if not (changes := _given(**settings)):
        raise click.UsageError("Give --name, --audience, --event, --lean or --full.")
    report(as_json, client.change_webhook(webhook_id, **changes), "Changed.")


@webhook.command()
@_for_one_webhook
def test(client: Client, as_json: bool, webhook_id: str) -> None:
    """Send a test message. The exit status is 1 if it does not arrive."""
    result = client.test_webhook(webhook_id)
    report(as_json, result, result["detail"] if result["delivered"] else f"Not delivered. {result['detail']}")
    if not result["delivered"]:
        raise click.exceptions.Exit(1)


@webhook.command()
@_for_one_webhook
def pause(client: Client, as_json: bool, webhook_id: str) -> None:
    """Stop sending to a webhook, until it is resumed."""
    report(as_json, client.change_webhook(webhook_id, paused=True), "Paused.")


@webhook.command()
@_for_one_webhook
def resume(client: Client, as_json: bool, webhook_id: str) -> None:
    """Send to a paused webhook again."""
    report(as_json, client.change_webhook(webhook_id, paused=False), "Resumed.")


@webhook.command()
@_for_one_webhook
def remove(client: Client, as_json: bool, webhook_id: str) -> None:
    """Remove a webhook, and its waiting deliveries."""
    client.delete_webhook(webhook_id)
    report(as_json, {"removed": webhook_id}, "Removed.")


@webhook.command()
@_for_one_webhook
def failures(client: Client, as_json: bool, webhook_id: str) -> None:
    """List the deliveries that have failed."""
    found = client.webhook_failures(webhook_id)
    facts = ("encounter", "revision", "attempts", "detail")
    rows = [
        (local_time(each["at"]), *map(each.get, facts), "retrying" if each["retrying"] else "given up")
        for each in found
    ]
    headings = ("At", "Encounter", "Revision", "Tries", "Cause", "State")
    report_table(as_json, {"failures": found}, headings, rows, "Nothing has failed.")


@webhook.command()
@_for_one_webhook
def replay(client: Client, as_json: bool, webhook_id: str) -> None:
    """Send the failed deliveries again."""
    replayed = client.replay_webhook(webhook_id)
    report(as_json, replayed, f"Queued again: {replayed['queued']}.")


@webhook.command("events")
@connected
def list_event_types(client: Client, as_json: bool) -> None:
    """List the types of event that --event takes."""
    found = client.event_types()
    report_table(as_json, {"event_types": found}, ("Type", "Meaning"), [(each["type"], each["help"]) for each in found])
