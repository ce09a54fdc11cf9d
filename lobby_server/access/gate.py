"""The limits on connections and on what they send, and who is let in."""

import hmac
from collections import Counter
from collections.abc import Callable
from typing import Final

from msgspec.structs import replace

from lobby_server.access.allowance import Allowances
from lobby_server.peer import Peer, RefusalError
from lobby_server.services import Services
from lobby_server.storage import player_rows
from shared_engine.net import messages
from shared_engine.net.keys import fingerprint, password_proof
from shared_engine.net.messages import Cause, FromClient

LOGIN_SECONDS: Final = 10.0

# What each message takes of its sender's allowance, by the work that it can cause.
_USUAL_COST: Final = 10
_COSTS: Final[dict[type, int]] = {
    **dict.fromkeys((messages.Inputs, messages.Checksum, messages.Ping, messages.Echo), 1),
    **dict.fromkeys((messages.OpenRoom, messages.JoinRoom, messages.JoinQueue), 100),
    **dict.fromkeys((messages.Watch, messages.Resume, messages.AskReplay), 100),
}


def charge(peer: Peer, message: FromClient | None, now: float) -> None:
    """None stands for a frame of the WebSocket's own."""
    if not peer.allowance.take(now, _COSTS.get(type(message), _USUAL_COST)):
        raise RefusalError(
            Cause.TOO_FAST, "your game sent far more messages than any game needs to"
        )


class Gate:
    def __init__(self, services: Services, has_place: Callable[[bytes], bool]) -> None:
        self._services = services
        self._has_place = has_place
        self._connections: Counter[str] = Counter()
        self._guesses = Allowances(burst=10, per_second=0.1)

    def count_in(self, peer: Peer, total: int) -> None:
        config = self._services.config
        self._connections[peer.household] += 1
        if total > config.max_connections:
            raise RefusalError(Cause.BUSY, "the lobby is full; try again later")
        if self._connections[peer.household] > (most := config.max_connections_per_address):
            raise RefusalError(Cause.BUSY, f"your address already has {most} connections here")

    def count_out(self, peer: Peer) -> None:
        self._connections[peer.household] -= 1
        if not self._connections[peer.household]:
            del self._connections[peer.household]

    def let_in(self, peer: Peer, login: messages.Login) -> None:
        """For a client that has proved its key."""
        services, known_as = self._services, fingerprint(login.key)
        if (reason := services.register.ban_on(peer.address, known_as)) is not None:
            raise RefusalError(Cause.BANNED, banned_text(reason))
        if known_as != services.register.owner:
            self._check_password(peer, login)
        peer.key, peer.fingerprint = login.key, known_as
        name = services.register.names.get(known_as, login.player.name)
        peer.player = replace(login.player, name=name)
        peer.auto_repeat, peer.knows, peer.direct = login.auto_repeat, login.knows, login.direct
        peer.can_move = login.can_move
        seen = int(services.unix_time())
        services.archive.put(login.key, player_rows.note_seen, login.key, peer.player, seen)

    def _check_password(self, peer: Peer, login: messages.Login) -> None:
        """A new password must not cost anyone the match that they are coming back to."""
        services = self._services
        password = services.config.join_password or services.register.join_password
        if not password or self._has_place(login.key):
            return
        if not login.password_proof:
            raise RefusalError(Cause.PASSWORD, "this lobby needs a password")
        guesses = self._guesses[peer.household]
        if not guesses.take(services.now()):
            raise RefusalError(Cause.TOO_FAST, "too many wrong passwords; wait a minute")
        if not hmac.compare_digest(login.password_proof, password_proof(password, peer.nonce)):
            raise RefusalError(Cause.PASSWORD, "that is not this lobby's password")
        guesses.refund()


def banned_text(reason: str) -> str:
    return (
        f"you are banned from this lobby: {reason}" if reason else "you are banned from this lobby"
    )
