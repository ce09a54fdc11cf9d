"""What a player has chosen to do, whether in the menus or on the command line."""

from dataclasses import dataclass
from typing import Final

from shared_engine.cpu.levels import DEFAULT_LEVEL, LEVELS
from shared_engine.match import DEFAULT_FIRST_TO, Player
from shared_engine.seats import Setup

HUMAN: Final = "human"
SECOND_HUMAN: Final = "human2"


def seat_choices() -> list[str]:
    return [HUMAN, SECOND_HUMAN, *LEVELS]


@dataclass(frozen=True)
class OfflinePlan:
    setup: Setup
    seats: tuple[str, str] = (HUMAN, DEFAULT_LEVEL)
    first_to: int = DEFAULT_FIRST_TO
    seed: int | None = None

    @property
    def players(self) -> tuple[Player, ...]:
        return tuple(Player(cpu=seat if seat in LEVELS else "") for seat in self.seats)


@dataclass(frozen=True)
class LobbyPlan:
    """A lobby of one's own."""

    address: str
    port: int | None = None
    public_url: str = ""
    tunnel: bool = False
