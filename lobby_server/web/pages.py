"""What anyone's browser is shown: the leaderboards, an invite, and a room's score for a stream."""

from typing import Final

from aiohttp import web

from lobby_server.lobby import Lobby
from lobby_server.storage import match_rows, rating_rows
from lobby_server.web.rendering import page
from shared_engine import replay

_LEADERS: Final = 50
_RECENT_MATCHES: Final = 30


class Pages:
    def __init__(self, lobby: Lobby) -> None:
        self._lobby = lobby
        self._read = lobby.services.database.read

    async def front(self, _: web.Request) -> web.Response:
        directory = self._lobby.directory()
        boards = {
            queue.preset: (await self._read(rating_rows.leaderboard, queue.preset, 0, _LEADERS))[1]
            for queue in directory.queues
        }
        _total, recent = await self._read(match_rows.history, match_rows.PUBLIC, 0, _RECENT_MATCHES)
        return page("front", directory=directory, boards=boards, recent=recent)

    async def invite(self, request: web.Request) -> web.Response:
        code = request.match_info["code"].upper()
        if not (room := self._lobby.rooms.get(code)):
            return page("invite", 404, room=None)
        return page("invite", room=room.listing(), watch_only=code == room.codes.watch)

    async def score(self, request: web.Request) -> web.Response:
        """It shows what spectators see, when they see it."""
        if not (room := self._lobby.rooms.get(request.match_info["code"].upper())):
            return page("score", 404, room=None)
        shown = room.broadcast.spectators.latest
        return page("score", room=room.listing(), match=shown and shown.match)

    async def replay(self, request: web.Request) -> web.Response:
        """A match's id cannot be guessed, and only its room is told it unless it is public."""
        match = await self._read(match_rows.load, request.match_info["match"])
        if not match:
            raise web.HTTPNotFound(text="This lobby has no such replay, or keeps it no longer.\n")
        attachment = {"Content-Disposition": f'attachment; filename="{match.id}{replay.SUFFIX}"'}
        return web.Response(body=replay.dump(match), headers=attachment)
