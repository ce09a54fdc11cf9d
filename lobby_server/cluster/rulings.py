"""Keeps a node's bans, mutes, names, password and bookings in step with the database.

Whoever changes them changes a stamp, which every node looks at each second. Redis has no part in
it, so a ban holds everywhere while Redis is down.
"""

from __future__ import annotations

import secrets
from typing import TYPE_CHECKING, Final

from sqlalchemy import Connection

from lobby_server.access import enforcement
from lobby_server.access.register import Register
from lobby_server.events.booking import Booking
from lobby_server.storage import event_rows, player_rows, secret_rows
from lobby_server.storage.database import StorageError

if TYPE_CHECKING:
    from lobby_server.lobby import Lobby

_STAMP: Final = "rulings_stamp"


def _restamp(connection: Connection) -> None:
    secret_rows.put(connection, _STAMP, secrets.token_bytes(8))


class Rulings:
    def __init__(self, lobby: Lobby) -> None:
        self._lobby = lobby
        self._stamp: bytes | None = None
        self._results: dict[int, str] = {}

    def doubt(self) -> None:
        """A node that has died may have stored something without stamping it."""
        self._stamp = None

    def stamp_new_results(self) -> None:
        """The archive writes in order, so the stamp never comes before the match."""
        if self._results != (results := self._booked_results()):
            self._results = results
            self._lobby.services.archive.put(object(), _restamp)

    async def publish(self) -> None:
        """After staff have acted."""
        services = self._lobby.services
        try:
            await services.database.write(_restamp)
        except StorageError:
            services.archive.put(object(), _restamp)

    async def catch_up(self) -> None:
        read, results = self._lobby.services.database.read, self._booked_results()
        stamp = await read(secret_rows.get, _STAMP)
        if stamp == self._stamp:
            return
        register, bookings = await read(player_rows.load_register), await read(event_rows.load)
        self._adopt_register(register)
        if results == self._booked_results():  # else what was read is out of date already
            self.stamp_new_results()
            self._adopt_bookings(bookings)
            self._stamp, self._results = stamp, self._booked_results()

    def _adopt_register(self, stored: Register) -> None:
        lobby, register = self._lobby, self._lobby.services.register
        register.muted, register.join_password = stored.muted, stored.join_password
        if register.bans != stored.bans:
            register.bans = stored.bans
            enforcement.remove_the_banned(lobby)
        for known_as in register.names.keys() | stored.names.keys():
            enforcement.give_name(lobby, known_as, stored.names.get(known_as, ""))

    def _adopt_bookings(self, stored: list[Booking]) -> None:
        rooms, archive = self._lobby.rooms, self._lobby.services.archive
        ids = {booking.id for booking in stored}
        rooms.cancel_bookings([booking for booking in rooms.bookings if booking.id not in ids])
        in_play = {room.booking for room in rooms if room.live}
        for fresh in stored:
            if not (booking := rooms.booking_for(fresh.watch_code)):
                rooms.book([fresh])
            elif booking not in in_play and booking.match_id not in archive:
                rooms.amend(booking, fresh)

    def _booked_results(self) -> dict[int, str]:
        return {one.id: one.match_id for one in self._lobby.rooms.bookings if one.match_id}
