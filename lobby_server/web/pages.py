"""What anyone's browser is shown: the leaderboards, an invite, and a room's score for a stream."""

from aiohttp import web

from lobby_server.cluster.errands import ask_all
from lobby_server.lobby import Lobby
from lobby_server.storage import match_rows
from lobby_server.web.cards import Card, ShowRoom
from lobby_server.web.front_tables import FrontTables
from lobby_server.web.rendering import page
from shared_engine import replay


class Pages:
    def __init__(self, lobby: Lobby) -> None:
        self._lobby = lobby
        self._read = lobby.services.database.read
        self._tables = FrontTables(lobby.services)
        self._download = bool(lobby.services.config.download)

    async def front(self, _: web.Request) -> web.Response:
        tables, directory = await self._tables.get(), self._lobby.directory()
        return page("front", directory=directory, download=self._download, **tables._asdict())

    async def invite(self, request: web.Request) -> web.Response:
        if not (card := await self._card(request)):
            return page("invite", 404, room=None, download=self._download)
        return page("invite", room=card.room, watch_only=card.watch_only, download=self._download)

    async def score(self, request: web.Request) -> web.Response:
        if not (card := await self._card(request)):
            return page("score", 404, room=None)
        return page("score", room=card.room, match=card.match)

    async def replay(self, request: web.Request) -> web.Response:
        """A match's id cannot be guessed, and only its room is told it unless it is public."""
        match = await self._read(match_rows.load, request.match_info["match"])
        if not match:
            text = "There is no such replay: no round of it has ended, or it is kept no longer.\n"
            raise web.HTTPNotFound(text=text)
        attachment = {"Content-Disposition": f'attachment; filename="{match.id}{replay.SUFFIX}"'}
        return web.Response(body=replay.dump(match), headers=attachment)

    async def _card(self, request: web.Request) -> Card | None:
        lobby, code = self._lobby, request.match_info["code"].upper()
        owner = lobby.node.signposts.owner(code) if lobby.node else None
        name = owner.name if owner else lobby.services.node_name
        if not (answers := await ask_all(lobby, ShowRoom(code), [name])):
            raise web.HTTPServiceUnavailable(text="That room cannot be reached; try again soon.\n")
        return answers[name]
