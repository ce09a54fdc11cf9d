"""What staff have decided about players. It is stored, but held here so that no login waits."""

import ipaddress
from dataclasses import dataclass, field
from functools import lru_cache

from lobby_server.access.addresses import Address


@dataclass
class Register:
    """Players are known by their fingerprints."""

    bans: dict[str, str] = field(default_factory=dict)
    """The reason, by fingerprint or by network in CIDR form."""
    muted: set[str] = field(default_factory=set)
    names: dict[str, str] = field(default_factory=dict)
    join_password: str = ""
    owner: str = ""
    """Whose game started the lobby. Locked out, they could not reach it to mend that."""

    def ban_on(self, address: Address, fingerprint: str) -> str | None:
        """The reason, if either is banned."""
        if fingerprint == self.owner:
            return None
        for target, reason in self.bans.items():
            if target == fingerprint or ("/" in target and address in _network(target)):
                return reason
        return None


_network = lru_cache(maxsize=4096)(ipaddress.ip_network)
