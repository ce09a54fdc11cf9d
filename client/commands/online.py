"""`host` and `join`."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

import typer

from client.commands import options
from client.commands.report import report
from client.commands.windowed import open_window
from client.plans import DEFAULT_CPU, EVERY_NETWORK, HostPlan
from client.profile import Profile
from shared_engine.cpu.levels import LEVELS, cpu_factory
from shared_engine.errors import OjamaError
from shared_engine.match import DEFAULT_FIRST_TO, Player
from shared_engine.net.invite import DEFAULT_PORT, parse_invite, parse_lobby
from shared_engine.net.messages import RoomOptions
from shared_engine.registry import DEFAULT_PRESET
from shared_engine.seats import NO_HANDICAP

if TYPE_CHECKING:
    from client.online.visit import Visit, Visitor

_Name = Annotated[str, typer.Option(help="What the other player sees you called.")]
_Cpu = Annotated[
    str | None,
    typer.Option(metavar="LEVEL", help=f"Let a CPU play the seat: {', '.join(LEVELS)}."),
]
_Headless = Annotated[
    bool, typer.Option("--headless", help="A CPU plays one match with no window, then exits.")
]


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
    rules: options.Rules = DEFAULT_PRESET,
    rules2: options.Rules2 = None,
    handicap1: options.Handicap = NO_HANDICAP,
    handicap2: options.Handicap = NO_HANDICAP,
    first_to: options.FirstTo = DEFAULT_FIRST_TO,
    name: _Name = "",
    cpu: _Cpu = None,
    headless: _Headless = False,
    as_json: options.Json = False,
) -> None:
    """Open a room, and print its invite."""
    from client.online.visit import Visit

    if server is not None and (port is not None or address):
        raise OjamaError("--port and --host are for a lobby of your own, so not with --server")
    room = RoomOptions(options.build_setup(rules, rules2, handicap1, handicap2), first_to)
    lobby = None if server is None else parse_lobby(server)
    plan = HostPlan(room, lobby, address or EVERY_NETWORK, port)

    def begin(visitor: "Visitor") -> Visit:
        visit = Visit.host(visitor, plan)
        visit.on_invite = lambda invite: print(invite, flush=True)
        return visit

    _visit(begin, _player(name, cpu, headless), headless=headless, as_json=as_json)


def join(
    invite: Annotated[str, typer.Argument(help="The link that the host sent you.")],
    name: _Name = "",
    cpu: _Cpu = None,
    headless: _Headless = False,
    as_json: options.Json = False,
) -> None:
    """Join a room by its invite."""
    from client.online.visit import Visit

    parsed = parse_invite(invite)
    player = _player(name, cpu, headless)
    _visit(lambda visitor: Visit.join(visitor, parsed), player, headless=headless, as_json=as_json)


def _player(name: str, cpu: str | None, headless: bool) -> Player:
    level = options.one_of("--cpu", cpu, LEVELS) if cpu is not None else DEFAULT_CPU * headless
    try:
        return Player(name.strip(), level)
    except ValueError as error:
        raise OjamaError(f"--name: {error}") from None


def _visit(
    begin: Callable[["Visitor"], "Visit"], player: Player, *, headless: bool, as_json: bool
) -> None:
    if headless:
        from client.online.headless import play_one_match
        from client.online.visit import Visitor

        visit = begin(Visitor(Profile.default(), player, cpu_factory(player.cpu)))
        report(play_one_match(visit), as_json=as_json)
        return

    from client.scenes.room import enter_room

    window = open_window()
    visit = begin(window.stage.visitor(player))
    visit.wait_for_room()
    enter_room(window.stage, visit)
    window.run()
    if window.stage.last_online_outcome:
        report(window.stage.last_online_outcome, as_json=as_json)
