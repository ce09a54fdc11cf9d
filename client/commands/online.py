"""`host`, `join`, `watch` and `queue`."""

import re
from typing import Annotated, Final

import typer

from client.commands import options
from client.commands.trip import Trip
from client.plans import LobbyPlan
from shared_engine import registry
from shared_engine.errors import OjamaError, quoted
from shared_engine.match import DEFAULT_FIRST_TO
from shared_engine.net import messages
from shared_engine.net.direct.consent import Consent
from shared_engine.net.invite import (
    DEFAULT_PORT,
    EVERY_NETWORK,
    THIS_COMPUTER,
    parse_invite,
    parse_lobby,
)
from shared_engine.net.rooms import (
    MAX_ROOM_SIZE,
    MAX_WATCH_DELAY,
    SEATS,
    OnDisconnect,
    RoomOptions,
    usual_policy,
    usual_size,
)
from shared_engine.seats import NO_HANDICAP
from shared_engine.system.command_line import one_of

_SCORE: Final = re.compile(r"\s*(\d{1,3})\s*[-:,\N{EN DASH} ]\s*(\d{1,3})\s*")

_Name = Annotated[str | None, typer.Option(help="What others see you called.")]
_Cpu = Annotated[
    str | None,
    typer.Option(metavar="LEVEL", help=f"Let a CPU play the seat: {options.CPUS}."),
]
_Direct = Annotated[
    Consent | None,
    typer.Option(
        case_sensitive=False,
        help="Where to allow a direct lane, which shows the opponent your address; else as set.",
    ),
]
_Headless = Annotated[
    bool, typer.Option("--headless", help="Go through one match with no window, then exit.")
]
_Password = Annotated[
    str, typer.Option(envvar="OJAMA_PASSWORD", help="The lobby's join password, if it has one.")
]
_Invite = Annotated[str, typer.Argument(help="The link that the host sent you.")]


def host(
    server: Annotated[
        str | None, typer.Option(metavar="URL", help="Use this lobby instead of starting one.")
    ] = None,
    port: Annotated[
        int | None,
        typer.Option(
            min=0, max=65535, metavar="N", help=f"The lobby's port; {DEFAULT_PORT} if that is free."
        ),
    ] = None,
    address: Annotated[
        str | None,
        typer.Option("--host", metavar="ADDRESS", help="Listen here alone, not on every network."),
    ] = None,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="Your lobby's address as others reach it.")
    ] = None,
    internet: Annotated[
        bool, typer.Option("--internet", help="Get a link that works anywhere, from cloudflared.")
    ] = False,
    rules: options.Rules = registry.DEFAULT_PRESET,
    rules2: options.Rules2 = None,
    handicap1: options.Handicap = NO_HANDICAP,
    handicap2: options.Handicap = NO_HANDICAP,
    first_to: options.FirstTo = DEFAULT_FIRST_TO,
    start_score: Annotated[
        str, typer.Option(metavar="A-B", help="Go on with a set from this score.")
    ] = "0-0",
    public: Annotated[bool, typer.Option("--public", help="List the room on the lobby.")] = False,
    on_disconnect: Annotated[
        OnDisconnect | None,
        typer.Option(case_sensitive=False, help="For a silent seat; wait, or cpu if public."),
    ] = None,
    size: Annotated[
        int | None,
        typer.Option(
            min=SEATS, max=MAX_ROOM_SIZE, metavar="N", help="People in the room; 2, or 8 if public."
        ),
    ] = None,
    watch_delay: Annotated[
        int, typer.Option(min=0, max=MAX_WATCH_DELAY, metavar="SECONDS", help="Spectators' lag.")
    ] = 0,
    name: _Name = None,
    cpu: _Cpu = None,
    direct: _Direct = None,
    password: _Password = "",
    headless: _Headless = False,
    as_json: options.Json = False,
) -> None:
    """Open a room, and print its invite."""
    if server is not None and (port is not None or address or public_url or internet):
        raise OjamaError(
            "--port, --host, --public-url and --internet are for a lobby of your own, "
            "so not with --server"
        )
    if internet and public_url:
        raise OjamaError("--internet makes a public address, so not with --public-url")
    room = RoomOptions(
        options.build_setup(rules, rules2, handicap1, handicap2),
        first_to,
        _score(start_score, first_to),
        public,
        on_disconnect or usual_policy(public=public),
        size or usual_size(public=public),
        watch_delay,
    )
    trip = Trip(name, cpu, password, direct, headless=headless, as_json=as_json)
    if server is None:
        listen_on = address or (THIS_COMPUTER if internet else EVERY_NETWORK)
        plan = LobbyPlan(listen_on, port, parse_lobby(public_url) if public_url else "", internet)
        trip.host(plan, room)
    else:
        trip.host(trip.saved_lobby(parse_lobby(server)), room)


def join(
    invite: _Invite,
    name: _Name = None,
    cpu: _Cpu = None,
    direct: _Direct = None,
    password: _Password = "",
    headless: _Headless = False,
    as_json: options.Json = False,
) -> None:
    """Join a room by its invite, or go back to your match in it."""
    parsed = parse_invite(invite)
    trip = Trip(name, cpu, password, direct, headless=headless, as_json=as_json)
    trip.go(
        trip.lobby_of(parsed), messages.JoinRoom(parsed.code), lambda seat: seat.code == parsed.code
    )


def watch(
    invite: _Invite,
    password: _Password = "",
    headless: _Headless = False,
    as_json: options.Json = False,
) -> None:
    """Watch a room's matches, by either of its invites."""
    parsed = parse_invite(invite)
    trip = Trip(None, None, password, headless=headless, as_json=as_json)
    trip.go(trip.lobby_of(parsed), messages.Watch(parsed.code), lambda _: False)


def queue(
    url: Annotated[str, typer.Argument(help="The lobby's address.")],
    rules: Annotated[
        str | None, typer.Option(metavar="NAME", help="A preset; else the lobby's first.")
    ] = None,
    name: _Name = None,
    cpu: _Cpu = None,
    direct: _Direct = None,
    password: _Password = "",
    headless: _Headless = False,
    as_json: options.Json = False,
) -> None:
    """Find an opponent on a lobby, for a rated match."""
    preset = "" if rules is None else one_of("--rules", rules, registry.presets())
    trip = Trip(name, cpu, password, direct, headless=headless, as_json=as_json)
    lobby = trip.saved_lobby(parse_lobby(url))
    trip.go(
        lobby,
        messages.JoinQueue(preset),
        lambda seat: not seat.code and seat.destination.url == lobby.url,
    )


def _score(typed: str, first_to: int) -> tuple[int, int]:
    found = _SCORE.fullmatch(typed)
    if not found:
        raise OjamaError(f"--start-score must be like 3-1, not {quoted(typed)}")
    score = int(found[1]), int(found[2])
    if max(score) >= first_to:
        raise OjamaError(f"--start-score must be below --first-to, which is {first_to}")
    return score
