"""What a browser is shown: the leaderboards, an invite, and a room's score for a stream."""

from datetime import UTC, datetime
from typing import Final

import jinja2
from aiohttp import web

from lobby_server.lobby import Lobby
from shared_engine import registry, replay
from shared_engine.match import Player
from shared_engine.net.keys import fingerprint
from shared_engine.net.listings import SETTLED_AFTER

_LEADERS: Final = 50
_RECENT_MATCHES: Final = 30


def _player_name(player: Player | None, fallback: str = "") -> str:
    if player and player.cpu:
        return f"{player.name} (CPU)" if player.name else f"{player.cpu.capitalize()} CPU"
    return (player and player.name) or fallback


class Pages:
    def __init__(self, lobby: Lobby) -> None:
        self._lobby = lobby
        self._store = lobby.services.store
        self._templates = jinja2.Environment(
            loader=jinja2.PackageLoader("lobby_server.web"),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
        )
        self._templates.globals["SETTLED_AFTER"] = SETTLED_AFTER
        self._templates.filters |= {
            "called": _player_name,
            "fingerprint": fingerprint,
            "preset": registry.setup_preset,
            "utc": lambda time: f"{datetime.fromtimestamp(time, UTC):%Y-%m-%d %H:%M}",
        }

    async def front(self, _: web.Request) -> web.Response:
        directory = self._lobby.directory()
        boards = {
            queue.preset: (await self._store.leaderboard(queue.preset, 0, _LEADERS))[1]
            for queue in directory.queues
        }
        _total, recent = await self._store.history(None, 0, _RECENT_MATCHES)
        return self._page("front", directory=directory, boards=boards, recent=recent)

    async def invite(self, request: web.Request) -> web.Response:
        code = request.match_info["code"].upper()
        room = self._lobby.rooms.get(code)
        watch_only = bool(room and code == room.codes.watch)
        return self._page("invite", room=room and room.listing(), watch_only=watch_only)

    async def score(self, request: web.Request) -> web.Response:
        """It shows what spectators see, when they see it."""
        room = self._lobby.rooms.get(request.match_info["code"].upper())
        shown = room and room.broadcast.spectators.latest
        return self._page("score", room=room and room.listing(), match=shown and shown.match)

    async def replay(self, request: web.Request) -> web.Response:
        """A match's id cannot be guessed, and only its room is told it unless it is public."""
        match = await self._store.match(request.match_info["match"])
        if not match:
            raise web.HTTPNotFound(text="This lobby has no such match.\n")
        attachment = {"Content-Disposition": f'attachment; filename="{match.id}{replay.SUFFIX}"'}
        return web.Response(body=replay.dump(match), headers=attachment)

    def _page(self, name: str, **values: object) -> web.Response:
        return web.Response(
            text=self._templates.get_template(f"{name}.html").render(values),
            content_type="text/html",
            status=404 if values.get("room", True) is None else 200,
            headers={"Cache-Control": "no-store"},
        )
