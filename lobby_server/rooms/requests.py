"""What a member may ask of a room, and what only its host may."""

from lobby_server.member import Member
from lobby_server.peer import DeclinedError
from lobby_server.rooms.room import Room
from lobby_server.services import Services
from lobby_server.storage import player_rows
from lobby_server.storage.player_rows import Report
from shared_engine.cpu.levels import LEVELS, nearest_level
from shared_engine.errors import printable, quoted
from shared_engine.match import Player
from shared_engine.net import messages
from shared_engine.net.keys import fingerprint
from shared_engine.net.messages import Cause
from shared_engine.net.rooms import REPORT_REASONS


def set_ready(room: Room, member: Member, message: messages.Ready) -> None:
    if not room.live and message.revision in (None, room.revision):
        member.ready = message.ready
        room.settle()


def say(room: Room, member: Member, message: messages.Say, services: Services) -> None:
    if fingerprint(member.key) in services.register.muted:
        raise DeclinedError(Cause.NOT_ALLOWED, "the lobby's staff have muted you")
    _check_pace(member, services)
    if text := printable(message.text).strip():
        room.latest_chat.append(f"{fingerprint(member.key)[:6]} {member.player.name}: {text}")
        for listener in room.seating.people:
            listener.send(messages.Said(member.occupant(), text, message.canned))


def report(room: Room, member: Member, message: messages.Report, services: Services) -> None:
    """The other player of the room's latest match can be reported even if they have left."""
    _check_pace(member, services)
    latest = room.broadcast.players.latest
    known = [
        *(one.occupant() for one in room.seating.people),
        *(latest.start.occupants if latest else ()),
    ]
    target = next((one for one in known if one.id == message.occupant and one.key), None)
    if not target or message.reason not in REPORT_REASONS:
        raise DeclinedError(Cause.NOT_ALLOWED, "there is no such player here to report")
    at, match_id = int(services.unix_time()), latest.start.match if latest else ""
    filed = Report(
        at, member.key, target.key, message.reason, match_id, "\n".join(room.latest_chat)
    )
    services.archive.put((member.key, target.key), player_rows.add_report, filed)
    member.send(messages.Notice(Cause.STAFF, "your report has gone to the lobby's staff"))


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


def _check_pace(member: Member, services: Services) -> None:
    if not member.chat.take(services.now()):
        raise DeclinedError(Cause.TOO_FAST, "that is too many messages at once; wait a moment")


def _check_is_host(room: Room, member: Member, *, between_matches: bool = True) -> None:
    if member is not room.host:
        raise DeclinedError(Cause.NOT_ALLOWED, "only the room's host can do that")
    if between_matches and room.live:
        raise DeclinedError(Cause.NOT_ALLOWED, "that has to wait until the match is over")


def _ask_again(room: Room) -> None:
    """Nobody plays under terms that they were not shown."""
    for seated, seat in zip(room.seating.seats, room.options.setup.seats, strict=True):
        if seated and not seated.is_person:  # it must be called what it will play as
            seated.player = Player(cpu=nearest_level(seated.player.cpu, seat.rules.game))
    room.revision += 1
    for member in room.seating.people:
        member.ready = False
    room.settle()
