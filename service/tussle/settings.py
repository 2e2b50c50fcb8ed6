"""How a service process is set up. `tussle serve` fills this in from its flags, `tussle.wsgi` from variables."""

import ipaddress
from dataclasses import dataclass, field
from pathlib import Path

DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 8733
DEFAULT_CAMPAIGN = "default"
HOSTED_RATE_LIMIT = 1200


def default_data_dir() -> Path:
    import platformdirs

    return platformdirs.user_data_path("tussle", appauthor=False)


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


@dataclass(frozen=True)
class Settings:
    data_dir: Path = field(default_factory=default_data_dir)
    database: str | None = field(default=None, repr=False)  # A URL, in place of the SQLite file in `data_dir`.
    key: str | None = field(default=None, repr=False)  # A referee's key for the default campaign, never stored.
    origins: tuple[str, ...] = ()  # With none, pages on any origin may call.
    rate_limit: int = 0  # Requests a minute for each key; 0 also lifts the limit on failed keys.
    private_webhooks: bool = True  # Whether webhooks may go to loopback and private addresses.
    proxies: int = 0  # How many proxies in front may say who the client is.
    log_requests: bool = False
    host: str = DEFAULT_HOST  # The address that the service listens on.
