"""What each page of the dashboard shows. A view's name is its address and its template."""

import math
from collections.abc import Mapping
from itertools import groupby
from typing import Final

from aiohttp import web

from lobby_server.admin import pictures
from lobby_server.admin.sights import BookedRooms, Look, Online, WhoIsOnline
from lobby_server.cluster.bulletins import Census
from lobby_server.cluster.errands import ask_all
from lobby_server.events import results
from lobby_server.lobby import Lobby
from lobby_server.monitor import Monitor
from lobby_server.storage import match_rows, player_rows, rating_rows, staff_rows
from shared_engine import registry
from shared_engine.net.keys import fingerprint
from shared_engine.net.rooms import OnDisconnect

ROWS: Final = 50
BOARDS: Final = 12
_MOST_ROWS_FETCHED: Final = 400
_POLICIES: Final = {
    OnDisconnect.WAIT: "wait for them",
    OnDisconnect.CPU: "a CPU fills in",
    OnDisconnect.FORFEIT: "they forfeit",
}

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
        lobby, chosen = self._lobby, query.get("node", "")
        nodes = lobby.node.everyone() if lobby.node else []
        counts = {node.name: node.census for node in nodes} or {"": lobby.census()}
        counts = {chosen: counts[chosen]} if chosen in counts else counts
        levels = Census.total(counts.values())
        pages = max(1, math.ceil(levels.matches / BOARDS))
        number = min(_page(query), pages - 1)
        look = Look(_rows_each(len(counts)), _share_boards(counts, number * BOARDS))
        scenes = (await ask_all(lobby, look, list(counts))).values()
        waits = sorted(
            (one for scene in scenes for one in scene.waits), key=lambda one: -one.seconds
        )
        return {
            "levels": levels,
            "nodes": nodes,
            "own_node": lobby.services.node_name,
            "chosen_node": chosen if chosen in counts else "",
            "charts": pictures.charts(self._monitor.samples),
            "live": [match for scene in scenes for match in scene.matches],
            "page": number,
            "more": number < pages - 1,
            "rooms": [room for scene in scenes for room in scene.rooms][:ROWS],
            "waits": waits[:ROWS],
        }

    async def players(self, query: Query) -> Values:
        wanted, node = query.get("q", "")[:100], self._lobby.node
        others = node.roster.others if node else []
        online = await self._online(WhoIsOnline(_rows_each(1 + len(others))))
        return {
            "wanted": wanted,
            "found": await self._read(player_rows.search, wanted, ROWS),
            "online": online[:ROWS],
            "total": len(self._lobby.players) + sum(one.census.players for one in others),
        }

    async def player(self, query: Query) -> Values:
        if not (row := await self._read(player_rows.find, query.get("id", ""))):
            raise web.HTTPNotFound(text="No such player has been here.\n")
        standings = {
            preset: await self._read(rating_rows.standing, preset, row.key)
            for preset in registry.presets()
        }
        _, history = await self._read(match_rows.history, match_rows.played_by(row.key), 0, ROWS)
        return {
            "player": row,
            "online": await self._online(WhoIsOnline(ROWS, row.key)),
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
        in_use = await ask_all(self._lobby, BookedRooms())
        ordered = sorted(rooms.bookings, key=lambda booking: (booking.event, booking.number))
        return {
            "events": {
                name: list(group) for name, group in groupby(ordered, lambda one: one.event)
            },
            "open_rooms": {room.booking: room for found in in_use.values() for room in found},
            "status": results.status,
            "presets": registry.presets(),
            "policies": _POLICIES,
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

    async def _online(self, question: WhoIsOnline) -> list[Online]:
        """The newest first."""
        found = (await ask_all(self._lobby, question)).values()
        return sorted((one for some in found for one in some), key=lambda one: one.seconds)


def _rows_each(nodes: int) -> int:
    return min(ROWS, math.ceil(_MOST_ROWS_FETCHED / nodes))


def _share_boards(counts: Mapping[str, Census], skip: int) -> dict[str, tuple[int, int]]:
    """Which of each node's matches fall on a page, with the nodes' laid end to end."""
    shares = {}
    for name, census in counts.items():
        shares[name] = max(0, skip), max(0, skip + BOARDS)
        skip -= census.matches
    return shares


def _page(query: Query) -> int:
    typed = query.get("page", "")
    return int(typed) if typed.isdecimal() and len(typed) < 7 else 0
