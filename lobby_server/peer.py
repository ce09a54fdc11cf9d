"""The lobby's end of one connection."""

from typing import Protocol

from shared_engine.codec import encode
from shared_engine.match import Player
from shared_engine.net.messages import Cause, Message


class Link(Protocol):
    """A connection. Neither method may block, or call back into the lobby."""

    def send(self, data: bytes) -> None: ...

    def close(self) -> None:
        """Close once all that was sent has gone."""


class RefusalError(Exception):
    """Raised while a message is handled, it ends the sender's connection and nobody else's."""

    def __init__(self, cause: Cause, text: str) -> None:
        super().__init__(text)
        self.cause = cause


class Peer:
    def __init__(self, link: Link, now: float) -> None:
        self.link = link
        self.heard_at = now
        self.nonce = b""
        self.key = b""
        """Empty until the client has proved that it holds the key."""
        self.player = Player()

    def send(self, message: Message) -> None:
        self.link.send(encode(message))
