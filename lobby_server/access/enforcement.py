"""Makes what staff have decided hold for those who are online."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from lobby_server.access.gate import banned_text
from shared_engine.net import messages
from shared_engine.net.keys import fingerprint
from shared_engine.net.messages import Cause

if TYPE_CHECKING:
    from lobby_server.lobby import Lobby


def remove_the_banned(lobby: Lobby) -> int:
    """Return how many connections that closes."""
    count = 0
    for peer in lobby.players:
        if (reason := lobby.services.register.ban_on(peer.address, peer.fingerprint)) is not None:
            lobby.refuse(peer, Cause.BANNED, banned_text(reason))
            count += 1
    return count


def give_name(lobby: Lobby, known_as: str, name: str) -> None:
    """A match in play keeps the name that its ticket was signed with."""
    names = lobby.services.register.names
    if not name:
        names.pop(known_as, None)
    if not name or names.get(known_as) == name:
        return
    names[known_as] = name
    for peer in lobby.players:
        if peer.fingerprint == known_as:
            peer.player = replace(peer.player, name=name)
            peer.send(messages.Notice(Cause.STAFF, f"the lobby's staff have named you {name}"))
    for room in lobby.rooms:
        for member in room.seating.people:
            if fingerprint(member.key) == known_as:
                member.player = replace(member.player, name=name)
                room.settle()
