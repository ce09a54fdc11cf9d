"""What a lobby's operator decides."""

from dataclasses import dataclass
from typing import Final

from shared_engine.match import DEFAULT_FIRST_TO

DEFAULT_PRESETS: Final = ("standard", "tsu")


@dataclass
class Config:
    public_url: str = ""
    presets: tuple[str, ...] = DEFAULT_PRESETS
    """Those that quick match is offered for."""
    first_to: int = DEFAULT_FIRST_TO
    fill_after: float = 15.0
    fill_in_workers: int = 1
    max_fill_ins: int = 32
    drain_seconds: float = 120.0
