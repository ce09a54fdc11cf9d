"""What each page of the dashboard shows. A view's name is its address and its template."""

import math
from collections.abc import Mapping
from itertools import groupby
from typing import Final

from aiohttp import web

from lobby_server.admin import pictures
from lobby_server.events import results
from lobby_server.lobby import Lobby
from lobby_server.monitor import Monitor
from lobby_server.peer import Peer
from lobby_server.storage import match_rows, player_rows, rating_rows, staff_rows
from shared_engine import registry
from shared_engine.net.keys import fingerprint
from shared_engine.net.rooms import OnDisconnect

ROWS: Final = 50
BOARDS: Final = 12

Query = Mapping[str, str]
Values = dict[str, object]


class Views:
    NAMES: Final = (
        "overview",
        "players",
        "player",
        "matches",
        "reports",
        "events",
        "audit",
        "access",
    )

    def __init__(self, lobby: Lobby, monitor: Monitor) -> None:
        self._lobby = lobby
        self._monitor = monitor
        self._read = lobby.services.database.read

    async def overview(self, query: Query) -> Values:
        lobby = self._lobby
        live = [room for room in lobby.rooms if room.live]
        pages = max(1, math.ceil(len(live) / BOARDS))
        number = min(_page(query), pages - 1)
        return {
            "levels": self._monitor.levels(),
            "charts": pictures.charts(self._monitor.samples),
            "live": live[number * BOARDS :][:BOARDS],
            "draw": pictures.board_picture,
            "page": number,
            "more": number < pages - 1,
            "rooms": list(lobby.rooms)[:ROWS],
            "waits": lobby.queue.waits()[:ROWS],
        }

    async def players(self, query: Query) -> Values:
        wanted, lobby = query.get("q", "")[:100], self._lobby
        newest = sorted(lobby.players, key=lambda peer: -peer.connected_at)[:ROWS]
        return {
            "wanted": wanted,
            "found": await self._read(player_rows.search, wanted, ROWS),
            "online": [(peer, self._whereabouts(peer)) for peer in newest],
            "total": len(lobby.players),
        }

    async def player(self, query: Query) -> Values:
        if not (row := await self._read(player_rows.find, query.get("id", ""))):
            raise web.HTTPNotFound(text="No such player has been here.\n")
        standings = {
            preset: await self._read(rating_rows.standing, preset, row.key)
            for preset in registry.presets()
        }
        _, history = await self._read(match_rows.history, match_rows.played_by(row.key), 0, ROWS)
        peers = [peer for peer in self._lobby.players if peer.key == row.key]
        return {
            "player": row,
            "online": [(peer, self._whereabouts(peer)) for peer in peers],
            "banned": fingerprint(row.key) in self._lobby.services.register.bans,
            "standings": {preset: one for preset, one in standings.items() if one},
            "history": history,
        }

    async def matches(self, query: Query) -> Values:
        number = _page(query)
        total, rows = await self._read(match_rows.history, match_rows.ALL, number * ROWS, ROWS)
        return {
            "history": rows,
            "total": total,
            "page": number,
            "more": total > (number + 1) * ROWS,
        }

    async def reports(self, _: Query) -> Values:
        return {"reports": await self._read(player_rows.latest_reports, 2 * ROWS)}

    async def events(self, _: Query) -> Values:
        rooms = self._lobby.rooms
        ordered = sorted(rooms.bookings, key=lambda booking: (booking.event, booking.number))
        return {
            "events": {
                name: list(group) for name, group in groupby(ordered, lambda one: one.event)
            },
            "open_rooms": {room.booking: room for room in rooms if room.booking},
            "status": results.status,
            "presets": registry.presets(),
            "policies": list(OnDisconnect),
            "lobby_key": fingerprint(self._lobby.services.key.public),
        }

    async def audit(self, query: Query) -> Values:
        number = _page(query)
        deeds = await self._read(staff_rows.deeds, number * ROWS, ROWS + 1)
        return {"deeds": deeds[:ROWS], "page": number, "more": len(deeds) > ROWS}

    async def access(self, _: Query) -> Values:
        services = self._lobby.services
        return {
            "bans": await self._read(player_rows.all_bans),
            "accounts": await self._read(staff_rows.accounts),
            "password_is_configured": bool(services.config.join_password),
            "has_password": bool(services.register.join_password),
        }

    def _whereabouts(self, peer: Peer) -> str:
        place = self._lobby.rooms.places.get(peer)
        if not place:
            return "in the queue" if peer in self._lobby.queue else "browsing"
        if not place.member:
            return "watching"
        return (
            "playing" if place.room.live and place.room.live.side_of(place.member) else "in a room"
        )


def _page(query: Query) -> int:
    typed = query.get("page", "")
    return int(typed) if typed.isdecimal() and len(typed) < 7 else 0
