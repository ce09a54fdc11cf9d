"""A room: two seats, and a match whenever both are taken and ready."""

from lobby_server.live_match import LiveMatch
from lobby_server.peer import Peer, RefusalError
from lobby_server.services import Services
from shared_engine.net.messages import Cause, Checksum, Inputs, RoomOptions, RoomState, Seated


class Room:
    def __init__(self, code: str, options: RoomOptions, services: Services) -> None:
        self.code = code
        self.live: LiveMatch | None = None
        self._options = options
        self._services = services
        self._seats: list[Peer | None] = [None, None]
        self._ready: set[Peer] = set()

    @property
    def empty(self) -> bool:
        return not any(self._seats)

    def join(self, peer: Peer) -> None:
        if self.live or all(self._seats):
            raise RefusalError(Cause.ROOM_FULL, f"room {self.code} is full")
        self._seats[self._seats.index(None)] = peer
        self._show()

    def leave(self, peer: Peer) -> None:
        seat = self._seats.index(peer)
        self._seats[seat] = None
        self._ready.discard(peer)
        if self.live:
            self.live.leave(seat)
        self._clear_ended_match()
        self._show()

    def set_ready(self, peer: Peer, ready: bool) -> None:
        if self.live:
            return
        if ready:
            self._ready.add(peer)
        else:
            self._ready.discard(peer)
        if len(self._ready) == len(self._seats):
            self._ready.clear()
            self.live = LiveMatch(self._options, list(filter(None, self._seats)), self._services)
        self._show()

    def play(self, peer: Peer, message: Inputs | Checksum) -> None:
        if not self.live:
            return  # it was on its way as the match ended
        if isinstance(message, Inputs):
            self.live.take_inputs(self._seats.index(peer), message)
        else:
            self.live.take_checksum(self._seats.index(peer), message)
        self._clear_ended_match()

    def tick(self) -> Peer | None:
        """Do what is due. Return a player who has stopped playing, if there is one."""
        seat = self.live.tick() if self.live else None
        return None if seat is None else self._seats[seat]

    def _clear_ended_match(self) -> None:
        if self.live and self.live.ended:
            self.live = None

    def _show(self) -> None:
        first, second = (
            Seated(peer.player, peer in self._ready) if peer else None for peer in self._seats
        )
        for seat, peer in enumerate(self._seats):
            if peer:
                peer.send(RoomState(self.code, self._options, (first, second), seat))
