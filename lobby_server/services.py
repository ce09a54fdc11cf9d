"""All that the lobby's logic takes from the outside world, so that tests can stand in for it."""

import itertools
import secrets
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from lobby_server.access.register import Register
from lobby_server.cluster.exchange import Exchange
from lobby_server.cluster.names import name_for
from lobby_server.config import Config
from lobby_server.fill_ins.pool import Pool
from lobby_server.matches.reflector import Reflector
from lobby_server.pending import Starter
from lobby_server.storage.archive import Archive
from lobby_server.storage.database import Database
from shared_engine.match import Match
from shared_engine.net.keys import Key


@dataclass
class Totals:
    """Since the lobby started."""

    matches: int = 0
    desyncs: int = 0
    stalled_seconds: float = 0.0
    refusals: Counter[str] = field(default_factory=Counter)


@dataclass(frozen=True, kw_only=True)
class Services:
    config: Config
    key: Key
    database: Database
    archive: Archive
    register: Register
    cpus: Pool
    start: Starter
    save_desync: Callable[[str, Match], None]
    """Keeps the match so far under a name, for whoever will look into it."""
    exchange: Exchange | None = None
    """Only in a cluster."""
    now: Callable[[], float] = time.perf_counter
    unix_time: Callable[[], float] = time.time
    random_below: Callable[[int], int] = secrets.randbelow
    serials: Iterator[int] = field(default_factory=lambda: itertools.count(1))
    reflector: Reflector = field(default_factory=Reflector)
    totals: Totals = field(default_factory=Totals)

    @property
    def node_name(self) -> str:
        return name_for(self.config.node_url) if self.exchange else ""
