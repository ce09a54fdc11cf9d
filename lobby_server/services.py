"""All that the lobby's logic takes from the outside world, so that tests can stand in for it."""

import itertools
import secrets
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from shared_engine.match import Match
from shared_engine.net.keys import Key


@dataclass(frozen=True)
class Services:
    key: Key
    now: Callable[[], float]
    save_desync: Callable[[str, Match], None]
    """Keeps the match so far under a name, for whoever will look into it."""
    random_below: Callable[[int], int] = secrets.randbelow
    serials: Iterator[int] = field(default_factory=lambda: itertools.count(1))
