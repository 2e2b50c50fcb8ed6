"""Which network addresses a delivery may go to."""

from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

# Cloud metadata services that are not link-local: Alibaba's, Azure's, and those of AWS and Google over IPv6.
_METADATA = frozenset(map(ip_address, ("100.100.100.200", "168.63.129.16", "fd00:ec2::254", "fd20:ce::254")))
_ENDING_IN_IPV4 = tuple(map(ip_network, ("::/96", "::ffff:0:0/96", "::ffff:0:0:0/96", "64:ff9b::/96")))

_LINK_LOCAL = "Webhooks never go to a link-local or cloud metadata address."
_NOT_A_COMPUTER = "That is not the address of one computer. For this one, use 127.0.0.1."
PRIVATE = (
    "This service sends no webhooks to loopback or private addresses. "
    "Its operator can allow them with --private-webhooks."
)


def why_forbidden(address: str, *, private: bool) -> str | None:
    """Why nothing may be sent to this numeric address, or `None` if it may. `private` allows loopback and the LAN."""
    real = _unwrapped(ip_address(address.partition("%")[0]))
    if real.is_link_local or real in _METADATA:
        return _LINK_LOCAL
    if real.is_unspecified or real.is_multicast:
        return _NOT_A_COMPUTER
    return None if private or _is_public(real) else PRIVATE


def _unwrapped(address: IPv4Address | IPv6Address) -> IPv4Address | IPv6Address:
    """The IPv4 address that an IPv6 one leads to, if it is mapped, translated or tunnelled."""
    if isinstance(address, IPv4Address) or address == IPv6Address("::1"):
        return address
    if any(address in network for network in _ENDING_IN_IPV4):
        return IPv4Address(address.packed[-4:])
    return address.teredo[1] if address.teredo else address.sixtofour or address


def _is_public(address: IPv4Address | IPv6Address) -> bool:
    if isinstance(address, IPv6Address):
        return address.is_global and not address.is_reserved and not address.is_site_local
    return address.is_global and address.packed[:3] != bytes((192, 0, 0))  # Older Pythons take most of it for global.
