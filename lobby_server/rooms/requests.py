"""What a member may ask of a room, and what only its host may."""

from lobby_server.member import Member
from lobby_server.peer import DeclinedError
from lobby_server.rooms.room import Room
from lobby_server.services import Services
from shared_engine.cpu.levels import LEVELS
from shared_engine.errors import printable, quoted
from shared_engine.match import Player
from shared_engine.net import messages
from shared_engine.net.messages import Cause


def set_ready(room: Room, member: Member, message: messages.Ready) -> None:
    if not room.live and message.revision in (None, room.revision):
        member.ready = message.ready
        room.settle()


def say(room: Room, member: Member, message: messages.Say, now: float) -> None:
    if not member.chat.take(now):
        raise DeclinedError(Cause.TOO_FAST, "that is too many messages at once; wait a moment")
    if text := printable(message.text).strip():
        for listener in room.seating.people:
            listener.send(messages.Said(member.occupant(), text, message.canned))


def change(room: Room, member: Member, message: messages.ChangeRoom) -> None:
    _check_is_host(room, member)
    if message.options.size < len(room.seating.people):
        raise DeclinedError(Cause.NOT_ALLOWED, "more people than that are in the room already")
    room.options = message.options
    _ask_again(room)


def seat_cpu(room: Room, member: Member, message: messages.SeatCpu, services: Services) -> None:
    _check_is_host(room, member)
    if message.level and message.level not in LEVELS:
        raise DeclinedError(Cause.NOT_ALLOWED, f"this lobby has no CPU {quoted(message.level)}")
    cpu = Member(next(services.serials), Player(cpu=message.level)) if message.level else None
    room.seating.put(message.seat, cpu)
    _ask_again(room)


def whom_to_kick(room: Room, member: Member, message: messages.Kick) -> Member | None:
    target = next((one for one in room.seating.people if one.id == message.occupant), None)
    if target is None or target is member:
        return None
    # Else a host could win a match by throwing the opponent out of it.
    _check_is_host(room, member, between_matches=target in room.seating.seats)
    return target


def _check_is_host(room: Room, member: Member, *, between_matches: bool = True) -> None:
    if member is not room.host:
        raise DeclinedError(Cause.NOT_ALLOWED, "only the room's host can do that")
    if between_matches and room.live:
        raise DeclinedError(Cause.NOT_ALLOWED, "that has to wait until the match is over")


def _ask_again(room: Room) -> None:
    """Nobody plays under terms that they were not shown."""
    room.revision += 1
    for member in room.seating.people:
        member.ready = False
    room.settle()
