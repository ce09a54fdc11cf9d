"""Where datagrams go, and which of the places that a stranger names are fit to be tried."""

from ipaddress import IPv4Address, IPv4Network
from typing import Annotated, Final, NamedTuple

from msgspec import Meta

MOST_LOCAL: Final = 4

Port = Annotated[int, Meta(ge=1, le=65535)]

_LOCAL_NETWORKS: Final = tuple(
    map(IPv4Network, ("10.0.0.0/8", "100.64.0.0/10", "172.16.0.0/12", "192.168.0.0/16"))
)
_FIRST_UNPRIVILEGED_PORT: Final = 1024


class Endpoint(NamedTuple):
    host: Annotated[str, Meta(max_length=64)]
    port: Port

    @property
    def is_loopback(self) -> bool:
        address = self._one_computer()
        return address is not None and address.is_loopback

    @property
    def is_unicast(self) -> bool:
        return self._one_computer() is not None

    @property
    def is_local(self) -> bool:
        """Whether a game on a home or office network could be listening there."""
        address = self._one_computer()
        inside = address is not None and any(address in network for network in _LOCAL_NETWORKS)
        return inside and self.port >= _FIRST_UNPRIVILEGED_PORT

    def _one_computer(self) -> IPv4Address | None:
        try:
            address = IPv4Address(self.host)
        except ValueError:
            return None
        unfit = address.is_multicast or address.is_reserved or address.is_link_local
        return None if unfit or address.is_unspecified else address


LocalEndpoints = Annotated[tuple[Endpoint, ...], Meta(max_length=MOST_LOCAL)]


class Datagram(NamedTuple):
    data: bytes
    endpoint: Endpoint
    """Where it is going, or where it says that it came from."""
