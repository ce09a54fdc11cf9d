"""A room as its invite and score pages show it: what spectators see, when they see it."""

from msgspec import Struct

from lobby_server.cluster.errands import Errand
from lobby_server.lobby import Lobby
from shared_engine.match import Player
from shared_engine.net.listings import RoomListing


class Scoreline(Struct, frozen=True):
    players: list[Player]
    wins: list[int]
    first_to: int | None


class Card(Struct, frozen=True):
    room: RoomListing
    watch_only: bool
    match: Scoreline | None


class ShowRoom(Errand[Card | None], frozen=True):
    code: str

    def carry_out(self, lobby: Lobby) -> Card | None:
        if not (room := lobby.rooms.get(self.code)):
            return None
        match = shown.match if (shown := room.broadcast.spectators.latest) else None
        score = Scoreline([*match.players], [*match.wins], match.first_to) if match else None
        return Card(room.listing(), self.code == room.codes.watch, score)
