"""`tussle serve`."""

import gc
import os
import threading
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

import click

from tussle.cli.own_command import with_own_command
from tussle.cli.storage_flags import data_dir_flag, database_flag
from tussle.client.pairing import Pairing, read_pairing, write_pairing
from tussle.problems import Problem
from tussle.settings import DEFAULT_CAMPAIGN, DEFAULT_HOST, DEFAULT_PORT, HOSTED_RATE_LIMIT, Settings, is_loopback

_SHORTEST_HOSTED_KEY = 16
_Command = TypeVar("_Command", bound=Callable[..., Any])


def _flag(declaration: str, help_text: str, **options: Any) -> Callable[[_Command], _Command]:
    variable = "TUSSLE_" + declaration.split("/")[0].removeprefix("--").replace("-", "_").upper()
    return click.option(declaration, envvar=variable, show_envvar=True, help=help_text, **options)


@click.command()
@_flag("--host", "The address to listen on. The default serves only this computer.", default=DEFAULT_HOST)
@_flag("--port", "The port to listen on.", type=click.IntRange(0, 65535), default=DEFAULT_PORT, show_default=True)
@data_dir_flag
@database_flag
@_flag("--open", "Open the web page in your browser, signed in.", is_flag=True)
@_flag(
    "--allow-origin", "Let only pages of this origin call the service. Repeat for more.", multiple=True, metavar="URL"
)
@_flag(
    "--rate-limit",
    f"Requests a minute for each key; 0 for no limit. By default 0 on loopback, else {HOSTED_RATE_LIMIT}.",
    type=click.IntRange(0),
)
@_flag(
    "--private-webhooks/--no-private-webhooks",
    "Whether webhooks may go to this computer and its network. By default only on loopback.",
    default=None,
)
@_flag("--proxies", "How many proxies stand in front. Any makes the service hosted.", type=click.IntRange(0), default=0)
@_flag("--log-requests/--no-log-requests", "Print a line for each request. By default not on loopback.", default=None)
def serve(host: str, port: int, open: bool, **flags: Any) -> None:
    """Run the service, until Ctrl-C."""
    gc.disable()  # Objects made while starting last as long as the process, so collecting would only waste time.
    from tussle.server.http_server import Server

    settings = replace(settings_from(flags, hosted=not is_loopback(host)), host=host)
    with Server(settings, host, port) as server:
        gc.freeze()
        gc.enable()
        pairing, is_new = _pair(server, settings)
        _announce(settings, pairing, is_new)
        if open:
            import webbrowser

            # In the background, since some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[pairing.link], daemon=True).start()
        server.serve()
    click.echo("Tussle has stopped. Every fight is saved.")


def settings_from(flags: dict[str, Any], *, hosted: bool) -> Settings:
    """Flags that were not given get the defaults for one computer, or for a service that others can reach."""
    hosted = hosted or flags["proxies"] > 0
    key = os.environ.get("TUSSLE_KEY", "").strip() or None
    if hosted and key and len(key) < _SHORTEST_HOSTED_KEY:
        detail = f"Where others can reach the service, TUSSLE_KEY needs at least {_SHORTEST_HOSTED_KEY} characters."
        raise Problem("invalid_request", detail)
    defaults = {"rate_limit": HOSTED_RATE_LIMIT * hosted, "private_webhooks": not hosted, "log_requests": hosted}
    return Settings(
        data_dir=flags["data_dir"],
        database=flags["database"],
        key=key,
        origins=tuple(origin.rstrip("/") for given in flags["allow_origin"] for origin in given.split(",") if origin),
        proxies=flags["proxies"],
        **{name: default if flags[name] is None else flags[name] for name, default in defaults.items()},  # type: ignore[arg-type]
    )


def _pair(server: Any, settings: Settings) -> tuple[Pairing, bool]:
    """The service's URL with the referee's key, and whether that key has just been made."""
    from tussle.store import keys

    kept = read_pairing(settings.data_dir).key
    with server.store.write() as connection:
        is_new = settings.key is None and (kept is None or keys.find(connection, kept) is None)
        if is_new:
            kept = keys.make(connection, DEFAULT_CAMPAIGN, "referee", "This computer")["key"]
    try:
        write_pairing(settings.data_dir, Pairing(server.url, kept))
    except OSError as error:
        warning = f"The key cannot be kept in {settings.data_dir} ({error.strerror}), so other commands will need it."
        click.echo(warning, err=True)
    return Pairing(server.url, settings.key or kept), is_new


def _announce(settings: Settings, pairing: Pairing, is_new: bool) -> None:
    click.echo(f"Tussle is running at {pairing.url}. Leave this window open while you play; Ctrl-C stops it.")
    if not settings.database:
        click.echo(f"Fights are saved in {settings.data_dir}")
    pair = with_own_command("tussle pair")
    if not is_new:
        click.echo(f"For the pairing link, run `{pair}`.")
        return
    click.echo(f"\nYour referee's key, which players should not see:\n\n    {pairing.key}\n")
    click.echo(f"Your pairing link, which holds that key (`{pair}` prints it again):\n\n    {pairing.link}\n")
    click.echo("Next, open that link in a browser to run a fight.")
    click.echo(with_own_command("For Foundry, run `tussle module install` in another window,"))
    click.echo("enable Tussle in your world, and paste the link where it asks.")
