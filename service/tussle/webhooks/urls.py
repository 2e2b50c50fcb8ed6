"""Reading a pasted URL. The URL is a secret, so no message here repeats it."""

import re
import socket
from ipaddress import ip_address
from urllib.parse import SplitResult, urlsplit

from tussle.rules import InvalidInput
from tussle.webhooks.addresses import why_forbidden

MOST_CHARACTERS = 2000

_DISCORD_HOST = re.compile(r"((ptb|canary|www)\.)?discord(app)?\.com")
_DISCORD_PATH = re.compile(r"/api(/v\d+)?/webhooks/\d+/[\w-]+(?P<as_slack>/slack)?/?")
_SLACK_HOSTS = ("hooks.slack.com", "hooks.slack-gov.com")
_HOST = re.compile(r"[a-z0-9_.-]+|[0-9a-f:.]+(%\w+)?")
_NOT_A_URL = "Give the whole URL, starting with https:// or http://, with no spaces in it."


def read_url(pasted: str, *, private: bool) -> str:
    """Validate a URL. Host names are checked at each delivery instead, because their addresses can change."""
    url = pasted.strip().strip("<>\"'")
    try:
        parts = urlsplit(url)
        host = (parts.hostname or "").encode("idna").decode("ascii")
        is_valid = parts.scheme in ("http", "https") and parts.port != 0 and _HOST.fullmatch(host)
    except ValueError:
        raise InvalidInput(_NOT_A_URL, "url") from None
    if not is_valid or not url.isprintable() or " " in url or "\\" in url:
        raise InvalidInput(_NOT_A_URL, "url")
    if (address := _numeric(host.rstrip("."))) and (why := why_forbidden(address, private=private)):
        raise InvalidInput(why, "url")
    return url


def format_for(url: str, asked: str | None) -> str:
    """A Discord or Slack URL decides the format. Other URLs may use any format, since many services copy theirs."""
    own = _own_format(urlsplit(url))
    if own and asked not in (None, own):
        raise InvalidInput(f'That URL takes only the format "{own}".', "format")
    return own or asked or "json"


def receiver_of(url: str, webhook_format: str) -> str:
    """Whose rules a delivery has to follow. Discord takes Slack's format at a URL that ends in /slack."""
    return "discord" if webhook_format == "slack" and _DISCORD_PATH.fullmatch(urlsplit(url).path) else webhook_format


def host_of(url: str) -> str:
    """The host and port, which are the only parts of the URL that are safe to show."""
    return urlsplit(url).netloc.rpartition("@")[2].lower()


def _numeric(host: str) -> str | None:
    """The host's address if it needs no look-up, including old spellings such as `127.1`."""
    if host == "localhost" or host.endswith(".localhost"):
        return "127.0.0.1"
    try:
        return str(ip_address(host)) if ":" in host else socket.inet_ntoa(socket.inet_aton(host))
    except (OSError, ValueError):
        return None


def _own_format(parts: SplitResult) -> str | None:
    if parts.hostname in _SLACK_HOSTS:
        return "slack"
    if not _DISCORD_HOST.fullmatch(parts.hostname or ""):
        return None
    if found := _DISCORD_PATH.fullmatch(parts.path):
        return "slack" if found["as_slack"] else "discord"
    advice = "In the channel's settings, open Integrations, then Webhooks, and press Copy Webhook URL."
    raise InvalidInput(f"That is a link to Discord, but not to a webhook. {advice}", "url")
