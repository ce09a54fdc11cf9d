"""Where a request comes from."""

import ipaddress
from collections.abc import Iterable, Sequence
from typing import Final

Address = ipaddress.IPv4Address | ipaddress.IPv6Address
Network = ipaddress.IPv4Network | ipaddress.IPv6Network

UNKNOWN: Final = ipaddress.IPv4Address(0)
_HOUSEHOLD_BITS: Final = 64


def parse_address(text: str) -> Address:
    try:
        address = ipaddress.ip_address(text.strip())
    except ValueError:
        return UNKNOWN
    return getattr(address, "ipv4_mapped", None) or address


def is_within(address: Address, networks: Iterable[Network]) -> bool:
    return any(address in network for network in networks)


def client_address(
    remote: str, forwarded_for: Sequence[str], proxies: Sequence[Network]
) -> Address:
    """Each proxy adds to the end of the list. What comes before theirs is the client's own word."""
    address = parse_address(remote)
    hops = [hop for header in forwarded_for for hop in header.split(",")]
    while hops and is_within(address, proxies):
        address = parse_address(hops.pop())
    return address


def household(address: Address) -> str:
    """What a limit for each address counts by, since one IPv6 subscriber has a whole /64."""
    if address.version == 4:
        return str(address)
    return str(ipaddress.IPv6Network((int(address), _HOUSEHOLD_BITS), strict=False))
