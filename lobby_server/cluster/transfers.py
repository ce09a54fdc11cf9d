"""What a searching player carries from one node to the next. It is signed against forgery."""

from typing import Final

from msgspec import Struct

from lobby_server.peer import Peer
from lobby_server.services import Services
from shared_engine.codec import Codec, encode
from shared_engine.net.keys import is_signed

_PURPOSE: Final = "transfer"
_SIGNATURE_BYTES: Final = 64
_GOOD_SECONDS: Final = 30.0


class Transfer(Struct, frozen=True, array_like=True):
    issued: float
    """In Unix time."""
    waited: float
    moves: int
    agreed: tuple[str, bool] | None
    """Whose offer the player has accepted, and whether as a rated match."""


_TRANSFER: Final = Codec[Transfer](Transfer)


def seal(transfer: Transfer, peer: Peer, services: Services) -> bytes:
    data = encode(transfer)
    return services.key.sign(_PURPOSE, peer.key + data) + data


def unseal(sealed: bytes, peer: Peer, services: Services) -> Transfer | None:
    signature, data = sealed[:_SIGNATURE_BYTES], sealed[_SIGNATURE_BYTES:]
    if not sealed or not is_signed(services.key.public, _PURPOSE, peer.key + data, signature):
        return None
    transfer = _TRANSFER.decode(data)
    return transfer if services.unix_time() - transfer.issued < _GOOD_SECONDS else None
