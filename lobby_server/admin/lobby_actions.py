"""What staff can do to matches, events and the lobby itself."""

import re

from lobby_server.admin import accounts
from lobby_server.admin.action import Done, action, typed
from lobby_server.admin.orders import Announce, Drain, Reopen, Voiding, VoidLive
from lobby_server.admin.sign_in import Form
from lobby_server.cluster.errands import ask_all, unheard
from lobby_server.events.booking import Booking
from lobby_server.events.pairings import parse_pairings
from lobby_server.lobby import Lobby
from lobby_server.storage import event_rows, match_rows, secret_rows, staff_rows
from shared_engine import registry
from shared_engine.errors import OjamaError
from shared_engine.match import FirstTo
from shared_engine.net.rooms import OnDisconnect, RoomOptions, WatchDelay
from shared_engine.seats import Setup
from shared_engine.system.command_line import one_of
from shared_engine.system.option_table import converted


@action()
async def announce(lobby: Lobby, form: Form) -> Done:
    if not (text := typed(form, "announcement", 300)):
        raise OjamaError("there is nothing to announce")
    told = await ask_all(lobby, Announce(text))
    return Done(f"Announced to {sum(told.values())} online.{unheard(lobby, told)}", detail=text)


@action(admin_only=True)
async def drain(lobby: Lobby, form: Form) -> Done:
    node = form.get("node", "")
    missed = await _order(lobby, Drain(alone=bool(node)), node)
    return Done(f"Draining: running matches go on, and no new one starts.{missed}", node)


@action(admin_only=True)
async def reopen(lobby: Lobby, form: Form) -> Done:
    node = form.get("node", "")
    missed = await _order(lobby, Reopen(), node)
    return Done(f"Matches can start again.{missed}", node)


@action(admin_only=True)
async def void(lobby: Lobby, form: Form) -> Done:
    match_id, database = form.get("match", ""), lobby.services.database
    found = await ask_all(lobby, VoidLive(match_id))
    if Voiding.DONE in found.values():
        return Done("The match is ended, and void.", match_id)
    if Voiding.BUILT_ON in found.values():
        raise OjamaError(match_rows.VOID_THE_LATER_FIRST)
    if Voiding.BEING_STORED in found.values():
        raise OjamaError("that match is still being stored; try again in a moment")
    if unheard(lobby, found):
        raise OjamaError("a node that may have that match did not answer; try again in a moment")
    if not await database.write(match_rows.void, match_id):
        raise OjamaError("there is no such match, or it is void already")
    lobby.rooms.rebook(match_id, await database.read(event_rows.load))
    return Done("The match is void, and any rating that it moved is given back.", match_id)


@action()
async def book(lobby: Lobby, form: Form) -> Done:
    """More pairings under a name that is in use are added to that event."""
    if not (event := typed(form, "event", 60)):
        raise OjamaError("the event needs a name")
    preset = one_of("the rules", form.get("rules", ""), registry.presets())
    options = RoomOptions(
        Setup.versus(registry.presets()[preset]),
        converted("first to", form.get("first_to", "").strip(), FirstTo),
        on_disconnect=OnDisconnect(
            one_of("the policy", form.get("on_disconnect", ""), list(OnDisconnect))
        ),
        watch_delay=converted("the delay", form.get("watch_delay", "").strip() or 0, WatchDelay),
        public="public" in form,
    )
    rooms, pairings = lobby.rooms, parse_pairings(form.get("pairings", ""))
    first = 1 + max((one.number for one in rooms.bookings if one.event == event), default=0)
    new = [
        Booking(
            lobby.services.random_below(1 << 62),
            event,
            number,
            options,
            names,
            *rooms.new_booking_codes(),
        )
        for number, names in enumerate(pairings, start=first)
    ]
    await lobby.services.database.write(event_rows.add, new)
    rooms.book(new)
    return Done(
        f"Rooms booked: {len(new)}. Send each player their own link.", event, f"{len(new)} pairings"
    )


@action()
async def cancel_pairing(lobby: Lobby, form: Form) -> Done:
    unplayed = (one for one in lobby.rooms.bookings if not one.match_id)
    if not (booking := next((one for one in unplayed if str(one.id) == form.get("booking")), None)):
        raise OjamaError("there is no such pairing, or it has a result")
    await _cancel(lobby, [booking])
    return Done("Its links no longer work.", booking.event, " vs ".join(booking.names))


@action(admin_only=True)
async def end_event(lobby: Lobby, form: Form) -> Done:
    event = form.get("event", "")
    if not (bookings := [one for one in lobby.rooms.bookings if one.event == event]):
        raise OjamaError("there is no such event")
    await _cancel(lobby, bookings)
    return Done("Its links no longer work. Its matches stay in the history.", event)


@action(admin_only=True)
async def set_join_password(lobby: Lobby, form: Form) -> Done:
    if lobby.services.config.join_password:
        raise OjamaError("the join password is set in the lobby's configuration")
    password = typed(form, "password", 100)
    await lobby.services.database.write(
        secret_rows.put, secret_rows.JOIN_PASSWORD, password.encode()
    )
    lobby.services.register.join_password = password
    said = "Players now need the password." if password else "Players need no password."
    return Done(said, detail="set" if password else "cleared")


@action(admin_only=True)
async def invite_moderator(lobby: Lobby, form: Form) -> Done:
    name, token = _moderator(form), accounts.new_token()
    await lobby.services.database.write(staff_rows.reset, name, accounts.hash_token(token))
    link = accounts.setup_link(form["lobby_url"], token)
    return Done(f"Send {name} this link, which works once: {link}", name)


@action(admin_only=True)
async def remove_moderator(lobby: Lobby, form: Form) -> Done:
    name = _moderator(form)
    await lobby.services.database.write(staff_rows.remove, name)
    return Done("Removed, and signed out.", name)


async def _order(lobby: Lobby, order: Drain | Reopen, node: str) -> str:
    """To one node, or with no name to all. Return what there is to add for staff."""
    if not node:
        return unheard(lobby, await ask_all(lobby, order))
    if not await ask_all(lobby, order, [node]):
        raise OjamaError("that node did not answer")
    return ""


async def _cancel(lobby: Lobby, bookings: list[Booking]) -> None:
    await lobby.services.database.write(event_rows.remove, [one.id for one in bookings])
    lobby.rooms.cancel_bookings(bookings)


def _moderator(form: Form) -> str:
    name = form.get("moderator", "").strip().lower()
    if name == accounts.ADMIN or not re.fullmatch(r"[\w.-]{1,24}", name):
        raise OjamaError("a moderator's name is up to 24 letters or digits, and not admin")
    return name
