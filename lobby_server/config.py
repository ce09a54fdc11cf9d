"""What a lobby's operator decides. Each field is a flag, an environment variable and a TOML key."""

import ipaddress
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Final, get_origin, get_type_hints
from urllib.parse import urlsplit

import msgspec
import platformdirs
from msgspec import Meta, Struct

from lobby_server.storage.postgres_url import SCHEME, PostgresUrl, parse_postgres_url
from shared_engine import registry
from shared_engine.errors import OjamaError, quoted
from shared_engine.match import DEFAULT_FIRST_TO, MAX_FIRST_TO
from shared_engine.net.invite import DEFAULT_PORT, THIS_COMPUTER, parse_lobby
from shared_engine.system import files
from shared_engine.system.command_line import one_of
from shared_engine.system.option_table import OptionError, check_known, converted, read_table

VARIABLE_PREFIX: Final = "OJAMA_LOBBY_"
_NEEDS: Final = {"redis": "database", "node_url": "redis"}


def _about(text: str) -> Meta:
    return Meta(description=text)


def _up_to(most: int, text: str, least: int = 0) -> Meta:
    return Meta(ge=least, le=most, description=text)


_Names = Annotated[tuple[str, ...], Meta(max_length=64)]


class Config(Struct, kw_only=True):
    host: Annotated[str, _about("The address to listen on; 0.0.0.0 is all.")] = THIS_COMPUTER
    port: Annotated[int, _up_to(65535, "0 picks a free one.")] = DEFAULT_PORT
    udp_host: Annotated[str, _about("For direct lanes, if not the same as --host.")] = ""
    udp_port: Annotated[int, _up_to(65535, "For direct lanes; 0 is the same as --port.")] = 0
    data: Annotated[str, _about("The folder for the lobby's database.")] = ""
    database: Annotated[str, _about("A postgresql:// URL, to use instead of SQLite.")] = ""
    redis: Annotated[str, _about("A redis:// URL, to be one node of a cluster.")] = ""
    node_url: Annotated[str, _about("This node's own address, as players reach it.")] = ""
    public_url: Annotated[str, _about("The lobby's address as others reach it, for invites.")] = ""
    trusted_proxy: Annotated[_Names, _about("Addresses or networks that may name the client.")] = ()
    join_password: Annotated[str, _about("What players must know to connect.")] = ""
    download: Annotated[str, _about("The game, for visitors: a zip file or a web address.")] = ""

    presets: Annotated[_Names, _about("The rules that quick match offers.")] = tuple(
        registry.presets()
    )
    first_to: Annotated[int, _up_to(MAX_FIRST_TO, "A quick match's length.", 1)] = DEFAULT_FIRST_TO
    fill_after: Annotated[float, _up_to(86_400, "Seconds of waiting until a CPU fills in.")] = 15.0
    fill_in_workers: Annotated[int, _up_to(64, "Processes that play the lobby's CPUs.")] = 1
    drain_seconds: Annotated[float, _up_to(86_400, "How long SIGTERM lets matches run.")] = 120.0
    keep_replays_days: Annotated[int, _up_to(36_500, "0 keeps them for ever.")] = 0

    max_connections: Annotated[int, _up_to(10**6, "Clients at once.", 1)] = 4000
    max_connections_per_address: Annotated[int, _up_to(10**6, "From one address.", 1)] = 100
    max_rooms_per_address: Annotated[int, _up_to(10**6, "Opened from one address.")] = 40
    max_spectators: Annotated[int, _up_to(10**6, "In one room.")] = 1000
    max_fill_ins: Annotated[int, _up_to(10**6, "Seats that CPUs play at once.")] = 32
    max_round_minutes: Annotated[int, _up_to(1440, "A longer round ends its match.", 1)] = 60

    @property
    def folder(self) -> Path:
        default = platformdirs.user_data_path("ojama-lobby", appauthor=False)
        return Path(os.path.expanduser(self.data)) if self.data else default  # noqa: PTH111 (never raises)

    @property
    def download_file(self) -> Path | None:
        is_file = self.download and "://" not in self.download
        return Path(os.path.expanduser(self.download)) if is_file else None  # noqa: PTH111

    @property
    def store(self) -> Path | PostgresUrl:
        return parse_postgres_url(self.database) if self.database else self.folder


FIELDS: Final = get_type_hints(Config, include_extras=True)


def flag_for(field: str) -> str:
    return "--" + field.replace("_", "-")


def load_config(
    flags: Mapping[str, str | None], variables: Mapping[str, str], file: Path | None
) -> Config:
    """A flag beats a variable, and a variable beats the file."""
    given: dict[str, tuple[str, object]] = {}
    file = file or _named_file(variables)
    if file:
        given |= {key: (f"{file}: {key}", value) for key, value in _read(file).items()}
    known = [VARIABLE_PREFIX + name.upper() for name in (*FIELDS, "config")]
    for name, text in variables.items():
        if name.startswith(VARIABLE_PREFIX):
            check_known(name, known)
            if text:  # a compose file passes on, as empty, what was not set
                given[name.removeprefix(VARIABLE_PREFIX).lower()] = name, text.strip()
    given |= {key: (flag_for(key), text.strip()) for key, text in flags.items() if text is not None}
    values = {key: _checked(key, *given[key]) for key in FIELDS if key in given}
    for key, needed in _NEEDS.items():
        if values.get(key) and not values.get(needed):
            raise OptionError(f"{given[key][0]} is for a cluster, and needs {flag_for(needed)} too")
    return msgspec.structs.replace(Config(), **values)


def _named_file(variables: Mapping[str, str]) -> Path | None:
    name = variables.get(f"{VARIABLE_PREFIX}CONFIG")
    return Path(name) if name else None


def _read(file: Path) -> dict[str, object]:
    text = files.read_text(file)
    try:
        table = read_table(text, {"trusted_proxies": "trusted_proxy"})
        for key in table:
            check_known(key, FIELDS)
    except OptionError as error:
        raise OptionError(f"{file}: {error}") from None
    return table


def _checked(key: str, source: str, value: object) -> object:
    if get_origin(FIELDS[key].__origin__) is tuple and isinstance(value, str):
        value = value.replace(",", " ").split()
    if key in ("database", "redis") and not isinstance(value, str):
        raise OptionError(f"{source} must be one URL in quotes")  # not shown, for its password
    checked = converted(source, value, FIELDS[key])
    match key:
        case "presets":
            return tuple(dict.fromkeys(one_of(source, one, registry.presets()) for one in checked))
        case "public_url" | "node_url" if checked:
            return _lobby_address(source, checked)
        case "udp_host" if checked:
            _check_ipv4(source, checked)
        case "data" if SCHEME.match(checked):
            raise OptionError(f"{source} is for a folder; give a URL with --database")
        case "database" if checked:
            _check_database(source, checked)
        case "download" if "://" in checked:
            _check_web_address(source, checked)
        case "trusted_proxy":
            return tuple(_network(source, one) for one in checked)
    return checked


def _lobby_address(source: str, typed: str) -> str:
    try:
        return parse_lobby(typed)
    except OjamaError as error:
        raise OptionError(f"{source}: {error}") from None


def _check_database(source: str, typed: str) -> None:
    try:
        parse_postgres_url(typed)
    except OptionError as error:
        raise OptionError(f"{source}: {error}") from None


def _check_web_address(source: str, typed: str) -> None:
    try:
        url = urlsplit(typed)
        is_usable = url.scheme in ("http", "https") and url.hostname and url.port != 0
    except ValueError:
        is_usable = False
    if not (is_usable and typed.isprintable()):
        raise OptionError(f"{source}: {quoted(typed)} is not an http:// or https:// address")


def _check_ipv4(source: str, typed: str) -> None:
    try:
        ipaddress.IPv4Address(typed)
    except ValueError:
        raise OptionError(f"{source}: {quoted(typed)} is not an IPv4 address") from None


def _network(source: str, typed: str) -> str:
    try:
        return str(ipaddress.ip_network(typed, strict=False))
    except ValueError:
        raise OptionError(f"{source}: {quoted(typed)} is not an IP address or network") from None
