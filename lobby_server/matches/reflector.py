"""The lobby's UDP port without its socket: it notes where each player's datagrams come from."""

import secrets
from dataclasses import dataclass, field
from functools import partial
from weakref import WeakValueDictionary

from shared_engine.net.direct import reflection
from shared_engine.net.direct.endpoints import Datagram, Endpoint


@dataclass
class Sighting:
    token: bytes = field(default_factory=partial(secrets.token_bytes, reflection.TOKEN_BYTES))
    receipt: bytes = field(default_factory=partial(secrets.token_bytes, reflection.RECEIPT_BYTES))
    endpoint: Endpoint | None = None


class Reflector:
    def __init__(self) -> None:
        self.port = 0
        """0 while the lobby has none, and so offers no direct lanes."""
        self._expected: WeakValueDictionary[bytes, Sighting] = WeakValueDictionary()

    def expect(self) -> Sighting:
        """Its token is good for as long as the caller keeps it."""
        sighting = Sighting()
        self._expected[sighting.token] = sighting
        return sighting

    def answer(self, question: Datagram) -> Datagram | None:
        """Only to a token, and only to the first address that bore it."""
        sighting = self._expected.get(reflection.token_in(question.data) or b"")
        if not sighting or sighting.endpoint not in (None, question.endpoint):
            return None
        sighting.endpoint = question.endpoint
        return Datagram(reflection.answer(sighting.token, sighting.receipt), question.endpoint)
