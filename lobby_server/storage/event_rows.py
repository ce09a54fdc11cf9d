"""Bookings to and from their rows. Their results are those of their matches."""

from collections.abc import Sequence
from typing import Final

from sqlalchemy import Connection, delete, insert, select

from lobby_server.events.booking import Booking
from lobby_server.storage.schema import bookings, matches, seats
from shared_engine.codec import Codec, encode
from shared_engine.net.rooms import RoomOptions

_OPTIONS: Final = Codec[RoomOptions](RoomOptions)


def add(connection: Connection, new: Sequence[Booking]) -> None:
    for booking in new:
        connection.execute(
            insert(bookings).values(
                id=booking.id,
                event=booking.event,
                number=booking.number,
                options=encode(booking.options),
                first_name=booking.names[0],
                second_name=booking.names[1],
                codes=" ".join(booking.codes),
            )
        )


def remove(connection: Connection, ids: Sequence[int]) -> None:
    connection.execute(delete(bookings).where(bookings.c.id.in_(ids)))


def load(connection: Connection) -> list[Booking]:
    found: dict[int, Booking] = {}
    for row in connection.execute(select(bookings).order_by(bookings.c.event, bookings.c.number)):
        first, second, watch = row.codes.split()
        options, names = _OPTIONS.decode(row.options), (row.first_name, row.second_name)
        found[row.id] = Booking(
            row.id, row.event, row.number, options, names, (first, second), watch
        )
    played = select(matches).where(matches.c.booking.in_(select(bookings.c.id)), ~matches.c.voided)
    for row in connection.execute(played.order_by(matches.c.began)).all():
        booking = found[row.booking]
        first, second = connection.scalars(
            select(seats.c.wins).filter_by(match_id=row.id).order_by(seats.c.seat)
        )
        booking.match_id, booking.wins, booking.winner = row.id, (first, second), row.winner
        booking.forfeit = row.forfeited is not None
        booking.cpu_rounds += row.cpu_rounds
    return list(found.values())
