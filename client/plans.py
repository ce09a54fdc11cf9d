"""What a player has chosen to do, whether in the menus or on the command line."""

from dataclasses import dataclass
from typing import Final

from shared_engine.cpu.levels import LEVELS
from shared_engine.match import DEFAULT_FIRST_TO, Player
from shared_engine.net.messages import RoomOptions
from shared_engine.seats import Setup

HUMAN: Final = "human"
SECOND_HUMAN: Final = "human2"
DEFAULT_CPU: Final = "useless"
EVERY_NETWORK: Final = "0.0.0.0"
THIS_COMPUTER: Final = "127.0.0.1"


def seat_choices() -> list[str]:
    return [HUMAN, SECOND_HUMAN, *LEVELS]


@dataclass(frozen=True)
class OfflinePlan:
    setup: Setup
    seats: tuple[str, str] = (HUMAN, DEFAULT_CPU)
    first_to: int = DEFAULT_FIRST_TO
    seed: int | None = None

    @property
    def players(self) -> tuple[Player, ...]:
        return tuple(Player(cpu=seat if seat in LEVELS else "") for seat in self.seats)


@dataclass(frozen=True)
class HostPlan:
    """A room on `server`, or else on a lobby of one's own at `address` and `port`."""

    options: RoomOptions
    server: str | None = None
    address: str = EVERY_NETWORK
    port: int | None = None
