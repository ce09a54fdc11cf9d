"""Blast's rules record and its preset."""

from typing import Annotated, Final, Literal

from msgspec import Meta

from shared_engine.controller import AutoRepeat
from shared_engine.games.blast.board import BlastBoard
from shared_engine.registry import RulesRecord


class BlastRules(RulesRecord, frozen=True, kw_only=True, tag="blast/1"):
    offset: bool = True
    start_level: Annotated[int, Meta(ge=1, le=30)] = 1
    spawn: Literal["left", "middle", "right"] = "middle"
    points_a_row: Annotated[int, Meta(ge=100, le=10_000)] = 350
    """The score that sends one rising row."""
    garbage_a_row: Annotated[int, Meta(ge=1, le=30)] = 3
    """The puyos that a row is worth, sent or received."""

    def new_board(self, seed: int, handicap: int, auto_repeat: AutoRepeat) -> BlastBoard:
        return BlastBoard(self, seed, handicap, auto_repeat)


PRESETS: Final = {"blast": BlastRules()}
