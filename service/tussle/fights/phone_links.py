"""Turning a link to the web page into links that a phone can open, each with its QR code."""

from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from tussle.problems import Problem
from tussle.settings import is_loopback

_EVERY_ADDRESS = ("0.0.0.0", "::")


def phone_links(link: str, listening_on: str) -> list[dict[str, Any]]:
    """There are none if the link names this computer as loopback, and the service listens nowhere else."""
    try:
        parts = urlsplit(link)
        host, port = parts.hostname, f":{parts.port}" if parts.port else ""
    except ValueError:
        host = None
    if not host or parts.scheme not in ("http", "https"):
        raise Problem("invalid_request", "link: Give a whole address, which starts with http:// or https://.")
    links = [link]
    if is_loopback(host) or host in _EVERY_ADDRESS:
        addresses = _network_addresses() if listening_on in _EVERY_ADDRESS else []
        links = [parts._replace(netloc=address + port).geturl() for address in addresses]
    return [{"link": each, "qr_code": _qr_code(each)} for each in links]


def _network_addresses() -> list[str]:
    """This computer's IPv4 addresses. A home router's usual range comes first, and that of containers last."""
    import ifaddr

    found = {ip_address(each.ip) for adapter in ifaddr.get_adapters() for each in adapter.ips if each.is_IPv4}  # type: ignore[arg-type]
    usable = [str(each) for each in sorted(found, key=int) if not (each.is_loopback or each.is_link_local)]
    return sorted(usable, key=lambda each: (not each.startswith("192.168."), each.startswith("172.")))


def _qr_code(text: str) -> list[str]:
    """Its rows, with "1" for a dark square, and no border."""
    import segno

    return ["".join(map(str, row)) for row in segno.make_qr(text).matrix]
