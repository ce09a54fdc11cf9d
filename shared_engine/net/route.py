"""Which address a client dials next, when its lobby is a cluster of several nodes."""

from typing import Final

from shared_engine.errors import DecodeError
from shared_engine.net import messages
from shared_engine.net.invite import AddressError, parse_lobby

MOST_MOVES: Final = 5
"""In a row, with no node taking the client in."""


class Route:
    def __init__(self) -> None:
        self.url = ""
        """Empty for the address that was first dialled."""
        self.moving = False
        """Whether the connection is down only because a node said to go to another."""
        self.moves = 0
        self.astray_since: float | None = None
        """When a connection first failed since the client was last where it wanted to be."""
        self._here = ""
        self._spares: list[str] = []
        self._was_sent = False

    @property
    def has_spares(self) -> bool:
        return len(set(filter(None, self._spares))) > 1

    def learn(self, nodes: messages.Nodes) -> bool:
        """Return whether this is another node than the last, though none sent the client here."""
        here, *others = map(_checked, (nodes.here, *nodes.others))
        strayed = self._here not in ("", here) and not self._was_sent
        self._here, self._spares, self._was_sent = here, [here, *others, ""], False
        return strayed

    def follow(self, move: messages.Move) -> None:
        self.url, self.moving, self._was_sent = _checked(move.url), True, True
        self.moves += 1

    def fail(self, now: float) -> None:
        """Each address is tried in turn, beginning with the node that the client was on."""
        self.moving, self.moves, self._was_sent = False, 0, False
        if self._spares:
            self.url = self._spares.pop(0)
            self._spares.append(self.url)
            self.astray_since = now if self.astray_since is None else self.astray_since

    def arrive(self) -> None:
        self.moves, self.astray_since = 0, None


def _checked(url: str) -> str:
    try:
        return parse_lobby(url)
    except AddressError as error:
        raise DecodeError(str(error)) from None
